"""`read_sheet` shows the same reading however the sheet was saved."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.leagues.exchange.spreadsheets.samples import web_page, workbook
from tests.leagues.setup.sheets.test_whole_sheets import as_pdf

ROWS = [
    ["Place", "#", "Team", "Won", "Lost", "Scratch Pins"],
    [1, 2, "Otters", 30.5, 17.5, 5973],
    [2, 1, "Wrens", 17.5, 30.5, 5868],
    [],
    ["Name", "Avg", "Pins", "Games"],
    ["1 - Wrens"],
    ["Zoë O’Brien", 163, 5868, 36],
    ["2 - Otters"],
    ["Cy Fox", 181, 5973, 33],
    ["Substitutes"],
    ["Di Ng", 140, 420, 3],
]


def parted(separator, end="\n", cell=str):
    return end.join(separator.join(map(cell, row)) for row in ROWS)


def aligned():
    return parted("", cell=lambda each: f"{each!s:<14}")


@pytest.fixture
def read(tmp_path):
    def run(content, *options):
        (file := tmp_path / "sheet").write_bytes(content)
        call_command("read_sheet", file, *options, stdout=(out := io.StringIO()))
        return out.getvalue()

    return run


SAVED = {
    "pdf": lambda: as_pdf(aligned()),
    "workbook": lambda: workbook(Standings=ROWS),
    "web page": lambda: web_page(ROWS).encode(),
    "csv": lambda: parted(",", "\r\n").encode("utf-8-sig"),
    "european csv": lambda: parted(";", cell=lambda each: str(each).replace(".", ",")).encode("cp1252"),
    "unicode text": lambda: parted("\t", "\r\n").encode("utf-16"),
    "aligned": lambda: aligned().encode(),
    "single spaces": lambda: parted(" ").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_same_reading_however_it_was_saved(read, way):
    def team(number, name, won, bowler, pins, games, average):
        figures = {"won": won, "lost": 48 - won, "scratch_pins": pins}
        unprinted = dict.fromkeys(("unearned", "handicap_pins", "high_game", "high_series"), 0)
        bowlers = [{"name": bowler, "pins": pins, "games": games, "average": average}]
        return {"number": number, "name": name, "division": None, **figures, **unprinted, "bowlers": bowlers}

    assert json.loads(read(SAVED[way](), "--format", "json")) == {
        "teams": [
            team(2, "Otters", 30.5, "Cy Fox", 5973, 33, 181),
            team(1, "Wrens", 17.5, "Zoë O’Brien", 5868, 36, 163),
        ],
        "substitutes": [{"name": "Di Ng", "pins": 420, "games": 3, "average": 140}],
        "questions": [],
    }


@pytest.mark.parametrize("form", ["text", "json"])
def test_out_writes_what_would_be_printed(read, tmp_path, form):
    assert read(aligned().encode(), "--format", form, "--out", tmp_path / "out") == ""
    assert (tmp_path / "out").read_text("utf-8") == read(aligned().encode(), "--format", form)


def test_the_text_shows_what_a_move_would_stop_at(read):
    shown = read(aligned().replace("420 ", "520 ").encode())
    assert "1 - Wrens, 17½ won, 30½ lost, 5868 scratch pins\n  Zoë O’Brien: average 163" in shown
    assert "stop at:\n  Row 11: the pins and games do not make this average. [Di Ng 140 520 3]" in shown


@pytest.mark.parametrize(
    ("content", "cause"), [(b"Place,#,Team,Won,Lost", "no teams were read"), (b"%PDF-1.4", "is damaged")]
)
def test_a_file_with_no_reading_fails(read, content, cause):
    with pytest.raises(CommandError, match=cause):
        read(content)
