"""Seeds, marks, champions and final places all agree on what is decided."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from leagues.rules.playoffs.bracket import bracket
from leagues.rules.playoffs.draw import departures, ties
from leagues.rules.playoffs.places import champions, final_places, is_decided
from leagues.rules.playoffs.plan import Plan
from leagues.rules.playoffs.qualifying import qualifiers
from leagues.rules.season.clinch import Outlook
from leagues.rules.season.compare import race_winners
from leagues.rules.season.replay import replay
from leagues.standings.rules.explain_races import explain_races
from leagues.standings.rules.honours import honours_of
from tests.leagues.rules.build import duel, match, night, season, side, singles
from tests.leagues.rules.endings import check_what_is_won
from tests.leagues.rules.test_clinch import small_season
from tests.leagues.rules.test_playoffs import due, played

BY_HALVES = Plan("roll-off", 2, "segments")


def halves(*weeks, closed=True, **rules):
    """The first week is the first half."""
    facts = season({1: 150, 2: 150}, *weeks, **{"handicap_percent": 0} | rules)
    return facts._replace(
        weeks=[week._replace(segment=min(week.number, 2), closed=closed) for week in facts.weeks]
    )


def verdicts(facts):
    """What each part of the site says of the second half."""
    result = replay(facts)
    marks = Outlook(result).marks(segment=True).values()
    return {
        "mark": any(mark.label == "Won second half" for own in marks for mark in own),
        "seed": any("Won the second half" in each.reason for each in qualifiers(result, BY_HALVES)),
        "preview": "Second half" in race_winners(result),
        "history": bool(honours_of(result, season="", minimum_games=0).segments["Second half"]),
        "final": is_decided(result),
    }


def unbowled(**facts):
    return match(side(1), side(2), **facts)


FIRST, SECOND = [duel(200, 100)], [duel(100, 200)]
WALKOVER = match(side(1, forfeit=True), side(2))


@pytest.mark.parametrize(
    "facts",
    [
        halves(FIRST, SECOND, [unbowled(date=night(4))]),
        halves(FIRST, SECOND, [unbowled(postponed=True)]),
        halves(FIRST, SECOND, [unbowled()]),
        halves([unbowled(date=night(1) + timedelta(3))], SECOND, handicap_percent=90),
        halves([unbowled()], SECOND, handicap_percent=90),
        halves(FIRST, SECOND, [WALKOVER], closed=False, unopposed="award"),
    ],
    ids=["made up later", "postponed", "reopened", "earlier make-up", "earlier recap", "may yet bowl"],
)
def test_nothing_is_won_while_a_score_to_come_could_move_it(facts):
    assert not any(verdicts(facts).values()), verdicts(facts)


@pytest.mark.parametrize(
    "last",
    [[duel(100, 200)], [unbowled(closed=True)], [duel(300, None, closed=True)], []],
    ids=["bowled", "closed unbowled", "closed with a score missing", "closed unpaired"],
)
def test_a_race_is_won_once_nothing_is_to_come(last):
    facts = halves(FIRST, SECOND, last)
    assert all(verdicts(facts).values()), verdicts(facts)
    [(_, words)] = explain_races(Outlook(replay(facts)), 2)
    assert words.startswith("Won.")


def test_a_race_that_was_pre_bowled_is_not_won_by_whoever_leads_before_it():
    early = [[duel(300, 100, date=night(2))], [duel(300, 100, date=night(2))]]
    facts = halves(FIRST, SECOND, *early, closed=False)._replace(today=night(2))
    assert not any(verdicts(facts).values()), verdicts(facts)


def test_a_race_waits_for_a_bonus_that_another_division_can_move():
    night_of_four = [singles((1, 150), (2, 150)), match(side(3), side(4), postponed=True)]
    facts = season(dict.fromkeys(range(1, 5), 150), night_of_four, teams=4, pinfall_points=[2, 1])
    teams = [team._replace(division="AB"[team.id > 2]) for team in facts.teams]
    outlook = Outlook(replay(facts._replace(teams=teams)))
    assert not any(map(outlook.is_over, outlook.races))


def test_teams_that_finish_level_have_not_won():
    seeds = qualifiers(replay(halves(FIRST, [duel(150, 150)])), BY_HALVES)
    assert seeds[0].reason == (
        "Won the first half. Level with Team 2 for the second half: the league settles that."
    )


@pytest.mark.parametrize("format", ["pins", "points"])
@pytest.mark.parametrize("kind", ["roll-off", "knockout"])
@pytest.mark.parametrize("other", [side(2), side(2, (2, None)), side(2, (2, "a")), side(2, (2, 0))])
def test_a_top_seed_that_forfeits_loses_whatever_the_other_team_does(kind, format, other):
    result = played([match(side(1, forfeit=True), other, closed=True)], plan=Plan(kind, 2), format=format)
    assert (champions(result), is_decided(result)) == (["Team 2"], True)


def test_a_closed_forfeit_sends_the_other_team_on():
    semis = [match(side(1, forfeit=True), side(4), closed=True), singles((2, 200), (3, 100))]
    assert due(played(semis, [], plan=Plan("knockout", 4)))[1] == [[4, 2]]


def roll_off(*matches, **rules):
    return played(matches, plan=Plan("roll-off", 4), format="field", regular=(), **rules)


@pytest.mark.parametrize("away", [side(4), side(4, (4, None))])
def test_the_best_total_wins_a_field_that_a_team_did_not_come_to(away):
    result = roll_off(singles((1, 100), (2, 150)), match(side(3, (3, 200)), away, closed=True))
    assert (champions(result), list(final_places(result))[:4]) == (["Team 3"], [3, 2, 1, 4])
    assert [line.score for line in bracket(result)[0].boxes[0]] == ["200", "150", "100", "forfeit"]


def test_a_field_closed_with_part_of_a_night_missing_has_no_champion():
    bowled = match(side(1, (1, 100, 100)), side(2, (2, 110, 110)), closed=True)
    short = match(side(3, (3, 120, 120)), side(4, (4, 200, None)), closed=True)
    result = roll_off(bowled, short, games_per_night=2)
    assert (champions(result), is_decided(result)) == ([], False)
    assert list(final_places(result).values())[:4] == [1, 1, 1, 1]
    assert departures(result)[-1] == (
        "Round 1 is closed, but cannot be decided without these scores: Team 4: Bowler 4, game 2. "
        "Enter them, or record a forfeit."
    )
    assert honours_of(result, season="", minimum_games=0).leaders == []


def test_a_final_that_both_teams_cut_short_goes_by_the_games_that_they_bowled():
    final = match(side(1, (1, 100, 100, None)), side(2, (2, 200, 200, None)), closed=True)
    result = played([final], plan=Plan("knockout", 2), format="points", regular=(), games_per_night=3)
    assert champions(result) == ["Team 2"]


def test_a_final_that_nobody_bowled_waits_for_a_tie_break():
    result = played([unbowled(closed=True)], plan=Plan("knockout", 2))
    assert (champions(result), is_decided(result), len(ties(result))) == ([], False, 1)


@pytest.mark.parametrize("plan", [None, Plan("knockout", 2)])
def test_a_round_that_is_closed_with_no_matches_crowns_nobody(plan):
    facts = played([], plan=plan).facts
    result = replay(facts._replace(weeks=[week._replace(closed=True) for week in facts.weeks]))
    assert (champions(result), is_decided(result)) == ([], False)


def test_nobody_is_champion_while_a_tie_could_send_a_better_team_through():
    assert champions(played([singles((1, 150), (4, 150)), singles((2, 200), (3, 100))])) == []


def in_any_state(facts, chance):
    """These facts, with some of the matches left open in each way that a secretary can leave one."""

    def left(each, week):
        unscored = [side._replace(games=[g._replace(total=None) for g in side.games]) for side in each.sides]
        one_short = [each.sides[0], *unscored[1:]]
        walkover = [side._replace(games=(), forfeit=side is each.sides[0]) for side in each.sides]
        return chance.choice(
            [
                each._replace(sides=chance.choice([unscored, one_short, walkover]), **facts)
                for facts in ({}, {"closed": True}, {"postponed": True}, {"date": week.date + timedelta(9)})
            ]
        )

    weeks = [
        week._replace(
            closed=chance.random() < 0.7,
            matches=[left(each, week) if chance.random() < 0.15 else each for each in week.matches],
        )
        for week in facts.weeks
    ]
    return facts._replace(weeks=weeks, rules=replace(facts.rules, unopposed=chance.choice(["earn", "award"])))


def test_what_is_shown_as_won_stays_won_whatever_is_still_to_come():
    titles = 0
    for chance in map(Random, range(200)):
        titles += check_what_is_won(replay(in_any_state(small_season(chance), chance)), chance)
    assert titles > 50
