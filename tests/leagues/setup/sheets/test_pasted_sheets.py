"""Rosters and standings as other programs print them."""

from decimal import Decimal

import pytest

from leagues.setup.sheets import read_sheet

FROM_A_PDF = """
Tuesday Mixed   Week 12 of 32   12/01/2026
Team Standings
Points Points % Team Pins + Scratch High High
Place # Team Name Won Lost Won Ave HDCP HDCP Pins Game Sers
1 2 Club 300 30½ 17½ 63.5 322 105 15,402 11,622 401 1,090
2 3 3 Amigos 24 24 50.0 290 135 15,300 10,440 366 1,001
3 1 Pin Pals 17 1/2 30 1/2 36.5 310 116 15,310 11,134 380 1,044
Review of Last Week's Bowling
1-2 Pin Pals 420 431 415 1266 1 <---> Club 300 433 420 440 1293 3
Team Rosters
High High
ID # Hand Name Ave HDCP Pins Gms Game Sers -1- -2- -3- Total
1 - Pin Pals Lane 1
11 R Ann Lee 163 51 5,868 36 211 567 150 171 160 481
12 L Ben O'Hara Jr. bk147 65 420 3 151 420 a137 a137 a137 411
310 116 6,288
2 - Club 300 Lane 2
Tuesday Mixed Page 2
ID # Hand Name Ave HDCP Pins Gms Game Sers -1- -2- -3- Total
13 R Díaz, Çat 181 35 5,973 33 244 630 190 170 188 548
Vacant 120 90 0 0
3 - 3 Amigos Lane 3
14 R Eve Ng 145 67 5,220 36 199 501 140 150 145 435
Temporary Substitutes
15 R Fay Wu 130 81 780 6 150 400
High Average Díaz, Çat 181.00
"""


def stops(sheet):
    return [*sheet.faults, *(each.text for each in sheet.questions if not each.reading)]


def ready(text, **options):
    sheet = read_sheet(text, **options)
    assert stops(sheet) == []
    return sheet


def standings_in(text, **answers):
    return ready(text, answers={"no-bowlers": "keep"} | answers)


def rosters(sheet):
    return {
        team.name: [
            (one.name, one.entering_average, one.carried_pins, one.carried_games) for one in team.bowlers
        ]
        for team in sheet.teams
    }


def answering(text, *answers):
    """The sheet once its open questions have these answers, in order."""
    keys = [each.key for each in read_sheet(text).questions if not each.reading and each.key != "no-bowlers"]
    return standings_in(text, **dict(zip(keys, answers, strict=True)))


def test_a_whole_sheet_copied_from_a_pdf():
    sheet = ready(FROM_A_PDF)
    assert rosters(sheet) == {
        "Club 300": [("Díaz, Çat", 181, 5973, 33)],
        "Pin Pals": [("Ann Lee", 163, 5868, 36), ("Ben O'Hara Jr.", 147, 420, 3)],
        "3 Amigos": [("Eve Ng", 145, 5220, 36)],
        "Substitutes": [("Fay Wu", 130, 780, 6)],
    }
    club, _, pals = sheet.teams[:3]
    assert (club.number, pals.number, pals.standing["won"]) == (2, 1, Decimal("17.5"))
    assert {
        "lost": Decimal("17.5"),
        "scratch_pins": 11622,
        "handicap_pins": 15402,
    }.items() <= club.standing.items()
    ann, ben = pals.bowlers
    assert (ann.carried_high_game, ann.carried_high_series) == (211, 567)
    assert (sheet.shown[ben.entry].is_book_average, sheet.shown[ben.entry].scores[1]) == (True, "a137")
    assert "High Average Díaz, Çat 181.00" in [each.text for each in sheet.asides]


def test_tables_copied_from_a_web_page_are_joined_by_team_number():
    text = (
        "Name\tTeam#\tGender\tPins\tGames\tAvg\tEnteringAvg\tHCP\tHHG\tHSG\nAnn\t2\tW\t1470\t9\t163\t150\t51\t250\t199\n"
        "Ben\t0\tM\t300\t3\t100\t0\t108\t0\t0\n\nPlace\tTeam#\tTeam\tWon\tLost\tScratch Pins\tTotal Pins\n"
        "1\t2\tOtters\t8.5\t3.5\t4,100\t5,000\n2\t1\tBYE\t0\t0\t0\t0"
    )
    sheet = ready(text)
    assert rosters(sheet) == {"Otters": [("Ann", 150, 1470, 9)], "Substitutes": [("Ben", None, 300, 3)]}
    assert (sheet.teams[0].standing["handicap_pins"], sheet.bowlers[0].carried_high_handicap_game) == (
        5000,
        250,
    )


