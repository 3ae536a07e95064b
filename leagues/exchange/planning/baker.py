"""Set a file's Baker games against those that its bowlers already have."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from leagues.core.queries.baker import baker_games
from leagues.exchange.planning.names import SKIP, Known
from leagues.exchange.planning.plan import ADD, KEEP, Answers, Plan, agrees
from leagues.exchange.spreadsheets import SheetGame
from leagues.models import Game
from leagues.rules.facts import BOWLED
from leagues.rules.match.record import GameRecord
from leagues.rules.names import spaceless_key


class _Stored(NamedTuple):
    record: GameRecord
    scoring: str
    number: int
    team: str
    players: set[int]


def plan_baker(plan: Plan, games: Sequence[SheetGame], answers: Answers) -> None:
    """A stored game is the file's if they share a date, a bowler and every ball.

    A bowler who is left out stays in as a guest. The game is left out only if they all are.
    """
    if games and not plan.target.may_create:
        plan.notes.append("Leave out your teammates’ names. They stay in your Baker games, as guests.")
    stored, different = _stored(games), []
    for game in games:
        namings = [plan.namings[person.key].answer for person in game.thrown_by]
        if None in namings:
            continue
        if game.score.status != BOWLED or all(each == SKIP for each in namings):
            plan.left_out += 1
            continue
        players = {each.id for each in namings if isinstance(each, Known)}
        theirs = (each for each in stored[game.date] if each.players & players)
        if same := next((each for each in theirs if agrees(game.score, each.record)), None):
            stored[game.date].remove(same)
            plan.unchanged += 1
        else:
            different.append((game, players))
    for game, players in different:
        place = game.number, spaceless_key(game.person.name)
        old = next(
            (it for it in stored[game.date] if it.players & players and (it.number, it.team) == place), None
        )
        if old:
            stored[game.date].remove(old)
        if not old or plan.decide(game, old.record, old.scoring, (KEEP, ADD), answers) == ADD:
            plan.practice.append(game)
            plan.added += 1


def _stored(games: Sequence[SheetGame]) -> defaultdict[object, list[_Stored]]:
    """By date."""
    stored = defaultdict[object, list[_Stored]](list)
    if dates := {game.date for game in games if game.date}:
        rows = Game.objects.filter(is_baker=True, date__range=(min(dates), max(dates)), total__isnull=False)
        played = baker_games(rows)
        for pk, date, number, team in rows.order_by("pk").values_list("pk", "date", "number", "player__name"):
            if pk in played:
                order, game = played[pk]
                record, players = GameRecord(None, BOWLED, game.result, game.rolls), set(dict(order.bowlers))
                stored[date].append(_Stored(record, game.scoring, number, spaceless_key(team), players))
    return stored
