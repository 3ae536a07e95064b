"""A league that moved here after week 20, having bowled a first half and a part of the second."""

from decimal import Decimal

from leagues.rules.playoffs.checks import plan_faults
from leagues.rules.playoffs.plan import ROLL_OFF, SEGMENTS, Plan
from leagues.rules.playoffs.qualifying import qualifiers
from leagues.rules.season.clinch import Outlook
from leagues.rules.season.compare import compare, race_winners
from leagues.rules.season.replay import replay
from tests.leagues.rules.build import duel, season, singles

FINAL = Plan(ROLL_OFF, 2, SEGMENTS)


def moved(*weeks, segments=(1, 1), earlier=(10, 30, 29), now=(9, 5, 8), **rules):
    facts = season({1: 150, 2: 150, 3: 150}, *weeks, teams=3, **rules)
    return facts._replace(
        teams=[
            team._replace(carried_earlier_won=Decimal(before), carried_won=Decimal(won))
            for team, before, won in zip(facts.teams, earlier, now, strict=True)
        ],
        weeks=[
            week._replace(number=week.number + 20, segment=segment)
            for week, segment in zip(facts.weeks, segments, strict=False)
        ],
    )


def changed(facts, number, **figures):
    return facts._replace(
        teams=[each._replace(**figures) if each.id == number else each for each in facts.teams]
    )


def won(result, week, *, segment):
    return [(line.team.id, line.won) for line in result.standings(week, segment=segment)]


def test_the_segment_and_the_year_are_both_carried_though_no_week_restarts():
    result = replay(moved([duel(200, 100)]))
    offer = result.rules.points_on_offer

    assert (result.shows_segment(20), result.segment_name(result.segment_of(20))) == (True, "Second half")
    assert won(result, 20, segment=True) == [(1, 9), (3, 8), (2, 5)]
    assert won(result, 21, segment=True) == [(1, 9 + offer), (3, 8), (2, 5)]
    assert won(result, 21, segment=False) == [(3, 37), (2, 35), (1, 19 + offer)]


def test_a_later_restart_leaves_both_in_the_year_alone():
    result = replay(moved([duel(200, 100)], [duel(100, 200)], segments=(1, 2)))
    offer = result.rules.points_on_offer

    assert won(result, 22, segment=True) == [(2, offer), (1, 0), (3, 0)]
    assert won(result, 22, segment=False)[0] == (2, 35 + offer)
    assert race_winners(result) == {"Segment 1": [2], "Segment 2": [1], "Segment 3": [2]}


def test_carried_games_won_break_ties_in_each_table():
    facts = moved([], earlier=(10, 10, 0), now=(5, 5, 0), tie_breaks=["games_won"])
    facts = changed(facts, 1, carried_games_won=Decimal(2))
    result = replay(changed(facts, 2, carried_games_won=Decimal(1), carried_earlier_games_won=Decimal(3)))

    assert [(line.team.id, line.games_won) for line in result.standings(segment=True)][:2] == [(1, 2), (2, 1)]
    assert [(line.team.id, line.games_won) for line in result.standings()][:2] == [(2, 4), (1, 2)]
    assert race_winners(result)["First half"] == [2]


def test_the_winner_of_the_half_before_the_move_is_in_the_playoffs():
    facts = moved([singles((1, 200), (2, 100))], [singles((1, None), (3, None))], now=(30, 0, 8))
    result = replay(facts._replace(playoffs=FINAL))

    assert list(plan_faults(facts, FINAL)) == []
    assert [(each.team.id, each.reason) for each in qualifiers(result, FINAL)] == [
        (1, "Leads the second half."),
        (2, "Won the first half."),
    ]
    assert [Outlook(result).state(None, team) for team in (1, 2, 3)] == ["clinched", "clinched", "out"]


def test_two_segments_carried_as_one_name_no_winner():
    plan = FINAL._replace(teams=3)
    result = replay(moved([duel(200, 100)], segments=[3])._replace(playoffs=plan))

    assert race_winners(result) == {"Segment 3": [1]}
    assert [each.level for each in qualifiers(result, plan)] == [
        "",
        *["Who won segment 1 and segment 2 was not carried in, and may have this place."] * 2,
    ]
    assert list(plan_faults(result.facts, FINAL)) == [
        ("teams", f"3 winners qualify, which is too many for {FINAL}")
    ]


def test_a_correction_shows_the_earlier_winner_and_the_segment_before_any_week_is_bowled():
    facts = moved([])
    after = changed(facts, 2, carried_earlier_won=Decimal(28), carried_won=Decimal(7))

    assert list(map(str, compare(replay(facts), replay(after)))) == [
        "First half, winner: Team 2 → Team 3",
        "Team 2, place, second half: 3rd (5 won) → 3rd (7 won)",
    ]


def test_individual_points_add_to_those_carried_in():
    facts = moved([duel(200, 100)], individual_game_points=1)
    first, *others = facts.registrations
    result = replay(facts._replace(registrations=[first._replace(carried_points=Decimal("7.5")), *others]))

    assert [result.bowler(1, week).points for week in (20, 21)] == [7.5, 8.5]