@pytest.mark.parametrize(("women", "divisions"), [(220, {"M", "F"}), (200, {""})])
def test_a_column_that_explains_the_handicaps_is_the_division(women, divisions):
    rows = [
        f"Otters,Ann {letter}ee,{sex},{average},{(women if sex == 'F' else 200) - average}"
        for letter, sex, average in zip("BCDFGKLMNR", "MF" * 5, range(150, 160), strict=True)
    ]
    sheet = ready("\n".join(["Team,Name,M/F,Avg,Hcp", *rows]))
    assert {each.division for each in sheet.bowlers} == divisions


def test_pins_that_may_include_handicap_get_a_question():
    sheet = answering("Team,Won,Lost,Pins\nOtters,8,4,5000", "handicap_pins")
    assert sheet.teams[0].standing == {"won": 8, "lost": 4, "handicap_pins": 5000}


@pytest.mark.parametrize(
    "text",
    [
        "NAME\tPINS\tGMS\tAVE\nOTTERS\t\t\t\nAnn\t290\t2\t145\nBen\t1010\t6\t168",
        "Játékos\tFa\tJáték\tÁtlag\nOTTERS\t\t\t\nAnn\t290\t2\t145\nBen\t1010\t6\t168",
        "OTTERS;Ann;2;290;145\nOTTERS;Ben;6;1.010;168",
        "OTTERS\nAnn 290 2 145\nBen 1,010 6 168",
        "Name Card Member No Pins Gms Ave\nOTTERS\nAnn 77 290 2 145\nBen 78 1,010 6 168",
    ],
)
def test_a_pin_count_is_never_taken_for_an_average(text):
    assert rosters(ready(text)) == {"OTTERS": [("Ann", 145, 290, 2), ("Ben", 168, 1010, 6)]}


def test_figures_under_unknown_headings_get_a_question():
    text = "Csapat,Játékos,Fa\nOtters,Ann,163\nOtters,Ben,170"
    assert rosters(answering(text, "average"))["Otters"][0] == ("Ann", 163, 0, 0)
    assert "not the average" in stops(read_sheet("Team\tName\tAvg\nOtters\tAnn\t1,010"))[0]


def test_a_first_row_that_may_be_headings_gets_a_question():
    text = "Csapat\tJátékos\nOtters\tAnn\nOtters\tBen\nWrens\tCy"
    assert list(rosters(answering(text, "yes"))) == ["Otters", "Wrens"]
    assert list(rosters(answering(text, "no"))) == ["Csapat", "Otters", "Wrens"]


def test_a_row_with_no_figures_is_asked_about_unless_its_style_tells():
    text = "Name,Avg\nOtters,\nAnn,163\nNew Guy,\nBen,170"
    [question] = [each for each in read_sheet(text).questions if each.key.startswith("line")]
    assert len(rosters(ready(text, answers={question.key: "bowler"}))["Otters"]) == 3
    assert len(rosters(ready(text.replace("Otters", "OTTERS")))["OTTERS"]) == 3


def test_an_empty_entering_average_in_a_pdf_moves_no_figure():
    text = "Name Book Ave Ave Pins Gms\nOtters\nAnn 150 163 1470 9\nBen 168 1010 6\nCy 140 141 1410 10"
    assert rosters(ready(text))["Otters"][1] == ("Ben", None, 1010, 6)


def test_singles_standings_are_their_own_roster():
    [team] = ready("Name\tWon\tLost\tAvg\tPins\tGames\nAnn\t7\t5\t163\t1470\t9", singles=True).teams
    assert (team.name, team.standing["won"], team.bowlers[0].carried_games) == ("Ann", 7, 9)


def points(sheet):
    return {
        team.name: [team.standing.get(role) for role in ("won", "lost", "unearned")] for team in sheet.teams
    }


