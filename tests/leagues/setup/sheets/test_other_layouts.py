"""One small league, in PDFs that differ as league programs' options make them."""

import pytest

from leagues.setup.sheets import read_sheet
from tests.leagues.setup.sheets.layouts import tables_in
from tests.leagues.setup.sheets.test_whole_sheets import as_pdf, stops

STANDINGS = """
                                 High HDCP
Place  #  Team    Won - Lost   10         30
    1  2  Otters   30 - 18    401       1090
    2  1  Wrens    18 - 30    380       1044
"""
ROSTERS = """
{:<31}{}
Name       Avg  Pins  Gms      Name      Avg  Pins  Gms
Ann Lee    163  5868   36      Cy Fox    181  5973   33
Ben Ray    140   420    3      Di Ng     134  4824   36
"""
TITLES = ("1 - Wrens", "2 - Otters")
SUBSTITUTES = """
Temporary Substitutes
Name                  Avg         Pins          Gms
Eve Wu                130          780            6
"""
AVERAGES = """
Individual High Averages
Men
Name       Team      Gms   Pins      Avg
Cy Fox     Otters     33   5973   181.00
Di Ng      Otters     36   4824   134.00
"""
IMPROVED = """
Most Improved  14.97 Cy Fox   11.78 Di Ng
               11.78 Ann Lee
Name       Book Avg   Current Avg   Gms
Cy Fox          166        181.00    33
https://example.org/standings          1/1
"""
NOTES = """
Achievements
200 game: Cy Fox 244, 209; Ann Lee 211, 204
and 201.
Dues Owed
Ann Lee      $18.00      1
Ben Ray      $18.00      1
"""
OFFICERS = "President: Jo Ng 555-0142      Certification: 448812      Secretary: Al Wu (555) 201-9988"


def read(*sections):
    return read_sheet(tables_in(as_pdf("".join(sections))))


@pytest.mark.parametrize(
    ("before", "titles", "after"),
    [
        ("", ("1 - Wrens (18 - 30)", "2 - Otters (30 - 18)"), ""),
        ("", ("Team 1: Wrens", "Team 2: Otters"), ""),
        ("", ("Wrens (Team 1)", "Otters (Team 2)"), ""),
        ("", ("Wrens # 1", "Otters # 2"), ""),
        (AVERAGES, TITLES, IMPROVED),
        (OFFICERS, TITLES, NOTES),
    ],
    ids=["records", "team first", "team last", "number last", "other lists", "notes"],
)
def test_the_same_league(before, titles, after):
    sheet = read(STANDINGS, before, ROSTERS.format(*titles), SUBSTITUTES, after)
    assert (sheet.faults, stops(sheet)) == ([], {})
    assert {team.name: [(it.name, it.carried_pins) for it in team.bowlers] for team in sheet.teams} == {
        "Otters": [("Cy Fox", 5973), ("Di Ng", 4824)],
        "Wrens": [("Ann Lee", 5868), ("Ben Ray", 420)],
        "Substitutes": [("Eve Wu", 780)],
    }
    highs = {"high_handicap_game": 401, "high_handicap_series": 1090}
    assert sheet.teams[0].standing == {"place": 1, "won": 30, "lost": 18, **highs}
    assert [it.printed_average for it in sheet.shown.values()] == [163, 140, 181, 134, 130]


def test_a_bowler_who_is_only_in_a_list_of_leaders_stops():
    leaders = "1 Cy Fox 181 5973 33 and Flo Kim 150 1800 12"
    assert list(stops(read(leaders, STANDINGS, ROSTERS.format(*TITLES)))) == [leaders]


def test_rows_of_totals_tell_nothing_about_the_columns():
    team = "{} - {}\nAnn {} bk150 420 3\nScratch Total 658 703 665\nHandicap 181 181 181\n"
    text = "Name Avg Pins Gms\n" + "".join(team.format(at, it * 4, it * 3) for at, it in enumerate("ABCD", 1))
    assert [each.entering_average for each in read_sheet(text).bowlers] == [150] * 4


HEAD = """11/21/2026 Week 13 of 33            Page {}
          Thursday Nite Mixed
Thursday 6:30 pm     Maple Lanes
"""
ONE_ACROSS = """Name       Avg  Pins  Gms
1 - Wrens
Ann Lee    163  5868   36
\f{}Bob Total  140   420    3
2 - Otters
Cy Fox     181  5973   33
2 - No bowling next week
Substitutes
Women
Di Ng      134  4824   36
"""


def names_in(sheet):
    return {team.name: [each.name for each in team.bowlers] for team in sheet.teams}


def test_a_roster_goes_on_under_the_head_of_the_next_page():
    sheet = read(HEAD.format(1), STANDINGS, ONE_ACROSS.format(HEAD.format(2)))
    assert names_in(sheet) == {
        "Otters": ["Cy Fox"],
        "Wrens": ["Ann Lee", "Bob Total"],
        "Substitutes": ["Di Ng"],
    }
    assert (list(stops(sheet)), sheet.head.league) == (["2 - No bowling next week"], "Thursday Nite Mixed")


@pytest.mark.parametrize("team", ["Wrens", "Otters"])
def test_side_by_side_it_could_go_on_from_either_column(team):
    tables = tables_in(as_pdf(f"{STANDINGS}{ROSTERS.format(*TITLES)}\fEve Wu     130   780    6"))
    [question] = [each for each in read_sheet(tables).questions if not each.reading]
    assert names_in(read_sheet(tables, answers={question.key: team}))[team][-1] == "Eve Wu"


def test_lists_of_highs_give_highs_and_change_no_team():
    highs = (
        "Season High Scores\nScratch Game  352  Otters  349  Wrens\nScratch Series  981  Otters  975  Wrens\n"
    )
    sheet = read(STANDINGS, highs, ROSTERS.format(*TITLES))
    assert [(it.number, it.name, it.standing["high_series"]) for it in sheet.teams] == [
        (2, "Otters", 981),
        (1, "Wrens", 975),
    ]


@pytest.mark.parametrize("name", ["Subs", "Fast Lane 2"])
def test_a_team_whose_name_looks_like_something_else(name):
    standings = f"Team          Won  Lost\nOtters         30    18\n{name:<15}18    30\n"
    assert names_in(read(standings, ROSTERS.format(f"1 - {name}", "2 - Otters")))[name] == [
        "Ann Lee",
        "Ben Ray",
    ]


def test_two_halves_and_the_year_in_one_table():
    table = """
           2nd Half     1st Half     Year-To-Date
Team      Won   Lost   Won   Lost    WON     LOST
Otters     10      2    11     13     21       15
Hawks       7      5    16      8     23       13
Wrens       1     11     9     15     10       26
"""
    sheet = read(table)
    assert (list(stops(sheet)), sheet.teams[0].year) == ([""], {"won": 21, "lost": 15})


def test_the_year_alone_before_a_segments_first_night():
    table = """
                            Y-T-D   Y-T-D
Place  Team     Won   Lost    Won    Lost
    1  Otters                  18      30
    2  Wrens                   30      18
"""
    sheet = read(table, ROSTERS.format(*TITLES))
    assert (stops(sheet), sheet.teams[0].standing["won"], sheet.teams[0].year["won"]) == ({}, 0, 18)
