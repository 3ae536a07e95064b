"""Store the order of a Baker game, and carry it on to the team's next."""

from collections.abc import Sequence

from django.db.models import F

from leagues.core.queries.baker import orders_by_game
from leagues.lanes.queries.baker import games_of_team
from leagues.lanes.queries.sheets import SideState
from leagues.models import BakerTurn, Game
from leagues.rules.baker import Turn, following, last_order, starting_turns


def store_turns(game_id: int, turns: Sequence[Turn]) -> None:
    """Rows that are already right stay, so the log has only what differs."""
    rows = BakerTurn.objects.filter(game=game_id)
    stored = {Turn(*columns): pk for pk, *columns in rows.values_list("pk", *Turn._fields)}
    rows.filter(pk__in=[pk for turn, pk in stored.items() if turn not in turns]).delete()
    BakerTurn.objects.bulk_create(
        BakerTurn(game_id=game_id, place=turn.place, frame=turn.frame, ball=turn.ball, player_id=turn.player)
        for turn in turns
        if turn not in stored
    )


def carry_orders(side: SideState) -> None:
    """Give a casual sheet's new Baker games the order in which each team's last one ended."""
    if latest := {line.position: line.order for line in side.all_lines if line.order}:
        for game, position in Game.objects.filter(side=side.id, turns=None).values_list("pk", "position"):
            store_turns(game, latest[position].for_next_game().turns)


def change_turns(game: Game, old: Sequence[Turn], new: Sequence[Turn]) -> None:
    """The team's later games follow, as far as the first that has begun."""
    store_turns(game.pk, new)
    games = games_of_team(game)
    ids = list(
        games.order_by(F("stage__position").asc(nulls_first=True), "number").values_list("pk", flat=True)
    )
    begun, orders = set(games.begun().values_list("pk", flat=True)), orders_by_game(games)
    was, now = last_order(old), last_order(new)
    for later in ids[ids.index(game.pk) + 1 :]:
        if later in begun or was == now:
            return
        own = last_order(orders[later].turns)
        was, now = own, following(own, was, now)
        store_turns(later, starting_turns(now))
