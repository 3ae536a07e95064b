"""What a pot sees of a league night. With an average of 150, the handicap is 45."""

import pytest

from leagues.rules.facts import GameFacts, Override
from leagues.rules.pots.nights import runs_in
from leagues.rules.season.replay import replay
from tests.leagues.rules.build import match, night, season, side

RULES = {"games_per_night": 2, "handicap_basis": 200, "handicap_percent": 90}


def scores(*matches, player=1, average=150, is_closed=False, handicap=True, **rules):
    facts = season({1: average, 2: 150, 3: 150, 4: 150}, matches, teams=4, **RULES | rules)
    result = replay(facts._replace(weeks=[facts.weeks[0]._replace(closed=is_closed)]))
    run = runs_in(result, result.weeks[1], [player])[player]
    return [run.score(number, handicap=handicap) for number in (1, 2)]


def against(*games, own=None, **facts):
    return match(side(1, (1, *games), **own or {}), side(2, (2, 100, 100)), **facts)


@pytest.mark.parametrize(
    ("second", "is_closed", "counts"),
    [
        (None, False, None),
        (None, True, 0),
        ("a", False, 0),
        ({"player": 3, "total": 200}, False, None),
        ({"player": 3, "total": 200}, True, 0),
        ({"status": "injured", "total": 160}, False, 0),
        ({"status": "partial", "total": 90, "first_frame": 5}, False, 135),
    ],
)
def test_only_pins_that_were_bowled_count(second, is_closed, counts):
    assert scores(against(180, second, closed=is_closed)) == [225, counts]


def test_someone_marked_absent_can_still_arrive_until_their_team_has_finished_the_game():
    team = side(1, (1, "a", "a"), (3, 150, None))
    assert scores(match(team, side(2, (2, 1, 1), (4, 1, 1))), team_size=2) == [0, None]


def test_someone_in_no_lineup_has_missed_the_night_once_it_is_closed():
    assert scores(against(1, 1), player=3) == [None, None]
    assert scores(against(1, 1), player=3, is_closed=True) == [0, 0]


def test_a_postponed_match_is_still_waited_for_when_its_week_closes():
    assert scores(against(180, None, postponed=True), is_closed=True) == [225, None]


def test_a_pacers_games_count():
    extras = [GameFacts(9, number, 3, "pacer", 100 * number) for number in (1, 2)]
    assert scores(against(1, 1, own={"extras": extras}), player=3) == [145, 245]


def test_the_nights_own_games_count_before_a_make_up_for_another_team():
    make_up = match(side(3, (1, 250, 250)), side(4, (4, 1, 1)), date=night(2))
    assert scores(make_up, against(100, 110)) == [145, 155]


def test_the_handicap_is_the_bowlers_own_for_the_night():
    assert scores(against(100, 100), handicap_mode="team-difference") == [145, 145]
    assert scores(against(100, 100, own={"handicap_overrides": {1: Override(7, "Agreed")}})) == [107, 107]


def test_a_new_bowlers_games_wait_for_their_handicap_but_not_in_a_scratch_pot():
    assert scores(against(180, None), average=None) == [None, None]
    assert scores(against(180, None), average=None, handicap=False) == [180, None]
    assert scores(against(180, None, closed=True), average=None) == [198, 0]
    assert scores(against(180, 120), average=None) == [225, 165]
