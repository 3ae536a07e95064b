"""The lineups and games of a season file, read."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from leagues.exchange.season_file.json_nodes import Node, shown
from leagues.rules.facts import ABSENT, BOWLED, FRAMES, PARTIAL, VACANT, GameFacts, RegistrationFacts
from leagues.rules.record import GameRecord, is_over
from leagues.rules.settings import MAX_GAMES, MAX_LINEUP, MAX_SCORE, Rules
from scoring import VARIANTS, BowlingGame, InvalidGame, Roll

_GAME_KEYS = ("score", "bowler", "substitute", "first_frame", "last_frame", "leaves", "unfinished", "scoring")
_MOST_BALLS = 21


def bowler_code(node: Node) -> str:
    """An id is text, but one typed as a bare number can mean nothing else."""
    return str(node.value)[:100] if type(node.value) is int else node.text(100)


class LineupReader:
    def __init__(self, rules: Rules, bowlers: Mapping[str, RegistrationFacts]) -> None:
        self.rules = rules
        self.bowlers = bowlers
        self.ids = count(1)
        self.rolls: dict[int, tuple[Roll, ...]] = {}
        self.other_scoring: dict[int, str] = {}

    def bowler(self, node: Node) -> RegistrationFacts | None:
        code = bowler_code(node)
        if code and code not in self.bowlers:
            node.fault(f"no bowler {shown(code)}")
        return self.bowlers.get(code) if code else None

    def read(self, node: Node, team: int, places: set[tuple[int, int]]) -> list[GameFacts]:
        """`places` gathers the match's (player, game number), as no one can bowl a game twice."""
        size, per_night = self.rules.team_size, self.rules.games_per_night
        positions = node.items(MAX_LINEUP, "positions")
        if positions and len(positions) != size:
            hint = ': give an empty position "vacant" games' if len(positions) < size else ""
            node.fault(f"team_size is {size}, but the lineup has {len(positions)}{hint}")
        games = []
        for position, row in enumerate(positions, 1):
            if not row.is_object(("bowler", "games", "substitute")):
                continue
            bowler = self.bowler(row["bowler"]) if row["bowler"].given else None
            cells = row["games"].items(MAX_GAMES, "games", required=True)
            if isinstance(row["games"].value, list) and len(cells) != per_night:
                hint = ": write null for a game not yet bowled" if len(cells) < per_night else ""
                row["games"].fault(f"games_per_night is {per_night}, but there are {len(cells)}{hint}")
            if row["bowler"].given and not bowler:
                continue
            for number, cell in enumerate(cells, 1):
                blank = GameFacts(position, number, None, id=next(self.ids))
                game = self._game(cell, blank, bowler, team, row["substitute"])
                if game.player and game.status != VACANT:
                    if (game.player, number) in places:
                        code = cell["bowler"] if cell["bowler"].given else row["bowler"]
                        cell.fault(f"bowler {shown(code.value)} is in game {number} of this match twice")
                    places.add((game.player, number))
                games.append(game)
        return games

    def _game(
        self, cell: Node, game: GameFacts, bowler: RegistrationFacts | None, team: int, substitute: Node
    ) -> GameFacts:
        detailed = isinstance(cell.value, dict) and cell.is_object(_GAME_KEYS)
        score = cell["score"] if detailed else cell
        word = score.value.strip().lower() if isinstance(score.value, str) else ""
        faults = len(cell.faults)
        if cell["bowler"].present:
            bowler = self.bowler(cell["bowler"]) if cell["bowler"].given else None
        elif word == VACANT:
            bowler = None
        if cell["substitute"].given:
            substitute = cell["substitute"]
        first, last = cell["first_frame"].whole(1, FRAMES, 1), cell["last_frame"].whole(1, FRAMES, FRAMES)
        scoring = cell["scoring"].choice(VARIANTS) if cell["scoring"].given else self.rules.scoring
        if len(cell.faults) > faults:
            return game
        record = GameRecord(
            player_id=bowler.player if bowler else None,
            status=word if word in (ABSENT, VACANT) else BOWLED if (first, last) == (1, FRAMES) else PARTIAL,
            first_frame=first,
            last_frame=last,
            is_substitute=bowler is not None and substitute.flag(default=bowler.team != team),
        )
        try:
            if score.given and word not in (ABSENT, VACANT):
                record = _with_score(record, score, cell, scoring)
            if cell["leaves"].given:
                record = replace(record, rolls=_with_leaves(record.rolls, cell["leaves"]))
            record = record.checked(scoring)
        except InvalidGame as error:
            cell.fault(str(error))
            return game
        if record.rolls:
            self.rolls[game.id] = record.rolls
        if scoring != self.rules.scoring:
            self.other_scoring[game.id] = scoring
        return record.to_facts(game.position, game.number, game.id)


def _with_score(record: GameRecord, score: Node, cell: Node, scoring: str) -> GameRecord:
    value, unfinished = score.value, cell["unfinished"].flag()
    if type(value) in (int, float):
        return replace(record, total=max(score.whole(0, MAX_SCORE), 0))
    if not isinstance(value, str) or not value.strip():
        score.expected('a total, a game in notation, "absent", "vacant" or null')
        return record
    # Three digits cannot be a finished game in notation, so they are a total in quotes.
    if record.status == BOWLED and not unfinished and value.strip().isdecimal() and len(value.strip()) <= 3:
        return replace(record, total=int(value))
    missed = 2 * (record.first_frame - 1)
    game = BowlingGame.from_notation("- " * missed + value, scoring)
    if game.next_ball and not unfinished and not is_over(game, record.last_frame):
        frame, ball = game.next_ball
        raise InvalidGame(
            f"the game stops before frame {frame}, ball {ball}; "
            'if it is still under way, write {"score": "...", "unfinished": true}'
        )
    return replace(record, rolls=game.rolls[missed:])


def _with_leaves(rolls: tuple[Roll, ...], node: Node) -> tuple[Roll, ...]:
    leaves = node.items(_MOST_BALLS, "leaves")
    if len(leaves) != len(rolls):
        raise InvalidGame(f"there are {len(rolls)} balls but {len(leaves)} leaves")
    return tuple(
        replace(roll, leave=frozenset(pin.whole(1, 10) for pin in leave.items(10, "pins")))
        if leave.given
        else roll
        for roll, leave in zip(rolls, leaves, strict=True)
    )