@pytest.mark.parametrize(
    "text",
    [
        "% Points Points Pins + Scratch\nPlace Team Name Won Won "
        "Lost HDCP Pins\n1st Otters 70.8 34 14 22752 18432",
        "Team\tWins\tLosses\tPoints Won\tPoints Lost\nOtters\t25\t11\t34\t14",
    ],
)
def test_the_points_are_told_from_other_columns_that_are_won(text):
    assert points(standings_in(text)) == {"Otters": [34, 14, None]}


def test_rival_points_get_a_question():
    text = "Team\tWon\tLost\tWon\tLost\nOtters\t3\t1\t34 1/2\t13 1/2"
    assert points(answering(text, "ignore", "ignore", "won", "lost")) == {"Otters": [34.5, 13.5, None]}


def test_a_second_table_with_fewer_points_is_the_segment():
    year, half = "Team,Won,Lost\nOtters,9,3\nWrens,3,9\n", "Team,Won,Lost\nWrens,3,1\nOtters,1,3\n"
    otters = standings_in(year + half).teams[0]
    assert (otters.standing["won"], otters.segment["won"], otters.year) == (9, 1, {})
    otters = standings_in(half + year).teams[1]
    assert (otters.standing["won"], otters.year["won"], otters.segment) == (1, 9, {})


def test_one_figure_more_is_a_name_or_unearned_points():
    text = (
        "Points Points UnEarned Pins + Scratch\nTeam Name Won Lost Points HDCP Pins\n"
        "Otters 34 14 22752 18432\nWrens 26 20 2 22644 17928\n"
        "Lucky 7 20 28 22320 16920\nCats 14 34 22100 16400\n"
        "Dogs 13 35 22000 16300\nEels 12 36 21900 16200"
    )
    sheet = standings_in(text)
    assert (points(sheet)["Wrens"], points(sheet)["Lucky 7"]) == ([26, 20, 2], [20, 28, 0])
    assert [team.standing["scratch_pins"] for team in sheet.teams[:3]] == [18432, 17928, 16920]


def test_highs_under_a_heading_of_two_lines():
    assert {"high_game": 401, "high_series": 1090}.items() <= ready(FROM_A_PDF).teams[0].standing.items()


@pytest.mark.parametrize(
    "text",
    [
        "Team\tName\tAvg\t\tTeam\tName\tAvg\nOtters\tAnn\t163\t\tWrens\tCy\t181\nOtters\tBen\t150",
        "Team,Captain,Avg,Bowler 2,Avg\nOtters,Ann,163,Ben,150\nWrens,Cy,181,,",
        "Name Ave Ave +1 Ave -1\n1 - Otters\nAnn 163 528 488\nBen 150 489 449\n2 - Wrens\nCy 181 579 542",
        "Team,Bowler 1,Avg,Bowler 2,Avg\nOtters,Ann,163,Ben,150\nWrens,Cy,181,,",
        "Liga "
        "2026\nDružstvo\tHráč\tFa\tHer\tPrůměr\nOtters\tAnn\t489\t3\t163\nOtters\tBen\t450\t3\t150\nWrens\tCy\t543\t3\t181",
        "Name\tAvg\nTeam: Otters\nAnn\t163\nBen\t150\nGesamt\t313\nTeam: "
        "Wrens\nCy\t181\n4 - BYE\nVacant\t120",
        "Time,Team,Member,Name,Last,Hdcp,Avg,2025\n6:30,Otters,Yes,Ann,158,TBD,163,1\n,,No,Ben,1,+5,150,1\n"
        "7:00,Wrens,Yes,Cy,1,0,181,1\n,Wrens Total,,,,,181,",
    ],
)
def test_more_ways_to_lay_out_two_teams(text):
    read = {name: [each[:2] for each in bowlers] for name, bowlers in rosters(ready(text)).items()}
    assert read == {"Otters": [("Ann", 163), ("Ben", 150)], "Wrens": [("Cy", 181)]}


def test_a_line_that_would_take_the_bowlers_below_it_must_be_answered():
    text = "Name\tAvg\n1 - Otters\nAnn\t163\nReserves\nHal\t155"
    assert list(rosters(answering(text, "team"))) == ["Otters", "Reserves"]


