import pytest

from leagues.rules.pots.facts import PotFacts
from leagues.tournaments.rules.facts import MISSED, AllEventsFacts, EntryFacts, EventFacts, Fee
from leagues.tournaments.rules.winnings import winnings_of
from tests.pots import terms
from tests.tournaments import purse, result, singles


def figures(found, what="place", key="singles"):
    return [getattr(placing, what) for _, placing in sorted(found.events[key].placings.items())]


def teams(*entries, size=2, key="teams", **more):
    return EventFacts(key, "Teams", size, len(entries[0].games[0]), entries=entries, **more)


def test_those_who_are_level_share_a_place_and_its_prizes():
    found = result(singles(200, 190, 180, 180, 170, is_closed=True, purse=purse(1000, 700, 501)))
    assert figures(found) == [1, 2, 3, 3, 5]
    assert figures(found, "prize") == [1000, 700, 250, 250, 0]


def test_a_handicap_counts_for_each_game_bowled_and_needs_an_average():
    event = singles([150, None, 150], [150, 150, 150], is_closed=True)
    entries = result(event, averages={1: 171}).events["singles"].entries
    assert (entries["s1"].handicap, entries["s1"].total, entries["s1"].games_left) == (44, 388, 0)
    assert (entries["s2"].handicap, entries["s2"].total) == (0, 450)


def test_a_scratch_event_has_no_handicap():
    found = result(singles(150, has_handicap=False), averages={1: 171})
    assert found.events["singles"].entries["s1"].total == 150


@pytest.mark.parametrize(
    ("games", "is_baker", "handicap", "total"), [([[100], [120]], False, 53, 273), ([[180]], True, 26, 206)]
)
def test_a_team_adds_its_handicaps_and_a_baker_team_divides_them(games, is_baker, handicap, total):
    found = result(teams(EntryFacts("t", [1, 2], games), is_baker=is_baker), averages={1: 171, 2: 210})
    entry = found.events["teams"].entries["t"]
    assert (entry.handicap, entry.total) == (handicap, total)


def test_nothing_is_decided_or_won_until_the_event_is_closed():
    found = result(singles(200, 190, purse=purse(1000)))
    assert figures(found, "prize") == [1000, 0]
    assert figures(found, "is_decided") == [False, False]
    assert winnings_of(found) == {}


def test_only_the_best_entry_of_the_same_bowlers_is_placed():
    entries = [("a", [1, 2], 150), ("b", [2, 1], 160), ("c", [1, 3], 155), ("d", [1, 2], 160)]
    found = result(teams(*(EntryFacts(code, pair, [[pins], [pins]]) for code, pair, pins in entries)))
    assert figures(found, key="teams") == [None, 1, 2, None]


def test_each_division_has_its_own_places_fund_and_prizes():
    event = singles(200, 190, 180, is_closed=True)
    entries = [each._replace(division=name) for each, name in zip(event.entries, "AbB", strict=True)]
    own = purse("100%", fee=Fee(prizes=1000), added=301, division_prizes={"a": purse(5).prizes})
    found = result(event._replace(entries=entries, purse=own))
    assert [division.fund for division in found.events["singles"].divisions] == [1101, 2200]
    assert (figures(found), figures(found, "prize")) == ([1, 1, 2], [5, 2200, 0])


def test_a_teams_prize_is_shared_to_the_cent():
    event = teams(EntryFacts("t", [3, 1, 2], [[1], [1], [1]]), size=3, is_closed=True, purse=purse(1000))
    assert winnings_of(result(event)) == {3: 334, 1: 333, 2: 333}


@pytest.mark.parametrize(("bowlers", "totals"), [(None, {1: 388, 2: 120, 3: 130}), ({2}, {2: 120})])
def test_all_events_adds_each_bowlers_first_entries(bowlers, totals):
    alone = singles(100, 120)
    alone = alone._replace(entries=[*alone.entries, EntryFacts("again", [1], [[300]])])
    together = teams(EntryFacts("t", [1, 3], [[200], [130]]))
    found = result(
        alone, together, averages={1: 171}, all_events=AllEventsFacts(["singles", "teams"], bowlers)
    )
    assert found.all_events.totals == totals


def test_a_pots_run_is_its_events_games_in_its_order():
    first, second = singles([100, MISSED], [110, 120]), singles([200], key="late", is_closed=True)
    pot = PotFacts(terms("high", events=("late", "singles"), handicap=True), {1: 1, 2: 1}, is_selling=False)
    [found] = result(first, second, averages={1: 210}, pots=[pot]).pots
    assert found.scores == {1: [209, 109, 0], 2: [0, 110, 120]}
