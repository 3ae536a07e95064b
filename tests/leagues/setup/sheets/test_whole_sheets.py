"""A league program's sheet with every section, as a PDF and as its text is copied."""

import datetime
import io
import re
from decimal import Decimal

import pytest
from reportlab.pdfgen.canvas import Canvas

from leagues.setup.sheets import read_sheet
from leagues.setup.sheets.values import LEAVE_OUT, Head
from tests.leagues.setup.sheets.layouts import tables_in

SHEET = """\
10/13/2026  Week 5 of 30               Riverside Doubles                          Page 1
Tuesday   6:45 pm                     Riverside Lanes                        Lanes 1 - 4
                        President: Sam Reed 555-0142   Secretary: Jo Ng
                                    Team Standings
                                    Points  Points  UnEarned  Team         Pins +  Scratch  High  High
Place  #  Team Name         % Won     Won    Lost    Points    Ave  HDCP    HDCP     Pins   Game  Sers
Teams 1-2
   1   2  (WC) Club 300      75.0     12      4                321    88    5010     3890    371  1040
   2   1  *Otters and Other  40.6      6½     9½        1      305   103    4890     3650    352   981
Far Side
   1   4  3 Amigos           65.6     10½     5½               340    71    4960     4105    390  1088
   2   3  Lucky 7            12.5      2     14                281   124    4850     3371    330   902
                            Review of Last Week's Bowling.....
                 HDCP  HDCP  HDCP   HDCP  Last Wk                     HDCP  HDCP  HDCP   HDCP  Last Wk
Lanes  Team Name  -1-   -2-   -3-  Total    WON          Team Name     -1-   -2-   -3-  Total    WON
 1-2   *Otters an 420   431   415   1266     1    <--->  (WC) Club 3   433   420   440   1293     3
 3-4   Lucky 7    398   401   388   1187     0    <--->  3 Amigos      410   422   405   1237     4
                                   Lane Assignments
                     1-2     3-4
       Wk05  10/13   1- 4    2- 3
       Wk06  10/20   Position Round- Start Lane - 1
                                Last Week's Top Scores
   Scratch Game     199  Cat Diaz         188  Eve Ng         171  Ann Lee
                                  Season High Scores
       Bowlers must have completed a minimum of 12 games to be listed for high handicap game.
Men    Handicap Game     262  Dev Rao      255  Ben O'Hara Jr.
                                                            255  Gus Wu
       High Average   181.25  Cat Diaz  178.50  Eve Ng
       Most Improved   Ann Lee  +13.25 = 163.25 - 150.00
                                     Team Rosters
1 - *Otters and Other Swimmers   Lane 1
           Bowling                                  High  High  To Raise  To Drop                          HDCP
ID #  Hand  Name            Ave  HDCP  Pins  Gms    Game  Sers   Avg +1   Avg -1    -1-   -2-   -3-  Total Total
  11   R    Ann Lee         163    42  1959   12     211   567      501      486    150   171   160   481   607
  12   L    Ben O'Hara Jr. bk147   56   420    3     151   420      468      462   a137  a137  a137   411   579
                                                                                   ====  ====  ====  ====
                                                                                    287   308   297   892  1186
2 - (WC) Club 300   Lane 3
           Bowling                                  High  High  To Raise  To Drop                          HDCP
ID #  Hand  Name            Ave  HDCP  Pins  Gms    Game  Sers   Avg +1   Avg -1    -1-   -2-   -3-  Total Total
  13   R    Cat Diaz        181    26  2175   12     244   630      555      540    199   170   188   557   635
  14   R    Dev Rao         140    63  1260    9     199   470      432      420                        0     0
  15        VACANT          120    81     0    0                    363      360                        0     0
10/12/2026  9:15 pm  Page 1 of 2                            Licensed to Riverside Lanes
\f10/13/2026  Week 5 of 30               Riverside Doubles                          Page 2
                                      Riverside Lanes
3 - Lucky 7   Lane 4
           Bowling                                  High  High  To Raise  To Drop                          HDCP
ID #  Hand  Name            Ave  HDCP  Pins  Gms    Game  Sers   Avg +1   Avg -1    -1-   -2-   -3-  Total Total
  16   R    Gus Wu          150    54  1806   12     201   505      459      444    140   150   145   435   597
  17   R    Lane Kim        130    72  1565   12     166   430      415      400    120   131   118   369   582
4 - 3 Amigos   Lane 2
           Bowling                                  High  High  To Raise  To Drop                          HDCP
ID #  Hand  Name            Ave  HDCP  Pins  Gms    Game  Sers   Avg +1   Avg -1    -1-   -2-   -3-  Total Total
  18   L    Eve Ng          178    28  2142   12     221   590      543      528    188   170   175   533   617
  19   R    Flo Petrov      163    42  1963   12     204   540      497      482    150   160   159   469   595
  20   R    Hal Holt       bk155   49     0    0                    468      465                        0     0
                        Temporary Substitutes Division 1: Riverside
z Men Division 1: Riverside
                                 High  High                                      High  High
Name         Ave HDCP  Pins Gms  Game  Sers     Name           Ave HDCP  Pins Gms  Game  Sers
Ida Stone  bk130   72     0   0                 Jo Okafor      129   72   388   3   141   388
Ida Stone  bk130   72   401   3   150   401     Ann Lee      bk150   54     0   0
                                  Individual High Averages
Place  Name          Ave  Pins  Gms
  1    Cat Diaz      181  2175   12
  2    Eve Ng        178  2142   12
10/12/2026  9:15 pm  Page 2 of 2                            Licensed to Riverside Lanes
"""


