from datetime import time

import pytest

from leagues.tournaments.rules.checks import faults_of
from leagues.tournaments.rules.facts import EntryFacts, EventFacts, SquadFacts
from leagues.tournaments.rules.lanes import at_random, in_order, lane_for_game, with_lanes
from tests.tournaments import facts

SQUAD = SquadFacts("a", "Squad A", time=time(9), first_lane=3, last_lane=6)


def event(key, *teams, lanes=(), squad=SQUAD):
    held = dict(enumerate(lanes))
    entries = [EntryFacts(f"e{at}", team, squad="a", lane=held.get(at)) for at, team in enumerate(teams)]
    return EventFacts(key, key, team_size=len(teams[0]), squads=[squad], entries=entries)


def alone(count, **more):
    return event("singles", *([player] for player in range(1, count + 1)), **more)


def lanes_in(own, lanes):
    return [lanes.get((own.key, entry.code)) for entry in own.entries]


def test_entries_are_spread_evenly_in_order():
    singles = alone(10)
    assert lanes_in(singles, in_order(facts(singles), singles, SQUAD)) == [3, 3, 3, 4, 4, 4, 5, 5, 6, 6]


def test_late_entries_go_to_the_emptiest_lanes_and_move_nobody():
    singles = alone(6, lanes=[3, 3, 4, 6])
    assert lanes_in(singles, in_order(facts(singles), singles, SQUAD, keep=True)) == [3, 3, 4, 6, 4, 5]


def test_a_draw_is_as_even_and_follows_from_its_seed():
    singles = alone(8)
    first, again, other = (lanes_in(singles, at_random(facts(singles), singles, SQUAD, n)) for n in (1, 1, 2))
    assert first == again != other
    assert sorted(first) == [3, 3, 4, 4, 5, 5, 6, 6]


def test_events_at_one_time_keep_each_bowler_on_one_lane():
    whole = with_lanes(facts(alone(4), event("doubles", [1, 3], [2, 4])))
    assert [[entry.lane for entry in each.entries] for each in whole.events] == [[3, 4, 3, 4], [3, 4]]
    assert not list(faults_of(whole))


def test_an_event_at_another_time_is_left_alone():
    singles, doubles = alone(2), event("doubles", [1, 2], squad=SQUAD._replace(time=time(13)))
    assert in_order(facts(singles, doubles), singles, SQUAD) == {("singles", "e0"): 3, ("singles", "e1"): 4}


@pytest.mark.parametrize(
    ("move", "start", "lanes"), [(0, 4, [4, 4, 4]), (1, 6, [6, 8, 4]), (2, 3, [3, 7, 5])]
)
def test_the_move_is_in_pairs_to_the_right_and_comes_round(move, start, lanes):
    squad = SQUAD._replace(last_lane=8, move=move)
    assert [lane_for_game(squad, start, game) for game in (1, 2, 3)] == lanes
