"""A split season: a segment's figure is never taken for the year's, nor the reverse."""

import pytest

from leagues.moving.comparison.report import compare
from leagues.moving.draft.lacks import lacks_of
from leagues.moving.draft.periods import SEGMENT, YEAR, Split, printed_once
from leagues.moving.draft.season import result_of
from leagues.moving.draft.segments import find_period, find_restarts
from leagues.rules.season.replay import replay
from tests.leagues.moving.readings import POINTS, reading_of
from tests.seasons import generated_file

RESULT = replay(generated_file(size=2, weeks=14, bowled=11, second_segment_from=8).facts)
RULES = RESULT.rules
BOTH = {"year": (*POINTS, "scratch_pins"), "segment": (*POINTS, "games_won")}
SHEET = reading_of(RESULT, 11, **BOTH)
PERIODS = {"pins": YEAR, "games_won": SEGMENT}


def column(result, role, *, segment=False):
    return {line.team.name: getattr(line, role) for line in result.standings(11, segment=segment)}


@pytest.mark.parametrize(
    ("sheet", "week", "weeks", "offered", "is_settled"),
    [
        (SHEET, 11, 14, [[8]], True),
        (SHEET, 11, 21, [[8], [8, 15]], False),
        (reading_of(RESULT, 11, year=(), segment=POINTS), 11, 14, [[8], []], False),
        (reading_of(RESULT, 11), 11, 14, [[]], True),
        (reading_of(RESULT, 3), 3, 14, [[], [8]], False),
        (reading_of(RESULT, 3, **BOTH), 3, 18, [[10], [7, 13]], False),
    ],
)
def test_where_the_segments_start(sheet, week, weeks, offered, is_settled):
    finding = find_restarts(sheet, week, weeks, RULES)
    assert [each["restarts"] for each in finding.options.values()] == offered
    assert bool(finding.found) == is_settled


@pytest.mark.parametrize(("pins", "games_won"), [(YEAR, SEGMENT), (SEGMENT, YEAR)])
def test_the_figures_show_whose_a_total_is(pins, games_won):
    roles = {pins: (*POINTS, "scratch_pins"), games_won: (*POINTS, "games_won")}
    sheet = reading_of(RESULT, 11, **roles)
    found = [find_period(sheet, kind, 11, RULES).settings for kind in printed_once(sheet)]
    assert found == [{"pins": pins}, {"games_won": games_won}]
    assert compare(sheet, RESULT, 11).all_agree


def test_each_total_is_carried_for_its_own_period_only():
    split = Split(11, [8], PERIODS)
    moved = result_of(SHEET, RULES, split)
    for role, segment in [("won", True), ("won", False), ("scratch_pins", False), ("games_won", True)]:
        assert column(moved, role, segment=segment) == column(RESULT, role, segment=segment)
    assert set(column(moved, "scratch_pins", segment=True).values()) == {0}
    assert any("the year’s. This half’s start at 0" in lack for lack in lacks_of(SHEET, RULES, split))


def test_a_segment_that_ends_with_the_move_counts_only_in_the_year():
    moved = result_of(SHEET, RULES, Split(11, [8, 12], PERIODS))
    assert column(moved, "won") == column(RESULT, "won")
    assert set(column(moved, "won", segment=True).values()) == {0}
    comparison = compare(SHEET, moved, 11)
    assert (comparison.differences, comparison.all_agree) == (0, False)


def test_a_difference_is_shown_in_its_own_period():
    sheet = reading_of(RESULT, 11, **BOTH)
    sheet.teams[0].year["won"] += 1
    [line] = compare(sheet, RESULT, 11).differing
    assert (line.period, line.differences[0].label) == ("Year to date", "Points won")
