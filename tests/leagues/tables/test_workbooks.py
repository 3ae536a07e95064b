import io
import zipfile
from datetime import datetime
from functools import reduce

import pytest
import xlwt
from openpyxl import load_workbook
from openpyxl.utils.datetime import MAC_EPOCH

from leagues.tables.rows import MAX_BYTES
from tests.leagues.exchange.spreadsheets.samples import DAY, asked, faults, games, read, workbook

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
    [fault] = faults(data)
    assert fault.startswith("A, row 2: '=100+50' is not a score from 0 to 300: open the workbook")


@pytest.mark.parametrize("size", [b"A1", b"A1:XFD1048576"])
def test_the_stated_size_is_not_believed(size):
    assert games(rewritten(lambda sheet: sheet.replace(b"A1:C2", size))) == [("Ann", 13, 1, 150)]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: with_rows(b'<row r="2000000000"><c><v>1</v></c></row>'), "too many rows"),
        (lambda: with_rows(b"<row><c><v>1</v></c></row>" * 200), "too many rows"),
        (lambda: with_rows(b'<row r="3"><c r="XFD3"><v>1</v></c></row>'), "too wide"),
        (lambda: with_rows(b"<row>" + b"<c/>" * 400_000 + b"</row>"), "holds too much"),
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


@pytest.mark.parametrize(
    ("limit", "most", "row", "cause"),
    [
        ("tables.rows.MAX_CELLS", 15, "Ann,150", "15 cells"),
        ("tables.rows.MAX_TEXTS", 9, "Ann,15{}", "9 different values"),
        ("tables.rows.MAX_CHARACTERS", 40, "Ann,15{}", "40 characters in all"),
        ("exchange.spreadsheets.findings.MAX_GAMES_IN_A_FILE", 4, "Ann,150", "4 games"),
        ("exchange.spreadsheets.people.MAX_BOWLERS_IN_A_FILE", 4, "Ann {},150", "4 bowlers"),
        ("exchange.spreadsheets.rows._MOST_FAULTS", 4, "Ann,x", "after 4 faults"),
    ],
)
def test_one_row_too_many_passes_a_limit(monkeypatch, limit, most, row, cause):
    monkeypatch.setattr(f"leagues.{limit}", most)
    rows = ["Date,Bowler,Score", *(f"2026-10-13,{row.format(number)}" for number in range(5))]
    file = read("\n".join(rows[:-1]))
    assert len(file.games) + len(file.faults) == 4
    assert cause in faults("\n".join(rows))[-1]


def test_a_workbook_is_measured_unpacked(monkeypatch):
    monkeypatch.setattr("leagues.tables.workbook.MAX_UNPACKED_BYTES", 1 << 20)
    assert "1 MB unpacked" in faults(rewritten(lambda sheet: sheet + b" " * (1 << 20)))[0]


def test_a_file_at_the_limit_is_read():
    assert len(games("Title\nDate,Bowler,Score\n" + "2026-10-13,Ann,150\n" * 100, max_rows=100)) == 100


def row_of(*cells):
    date, name = (
        b'<c t="d"><v>2026-10-13T00:00:00</v></c>',
        b'<c t="inlineStr"><is><r><t>B</t></r><r><t>en</t></r></is></c>',
    )
    return b"<row>" + date + name + b"".join(cells) + b"</row>"


@pytest.mark.parametrize(
    "bare", [b"<f>SUM(C3)</f>", b"<f>SUM(C3)</f><v/>", b'<f t="array" ref="D3">C3</f>\n<v></v>']
)
def test_a_formula_with_no_stored_value_leaves_the_others_theirs(bare):
    data = with_rows(row_of(b"<c><f>100+60</f><v>160.00000000000003</v></c><c>%b</c>" % bare))
    assert games(data) == [("Ann", 13, 1, 150), ("Ben", 13, 1, 160)]
    assert "is not a score" in faults(with_rows(row_of(b"<c>%b</c>" % bare)))[0]


def test_an_error_is_a_fault_and_an_empty_result_is_no_game():
    assert "'#REF!' is not a score" in faults(with_rows(row_of(b'<c t="e"><f>A9</f><v>#REF!</v></c>')))[0]
    assert len(games(with_rows(row_of(b'<c t="str"><f>IF(1,"")</f><v></v></c>')))) == 1


def test_a_strict_workbook():
    strict = {
        b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
        b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
    }
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(PLAIN)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, reduce(lambda xml, pair: xml.replace(*pair), strict.items(), old.read(name)))
    assert games(out.getvalue()) == [("Ann", 13, 1, 150)]


def test_an_xls_file_keeps_its_rows_and_columns():
    book, out = xlwt.Workbook(), io.BytesIO()
    book.dates_1904 = True
    sheet = book.add_sheet("Scores")
    for number, row in enumerate([HEADINGS, [DAY, "Zoë", 150], [DAY, "Ben", 310]], 2):
        for column, value in enumerate(row, 1):
            sheet.write(
                number, column, value, xlwt.easyxf(num_format_str="DD-MM-YY" if value == DAY else "General")
            )
    book.save(out)
    file = read(out.getvalue())
    assert [(game.person.name, game.date, game.score.total) for game in file.games] == [("Zoë", DAY, 150)]
    assert ([column.letter for column in file.columns], str(file.faults[0])[:12]) == (
        list("BCD"),
        "row 5: '310'",
    )


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    table = f'<table:table table:name="Scores">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return out.getvalue()


