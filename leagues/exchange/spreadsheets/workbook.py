"""XLSX. The archive is measured before openpyxl sees it, since a small one can unpack to anything."""

import io
import re
import zipfile
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import IO

from leagues.exchange.spreadsheets.faults import InvalidSheet, refusal
from leagues.exchange.spreadsheets.table import (
    HEADING_ROWS,
    MAX_COLUMNS,
    MAX_UNPACKED_BYTES,
    Cells,
    Row,
    Table,
    too_many_rows,
    too_wide,
)
from leagues.exchange.xlsx import LAST_ROW
from leagues.exchange.xlsx.capped import capped
from leagues.exchange.xlsx.reading import LONGEST_TEXT, SheetRow, read_rows
from scoring.readers.players import Progress

SIGNATURE = b"PK\x03\x04"

_MOST_PARTS = 2000
_MOST_WORKSHEETS = 250
_CHUNK = 1 << 20
# Whatever so little XML holds, it cannot fill the memory.
_HARMLESS_BYTES = 1 << 20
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
    size: int = 0
    rows: int = 0
    texts: int = 0
    tags: int = 0
    has_uncalculated_formulas: bool = False


def read_workbook(data: bytes, *, max_rows: int, progress: Progress | None = None) -> list[Table]:
    try:
        survey = _survey(data, max_rows)
        # A formula with no saved result would read as an empty cell. As text, it is a fault.
        read = partial(read_rows, data, with_formulas=survey.has_uncalculated_formulas)
        with closing(capped(read) if survey.size > _HARMLESS_BYTES else read()) as rows:
            return _tables(rows, survey, max_rows, progress)
    except InvalidSheet:
        raise
    except MemoryError:
        raise refusal(_TOO_COMPLEX) from None
    except Exception as error:  # openpyxl answers a damaged file with almost any exception.
        raise refusal(_DAMAGED) from error


def _survey(data: bytes, max_rows: int) -> _Survey:
    survey = _Survey()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile never unpacks more of a part than its stated size, for the methods allowed here.
        survey.size = sum(part.file_size for part in parts)
        if survey.size > MAX_UNPACKED_BYTES:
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
        if not tags and len(chunk) == _CHUNK and stream.name.endswith(".xml"):
            raise refusal(f"a cell of this workbook is too long: the limit is {LONGEST_TEXT:,} characters")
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


def _tables(
    rows: Iterable[SheetRow], survey: _Survey, max_rows: int, progress: Progress | None
) -> list[Table]:
    tables: dict[int, Table] = {}
    held, filled = Cells(), 0
    for seen, row in enumerate(rows):
        if row.sheet >= _MOST_WORKSHEETS:
            raise refusal(f"this workbook has too many worksheets: the limit is {_MOST_WORKSHEETS}")
        if row.number > LAST_ROW or seen > 2 * LAST_ROW:
            raise too_many_rows(max_rows)
        # A far-off empty cell makes openpyxl pad its row, which costs as much as tags do.
        survey.tags += row.width // 10
        if survey.tags > 2 * (_TAGS_PER_ROW * max_rows + _MOST_LOOSE_TAGS) or len(row.cells) > MAX_COLUMNS:
            raise too_wide()
        if row.cells and (cells := held.tidy(row.cells)):
            tables.setdefault(row.sheet, Table(row.title, [])).rows.append(Row(row.number, cells))
            filled += 1
            if filled > max_rows + HEADING_ROWS:
                raise too_many_rows(max_rows)
            if progress and filled % _REPORT_EVERY == 0:
                progress(filled, survey.rows)
    return list(tables.values())
