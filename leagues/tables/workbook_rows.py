"""A workbook's rows as text. A damaged file can raise almost any exception.

The libraries are imported late, as loading one takes longer than importing an ordinary CSV file.
"""

import datetime
import io
import re
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, nullcontext
from typing import Any, NamedTuple

LONGEST_TEXT = 32_767
# Spreadsheets show no more, so 149.99999999999997 is 150.
_DIGITS = 15
# The format writes a tab or a line break so, and openpyxl leaves it.
_ESCAPED_SPACE = re.compile("_x000[9AD]_")


class SheetRow(NamedTuple):
    """`width` counts empty cells too, and `cells` stops at the last that is not."""

    sheet: int
    title: str
    number: int
    width: int
    cells: list[str]
    is_hidden: bool


def read_rows(data: bytes, *, with_formulas: bool) -> Generator[SheetRow, None, None]:
    """Every row of an XLSX file. openpyxl reads it, as calamine shows an error or a bare formula as empty.

    `with_formulas` gives the text of each formula that has no stored value, which takes a second reading.
    """
    import openpyxl

    def opened(*, data_only: bool) -> Any:
        return closing(
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
        )

    warnings.filterwarnings("ignore", module="openpyxl")
    with (
        opened(data_only=True) as book,
        opened(data_only=False) if with_formulas else nullcontext() as formulas,
    ):
        for index, worksheet in enumerate(book.worksheets):
            # The stated size is often wrong, and would either hide rows or invent billions of cells.
            worksheet.reset_dimensions()
            rows = (
                _values_or_formulas(worksheet, formulas.worksheets[index])
                if formulas
                else worksheet.iter_rows(values_only=True)
            )
            for number, values in enumerate(rows, 1):
                yield SheetRow(
                    index,
                    str(worksheet.title),
                    number,
                    len(values),
                    _texts(values, empty=None),
                    worksheet.sheet_state != "visible",
                )


def _values_or_formulas(worksheet: Any, formulas: Any) -> Iterator[list[object]]:
    formulas.reset_dimensions()
    for cells, written in zip(worksheet.iter_rows(), formulas.iter_rows(values_only=True), strict=True):
        # The type `str` marks a formula whose stored value is an empty text.
        yield [
            getattr(formula, "text", formula)
            if cell.value is None and cell.data_type != "str"
            else cell.value
            for cell, formula in zip(cells, written, strict=True)
        ]


def read_other_rows(data: bytes) -> Generator[SheetRow, None, None]:
    """Every row of an XLS, XLSB, ODS or Strict XLSX file."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for index, about in enumerate(book.sheets_metadata):
            sheet = book.get_sheet_by_index(index) if about.typ == SheetTypeEnum.WorkSheet else None
            if sheet and sheet.start:
                # Its rows start at the top of the sheet, but its cells at the first column in use.
                margin = [""] * sheet.start[1]
                for number, values in enumerate(sheet.iter_rows(), 1):
                    yield SheetRow(
                        index,
                        about.name,
                        number,
                        len(values),
                        _texts([*margin, *values], empty=""),
                        about.visible != SheetVisibleEnum.Visible,
                    )


def _texts(values: Sequence[object], *, empty: object) -> list[str]:
    filled = len(values) - values.count(empty)
    cells = []
    for value in values:
        if not filled:
            break
        filled -= value != empty
        cells.append(_text(value))
    return cells


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.{_DIGITS}g}"
    return "" if value is None else _ESCAPED_SPACE.sub(" ", str(value)[:LONGEST_TEXT])
