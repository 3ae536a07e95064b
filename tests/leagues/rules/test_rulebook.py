"""Rules that change from some week on."""

import pytest

from leagues.rules.rulebook import Rulebook
from leagues.rules.season.replay import replay
from leagues.rules.settings import InvalidRules, Rules
from leagues.rules.terms import Playoff
from leagues.standings.rules.bylaw_sentences import rules_in_words
from tests.leagues.rules.build import duel, match, night, season, side, with_change, with_terms

AVERAGES = {1: 120, 2: 120}


def handicaps(result):
    return [week.matches[0].sides[0].games[0].handicap for week in result.weeks.values()]


def test_changes_add_up_and_a_moved_match_keeps_its_own_week_s_rules():
    weeks = [duel(120, 120, date=night(5))], [duel(120, 120)], [duel(120, 120, date=night(1))]
    facts = with_change(with_change(season(AVERAGES, *weeks), 2, handicap_percent=80), 3, handicap_basis=200)
    result = replay(facts)
    assert handicaps(result) == [90, 80, 64]
    assert [result.bowler(1, week).next_handicap for week in range(4)] == [90, 80, 64, 64]


def test_a_new_floor_lifts_no_earlier_game():
    facts = season(AVERAGES, *([duel(100, 100)] for _ in range(3)), entering_average_games=1)
    result = replay(with_change(facts, 2, average_floor=140))
    assert [night.in_force.average for night in result.nights[1]] == [120, 100, 120]
    assert result.bowler(1).counted_pins == 380


def test_a_table_is_ordered_by_its_own_week_s_rules_but_not_by_a_playoff_s():
    facts = season(AVERAGES, [duel(200, 100)], [duel(100, 110)], [duel(100, 100)], [duel(100, 110)])
    facts = with_terms(with_change(facts, 3, tie_breaks=[]), 4, playoff=Playoff("Final", "pins"))
    result = replay(with_change(facts, 4, tie_breaks=["scratch_pins"]))
    assert [[line.place for line in result.standings(week)] for week in (2, 3, 4)] == [[1, 2], [1, 1], [1, 1]]


def test_a_bonus_that_has_ended_stays_in_the_totals():
    facts = season(AVERAGES, [duel(200, 100)], [duel(200, 100)], pinfall_points=[3])
    result = replay(with_change(facts, 2, pinfall_points=[]))
    assert (result.standings()[0].bonus, result.rules.so_far.has_bonus) == (3, True)


@pytest.fixture
def rulebook():
    book = Rulebook(Rules()).with_settings({"vacancy_score": 150, "absent_penalty": 5}, 4)
    return book.with_settings({"vacancy_score": 160}, 5)


def test_a_setting_holds_to_the_end_and_leaves_the_others_alone(rulebook):
    assert rulebook.with_settings({"vacancy_score": 100}).changes == ((4, {"absent_penalty": 5}),)
    assert rulebook.with_settings({"vacancy_score": 120, "absent_penalty": 10}, 4).changes == ()
    assert rulebook.without_change(4).changes == ((5, {"vacancy_score": 160}),)


def test_changes_go_with_their_weeks(rulebook):
    assert [each.week for each in rulebook.renumbered(5, 1).changes] == [4, 6]
    assert rulebook.renumbered(5, -1).changes == ((4, {"vacancy_score": 160, "absent_penalty": 5}),)


def test_a_setting_must_suit_every_later_week():
    rulebook = Rulebook(Rules()).with_settings({"vacancy_handicap": 20}, 4)
    with pytest.raises(InvalidRules, match="from week 4, vacancy_handicap"):
        rulebook.with_settings({"handicap_percent": 0})


def test_our_rules_list_each_change_and_say_which_weeks_the_rest_is_for():
    facts = season(AVERAGES, [duel(200, 100)], [match(side(1), side(2))], [])
    facts = with_change(with_change(facts, 2, vacancy_score=150), 3, unopposed="award")
    words = rules_in_words(replay(facts), 9)
    first, second, _, span = words["Changes this season"]
    assert first == "From week 2. Vacancy score: 150 (before: 120)."
    assert second.startswith("From week 3. A team with no opponent: is given the points (before: must earn")
    assert span == "The rest of this page gives the rules from week 2 and before week 3."
    assert "scores 150." in words["Absences and forfeits"][1]
