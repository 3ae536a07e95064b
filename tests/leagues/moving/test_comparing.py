"""Their sheet is printed from a season that differs from ours in one way. The comparison must name it."""

import pytest

from leagues.moving.comparison.report import compare, likelier_week
from leagues.rules.season.replay import replay
from leagues.rules.settings import Rules
from leagues.setup.sheets import read_sheet
from tests.leagues.moving.readings import reading_of
from tests.seasons import generated_file
from tests.their_sheet import printed

WEEKS = 5
FACTS = generated_file(teams=4, size=3, weeks=WEEKS, seed=3).facts
BOWLER = FACTS.weeks[1].matches[0].sides[0].games[0].player
NAME = next(each.name for each in FACTS.registrations if each.player == BOWLER)


def with_night(number, *totals):
    """The season, with these games for the bowler in that week. None is an absence."""

    def changed(game):
        if game.player != BOWLER:
            return game
        total = totals[game.number - 1]
        return game._replace(total=total, status="absent" if total is None else "bowled")

    def in_match(match):
        return match._replace(
            sides=[side._replace(games=list(map(changed, side.games))) for side in match.sides]
        )

    weeks = [
        week._replace(matches=list(map(in_match, week.matches))) if week.number == number else week
        for week in FACTS.weeks
    ]
    return FACTS._replace(weeks=weeks)


def under(facts=FACTS, **settings):
    return facts._replace(rules=Rules.from_dict(facts.rules.to_dict() | settings))


def reasons(ours, theirs, week=WEEKS):
    comparison = compare(read_sheet(printed(replay(theirs), week)), replay(ours), week)
    return {
        (line.name, each.label): each.reason for line in comparison.differing for each in line.differences
    }


def absent_score(number):
    nights = replay(with_night(number, None, None, None)).nights[BOWLER]
    return next(night for night in nights if night.week == number).scores[0].score


def test_an_earlier_game_typed_differently():
    ours, theirs = with_night(2, 158, 170, 149), with_night(2, 185, 170, 149)
    found = reasons(ours, theirs)
    assert "by 27 pins" in found[NAME, "Pins"].cause
    assert "week 2’s 158 as 185" in found[NAME, "Pins"].cause
    assert "pins in 15 games, weeks 1-5" in found[NAME, "Pins"].working
    assert f"A game typed differently for {NAME}." in [each.cause for each in found.values()]
    assert reasons(ours, theirs, week=1) == {}


def test_a_game_of_the_sheets_own_week():
    found = reasons(with_night(WEEKS, 158, 170, 149), with_night(WEEKS, 158, 107, 149))
    assert found[NAME, "This week’s game 2"] == ("Bowled 170.", "A game typed differently.")


def test_an_absence_counted_as_bowled_on_either_side():
    absent, bowled = with_night(2, None, None, None), with_night(2, *[absent_score(2)] * 3)
    assert (
        reasons(absent, bowled)[NAME, "Games"].cause == "An absence counted as bowled on their sheet: week 2."
    )
    assert reasons(bowled, absent)[NAME, "Games"].cause.startswith(
        "An absence counted as bowled here: week 2"
    )


def test_another_handicap_rule_is_named():
    found = reasons(FACTS, under(handicap_percent=80, handicap_basis=210))
    assert found[NAME, "Handicap"].cause == "A setting: their handicaps fit 80% of 210, rounded down."


@pytest.mark.parametrize(
    ("settings", "label", "cause"),
    [
        ({"absent_penalty": 15}, "Scratch pins", "seems to differ by 5"),
        ({"game_points": 2}, "Points won", "the points for a game"),
    ],
)
def test_other_settings(settings, label, cause):
    ours = with_night(2, None, None, None)
    found = reasons(ours, under(ours, **settings))
    assert any(cause in reason.cause for (_, figure), reason in found.items() if figure == label)


def test_names_that_are_written_another_way_or_not_at_all():
    first, last = NAME.split()
    text = printed(replay(FACTS), WEEKS)
    assert compare(read_sheet(text.replace(NAME, f"{last}, {first}")), replay(FACTS), WEEKS).omissions == []
    comparison = compare(read_sheet(text.replace(NAME, "Someone Else")), replay(FACTS), WEEKS)
    assert comparison.omissions == ["Only on their sheet: Someone Else.", f"Not on their sheet: {NAME}."]


def test_a_sheet_for_another_week_is_recognised():
    result = replay(FACTS)
    sheet = read_sheet(printed(result, 4))
    assert [likelier_week(sheet, result, week, range(1, 6)) for week in (4, 5)] == [None, 4]


@pytest.mark.parametrize(
    ("spoil", "omission"),
    [
        (lambda sheet: sheet.left_out.append(None), "You left out 1 line"),
        (lambda sheet: sheet.faults.append("Too long"), "not read yet"),
        (lambda sheet: [team.bowlers.clear() for team in sheet.teams], "No bowlers were read"),
        (lambda sheet: [team.standing.clear() for team in sheet.teams], "No standings were read"),
        (lambda sheet: sheet.teams[0].bowlers.pop(), "Not on their sheet"),
    ],
)
def test_all_figures_agree_only_when_everything_was_read(spoil, omission):
    result = replay(FACTS)
    sheet = reading_of(result, WEEKS)
    assert compare(sheet, result, WEEKS).all_agree
    spoil(sheet)
    comparison = compare(sheet, result, WEEKS)
    assert (comparison.differences, comparison.all_agree) == (0, False)
    assert omission in comparison.omissions[0]
