"""The order in which a tournament's Baker games begin."""

from collections.abc import Iterator, Mapping, Sequence

from django.db.models import F

from leagues.core.queries.baker import orders_by_game
from leagues.models import BakerTurn, Event, Game
from leagues.rules.baker import last_order, starting_turns


def new_turns(event: Event, members: Mapping[int, Sequence[int]]) -> Iterator[BakerTurn]:
    """A game that has no order yet begins as its entry's game before it ends, or else with its members."""
    # As a subquery, this can take PostgreSQL minutes when an import has just filled empty tables.
    waiting = set(Game.objects.filter(entry__event=event, turns=None).values_list("entry", flat=True))
    games = Game.objects.filter(entry__in=waiting)
    orders, latest = orders_by_game(games), dict(members)
    in_order = games.order_by(F("stage__position").asc(nulls_first=True), "number")
    for game, entry in in_order.values_list("pk", "entry"):
        if game in orders:
            latest[entry or 0] = last_order(orders[game].turns)
        else:
            for turn in starting_turns(latest[entry or 0]):
                yield BakerTurn(game_id=game, place=turn.place, player_id=turn.player)
