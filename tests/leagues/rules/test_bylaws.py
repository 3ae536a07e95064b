from decimal import Decimal

import pytest

from leagues.rules.averages import Pinfall, difference_handicap, handicap_for, in_force, without_average
from leagues.rules.facts import GameFacts, RegistrationFacts
from leagues.rules.season.replay import replay
from leagues.rules.season.schedule import position_round
from leagues.rules.settings import InvalidRules, Rules
from leagues.rules.wording import explain
from tests.leagues.rules.build import duel, match, points, replayed, scored, season, side, singles, with_terms

FOUR = dict.fromkeys(range(1, 5), 150)
INDIVIDUAL = {"game_points": 0, "series_points": 0, "individual_game_points": 1, "legal_lineup": 1}


def bowler(entering=None, **facts):
    return RegistrationFacts(1, "b1", "Bo", entering, **facts)


@pytest.mark.parametrize(
    ("rules", "average", "handicap"),
    [
        ({"handicap_percent": "66 2/3"}, 130, 60),
        ({"handicap_percent": "66 2/3"}, 168, 34),
        ({"handicap_percent": "66 2/3", "handicap_rounding": "nearest"}, 168, 35),
        ({"handicap_rounding": "nearest"}, 215, 5),
        ({"handicap_rounding": "nearest", "handicap_negative": True}, 225, -5),
        ({"handicap_rounding": "nearest", "handicap_max": 4}, 215, 4),
    ],
)
def test_a_percent_is_exact_and_is_rounded_as_the_league_says(rules, average, handicap):
    assert handicap_for(Rules(**rules), average) == handicap


def test_a_team_difference_is_rounded_the_same_way():
    assert difference_handicap(Rules(handicap_rounding="nearest"), 600, 605) == 5


def test_a_floor_moves_only_the_average_in_force():
    night = [match(side(1, (1, 127, 125, 133, 179)), side(2, (2, 150, 150, 150, 150)))]
    result = replayed({1: None, 2: None}, night, games_per_night=4, average_floor=140)
    figures = result.bowler(1)
    assert (figures.pins, figures.average, figures.counted_pins, figures.next_average) == (564, 141, 599, 149)
    assert figures.nights[0].side.scratch_pins == 564
    assert "floor of 140 on games adds 35" in explain.explain_average(result.rules, figures.next)


def test_a_drop_limit_holds_an_average_up():
    rules = Rules(drop_limit=10)
    held = in_force(rules, bowler(180), Pinfall(1350, 9))
    assert (held.average, held.handicap) == (170, 45)
    assert "drop limit holds it at 170" in explain.explain_handicap(rules, held)
    assert in_force(rules, bowler(), Pinfall(1350, 9)).average == 150


def test_a_division_has_its_own_handicap_but_its_vacancies_do_not():
    rules = Rules(handicap_max=80, division_rules={"Women": {"handicap_basis": 250, "handicap_max": None}})
    held = in_force(rules, bowler(150, division="women"))
    assert held.handicap == 90
    assert explain.explain_handicap(rules, held).startswith("By the rules for women: 90% of (250 − 150)")
    assert in_force(rules, bowler(150, division="Men")).handicap == 63
    assert in_force(rules, bowler(division="Women")).handicap == without_average(rules).handicap == 80


def test_one_division_can_have_a_handicap_in_a_scratch_league():
    assert Rules(handicap_percent=0, division_rules={"Juniors": {"handicap_percent": 50}}).has_own_handicaps


def test_fixed_scores_for_those_who_are_away():
    lineup = side(1, (1, "a"), (2, "a"), (None, "v"), (3, 100))
    rules = {"handicap_percent": 90, "absent_score": 125, "vacancy_handicap": 0, "legal_lineup": 1}
    [game] = scored({1: 200, 2: None, 3: 220}, lineup, **rules).sides[0].games
    assert [(each.score, each.handicap) for each in game.scores] == [(125, 18), (120, 0), (120, 0), (100, 0)]


def test_too_few_regulars_forfeit_that_game():
    home = side(1, (1, 200, 200), (2, 200, {"total": 200, "substitute": True}))
    result = scored(FOUR, home, side(2, (3, 150, 150), (4, 150, 150)), legal_regulars=2)
    assert [game.forfeited for game in result.sides[0].games] == [False, True]
    assert "2 regulars" in explain.explain_contest(result.rules, result.sides[0].contest(2))


@pytest.mark.parametrize(
    ("rule", "opposite", "expected"),
    [
        ("lost", 139, [(1, 1, 0), (0, 1, 1)]),
        ("compete", 139, [(2, 0, 0), (0, 2, 0)]),
        ("team-winner", 139, [(1, 1, 0), (0, 1, 1)]),
        ("lost", "a", [(1, 1, 0), (0, 2, 0)]),
        ("compete", "a", [(1.5, 0.5, 0), (0.5, 1.5, 0)]),
        ("team-winner", "a", [(2, 0, 0), (0, 2, 0)]),
    ],
)
def test_an_absentees_individual_points(rule, opposite, expected):
    sides = side(1, (1, "a"), (2, 200)), side(2, (3, opposite), (4, 100))
    result = scored(FOUR, *sides, absent_points=rule, **INDIVIDUAL)
    assert points(result) == expected
    assert bool(explain.explain_absent_play(result, result.sides[0].contest(1, 1))) == (rule == "compete")


def bonus_after(*matches, **rules):
    result = replayed(FOUR, list(matches), teams=4, handicap_percent=0, **rules)
    return {line.team.id: line.bonus for line in result.standings(1)}


