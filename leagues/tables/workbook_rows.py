"""A workbook's rows as text, by one reader for each format. A damaged file can raise almost any exception.

Each gives a worksheet's rows, and then an empty Table that describes it. An error, or a formula that was
never calculated, is given as its text. The libraries are imported late, as they are slow to load.
"""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Generator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring, iterparse

from leagues.tables.rows import MAX_COLUMNS, Row, Table

Parts = Generator[Row | Table, None, None]

# Spreadsheets show no more, so 149.99999999999997 is 150.
_DIGITS = 15
# The format writes a tab or a line break so, and an underscore as _x005F_. openpyxl leaves both.
_ESCAPED_SPACE = re.compile("(?<!_x005F)_x000[9AD]_")
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)")
_ODS_ERROR = re.compile(r"#[A-Z].*|Err:\d+")


def read_xlsx(data: bytes) -> Parts:
    """openpyxl reads each row. Its own loop over them hides what is hidden, and refuses some filters."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.worksheet._reader import WorkSheetParser

    warnings.filterwarnings("ignore", module="openpyxl")
    book: Any = ExcelReader(_as_usual_xlsx(data), read_only=True, keep_links=False)
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    dates, epoch = _date_styles(book.archive), book.wb.epoch
    for sheet, part in book.parser.find_sheets():
        parser: Any = WorkSheetParser(part.target, book.shared_strings, True, epoch, dates)
        rows, columns = set[int](), set[int]()
        for _, element in iterparse(book.archive.open(part.target)):
            if element.tag.endswith("}row"):
                number, cells = parser.parse_row(element)
                parser.row_dimensions.clear()
                rows.update([number] * _is_hidden(element, "ht"))
                yield _row(number, dict(map(_xlsx_cell, cells, element)))
                element.clear()
            elif element.tag.endswith("}col") and _is_hidden(element, "width"):
                columns.update(range(int(element.get("min")) - 1, min(int(element.get("max")), MAX_COLUMNS)))
        yield Table(sheet.name, [], sheet.state != "visible", rows, columns, epoch.year == 1904)


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size) or 1) == 0


def _xlsx_cell(cell: Mapping[str, Any], element: Element) -> tuple[int, str]:
    # The type `str` marks a formula whose stored value is an empty text.
    formula = element.findtext("{*}f") if cell["value"] is None and cell["data_type"] != "str" else None
    return cell["column"] - 1, _text(cell["value"]) if formula is None else f"={formula}"


def _as_usual_xlsx(data: bytes) -> io.BytesIO:
    """A Strict workbook differs only in its namespaces, which openpyxl does not know."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not _STRICT.search(archive.read("_rels/.rels")):
            return io.BytesIO(data)
        with zipfile.ZipFile(usual := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                copy.writestr(name, _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006", archive.read(name)))
    return usual


def _date_styles(archive: zipfile.ZipFile) -> Any:
    """Only the number formats are read, as openpyxl refuses some fonts and fills that Excel accepts."""
    from openpyxl.styles.stylesheet import Stylesheet

    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles: Any = fromstring(archive.read("xl/styles.xml"))
    styles[:] = [part for part in styles if _local(part.tag) in ("numFmts", "cellXfs")]
    stylesheet: Any = Stylesheet.from_tree(styles)
    return stylesheet.date_formats


def read_xls(data: bytes) -> Parts:
    import xlrd

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return _text(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        return _text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in book.sheets():
        for number, cells in enumerate(sheet.get_rows(), 1):
            yield Row(number, list(map(text, cells)))
        rows = {at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden}
        columns = {at for at, column in sheet.colinfo_map.items() if column.hidden}
        yield Table(sheet.name, [], bool(sheet.visibility), rows, columns, bool(book.datemode))


def read_ods(data: bytes) -> Parts:
    """No library shows both what is hidden and what is an error, so this walks the XML."""
    hidden_styles, rows, columns = set(), set[int](), set[int]()
    row, column, is_1904 = 1, 0, False
    archive = zipfile.ZipFile(io.BytesIO(data))
    for _, element in iterparse(archive.open("content.xml")):
        kind = _local(element.tag)
        if kind not in ("style", "null-date", "table-column", "table-row", "table"):
            continue
        about = _attributes(element)
        is_hidden = about.get("visibility", "visible") != "visible"
        if kind == "style" and any(_attributes(each).get("display") == "false" for each in element):
            hidden_styles.add(about["name"])
        elif kind == "null-date":
            is_1904 = about.get("date-value", "").startswith("1904")
        elif kind == "table-column":
            first, column = column, column + int(about.get("number-columns-repeated", 1))
            columns.update(range(first, min(column, MAX_COLUMNS)) if is_hidden else ())
        elif kind == "table-row":
            first, row = row, row + int(about.get("number-rows-repeated", 1))
            for number in range(first, row) if (cells := _ods_cells(element)) else ():
                rows.update([number] * is_hidden)
                yield _row(number, cells)
        elif kind == "table":
            yield Table(about["name"], [], about.get("style-name") in hidden_styles, rows, columns, is_1904)
            row, column, rows, columns = 1, 0, set(), set()
        element.clear()


def _ods_cells(row: Element) -> dict[int, str]:
    cells: dict[int, str] = {}
    end = 0
    for cell in row:
        about = _attributes(cell)
        start, end = end, end + int(about.get("number-columns-repeated", 1))
        # A covered cell lies unseen under a merged one.
        if _local(cell.tag) == "table-cell" and (text := _ods_text(cell, about)):
            cells |= dict.fromkeys(range(start, min(end, start + MAX_COLUMNS + 1)), text)
    return cells


def _ods_text(cell: Element, about: Mapping[str, str]) -> str:
    for space in cell.iterfind("{*}p//{*}s"):
        space.text = " "
    lines = ["".join(line.itertext()) for line in cell.iterfind("{*}p")]
    if lines and _ODS_ERROR.fullmatch(lines[0]):
        return lines[0]
    if "value" in about:
        return _text(float(about["value"]))
    stored = about.get("date-value", "")[:10] or about.get("boolean-value") or about.get("string-value")
    return stored or (
        " ".join(lines) if lines or stored == "" else about.get("formula", "").removeprefix("of:")
    )


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _row(number: int, cells: Mapping[int, str]) -> Row:
    width = max((column + 1 for column, text in cells.items() if text), default=0)
    return Row(number, [cells.get(column, "") for column in range(width)])


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.{_DIGITS}g}"
    return "" if value is None else _ESCAPED_SPACE.sub(" ", str(value)).replace("_x005F_", "_")
