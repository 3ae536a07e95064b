import pytest

from leagues.rules.playoffs.bracket import bracket
from leagues.rules.playoffs.draw import departures, draw, ties
from leagues.rules.playoffs.places import champions, final_places
from leagues.rules.playoffs.plan import Plan
from leagues.rules.playoffs.qualifying import qualifiers
from leagues.rules.season.compare import compare
from leagues.rules.season.replay import replay
from leagues.rules.terms import Playoff
from tests.leagues.rules.build import match, season, side, singles, with_terms

# It leaves the six teams in the order of their numbers.
NIGHT = [singles((1, 200), (6, 100)), singles((2, 190), (5, 110)), singles((3, 180), (4, 120))]


def played(*rounds, format="pins", plan=None, regular=(NIGHT,), **rules):
    facts = season(dict.fromkeys(range(1, 7), 150), *regular, *rounds, teams=6, handicap_percent=0, **rules)
    for number in range(len(regular) + 1, len(facts.weeks) + 1):
        facts = with_terms(facts, number, playoff=Playoff(f"Round {number}", format))
    if plan:
        teams = {
            team.id: team._replace(seed=team.id if team.id <= plan.teams else None) for team in facts.teams
        }
        weeks = [
            week._replace(
                matches=[
                    m._replace(sides=[s._replace(team=teams[s.team.id]) for s in m.sides])
                    for m in week.matches
                ]
            )
            for week in facts.weeks
        ]
        facts = facts._replace(teams=list(teams.values()), weeks=weeks, playoffs=plan)
    return replay(facts)


def due(result):
    return [[[team.id for team in bout.due] for bout in each.bouts] for each in draw(result)]


def test_a_playoff_adds_to_averages_and_highs_but_not_to_the_standings():
    result = played([singles((5, 250), (6, 100))])
    line = result.standings()[4]
    assert (line.team.id, line.won, line.scratch_pins, line.high_game) == (5, 0, 110, 250)
    assert result.bowler(5).games == 2


def test_a_field_is_in_order_of_pins_and_the_rest_follow_the_year():
    result = played([singles((2, 150), (4, 160)), singles((5, 155))], format="field")
    assert final_places(result) == {4: 1, 5: 2, 2: 3, 1: 4, 3: 5, 6: 6}
    assert final_places(result, 1) == {number: number for number in range(1, 7)}


def test_later_rounds_come_first_and_losers_follow_the_year():
    result = played([singles((1, 100), (4, 200)), singles((2, 100), (3, 101))], [singles((3, 100), (4, 150))])
    assert list(final_places(result)) == [4, 3, 1, 2, 5, 6]
    assert champions(result) == ["Team 4"]


def test_a_match_can_be_for_a_given_place():
    last = [singles((1, 100), (2, 150), for_place=3), singles((3, 100), (4, 150), for_place=1)]
    assert list(final_places(played(last))) == [4, 3, 2, 1, 5, 6]
    assert list(final_places(played([last[1]], [last[0]]))) == [4, 3, 2, 1, 5, 6]


@pytest.mark.parametrize(("format", "winner"), [("pins", 2), ("points", 1)])
def test_the_format_says_what_decides(format, winner):
    final = match(side(1, (1, 151, 151, 100)), side(2, (2, 150, 150, 200)))
    result = played([final], format=format, regular=(), games_per_night=3, series_points=0)
    assert final_places(result)[winner] == 1


def test_a_tie_stays_one_until_its_tie_break():
    tied = played([singles((1, 150), (2, 150))])
    assert (list(final_places(tied).values())[:3], champions(tied), len(ties(tied))) == ([1, 1, 3], [], 1)
    broken = played([match(side(1, (1, 150), tie_break=2), side(2, (2, 150), tie_break=1))])
    assert (champions(broken), ties(broken)) == (["Team 2"], [])
    assert [line.outcome for line in bracket(broken)[0].boxes[0]] == ["", "won tie-break"]


def test_a_tie_break_lapses_with_its_tie():
    assert champions(played([match(side(1, (1, 151), tie_break=2), side(2, (2, 150), tie_break=1))])) == [
        "Team 1"
    ]
    others = [match(side(1, (1, 150), tie_break=1), side(2, (2, 100), tie_break=2)), singles((3, 150))]
    assert champions(played(others, format="field")) == []


