from itertools import combinations

import pytest

from leagues.tournaments.rules.facts import MISSED
from leagues.tournaments.rules.match_play import proposed_pairings
from tests.tournaments import result, singles, stage


def played(qualifying, *stages, averages=None):
    event = singles(*qualifying, is_closed=True, stages=stages)
    return result(event, averages=averages).events["singles"].divisions[0]


def places(division):
    return [place for _, place in sorted(division.places.items())]


@pytest.mark.parametrize(("carry", "expected"), [(True, [1, 2, 3]), (False, [2, 1, 3])])
def test_a_block_ranks_those_kept_and_leaves_the_rest_their_places(carry, expected):
    division = played([200, 180, 170], stage("block", 2, {"s1": [100], "s2": [110]}, carry=carry))
    assert places(division) == expected
    assert division.is_decided


def test_those_left_behind_are_decided_before_the_stage_is_over():
    division = played([200, 180, 170], stage("block", 2, {"s1": [100], "s2": []}))
    assert set(division.decided) == {"s3"}


@pytest.mark.parametrize("roll_off", [[], ["s4", "s2"]])
def test_a_tie_for_the_last_place_waits_until_all_who_are_level_have_rolled_off(roll_off):
    [waiting] = played([200, 180, 180, 180, 170], stage("block", 2, roll_off=roll_off)).stages
    assert (waiting.cut.level, waiting.cut.needs_roll_off) == (["s2", "s3", "s4"], True)


def test_those_who_lose_a_roll_off_are_placed_below_the_cut():
    kept = stage("block", 2, {"s1": [], "s4": []}, roll_off=["s4", "s3", "s2"])
    division = played([200, 180, 180, 180, 170], kept)
    assert division.stages[0].is_as_due
    assert places(division) == [1, 3, 3, 2, 5]


def test_other_ties_are_seeded_in_the_order_of_entering():
    first = stage("block", 3, {"s3": [150], "s2": [150], "s1": [100]})
    assert played([100, 110, 120], first, stage("stepladder", 3)).stages[1].cut.due == ["s2", "s3", "s1"]


def test_someone_who_has_withdrawn_is_passed_over():
    event = singles(200, 190, 180, is_closed=True, stages=[stage("stepladder", 2)])
    entries = [event.entries[0]._replace(is_withdrawn=True), *event.entries[1:]]
    [division] = result(event._replace(entries=entries)).events["singles"].divisions
    assert division.stages[0].cut.due == ["s2", "s3"]


def test_confirmed_seeds_stand_when_a_correction_sends_on_someone_else():
    division = played([200, 180, 193], stage("block", 2, {"s1": [100], "s2": [110]}))
    assert (places(division), division.stages[0].is_as_due) == ([2, 1, 3], False)


@pytest.mark.parametrize("size", range(2, 10))
def test_proposed_pairings_have_everyone_meet_once(size):
    rounds = proposed_pairings(size)
    assert sorted(tuple(pair) for pairs in rounds for pair in pairs) == list(
        combinations(range(1, size + 1), 2)
    )
    assert all(len({seed for pair in pairs for seed in pair}) == size - size % 2 for pairs in rounds)


def test_match_play_adds_bonuses_and_gives_level_totals_to_the_higher_seed():
    games = {"s2": [150, 200], "s1": [141, 191], "s3": [100, MISSED], "s4": [230, MISSED]}
    pairings = [[[1, 2], [3, 4]], [[1, 2], [3, 4]]]
    division = played(
        [190, 200, 180, 170], stage("round-robin", 4, games, pairings=pairings), averages={1: 210}
    )
    totals = {entry: line.total for entry, line in division.stages[0].lines.items()}
    assert totals == {"s1": 380, "s2": 380, "s3": 100, "s4": 260}
    assert places(division) == [2, 1, 4, 3]


@pytest.mark.parametrize(
    ("last", "pairs"), [([], [["s4", "s3"], ["s2", "s1"]]), ([200], [["s1", "s2"], ["s3", "s4"]])]
)
def test_a_position_round_follows_the_standings_until_it_has_begun(last, pairs):
    games = {"s1": [100, *last], "s2": [110], "s3": [150], "s4": [160]}
    own = {"pairings": [[[1, 2], [3, 4]]], "position_round": True, "position_order": list(games)}
    [found] = played([200, 190, 180, 170], stage("round-robin", 4, games, **own)).stages
    assert [bout.entries for bout in found.rounds[-1].bouts] == pairs


def test_each_loser_of_a_stepladder_takes_the_lowest_open_place():
    games = {"s1": {3: 210}, "s2": {2: 150}, "s3": {1: 150}, "s4": {1: 160, 2: 160, 3: 200}}
    assert places(played([200, 190, 180, 170], stage("stepladder", 4, games))) == [1, 3, 4, 2]


@pytest.mark.parametrize(("winners", "goes_on"), [([], None), ([[1, "s2"]], "s2")])
def test_a_tied_bout_waits_for_its_roll_off(winners, goes_on):
    division = played(
        [200, 190], stage("stepladder", 2, {"s1": [150], "s2": [150]}, roll_off_winners=winners)
    )
    [bout] = division.stages[0].rounds[0].bouts
    assert (bout.goes_on, bout.awaits_roll_off, division.is_decided) == (goes_on, not goes_on, bool(goes_on))


def test_a_round_that_has_been_bowled_is_not_drawn_again():
    games = {"s1": {2: 100}, "s2": {1: 200}, "s3": {1: 160, 2: 150}}
    division = played([200, 190, 180], stage("stepladder", 3, games))
    first = division.stages[0].rounds[0].bouts[0]
    assert (first.winner, first.goes_on, places(division)) == ("s2", "s3", [2, 3, 1])


def test_nobody_has_to_bowl_against_someone_who_is_missing():
    assert places(played([200, 190], stage("stepladder", 2, {"s1": [MISSED], "s2": []}))) == [2, 1]


def test_a_knockout_gives_byes_to_the_top_seeds_and_places_a_rounds_losers_by_seed():
    games = {"s1": {2: 1}, "s2": {2: 1}, "s3": {1: 1}, "s4": {1: 1}, "s5": {1: 2, 2: 2, 3: 1}}
    games["s6"] = {1: 2, 2: 2, 3: 2}
    assert places(played([60, 50, 40, 30, 20, 10], stage("knockout", 6, games))) == [3, 4, 5, 6, 2, 1]


@pytest.mark.parametrize(("last", "winner", "games"), [([], None, 7), ([300], "s2", 7)])
def test_the_best_of_seven_goes_to_whoever_wins_four(last, winner, games):
    scores = {"s1": [200, 200, 200, 100, 100, 100, 100], "s2": [150] * 6 + last}
    [bout] = played([200, 190], stage("knockout", 2, scores, best_of=7)).stages[0].rounds[0].bouts
    assert (bout.winner, len(bout.games)) == (winner, games)
