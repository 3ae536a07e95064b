import io
import zipfile
from datetime import datetime

import pytest

from leagues.exchange.spreadsheets import MAX_BYTES
from tests.leagues.exchange.spreadsheets.samples import DAY, faults, games, read, workbook

HEADINGS = ["Date", "Bowler", "Score"]
PLAIN = workbook(Scores=[HEADINGS, [DAY, "Ann", 150]])
SHEET = "xl/worksheets/sheet1.xml"


def rewritten(change, part=SHEET):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(PLAIN)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return out.getvalue()


def with_rows(xml):
    return rewritten(lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>"))


def test_typed_cells():
    rows = [["Club"], [], [None, *HEADINGS], [None, datetime(2026, 10, 13, 19, 30), "Ann", 150.0]]
    assert games(workbook(A=[*rows, [None, 46308, "Ann", "160"]])) == [
        ("Ann", 13, 1, 150),
        ("Ann", 13, 2, 160),
    ]


def test_several_worksheets():
    data = workbook(
        Summary=[["Bowler", "Total"], ["Ann", 310]],
        Autumn=[HEADINGS, [DAY, "Ann", 150]],
        Empty=[],
        Spring=[HEADINGS[::-1], [160, "Ann", "2027-03-02"]],
    )
    assert games(data) == games(data, date=DAY) == [("Ann", 13, 1, 150), ("Ann", 2, 1, 160)]
    assert read(data).notes == ["The table at Summary, row 1 was left out: there is no date column."]
    assert games(data, worksheet="spring") == [("Ann", 2, 1, 160)]
    assert "use one of Summary, Autumn, Spring" in faults(data, worksheet="Winter")[0]


def test_a_formula_that_was_never_calculated_is_not_an_empty_cell():
    data = workbook(A=[HEADINGS, [DAY, "Ann", "=100+50"]], B=[HEADINGS, [DAY, "Ben", 99]])
    assert faults(data) == ["A, row 2: '=100+50' is not a score from 0 to 300"]


@pytest.mark.parametrize("size", [b"A1", b"A1:XFD1048576"])
def test_the_stated_size_is_not_believed(size):
    assert games(rewritten(lambda sheet: sheet.replace(b"A1:C2", size))) == [("Ann", 13, 1, 150)]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: rewritten(lambda sheet: sheet + b" " * (201 << 20)), "200 MB unpacked"),
        (lambda: with_rows(b'<row r="2000000000"><c><v>1</v></c></row>'), "too many rows"),
        (lambda: with_rows(b"<row><c><v>1</v></c></row>" * 200), "too many rows"),
        (lambda: with_rows(b'<row r="3"><c r="XFD3"><v>1</v></c></row>'), "too wide"),
        (lambda: with_rows(b'<row><c r="XFD3"/></row>' * 5000), "too wide"),
        (lambda: with_rows(b"<row>" + b"<c/>" * 2_000_000 + b"</row>"), "too much besides scores"),
        (lambda: rewritten(lambda sheet: b'<!DOCTYPE a [<!ENTITY b "c">]>' + sheet), "damaged"),
        (lambda: PLAIN[:-40], "damaged"),
        (lambda: b"a" * (MAX_BYTES + 1), "20 MB"),
        (lambda: "Date,Bowler,Score\n" + "2026-10-13,Ann,150\n" * 101, "limit is 100"),
        (lambda: "\n" * 2_000_000, "too many rows"),
        (lambda: "a," * 2_000_000, "too wide"),
        (lambda: "a," * 600, "too wide"),
    ],
)
def test_limits(build, cause):
    assert cause in faults(build(), max_rows=100)[0]


def test_a_file_at_the_limit_is_read():
    assert len(games("Title\nDate,Bowler,Score\n" + "2026-10-13,Ann,150\n" * 100, max_rows=100)) == 100
