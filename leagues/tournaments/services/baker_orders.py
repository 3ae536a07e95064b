"""The order in which a tournament's Baker games begin."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import F

from leagues.core.queries.baker import orders_by_game
from leagues.lanes.services.baker_orders import store_turns
from leagues.models import BakerTurn, Event, Game, Member
from leagues.rules.baker import last_order, starting_turns


def new_turns(event: Event, members: Mapping[int, Sequence[int]]) -> Iterator[BakerTurn]:
    """A game that has no order yet begins as its entry's game before it ends, or else with its members."""
    waiting = Game.objects.filter(entry__event=event, turns=None).values("entry")
    games = Game.objects.filter(entry__in=waiting)
    orders, latest = orders_by_game(games), dict(members)
    in_order = games.order_by(F("stage__position").asc(nulls_first=True), "number")
    for game, entry in in_order.values_list("pk", "entry"):
        if game in orders:
            latest[entry or 0] = last_order(orders[game].turns)
        else:
            for turn in starting_turns(latest[entry or 0]):
                yield BakerTurn(game_id=game, place=turn.place, player_id=turn.player)


def baker_members(tournament_id: int) -> dict[int, list[int]]:
    """Each Baker entry's players, in order."""
    members = defaultdict(list)
    rows = Member.objects.filter(entry__event__tournament=tournament_id, entry__event__is_baker=True)
    for entry, player in rows.values_list("entry", "player"):
        members[entry].append(player)
    return members


def follow_members(tournament_id: int, before: Mapping[int, Sequence[int]]) -> None:
    """An entry whose bowlers have changed has them in its games that have not begun."""
    for entry, players in baker_members(tournament_id).items() if before else ():
        if players != before.get(entry, players):
            games = Game.objects.filter(entry=entry)
            for game in games.exclude(pk__in=games.begun()).values_list("pk", flat=True):
                store_turns(game, starting_turns(players))
