from datetime import date

import pytest

from leagues.moving.schedule_text import InvalidSchedule, read_schedule

TEAMS = {1: "Otters", 2: "Club 300", 3: "Wrens", 4: "Team 4"}
DECEMBER, JANUARY = date(2026, 12, 1), date(2027, 1, 5)


def read(text, teams=TEAMS):
    weeks = read_schedule(text, teams, first_week=13, first_date=DECEMBER)
    return [(week.number, week.date, sorted(week.fixtures)) for week in weeks]


@pytest.mark.parametrize(
    "text",
    [
        "Lanes 7-8 9-10\nWk12 11/24 1- 3 2- 4\nWk13 12/01 1- 2 3- 4\n12/22 No bowling\nWk14 01/05 4- 1 2- 3",
        "Week\tDate\t7-8\t9-10\n13\t1.12.2026\t1 v 2\t3 v 4\n14\t5.1.2027\t4 v 1\t2 v 3",
        "Lane Assignments\n7/8 9/10\nWk13 12/01 1-2 3-4\nWk14 01/05 4-1 2-3",
        "Week\tDate\tLanes 7 & 8\tLanes 9 & 10\n13\tDec 1\t1 vs 2\t3 vs "
        "4\n14\tJan 5\tTeam 4 vs Otters\tClub 300 vs Wrens",
        "Week 13\nDec 1, 2026\nLanes 7-8: 1 vs 2\nLanes 9-10: 3 vs 4\n"
        "Week 14\nJan 5, 2027\nLanes 7-8: 4 vs 1\nLanes 9-10: 2 vs 3",
        "13,12/1/2026,7-8,1,2\n13,12/1/2026,9-10,3,4\n14,1/5/2027,7,Team "
        "4,Otters\n14,1/5/2027,9,Club 300,Wrens",
        '"13.0","46357","7.0","Otters","Club 300"\n"13.0","46357","9.0","Wrens","Team 4"\n'
        '"14.0","46392","7.0","Team 4","Otters"\n"14.0","46392","9.0","Club 300","Wrens"',
        "Lanes: 7-8, 9-10\nNov 24: 1-3, 2-4\nDec 1: 1-2, 3-4\nJan 5: 4-1, 2-3",
        "Week 13, 1 December 2026\nLanes 7-8 Otters vs Club 300\nLanes 9-10 Wrens vs Team 4\n"
        "Week 14, 5 January 2027\nLanes 7-8 TEAM 4 vs Otters\nLanes 9-10 Club 300 vs Wrens",
        "13,2026-12-01,7-8,Otters,Club 300\n13,2026-12-01,9-10,Wrens,Team 4\n"
        "14,2027-01-05,7-8,Team 4,Otters\n14,2027-01-05,9-10,Club 300,Wrens",
        "Woche Datum 7-8 9-10\n12 22 Okt 2026 1-3 2-4\n13 1. Dez 2026 1-2 3-4\n14 5. Januar 27 4-1 2-3",
        "7-8 9-10\nWk13 12/01 1- 2 3- 4 Set by hand\nPage 1 of 2\n7-8 9-10\nWk14 01/05 4- 1 2- 3 Pay $20",
        "Week Date\n7 - 8 9 - 10\n13 1.12.2026 1 - 2 3 - 4\nROUND 2\nCHRISTMAS 22.12.2026\n"
        "14 5.1.2027 4 1 2 3\nDINNER 12.1.2027\n1 Otters Ann\n2 Club 300 Bo",
        "Round 13 Tue 01 Dec 26 at 07:15 PM\nOtters 7 8 Club 300\nWrens 9 10 Team 4\n"
        "Round 14 Tue 05 Jan 27 at 07:15 PM\n7 Team 4 v Otters\n9 Club 300 v Wrens",
        "Week;Date;5-6;7-8;9-10\n13,0;1 Dec;;1-2;3-4\n14,0;5 Jan;;4-1;2-3",
        "Dec 1\nLanes 7-8: 1-2\nLanes 9-10: 3-4\nJan 5\nLanes 7-8\n4 v 1\nLanes 9-10\n2 v 3",
        "Date,Lane,Home,Away\n12/1,7,1,2\n12/1,9,3,4\n1/5,7,4,1\n1/5,9,2,3",
        "Week 13 Dec 1\n7-8 1 Otters v 2 Club 300\n9-10 3 Wrens v 4 Team 4\n"
        "Week 14 Jan 5\n7-8 4 Team 4 v 1 Otters\n9-10 2 Club 300 v 3 Wrens",
    ],
)
def test_one_schedule_written_many_ways(text):
    assert read(text) == [
        (13, DECEMBER, [(7, (1, 2)), (9, (3, 4))]),
        (14, JANUARY, [(7, (4, 1)), (9, (2, 3))]),
    ]