def test_lists_that_only_look_like_tables():
    assert len(ready("Smith, John\nJones, Mary\nBrown, John", singles=True).teams) == 3
    assert list(rosters(ready("Otters,Ann,Mike\nWrens,Cy,Mike\nCats,Ed,Flo"))) == ["Otters", "Wrens", "Cats"]
    assert list(rosters(ready("No Name\nAnn 163\n\nTeam Average\nCy 181"))) == ["No Name", "Team Average"]
    assert "several figures" in read_sheet("Otters\nAnn Lee 163 37").faults[0]


def test_a_title_is_no_team_where_an_unknown_column_may_hold_them():
    text = "Tisdagsligan\nFörening\tSpelare\tSnitt\nÖrnar\tJan\t163\nVargar\tPer\t150"
    assert list(rosters(answering(text, "team"))) == ["Örnar", "Vargar"]


@pytest.mark.parametrize("won", ["24.5", "２４．５", "2.45E+01"])
def test_points_however_a_spreadsheet_wrote_them(won):
    otters, _ = standings_in(f"Team #,Team,Won,Lost\n2.0,Otters,{won},15.5\n1.0,Wrens,15.5,24.5").teams
    assert (otters.number, otters.standing["won"]) == (2, Decimal("24.5"))


def test_a_slip_in_a_teams_points_is_a_fault_and_not_a_lost_team():
    sheet = read_sheet("Team,Won,Lost\nOtters,#REF!,15.5\nWrens,15.5,24.5")
    assert stops(sheet)[0].startswith("Row 2: '#REF!' is not the points won")


def test_a_full_stop_makes_no_second_team():
    [team] = ready("Team,Bowler\nAcme Inc.,Ann Lee\nAcme Inc,Ben Ray").teams
    assert len(team.bowlers) == 2


def test_figures_with_no_bowler_stop_unless_they_are_totals():
    text = "Team,Bowler,Pins,Games\nOtters,Ann Lee,450,3\nOtters,Ben Ray,400,3\nOtters,,{},{}"
    assert stops(read_sheet(text.format(480, 3))) == ["Row 4: a name has 1 to 100 characters."]
    assert [each.reason for each in ready(text.format(850, 6)).asides] == ["a team’s totals"]


def test_a_teams_own_row_with_every_cell_quoted():
    sheet = ready('"Name","Pins","Games"\n"OTTERS","",""\n"Ann Lee","450","3"')
    assert rosters(sheet) == {"OTTERS": [("Ann Lee", None, 450, 3)]}


def test_a_remark_beside_a_teams_name_makes_it_no_bowler():
    text = "Name,Pins,Games,Remarks\nOTTERS,,,\nAnn Lee,450,3,paid\nWRENS,,,new this year\nBen Ray,480,3,"
    answers = {each.key: "ignore" for each in read_sheet(text).questions if not each.reading}
    assert list(rosters(ready(text, answers=answers))) == ["OTTERS", "WRENS"]


def test_a_note_below_the_roster_is_no_team_unless_the_secretary_says_so():
    text = "Team,Bowler\nOtters,Ann Lee\nWrens,\n\nPrinted at the desk"
    sheet = ready(text)
    assert list(rosters(sheet)) == ["Otters", "Wrens"]
    assert ready(text, answers={sheet.questions[-1].key: "team"}).teams[-1].name == "Printed at the desk"


def test_ranked_teams_that_differ_by_a_full_stop_keep_their_own_bowlers():
    sheet = ready("Team,Won,Lost\nAcme,3,1\nAcme.,1,3\n\nTeam,Bowler\nAcme,Ann Lee\nAcme.,Ben Ray")
    assert [[one.name for one in team.bowlers] for team in sheet.teams] == [["Ann Lee"], ["Ben Ray"]]


def test_capitals_mark_no_team_where_every_name_has_them():
    sheet = ready("Name,Hand,Pins,Games\nOTTERS,,,\nANN LEE,R,450,3\nCY NEW,L,,\nBEN RAY,R,480,3\n,,930,6")
    assert [one.name for one in sheet.teams[0].bowlers] == ["ANN LEE", "CY NEW", "BEN RAY"]
