from decimal import Decimal

from leagues.rules.facts import Override
from tests.leagues.rules.build import match, points, replayed, scored, side

EVEN = dict.fromkeys(range(1, 7), 150)
INDIVIDUAL = {
    "game_points": 0,
    "series_points": 0,
    "individual_game_points": 1,
    "individual_series_points": 10,
}


def test_handicap_decides_and_a_tie_splits():
    result = scored(
        {1: 120, 2: 220}, side(1, (1, 110, 111)), side(2, (2, 200, 200)), handicap_percent=90, game_points=0.5
    )
    assert points(result) == [(1.75, 0.25, 0), (0.25, 1.75, 0)]


def test_absent_vacant_and_partial_scores():
    hurt = {"status": "partial", "last_frame": 7, "total": 100}
    lineup = (1, "a"), (2, "a"), (None, "v"), (3, hurt)
    game = (
        scored({1: 163, 2: None, 3: 165}, side(1, *lineup), handicap_percent=90, legal_lineup=1)
        .sides[0]
        .games[0]
    )
    assert [(score.text, score.handicap) for score in game.scores] == [
        ("a153", 51),
        ("a120", 90),
        ("v120", 90),
        ("p146", 49),
    ]
    assert not game.forfeited


def test_team_difference_goes_to_the_lower_lineup_game_by_game():
    substitute = {"player": 5, "total": 150}
    result = scored(
        {1: 150, 2: 150, 3: 180, 4: 155, 5: 200},
        side(1, (1, 150, 150), (2, 150, substitute)),
        side(2, (3, 150, 150), (4, 150, 150)),
        handicap_mode="team-difference",
        handicap_percent=90,
    )
    assert [[game.handicap for game in each.games] for each in result.sides] == [[31, 0], [0, 13]]


def test_team_difference_for_individual_points_is_between_the_two_bowlers():
    sides = side(1, (1, 150), (2, 150)), side(2, (3, 176), (4, 141))
    result = scored(
        {1: 150, 2: 160, 3: 180, 4: 150},
        *sides,
        handicap_mode="team-difference",
        handicap_percent=90,
        **INDIVIDUAL,
    )
    contests = [result.sides[0].contest(1, position) for position in (1, 2)]
    assert [(each.total, each.against) for each in contests] == [(177, 176), (150, 150)]


def test_a_short_lineup_forfeits_only_that_game_and_its_pins():
    result = scored(
        EVEN, side(1, (1, 300, 200), (2, "a", 200)), side(2, (3, 139, 150), (4, 140, 150)), legal_lineup=2
    )
    assert points(result) == [(1, 2, 0), (1, 1, 1)]
    assert [each.scratch_pins for each in result.sides] == [400, 579]


def test_games_in_a_forfeit_still_count_in_averages():
    result = replayed(EVEN, [match(side(1, (1, 300), (2, "a")))], team_size=2, legal_lineup=2)
    assert (result.bowler(1).pins, result.standings()[0].scratch_pins) == (300, 0)


def test_a_double_forfeit_is_lost_by_both():
    result = scored(EVEN, side(1, forfeit=True), side(2, forfeit=True), individual_game_points=1)
    assert points(result) == [(0, 16, 0), (0, 16, 0)]
    assert result.finished


def test_an_unopposed_team_earns_points_by_reaching_its_target():
    bye = side(1, (1, 140, 139), (None, "v", "v"))
    assert points(scored(EVEN, bye, vacancy_score=100, unopposed_margin=5)) == [(1, 0, 2)]
    assert points(scored(EVEN, bye, vacancy_score=100, unopposed_margin=5, unopposed="award")) == [(3, 0, 0)]


def test_an_unopposed_series_leaves_out_the_teams_own_forfeits():
    assert points(scored(EVEN, side(1, (1, "a", 140)), side(2, forfeit=True))) == [(2, 1, 0), (0, 3, 0)]


def test_a_forfeit_waits_for_the_other_teams_scores_only_if_they_matter():
    sides = side(1), side(2, forfeit=True)
    assert points(scored(EVEN, *sides)) == [(0, 0, 0), (0, 0, 0)]
    assert scored(EVEN, *sides).missing == ["Team 1: no lineup"]
    awarded = scored(EVEN, *sides, unopposed="award")
    assert points(awarded) == [(4, 0, 0), (0, 4, 0)]
    assert awarded.sides[0].handicap_pins == 0


def test_an_absent_position_loses_and_leaves_its_opponent_unopposed():
    result = scored(
        EVEN, side(1, (1, "a", "a"), (2, "a", 200)), side(2, (3, 139, 141), (4, 140, 100)), **INDIVIDUAL
    )
    # Team 1 forfeits game 1. Position 1 never bowls; position 2 has 200 against 240 in the series.
    assert points(result) == [(1, 23, 0), (22, 1, 1)]


def test_individual_points_go_to_whoever_bowled():
    substitute = {"player": 3, "total": 200}
    week = [match(side(1, (1, 200, substitute, substitute)), side(2, (2, 100, 100, 100)))]
    result = replayed(EVEN, week, games_per_night=3, **INDIVIDUAL)
    assert [result.bowler(player).points for player in (1, 2, 3)] == [1, 0, 12]


def test_points_wait_for_every_position_on_both_sides():
    result = scored(EVEN, side(1, (1, 200, 200, 200)), side(2, (2, 100, None, None)))
    assert (result.state, points(result)) == ("under way", [(1, 0, 0), (0, 1, 0)])
    assert result.sides[0].scratch_pins == 200
    assert result.missing == ["Team 2: Bowler 2, games 2, 3"]


def test_a_match_with_no_scores_counts_for_nothing():
    result = scored(EVEN, side(1, (1, None), (2, "a")), side(2))
    assert (result.state, points(result)) == ("not begun", [(0, 0, 0), (0, 0, 0)])


def test_overrides_replace_a_handicap_or_a_sides_points():
    first = side(1, (1, 100), handicap_overrides={1: Override(51, "Rerated")})
    result = scored(EVEN, first, side(2, (2, 150), points_override=Decimal("0.5")))
    assert points(result) == [(2, 0, 0), (0.5, 1.5, 0)]


def test_a_match_settled_by_overrides_alone_is_finished():
    assert scored(EVEN, side(1, points_override=Decimal(2)), side(2, points_override=Decimal(2))).finished
