from decimal import Decimal

import pytest

from leagues.rules.averages import in_force, without_average
from leagues.rules.facts import Override, RegistrationFacts
from leagues.rules.season.compare import compare
from leagues.rules.season.replay import replay
from leagues.rules.settings import Rules
from leagues.rules.wording import explain
from leagues.rules.wording.phrases import number_ranges, ordinal
from tests.leagues.rules.build import duel, match, replayed, scored, season, side

ANN = RegistrationFacts(1, "ann", "Ann")
EVEN = dict.fromkeys(range(1, 5), 150)


def test_a_handicap_shows_its_average_and_the_weeks_behind_it():
    weeks = [[match(side(1, (1, 163, 163, 164)))] for _ in range(4)]
    result = replayed(EVEN, *weeks, games_per_night=3)
    last = result.nights[1][-1]
    text = explain.explain_handicap(
        result.rules, last.in_force, explain.weeks_behind(result, last.match, last.in_force)
    )
    assert text == "90% of (220 − 163) = 51. Average 163: 1,470 pins in 9 games, weeks 1-3."
    assert explain.explain_season_average(result.bowler(1, 1)) == "Average 163: 490 pins in 3 games, week 1."
    assert explain.explain_season_average(result.bowler(2)) == "No games bowled yet."


@pytest.mark.parametrize(
    ("rules", "bowler", "words"),
    [
        (
            {"handicap_max": 40},
            {"entering_average": 100},
            "= 108, held to the maximum of 40. Entering average 100",
        ),
        ({}, {"entering_average": 230}, "230 is above the basis of 220"),
        ({"handicap_negative": True}, {"entering_average": 225}, "(220 − 225) = −4."),
        ({"handicap_percent": 0}, {}, "no handicap. No average yet"),
        (
            {},
            {"carried_pins": 300, "carried_games": 2},
            "with 2 games carried in. Until a new bowler has 3 games",
        ),
    ],
)
def test_each_kind_of_handicap_is_explained(rules, bowler, words):
    rules = Rules(**rules)
    assert words in explain.explain_handicap(rules, in_force(rules, ANN._replace(**bowler)))


def test_a_vacancy_and_an_override_are_explained():
    assert explain.explain_average(Rules(), without_average(Rules())) == "A vacancy counts as 120."
    result = scored(EVEN, side(1, (1, 100), handicap_overrides={1: Override(5, "Rerated")}))
    text = explain.explain_handicap(result.rules, result.sides[0].games[0].scores[0].in_force)
    assert text.startswith("Set to 5 by the secretary: Rerated. By the rules: ")


def test_scores_are_explained():
    late = {"status": "partial", "first_frame": 4, "total": 99}
    result = scored(
        EVEN | {5: None}, side(1, (1, "a"), (5, "a"), (None, "v"), (2, late), (3, None), (4, 180))
    )
    assert [
        explain.explain_score(result.rules, score).split(". ")[0] for score in result.sides[0].games[0].scores
    ] == [
        "Absent: average 150 − 10 = 140.",
        "Absent with no average: the vacancy score is 120.",
        "Vacant: the vacancy score is 120.",
        "99 in frames 4-10, plus 3/10 of the absent score of 140 = 141",
        "Not finished yet.",
        "Bowled 180.",
    ]


def test_points_are_explained():
    sides = (
        side(1, (1, 150, "a", 200)),
        side(2, (2, 150, 139, 100), points_override=Decimal(1), points_reason="Protest"),
    )
    result = scored(EVEN, *sides, individual_series_points=2)
    rules, (first, second) = result.rules, result.sides
    assert explain.explain_contest(rules, first.contest(1)) == "1 point shared, ½ each: tied 150 to 150."
    assert "lost by forfeit" in explain.explain_contest(rules, first.contest(2))
    assert "139 scratch fell short of the target of 140" in explain.explain_contest(rules, second.contest(2))
    assert explain.explain_contest(rules, first.contest(None, 1)) == "2 points lost: 350 to 389."
    assert explain.explain_points(rules, first) == "1½ of 6 points: ½ for game 1, 1 for game 3."
    assert explain.explain_points(rules, second) == "Set to 1 of 6 points by the secretary: Protest."


def test_team_handicaps_are_explained():
    def texts(**rules):
        sides = side(1, (1, 100), (2, 100)), side(2, (3, 100), (4, 100))
        result = scored(EVEN | {4: 230}, *sides, handicap_percent=90, handicap_negative=True, **rules)
        return [explain.explain_team_handicap(result, each, each.games[0]) for each in result.sides]

    assert texts()[1] == "The lineup's handicaps: 63 − 9 = 54."
    assert texts(handicap_mode="team-difference") == [
        "90% of the difference in averages (380 − 300) = 72.",
        "Averages add up to 380 against 300: only the lower team gets handicap.",
    ]


def test_a_comparison_follows_a_correction_through_the_season():
    before = season(EVEN, [duel(100, 150)], [duel(150, 150)], entering_average_games=1)
    old = replay(before)
    assert not compare(old, replay(before))
    games = before.weeks[0].matches[0].sides[0].games
    games[0] = games[0]._replace(total=200)
    found = compare(old, replay(before))
    assert [str(change) for change in found if change not in found.awards] == [
        "Team 1, place: 2nd (2 won) → 1st (2 won)",
        "Team 2, place: 1st (2 won) → 2nd (2 won)",
        "Team 1 v Team 2, points, week 1: 0–2 → 2–0",
        "Team 1 v Team 2, points, week 2: 2–0 → 0–2",
        "Bowler 1, average: 125 → 175",
        "Bowler 1, handicap, week 2: 108 → 18",
        "Bowler 1, handicap next week: 85 → 40",
    ]


def test_ordinals_and_ranges():
    assert [ordinal(place) for place in (1, 2, 3, 4, 11, 13, 21, 62)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "13th",
        "21st",
        "62nd",
    ]
    assert number_ranges([1, 2, 3, 5, 7, 8]) == "1-3, 5, 7-8"
