"""Who is on each lane of a squad, with its score sheet."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from leagues.models import Side
from leagues.tournaments.rules.events import EntryResult, EventResult
from leagues.tournaments.rules.facts import SquadFacts
from leagues.tournaments.rules.lanes import lane_for_game


class LaneInUse(NamedTuple):
    """`route` has its entries' lane for each game, or nothing if they stay."""

    number: int
    route: Sequence[int]
    entries: Sequence[EntryResult]
    side: Side


def lanes_in_use(event: EventResult, squad: SquadFacts) -> list[LaneInUse]:
    """Those who have withdrawn are left out."""
    entries = defaultdict(list)
    for entry in event.entries.values():
        if entry.facts.squad == squad.key and not entry.facts.is_withdrawn:
            entries[entry.facts.lane].append(entry)
    sides = Side.objects.filter(sheet__lane__squad=squad.id).select_related("sheet__lane")
    found = []
    for side in sides.order_by("sheet__lane__number"):
        if (start := side.sheet.lane.number) in entries:
            route = [lane_for_game(squad, start, game) for game in range(1, event.facts.game_count + 1)]
            found.append(LaneInUse(start, route if len(set(route)) > 1 else (), entries[start], side))
    return found