def test_level_teams_share_their_pinfall_points_rounded_down():
    night = singles((1, 200), (2, 200)), singles((3, 200), (4, 100))
    third = Decimal("1.66")
    assert bonus_after(*night, pinfall_points=[3, 1, 1, 0.5]) == {
        1: third,
        2: third,
        3: third,
        4: Decimal("0.5"),
    }


def test_a_bonus_waits_for_its_match_and_a_forfeit_gets_none():
    night = singles((1, 290), (2, None)), match(side(3, (3, 199)), side(4, forfeit=True))
    assert bonus_after(*night, pinfall_points=[3, 2], pins_per_point=100) == {1: 0, 2: 0, 3: 4, 4: 0}


def test_bonus_counts_in_points_but_percent_can_rank_first():
    weeks = [singles((1, 110), (2, 100)), singles((3, 300), (4, 290))], [singles((3, 100), (4, 110))]
    for rank_by, order in {"points": [3, 4, 1, 2], "percent": [1, 3, 4, 2]}.items():
        result = replayed(FOUR, *weeks, teams=4, pins_per_point=100, handicap_percent=0, rank_by=rank_by)
        assert [line.team.id for line in result.standings()] == order


@pytest.mark.parametrize(("factor", "expected"), [(2, (4, 4, 200, 1)), (0, (0, 0, 0, 0))])
def test_a_weeks_factor_multiplies_its_points_and_bonus(factor, expected):
    facts = season({1: 150, 2: 150}, [duel(200, 100)], handicap_percent=0, pins_per_point=100)
    line = replay(with_terms(facts, 1, points_factor=Decimal(factor))).standings(1)[0]
    assert (line.won, line.bonus, line.scratch_pins, line.games_won) == expected
    assert line.high_game == 200


def test_a_night_can_count_in_no_average_or_high():
    facts = season({1: None, 2: None}, [duel(290, 100)], [duel(150, 100)], new_bowler_games=1)
    result = replay(with_terms(facts, 1, in_averages=False))
    figures = result.bowler(1)
    assert [night.in_force.average for night in figures.nights] == [290, 150]
    assert (figures.games, figures.high_game) == (1, 150)
    assert max(line.high_game for line in result.standings()) == 150


def test_a_night_of_another_length_sets_no_series():
    facts = season(
        {1: 150, 2: 150}, [match(side(1, (1, 200, 200)), side(2, (2, 100, 100)))], [duel(150, 100)]
    )
    result = replay(with_terms(facts, 1, games=2))
    line = result.standings()[0]
    assert (line.won, line.high_series, result.bowler(1).high_series, result.bowler(1).games) == (
        5,
        150,
        150,
        3,
    )


def test_extra_scores_count_for_the_bowler_alone_and_a_pacers_for_no_one():
    extras = [GameFacts(9, 1, 3, "extra", 250), GameFacts(10, 1, 4, "pacer", 260)]
    result = replayed(FOUR, [match(side(1, (1, 100), extras=extras), side(2, (2, 110)))])
    assert [(each.games, each.high_game) for each in result.bowlers()][2:] == [(1, 250), (0, None)]
    assert [(line.team.id, line.scratch_pins) for line in result.standings()] == [(2, 110), (1, 100)]
    assert [score.score for score in result.nights[4][0].scores] == [260]


def test_divisions_have_their_own_places():
    facts = season(FOUR, [singles((1, 100), (2, 190)), singles((3, 180), (4, 110))], teams=4)
    teams = [
        team._replace(division=name) for team, name in zip(facts.teams, ["A", "B", "a", ""], strict=True)
    ]
    lines = replay(facts._replace(teams=teams)).standings()
    assert [(line.team.id, line.division_place) for line in lines] == [(2, 1), (3, 1), (4, None), (1, 2)]


def test_odd_teams_out_of_two_divisions_meet():
    fixtures = position_round([1, 2, 3], [4, 5, 6], [7])
    assert [each.teams for each in fixtures] == [(1, 2), (4, 5), (3, 6), (7,)]


@pytest.mark.parametrize(
    ("settings", "path", "fault"),
    [
        ({"handicap_percent": "66 3/2"}, "handicap_percent", "mixed number"),
        ({"handicap_percent": "200 1/2"}, "handicap_percent", "0 to 200"),
        ({"handicap_percent": 66.67}, "handicap_percent", "mixed number"),
        ({"pinfall_points": [1, -1]}, "pinfall_points", "from 0 to 100"),
        ({"pins_per_point": 0}, "pins_per_point", "from 1"),
        ({"legal_regulars": 5}, "legal_regulars", "team_size"),
        ({"vacancy_handicap": 9, "handicap_percent": 0}, "vacancy_handicap", "handicap_percent"),
        ({"vacancy_handicap": 9, "handicap_mode": "team-difference"}, "vacancy_handicap", "handicap_mode"),
        ({"division_rules": {"A": {"handicap_basis": 301}}}, "division_rules.A.handicap_basis", "0 to 300"),
        ({"division_rules": {"A": {"team_size": 1}}}, "division_rules.A.team_size", "can set only"),
        ({"division_rules": {"A": {}, "a": {}}}, "division_rules.a", "same division"),
        ({"terms": None}, "terms", "unknown setting"),
    ],
)
def test_bad_bylaws_are_refused_at_their_place(settings, path, fault):
    with pytest.raises(InvalidRules) as refused:
        Rules.from_dict(settings)
    assert fault in refused.value.faults[path]