def ods_row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods_cell(text, times=1):
    attributes = f'office:value-type="string" table:number-columns-repeated="{times}"'
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def test_an_ods_file():
    date = '<table:table-cell office:value-type="date" office:date-value="2026-10-13"/>'
    twice = (
        '<table:table-cell office:value-type="float" office:value="150" table:number-columns-repeated="2"/>'
    )
    padding = ods_row('<table:table-cell table:number-columns-repeated="1024"/>', times=1_048_000)
    data = ods(
        ods_row(*map(ods_cell, ["Date", "Bowler", "G1", "G2"])),
        ods_row(date, ods_cell("Ann"), twice),
        padding,
    )
    assert games(data) == [("Ann", 13, 1, 150), ("Ann", 13, 2, 150)]


def test_a_small_ods_file_cannot_fill_the_memory():
    assert "too many rows" in faults(ods(ods_row(ods_cell("a", 400), times=10**9)), max_rows=100)[0]
    assert "too wide" in faults(ods(ods_row(ods_cell("a", 10**9))))[0]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван", "cp1251"), ("太郎", "shift_jis"), ("Łukasz", "cp1250")]
)
def test_an_encoding_that_the_user_names(name, encoding):
    data = f"Date,Bowler,Score\n2026-10-13,{name},150".encode(encoding)
    assert games(data, encoding=encoding) == [(name, 13, 1, 150)]
    assert "not in the encoding" in faults(data, encoding="ascii")[0]
    assert "not an encoding" in faults(data, encoding="zip")[0]


def test_styles_that_only_excel_would_accept():
    data = rewritten(lambda styles: styles.replace(b'<family val="2"', b'<family val="34"'), "xl/styles.xml")
    assert games(data) == [("Ann", 13, 1, 150)]


def test_an_escaped_line_break_and_a_hidden_worksheet():
    assert games(rewritten(lambda sheet: sheet.replace(b"Ann", b"Ann_x000D_"))) == [("Ann", 13, 1, 150)]
    hidden = rewritten(lambda book: book.replace(b'state="visible"', b'state="hidden"'), "xl/workbook.xml")
    assert (asked(hidden), asked(hidden, worksheet="Scores")) == (["worksheet:Scores"], [])


ODD_ROWS = [["Date", "Bowler", "G1", "G2"], [44846, "Ann", 150, 160], [44846, "Ben", "#N/A", 170]]


def odd_xlsx():
    book, out = load_workbook(io.BytesIO(workbook(Scores=ODD_ROWS))), io.BytesIO()
    book.epoch = MAC_EPOCH
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["D"].hidden = True
    book.save(out)
    return out.getvalue()


def odd_xls():
    book, out = xlwt.Workbook(), io.BytesIO()
    book.dates_1904 = True
    sheet = book.add_sheet("Scores")
    for number, row in enumerate(ODD_ROWS):
        for column, value in enumerate(row):
            (sheet.row(number).set_cell_error if value == "#N/A" else sheet.row(number).write)(
                column, 0x2A if value == "#N/A" else value
            )
    sheet.row(2).hidden = sheet.col(3).hidden = True
    book.save(out)
    return out.getvalue()


def odd_ods():
    top, ann, ben = (ods_row(*map(ods_cell, row)) for row in ODD_ROWS)
    ben = ben.replace("<table:table-row", '<table:table-row table:visibility="filter"')
    return ods(
        '<table:null-date table:date-value="1904-01-01"/>',
        '<table:table-column table:number-columns-repeated="3"/>',
        '<table:table-column table:visibility="collapse"/>',
        top,
        ann,
        ben.replace('"string"', '"float" office:value="0"', 3).replace(
            '"float" office:value="0"', '"string"', 2
        ),
    )


@pytest.mark.parametrize("build", [odd_xlsx, odd_xls, odd_ods])
def test_what_is_hidden_an_error_and_days_counted_from_1904(build):
    file = read(data := build())
    keys = [question.key for question in file.questions]
    assert keys == ["hidden-rows:Scores", "hidden-columns:D"]
    assert str(file.faults[0]).startswith("row 3: '#N/A' is not a score")
    [game] = read(data, answers=dict.fromkeys(keys, "skip")).games
    assert (game.date, game.score.total) == (DAY, 150)


def test_a_row_with_no_height_is_hidden():
    assert asked(rewritten(lambda sheet: sheet.replace(b'<row r="2"', b'<row r="2" ht="0"'))) == [
        "hidden-rows:Scores"
    ]


def test_an_ods_formula_that_was_never_calculated():
    row = ods_row(ods_cell(DAY), ods_cell("Ann"), '<table:table-cell table:formula="of:=100+50"/>')
    assert "'=100+50' is not a score" in faults(ods(ods_row(*map(ods_cell, HEADINGS)), row))[0]