def test_bare_pairings_are_weekly_and_the_spare_number_is_a_bye():
    assert read("1-2 3-4\n4-1 2-3", {1: "A", 2: "B", 3: "C"}) == [
        (13, DECEMBER, [(1, (1, 2)), (3, (3,))]),
        (14, date(2026, 12, 8), [(1, (1,)), (3, (2, 3))]),
    ]


def test_today_is_the_first_week_and_any_number_in_every_week_may_be_the_spare():
    text = "3-4 5-6\nLast Week 1-3 2-8\nToday 1- 2 8- 3\nNext Week 1- 8 3- 2"
    assert read(text, {1: "A", 2: "B", 3: "C"}) == [
        (13, DECEMBER, [(3, (1, 2)), (5, (3,))]),
        (14, date(2026, 12, 8), [(3, (1,)), (5, (3, 2))]),
    ]


def test_a_position_round_waits_for_its_standings():
    [week] = read_schedule("Wk13 12/01 Position Round 1-2 3-4", TEAMS, first_week=13, first_date=DECEMBER)
    assert (week.is_position_round, week.fixtures) == (True, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Wk 1 1-2 3-4", "no week 13"),
        ("Wk 13 1-2 3-9", "Line 1: there is no team 9"),
        ("Wk 13 1-2 3-1", "Otters twice"),
        ("Wk 13 1-2", "no match for Wrens and Team 4"),
        ("Wk 13 1-2 3-4\nWk 15 1-2 3-4", "Line 2: expected week 14"),
        ("Wk 13 12/08 1-2 3-4", "'12/08' is not the date that you gave"),
        ("Wk13 12/01 1-2 3-4\nWk14 01/05 1-2 3-4\nWk15 01/02 1-2 3-4", "'01/02' is not soon after"),
        ("Wk 13\nOtters v Wrenz", "Line 2: a team has no opponent"),
        ("Wk 13 1-2 3-4\n212 187 190 201 174", "Line 2: its figures are not pairs"),
        ("Wk 13 1-2 3-4 or 1-3 2-4", "Line 1: its figures are not pairs"),
        ("Wk 13\nOtters 7 12 Wrens", "Line 2: its figures are not the lanes"),
        ("Wk 13 1-2 3-4 7-8\nWk 14 1-3 2-4", "Line 1: there is no team 7"),
        ("Wk 13 7 Otters Wrens\nWk 13 8 Team 4 Club 300", "two matches on one lane"),
        ("Wk 13 1-2 3-4\nWk 14 Dec 1 1-3 2-4", "Line 2: week 13 is on that date too"),
        ("Wk 13 Roll-off", "No matches were found"),
        pytest.param("Wk 13 " + "1-2 " * 25_000, "this line is too long", id="25,000 pairs"),
    ],
)
def test_faults_name_their_place(text, cause):
    with pytest.raises(InvalidSchedule, match=cause):
        read(text)


def test_nights_off_and_weeks_with_no_pairings_keep_their_places():
    weeks = read("Week 13 1-3 2-4\nNo bowling Dec 8\nWeek 14 4-1 3-2\nWk15 No bowling\nWk16 Roll-off")
    assert [(number, day.day, len(fixtures)) for number, day, fixtures in weeks] == [
        (13, 1, 2),
        (14, 15, 2),
        (16, 29, 0),
    ]


def test_matches_under_a_night_off_are_for_the_next_night():
    assert read("Dec 1 No bowling\n1-2 3-4") == [(13, date(2026, 12, 8), [(1, (1, 2)), (3, (3, 4))])]


def test_a_night_off_may_be_said_under_its_date():
    weeks = read("Dec 1\n1-2 3-4\nDec 8\nNo bowling\nDec 15\n1-3 2-4")
    assert [(number, day.day) for number, day, _ in weeks] == [(13, 1), (14, 15)]


def test_a_note_between_a_week_and_its_matches_makes_no_night_off():
    assert read("Week 13\nKick off party\n1-2 3-4") == [(13, DECEMBER, [(1, (1, 2)), (3, (3, 4))])]
