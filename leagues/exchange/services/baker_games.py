"""What an imported Baker game has besides its balls: a guest to hold it, and its order."""

from collections.abc import Mapping, Sequence

from leagues.core.queries.rows import in_batches
from leagues.exchange.planning.names import SKIP, Known
from leagues.exchange.planning.plan import Plan
from leagues.models import BakerTurn, Game, ImportBatch, Player
from leagues.rules.baker import likeliest_turns
from scoring import BowlingGame

_BATCH = 2000


def create_guests(plan: Plan, batch: ImportBatch) -> dict[str, int]:
    """One for each team, and for each of its bowlers who is left out, by Person.key."""
    games = [game for game in plan.practice if game.thrown_by]
    people = [game.person for game in games]
    people += [each for game in games for each in game.thrown_by if plan.namings[each.key].answer == SKIP]
    names = {person.key: person.name for person in people}
    guests = Player.objects.bulk_create(Player(name=name, is_guest=True) for name in names.values())
    batch.new_players += [guest.pk for guest in guests]
    return {key: guest.pk for key, guest in zip(names, guests, strict=True)}


def store_orders(plan: Plan, ids: Sequence[int], newcomers: Mapping[str, int]) -> None:
    """`ids` begin with those of the plan's practice games."""
    games = {pk: game for pk, game in zip(ids, plan.practice, strict=False) if game.thrown_by}
    known = {key: each.answer.id for key, each in plan.namings.items() if isinstance(each.answer, Known)}
    players, rows = {**known, **newcomers}, []
    for pk, game in games.items():
        played = BowlingGame(game.score.rolls, game.scoring or "standard")
        for place, frame, ball, player in likeliest_turns(played, [players[it.key] for it in game.thrown_by]):
            rows.append(BakerTurn(game_id=pk, place=place, frame=frame, ball=ball, player_id=player))
    BakerTurn.objects.bulk_create(rows, _BATCH)
    for some in in_batches(list(games)):
        Game.objects.filter(pk__in=some).update(is_baker=True)
