"""XLSX. The archive is measured before openpyxl sees it, since a small one can unpack to anything."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import IO, Any

from leagues.exchange.spreadsheets.faults import InvalidSheet, refusal
from leagues.exchange.spreadsheets.table import (
    HEADING_ROWS,
    MAX_COLUMNS,
    MAX_UNPACKED_BYTES,
    Row,
    Table,
    tidy,
    too_many_rows,
    too_wide,
)
from leagues.exchange.xlsx import LAST_ROW
from scoring.readers.players import Progress

SIGNATURE = b"PK\x03\x04"

_MOST_PARTS = 2000
_MOST_WORKSHEETS = 250
_CHUNK = 1 << 20
_TAGS_PER_ROW = 150
_TEXTS_PER_ROW = 5
# Outside rows and shared texts, each tag becomes an object that stays in memory.
_MOST_LOOSE_TAGS = 300_000
_REPORT_EVERY = 1000
_ROW_END = re.compile(rb"</(?:\w{1,9}:)?row>")
_TEXT_END = re.compile(rb"</(?:\w{1,9}:)?si>")
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_DAMAGED = "this is not an XLSX workbook, or it is damaged: save it again as XLSX or CSV"
_TOO_COMPLEX = "this workbook holds too much besides scores: save the worksheet that has them as CSV"


@dataclass
class _Survey:
    rows: int = 0
    texts: int = 0
    tags: int = 0
    has_uncalculated_formulas: bool = False


def read_workbook(data: bytes, *, max_rows: int, progress: Progress | None = None) -> list[Table]:
    # Imported here, as loading it takes longer than importing an ordinary CSV file.
    import openpyxl

    try:
        survey = _survey(data, max_rows)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            # A formula with no saved result would read as an empty cell. As text, it is a fault.
            book = openpyxl.load_workbook(
                io.BytesIO(data),
                read_only=True,
                data_only=not survey.has_uncalculated_formulas,
                keep_links=False,
            )
            with closing(book):
                return _tables(book.worksheets, survey, max_rows, progress)
    except (InvalidSheet, MemoryError):
        raise
    except Exception as error:  # openpyxl answers a damaged file with almost any exception.
        raise refusal(_DAMAGED) from error


def _survey(data: bytes, max_rows: int) -> _Survey:
    survey = _Survey()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile never unpacks more of a part than its stated size, for the methods allowed here.
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise refusal(f"this workbook is too big: the limit is {MAX_UNPACKED_BYTES >> 20} MB unpacked")
        if len(parts) > _MOST_PARTS:
            raise refusal(_TOO_COMPLEX)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise refusal(_DAMAGED)
            with archive.open(part) as stream:
                _survey_part(stream, survey, max_rows)
    return survey


def _survey_part(stream: IO[bytes], survey: _Survey, max_rows: int) -> None:
    loose_tags = 0
    while chunk := stream.read(_CHUNK):
        rows = _ROW_END.split(chunk)
        texts = len(_TEXT_END.findall(chunk))
        tags = chunk.count(b"<")
        survey.rows += sum(b"v>" in row or b"is>" in row for row in rows[:-1])
        survey.texts += texts
        survey.tags += tags
        loose_tags = 0 if texts or len(rows) > 1 else loose_tags + tags
        if survey.rows > max_rows + HEADING_ROWS:
            raise too_many_rows(max_rows)
        if (
            loose_tags > _MOST_LOOSE_TAGS
            or survey.texts > _TEXTS_PER_ROW * (max_rows + HEADING_ROWS)
            or survey.tags > _TAGS_PER_ROW * max_rows + _MOST_LOOSE_TAGS
        ):
            raise refusal(_TOO_COMPLEX)
        if b"</f>" in chunk and _UNCALCULATED.search(chunk):
            survey.has_uncalculated_formulas = True


def _tables(worksheets: list[Any], survey: _Survey, max_rows: int, progress: Progress | None) -> list[Table]:
    if len(worksheets) > _MOST_WORKSHEETS:
        raise refusal(f"this workbook has too many worksheets: the limit is {_MOST_WORKSHEETS}")
    tables = [Table(str(worksheet.title), []) for worksheet in worksheets]
    filled = 0
    for seen, (index, number, values) in enumerate(_rows(worksheets)):
        if number > LAST_ROW or seen > 2 * LAST_ROW:
            raise too_many_rows(max_rows)
        # A far-off empty cell makes openpyxl pad its row, which costs as much as tags do.
        survey.tags += len(values) // 10
        if survey.tags > 2 * (_TAGS_PER_ROW * max_rows + _MOST_LOOSE_TAGS):
            raise too_wide()
        if values and (cells := _cells(values)):
            tables[index].rows.append(Row(number, cells))
            filled += 1
            if filled > max_rows + HEADING_ROWS:
                raise too_many_rows(max_rows)
            if progress and filled % _REPORT_EVERY == 0:
                progress(filled, survey.rows)
    return [table for table in tables if table.rows]


def _rows(worksheets: list[Any]) -> Iterator[tuple[int, int, tuple[object, ...]]]:
    for index, worksheet in enumerate(worksheets):
        # The stated size is often wrong, and would either hide rows or invent billions of cells.
        worksheet.reset_dimensions()
        for number, values in enumerate(worksheet.iter_rows(values_only=True), 1):
            yield index, number, values


def _cells(values: tuple[object, ...]) -> tuple[str, ...]:
    beyond = values[MAX_COLUMNS:]
    if beyond.count(None) < len(beyond):
        raise too_wide()
    return tidy([_text(value) for value in values[:MAX_COLUMNS]])


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