def test_a_forfeit_loses_even_to_a_team_that_need_not_bowl():
    assert champions(played([match(side(1, forfeit=True), side(2))], unopposed="award")) == ["Team 2"]
    field = [match(side(1, forfeit=True), side(2)), singles((3, 150))]
    assert champions(played(field, format="field", unopposed="award")) == []


def test_a_knockout_gives_its_byes_to_the_top_seeds():
    plan = Plan("knockout", 6)
    assert plan.round_names == ["Quarter-finals", "Semi-finals", "Final"]
    assert due(played([], [], [], plan=plan)) == [[[], [4, 5], [], [3, 6]], [[], []], [[]]]
    result = played([singles((4, 100), (5, 200)), singles((3, 100), (6, 100))], [], [], plan=plan)
    assert due(result)[1] == [[1, 5], []]


def test_the_semi_finals_losers_meet_for_third_place():
    semis = [singles((1, 200), (4, 100)), singles((2, 100), (3, 200))]
    result = played(semis, [], plan=Plan("knockout", 4, third_place=True))
    assert due(result)[1] == [[1, 3], [4, 2]]
    assert [column.title for column in bracket(result)][-1] == "For 3rd place"


def test_a_stepladder_is_climbed_from_the_lowest_seeds():
    result = played([singles((3, 100), (4, 200))], [], [], plan=Plan("stepladder", 4))
    assert due(result) == [[[3, 4]], [[2, 4]], [[]]]
    assert list(final_places(result))[:4] == [1, 2, 4, 3]


def test_a_round_that_was_bowled_sends_on_its_real_winner():
    result = played(
        [singles((3, 200), (4, 100))], [singles((2, 100), (4, 200))], [], plan=Plan("stepladder", 4)
    )
    assert due(result)[1:] == [[[2, 3]], [[1, 4]]]
    assert departures(result) == [
        "Round 3: it stays as it was bowled, though the earlier results now send Team 2 and Team 3."
    ]


def test_with_no_plan_a_change_at_the_top_is_still_pointed_out():
    final = [singles((1, 200), (2, 100))]
    corrected = [*NIGHT[:2], singles((3, 195), (4, 120))]
    [line] = compare(played(final), played(final, regular=(corrected,))).playoffs
    assert (line.subject, line.before, line.after) == ("Qualifiers", "Team 1, Team 2", "Team 1, Team 3")


def halves(second, plan):
    facts = season(dict.fromkeys(range(1, 7), 150), NIGHT, second, teams=6, handicap_percent=0)
    teams = [team._replace(division="AB"[team.id > 3]) for team in facts.teams]
    result = replay(facts._replace(weeks=[facts.weeks[0], facts.weeks[1]._replace(segment=2)], teams=teams))
    return {each.team.id: each.reason for each in qualifiers(result, plan)}


def test_winners_qualify_before_wild_cards():
    second = [singles((1, 250), (2, 100)), singles((3, 200), (5, 100)), singles((6, 260), (4, 100))]
    assert halves(second, Plan("roll-off", 3, "segments")) == {
        1: "Won the first half.",
        6: "Won the second half.",
        3: "Wild card: 2nd for the year.",
    }
    assert halves(second, Plan("roll-off", 2, "divisions")) == {1: "Won Division A.", 6: "Won Division B."}


def test_a_team_that_wins_both_halves_frees_a_place():
    again = [singles((1, 200), (6, 100)), singles((2, 190), (5, 110)), singles((3, 180), (4, 120))]
    assert halves(again, Plan("roll-off", 2, "segments")) == {
        1: "Won the first half and the second half.",
        2: "Wild card: 2nd for the year. The place is free because Team 1 won more than once.",
    }


def test_a_tie_for_the_last_place_is_pointed_out():
    result = played(regular=([singles((1, 200), (4, 100)), singles((2, 150), (3, 150))],))
    assert "Level with Team 3" in qualifiers(result, Plan("knockout", 2))[1].reason