def as_pdf(text):
    file = io.BytesIO()
    canvas = Canvas(file, (700, 700))
    for page in text.split("\f"):
        canvas.setFont("Courier", 8)
        for at, line in enumerate(page.splitlines()):
            canvas.drawString(20, 680 - 11 * at, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def stops(sheet):
    return {
        each.hint: each.text.partition(": ")[2] or each.text for each in sheet.questions if not each.reading
    }


def line_of(sheet, start):
    return next(line for line in sheet.lines if start in line.text)


@pytest.mark.parametrize(
    "copy", [lambda text: tables_in(as_pdf(text)), str, lambda text: re.sub(" +", " ", text)]
)
def test_every_section_is_read_or_accounted_for(copy):
    sheet = read_sheet(copy(SHEET))
    assert (sheet.faults, stops(sheet)) == ([], {})
    assert [
        (team.number, team.name, team.division, [it.name for it in team.bowlers]) for team in sheet.teams
    ] == [
        (2, "(WC) Club 300", "Teams 1-2", ["Cat Diaz", "Dev Rao"]),
        (1, "*Otters and Other Swimmers", "Teams 1-2", ["Ann Lee", "Ben O'Hara Jr."]),
        (4, "3 Amigos", "Far Side", ["Eve Ng", "Flo Petrov", "Hal Holt"]),
        (3, "Lucky 7", "Far Side", ["Gus Wu", "Lane Kim"]),
        (None, "Substitutes", "", ["Ida Stone", "Jo Okafor"]),
    ]
    club, otters = sheet.teams[:2]
    assert otters.standing == {
        **{"won": Decimal("6.5"), "lost": Decimal("8.5"), "unearned": 1, "place": 2, "average": 305},
        **{"scratch_pins": 3650, "handicap_pins": 4890, "high_game": 352, "high_series": 981},
    }
    assert club.bowlers[1][1:9] == ("Dev Rao", 140, "", 1260, 9, 199, 470, 262)
    assert sheet.teams[-1].bowlers[0].carried_pins == 401
    assert sheet.head == Head("Riverside Doubles", datetime.time(18, 45), 4, 30, datetime.date(2026, 10, 13))
    assert sheet.schedule.splitlines()[1:] == [
        "Wk05 10/13 1- 4 2- 3",
        "Wk06 10/20 Position Round- Start Lane - 1",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "complaint", "role", "correction"),
    [
        (
            "2142   12     221",
            "2412   12     221",
            "the pins and games do not make this average",
            "pins",
            "2142",
        ),
        (
            "2142   12     221",
            "2142    2     221",
            "these pins cannot come from so many games",
            "games",
            "12",
        ),
        ("12.5      2     14", "12.5      3     14", "the points do not make this percent", "won", "2"),
        ("Flo Petrov", "Eve Ng    ", "'Eve Ng' is also under 3 Amigos", "name", "Flo Petrov"),
    ],
)
def test_a_sum_that_fails_stops_at_its_row_until_it_is_put_right(right, wrong, complaint, role, correction):
    text = SHEET.replace(right, wrong, 1).partition("Individual High")[0]
    [(printed, said)] = stops(sheet := read_sheet(text)).items()
    assert " ".join(wrong.split()) in printed
    assert said.startswith(complaint)
    answers = {line_of(sheet, printed).cell_key(role): correction}
    assert read_sheet(text, answers=answers).teams == read_sheet(SHEET).teams


