"""A workbook's rows as text, read by openpyxl."""

import datetime
import io
import warnings
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple

LONGEST_TEXT = 32_767


class SheetRow(NamedTuple):
    """`width` counts empty cells too, and `cells` stops at the last that is not."""

    sheet: int
    title: str
    number: int
    width: int
    cells: list[str]


def read_rows(data: bytes, *, with_formulas: bool) -> Generator[SheetRow, None, None]:
    """Every row, empty ones included. A damaged file can raise almost any exception."""
    # Imported here, as loading it takes longer than importing an ordinary CSV file.
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=not with_formulas, keep_links=False
    )
    with closing(book):
        for index, worksheet in enumerate(book.worksheets):
            # The stated size is often wrong, and would either hide rows or invent billions of cells.
            worksheet.reset_dimensions()
            for number, values in enumerate(worksheet.iter_rows(values_only=True), 1):
                filled = len(values) - values.count(None)
                cells: list[str] = []
                for value in values:
                    if not filled:
                        break
                    filled -= value is not None
                    cells.append(_text(value))
                yield SheetRow(index, str(worksheet.title), number, len(values), cells)


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)[:LONGEST_TEXT]
