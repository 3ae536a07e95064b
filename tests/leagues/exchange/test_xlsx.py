import datetime
import errno
import io
import tempfile
from decimal import Decimal
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from leagues.exchange import xlsx
from leagues.tables.workbook_rows import read_xlsx


def written(widths, rows):
    xlsx.write_workbook(out := io.BytesIO(), "Scores", widths, iter(rows))
    return out


def test_columns_go_on_past_z():
    headings, row = tuple(f"game {number}" for number in range(30)), tuple(range(30))
    assert list(load_workbook(written(dict.fromkeys(headings, 7), [row])).active.values) == [headings, row]


@pytest.mark.parametrize(
    "text", ["=1+1", "{=A1}", "https://example.org", "007", " Zoë & <Co> ", "<r>Ann</r>", "Lane_x0041_"]
)
def test_text_stays_text(text):
    file = written({"name": 9}, [[text]])
    cell = load_workbook(file).active["A2"]
    assert (cell.data_type, cell.hyperlink) == ("s", None)
    assert list(read_xlsx(file.getvalue()))[1].cells[0].strip() == text.strip()


def test_control_characters_become_spaces():
    assert load_workbook(written({"name": 9}, [["Ann\x01Lee"]])).active["A2"].value == "Ann Lee"


def test_formats_widths_and_frozen_headings():
    row = [datetime.date(2026, 9, 8), Decimal("10.50"), None, Decimal("1.125")]
    sheet = load_workbook(written({"date": 12, "paid": 11, "note": 36, "dinars": 9}, [row])).active
    assert [(cell.value, cell.number_format) for cell in sheet[2]] == [
        (datetime.datetime(2026, 9, 8), "yyyy-mm-dd"),
        (10.5, "0.00"),
        (None, "General"),
        (1.125, "General"),
    ]
    assert [sheet.column_dimensions[letter].width for letter in "ABCD"] == [12, 11, 36, 9]
    assert sheet.freeze_panes == "A2"


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (0, {"Scores": ["n"]}),
        (2, {"Scores": ["n", 0, 1]}),
        (3, {"Scores": ["n", 0, 1], "Scores 2": ["n", 2]}),
    ],
)
def test_rows_that_overflow_go_on_in_another_worksheet(monkeypatch, count, expected):
    monkeypatch.setattr(xlsx, "LAST_ROW", 3)
    book = load_workbook(written({"n": 9}, ([number] for number in range(count))))
    assert {sheet.title: [cell.value for cell in sheet["A"]] for sheet in book} == expected


@pytest.mark.parametrize("row", [["x" * 32_768], [1] * 16_385], ids=["text", "columns"])
def test_what_does_not_fit_is_refused_and_leaves_no_files(monkeypatch, tmp_path, row):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(ValueError, match="does not fit"):
        written({"n": 9}, [row])
    assert not list(tmp_path.iterdir())


def test_a_full_disk_is_an_ordinary_fault(monkeypatch):
    def refuse(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(ZipFile, "write", refuse)
    with pytest.raises(OSError, match="No space"):
        written({"n": 9}, [])
