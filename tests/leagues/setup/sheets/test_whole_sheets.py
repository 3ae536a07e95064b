"""A league program's sheet with every section, as a PDF and as its text is copied."""

import datetime
import io
import re
from decimal import Decimal
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

from leagues.setup.sheets import read_sheet
from leagues.setup.sheets.values import LEAVE_OUT, Head
from tests.leagues.setup.sheets.layouts import tables_in

SHEET = Path(__file__).with_name("every_section.txt").read_text("utf-8")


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
    assert stops(sheet)["Tartalékok"] == "'Tartalékok' is not a team in the standings."
    answers = {line_of(sheet, "Tartalékok").question_key: "substitutes"}
    assert read_sheet(text, answers=answers).teams == read_sheet(SHEET).teams


def test_averages_held_up_by_a_drop_limit_are_one_question():
    text = SHEET.replace("1806   12", "1770   12").replace("1963   12", "1920   12")
    [lines] = stops(read_sheet(text))
    assert ["1770" in line for line in lines.splitlines()] in ([True, False], [False, True])
    assert read_sheet(text, answers={"drop-limit": "keep"}).is_ready


def test_text_with_a_cell_on_each_line_is_refused():
    assert "upload the PDF" in read_sheet("\n".join(SHEET.split())).faults[0]