def test_a_line_of_figures_that_was_not_read_is_typed_in_or_knowingly_left_out():
    text = SHEET.replace(
        "10/12/2026  9:15 pm  Page 2", "Zed 140 63 late 420 3 Yan 7 7\n10/12/2026  9:15 pm  Page 2"
    )
    line = line_of(sheet := read_sheet(text), "Zed")
    assert list(stops(sheet)) == [line.text]
    left = read_sheet(text, answers={line.question_key: LEAVE_OUT})
    assert (left.is_ready, left.left_out) == (True, [line])
    typed = {"name": "Zed", "team": "Lucky 7", "average": "140", "pins": "420", "games": "3"}
    read = read_sheet(text, answers={line.cell_key(role): cell for role, cell in typed.items()})
    assert (read.is_ready, read.teams[3].bowlers[-1][1:6]) == (True, ("Zed", 140, "", 420, 3))


def test_a_team_with_no_bowlers_or_far_too_many_stops():
    text = re.sub(r"\n[234] - .*", "", SHEET)
    assert sorted(stops(read_sheet(text)).values()) == [
        "(WC) Club 300 has no bowlers.",
        "*Otters and Other Swimmers has 9 bowlers, and most teams 0.",
        "3 Amigos has no bowlers.",
        "Lucky 7 has no bowlers.",
    ]


def test_a_team_its_division_and_a_bowlers_team_can_be_corrected():
    sheet = read_sheet(SHEET)
    team, bowler = line_of(sheet, "Lucky 7 12.5"), line_of(sheet, "Hal Holt")
    answers = {
        team.cell_key("team"): "Sevens",
        team.cell_key("division"): "Teams 1-2",
        bowler.cell_key("team"): "sevens",
    }
    sevens = read_sheet(SHEET, answers=answers).teams[3]
    assert (sevens.name, sevens.division, len(sevens.bowlers)) == ("Sevens", "Teams 1-2", 3)


def test_bowlers_under_a_title_that_is_no_team_stop():
    text = SHEET.replace("Temporary Substitutes Division 1: Riverside", "").replace(
        "z Men Division 1: Riverside", "Tartalékok"
    )
    sheet = read_sheet(text)
    assert stops(sheet)["Tartalékok"] == "'Tartalékok' is no team of the standings."
    answers = {line_of(sheet, "Tartalékok").question_key: "substitutes"}
    assert read_sheet(text, answers=answers).teams == read_sheet(SHEET).teams


def test_averages_held_up_by_a_drop_limit_are_one_question():
    text = SHEET.replace("1806   12", "1770   12").replace("1963   12", "1920   12")
    assert len(stops(read_sheet(text))) == 1
    assert read_sheet(text, answers={"drop-limit": "keep"}).is_ready


def test_text_with_a_cell_on_each_line_is_refused():
    assert "upload the PDF" in read_sheet("\n".join(SHEET.split())).faults[0]
