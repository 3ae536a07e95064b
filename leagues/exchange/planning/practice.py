"""Set a file's games against what its bowlers already have."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from leagues.core.queries.games import rolls_by_game
from leagues.exchange.planning.plan import ADD, KEEP, REPLACE, Answers, Plan, PlannedScore, adds_balls, agrees
from leagues.exchange.spreadsheets import SheetGame
from leagues.models import Game
from leagues.rules.facts import BOWLED, EXTRA, PACER
from leagues.rules.match.record import GameRecord

_PLAYERS_PER_QUERY = 200

_Key = tuple[datetime.date | None, int]


class _Stored(NamedTuple):
    id: int
    record: GameRecord
    scoring: str
    is_practice: bool

    def takes(self, game: SheetGame) -> bool:
        """Whether an import may replace this stored game.

        League, tournament and casual games are corrected where they were scored.
        """
        return self.is_practice and game.scoring in ("", self.scoring)


def plan_practice(plan: Plan, games: Sequence[SheetGame], answers: Answers) -> None:
    by_player = defaultdict(list)
    for game in games:
        if game.score.status == EXTRA:  # With no team, it is a game like any other.
            game = game._replace(score=game.score.as_status(BOWLED))
        if game.score.status in (BOWLED, PACER):
            by_player[plan.player_of(game)].append(game)
        else:
            plan.left_out += 1
    plan.practice += by_player.pop(None, [])
    players = [player for player in by_player if player]
    for start in range(0, len(players), _PLAYERS_PER_QUERY):
        some = {player: by_player[player] for player in players[start : start + _PLAYERS_PER_QUERY]}
        stored = _stored(some)
        for player, own in some.items():
            nights = defaultdict(list)
            for game in own:
                nights[game.date, game.number].append(game)
            for key, rivals in nights.items():
                _pair(plan, rivals, stored[player].get(key, []), answers)
    plan.added = len(plan.practice)
    plan.changed = len(plan.writes)


def _stored(games: dict[int, list[SheetGame]]) -> dict[int, dict[_Key, list[_Stored]]]:
    every = [game for own in games.values() for game in own]
    dates = {game.date for game in every if game.date}
    rows = Game.objects.filter(
        player__in=games,
        date__range=(min(dates), max(dates)),
        status__in=[BOWLED, EXTRA, PACER],
        total__isnull=False,
    )
    rolls = rolls_by_game(rows)
    stored: dict[int, dict[_Key, list[_Stored]]] = defaultdict(dict)
    columns = ("pk", "player", "date", "number", "total", "scoring", "side", "entry", "status")
    found = rows.order_by("pk").values_list(*columns)
    for pk, player, date, number, total, scoring, side, entry, status in found:
        if date in dates:
            record = GameRecord(player, PACER if status == PACER else BOWLED, total, rolls.get(pk, ()))
            is_practice = side is None and entry is None
            stored[player].setdefault((date, number), []).append(_Stored(pk, record, scoring, is_practice))
    return stored


def _pair(plan: Plan, games: Sequence[SheetGame], stored: Sequence[_Stored], answers: Answers) -> None:
    """Pair up games that share a bowler, date and number, as those of two sessions do.

    Equal ones go first.
    """
    by_total = defaultdict(list)
    for each in stored:
        by_total[each.record.total].append(each)
    different = []
    # Those with balls choose first, since a bare total agrees with more.
    for game in sorted(games, key=lambda game: not game.score.rolls):
        equals = by_total[game.score.total]
        same = next((each for each in equals if agrees(game.score, each.record)), None)
        if same is None:
            different.append(game)
            continue
        equals.remove(same)
        if adds_balls(game.score, same.record) and same.takes(game):
            plan.writes.append(_write(game, same))
        else:
            plan.unchanged += 1
    unpaired = sorted(
        (each for equals in by_total.values() for each in equals), key=lambda it: (not it.is_practice, it.id)
    )
    for game, old in zip(different, unpaired, strict=False):
        choices = (KEEP, REPLACE, ADD) if old.takes(game) else (KEEP, ADD)
        choice = plan.decide(game, old.record, old.scoring, choices, answers)
        if choice == REPLACE:
            plan.writes.append(_write(game, old))
        elif choice == ADD:
            plan.practice.append(game)
    plan.practice += different[len(unpaired) :]


def _write(game: SheetGame, stored: _Stored) -> PlannedScore:
    return PlannedScore(game, Game(pk=stored.id), stored.record)
