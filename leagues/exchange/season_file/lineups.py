"""The lineups and games of a season file, read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from leagues.exchange.season_file import schema
from leagues.exchange.season_file.faults import Place, shown
from leagues.exchange.season_file.scores import read_score
from leagues.rules.facts import (
    BOWLED,
    EXTRA,
    PACER,
    VACANCIES,
    GameFacts,
    RegistrationFacts,
)
from leagues.rules.match.record import GameRecord
from leagues.rules.settings import Rules
from scoring import Roll


class LineupReader:
    def __init__(self, rules: Rules, bowlers: Mapping[str, RegistrationFacts]) -> None:
        self.rules = rules
        """Those of the week that is being read."""
        self.bowlers = bowlers
        self.knows_every_bowler = True
        self.ids = count(1)
        self.rolls: dict[int, tuple[Roll, ...]] = {}
        self.other_scoring: dict[int, str] = {}

    def bowler(self, code: str, place: Place) -> RegistrationFacts | None:
        if code not in self.bowlers and self.knows_every_bowler:
            place.fault(f"no bowler {shown(code)}")
        return self.bowlers.get(code)

    def player(self, code: str, place: Place) -> int | None:
        bowler = self.bowler(code, place)
        return bowler.player if bowler else None

    def read(
        self, lineup: list[schema.Position], place: Place, team: int, bowling: set[tuple[int, int]]
    ) -> list[GameFacts]:
        """A side's games. `bowling` gathers the match's (player, game number): no one bowls a game twice."""
        size = self.rules.team_size
        if lineup and len(lineup) != size:
            hint = ': give an empty position "vacant" games' if len(lineup) < size else ""
            place.fault(f"team_size is {size}, but the lineup has {len(lineup)}{hint}")
        return self.read_rows(lineup, place, team, bowling, first=1)

    def read_rows(
        self,
        rows: Sequence[schema.Position],
        place: Place,
        team: int,
        bowling: set[tuple[int, int]],
        *,
        first: int,
    ) -> list[GameFacts]:
        games = []
        for position, row in enumerate(rows, first):
            row_place = place / (position - first)
            self._check_length(row, row_place)
            if row.bowler and not self.bowler(row.bowler, row_place / "bowler"):
                continue
            if row.replaces:
                self.bowler(row.replaces, row_place / "replaces")
            for number, cell in enumerate(row.games, 1):
                cell_place = row_place / "games" / (number - 1)
                record = self._record(cell, row, team, cell_place)
                if record and isinstance(row, schema.Extra):
                    record = _beside_lineup(record, row, cell, cell_place)
                if not record:
                    continue
                game = record.to_facts(position, number, next(self.ids))
                if regular := self._replaced(cell, row, cell_place):
                    game = game._replace(replaces=regular.player)
                if record.rolls:
                    self.rolls[game.id] = record.rolls
                if cell.scoring and cell.scoring != self.rules.scoring:
                    self.other_scoring[game.id] = cell.scoring
                if game.player and game.status not in VACANCIES:
                    if (game.player, number) in bowling:
                        code = shown(cell.bowler or row.bowler)
                        cell_place.fault(f"bowler {code} is in game {number} of this match twice")
                    bowling.add((game.player, number))
                games.append(game)
        return games

    def _replaced(self, cell: schema.Game, row: schema.Position, place: Place) -> RegistrationFacts | None:
        if "replaces" in cell.model_fields_set:
            return self.bowler(cell.replaces, place / "replaces") if cell.replaces else None
        return self.bowlers.get(row.replaces or "")

    def _check_length(self, row: schema.Position, place: Place) -> None:
        found, wanted = len(row.games), self.rules.games_per_night
        if found != wanted:
            setting = "this week’s games" if self.rules.terms.games else "games_per_night"
            hint = ": write null for a game not yet bowled" if found < wanted else ""
            (place / "games").fault(f"{setting} is {wanted}, but there are {found}{hint}")

    def _record(self, cell: schema.Game, row: schema.Position, team: int, place: Place) -> GameRecord | None:
        """One game, or None if it has a fault."""
        word = cell.score.strip().lower() if isinstance(cell.score, str) else ""
        code = cell.bowler if "bowler" in cell.model_fields_set or word in VACANCIES else row.bowler
        bowler = self.bowler(code, place / "bowler") if code else None
        if code and not bowler:
            return None
        substitute = row.substitute if cell.substitute is None else cell.substitute
        if record := read_score(
            cell, bowler.player if bowler else None, cell.scoring or self.rules.scoring, place
        ):
            is_substitute = bowler is not None and (bowler.team != team if substitute is None else substitute)
            return replace(record, is_substitute=is_substitute)
        return None


def _beside_lineup(
    record: GameRecord, row: schema.Extra, cell: schema.Game, place: Place
) -> GameRecord | None:
    """An extra's game, or None if it was not bowled."""
    is_whole = record.status == BOWLED and (record.total is not None or not record.rolls)
    if not is_whole or "bowler" in cell.model_fields_set:
        place.fault("an extra score is a whole game of that bowler’s, or null")
    elif record.total is not None:
        return replace(record, status=PACER if row.pacer else EXTRA)
    return None
