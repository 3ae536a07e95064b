"""Writes rows as an XLSX workbook, in constant memory. Nothing here knows bowling or Django."""

import datetime
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from leagues.tables.rows import LAST_ROW

Cell = str | int | Decimal | datetime.date | None

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PIXELS_A_CHARACTER = 7


def write_workbook(
    out: IO[bytes], title: str, widths: Mapping[str, int], rows: Iterator[Sequence[Cell]]
) -> None:
    """`widths` is by heading. Rows that overflow a worksheet go on in another."""
    # After a fault, XlsxWriter leaves its files behind and its archive open, so they get a folder.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "workbook.xlsx")
        book = Workbook(path, {"constant_memory": True, "tmpdir": folder})
        while (first := list(islice(rows, 1))) or not book.worksheets():
            name = f"{title} {len(book.worksheets()) + 1}" if book.worksheets() else title
            _add_worksheet(book, name, widths, chain(first, islice(rows, LAST_ROW - 2)))
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # The OSError, which callers put into words.
        with path.open("rb") as file:
            shutil.copyfileobj(file, out)


def _add_worksheet(
    book: Workbook, name: str, widths: Mapping[str, int], rows: Iterator[Sequence[Cell]]
) -> None:
    sheet = book.add_worksheet(name)
    as_date, as_cents = (book.add_format({"num_format": each}) for each in ("yyyy-mm-dd", "0.00"))
    sheet.freeze_panes(1, 0)
    for column, width in enumerate(widths.values()):
        sheet.set_column_pixels(column, column, width * _PIXELS_A_CHARACTER)
    for row, cells in enumerate(chain([list(widths)], rows)):
        for column, value in enumerate(cells):
            if value is None:
                continue
            if isinstance(value, str):  # `write` would make formulas and links of some.
                fault = sheet.write_string(row, column, _NOT_IN_XML.sub(" ", value))
            elif isinstance(value, datetime.date):
                fault = sheet.write_datetime(row, column, value, as_date)
            else:
                has_cents = isinstance(value, Decimal) and value.as_tuple().exponent == -2
                fault = sheet.write_number(row, column, value, as_cents if has_cents else None)
            if fault:
                raise ValueError(f"Row {row + 1}, column {column + 1} does not fit in a workbook.")
