"""XLSX, XLS and ODS. An archive is measured before it is read, since a small one can unpack to anything."""

import io
import re
import zipfile
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import IO

from leagues.tables.capped import capped
from leagues.tables.faults import InvalidSheet, refusal
from leagues.tables.rows import (
    HEADING_ROWS,
    LAST_ROW,
    MAX_COLUMNS,
    MAX_UNPACKED_BYTES,
    Cells,
    Row,
    Table,
    too_many_rows,
    too_wide,
)
from leagues.tables.workbook_rows import LONGEST_TEXT, SheetRow, read_other_rows, read_rows
from scoring.readers.players import Progress

_ARCHIVE, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SIGNATURES = (_ARCHIVE, _OLD_EXCEL)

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
_TAG = rb"(?:\w{1,9}:)?"
# The end of a formula, with no value after it.
_UNCALCULATED = re.compile(
    rb"(?:</%bf>|<%bf\b[^<>]{0,500}/>)\s{0,200}(?!\s|<%bv(?: [^<>/]{0,50})?>[^<])" % ((_TAG,) * 3)
)
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"
_OTHER_FORMATS_PARTS = ("content.xml", "xl/workbook.bin")
_OVERLAP = 1000
_DAMAGED = "this workbook is damaged or has a password: save it again as XLSX or CSV, with no password"
_TOO_COMPLEX = "this workbook holds too much besides scores: save the worksheet that has them as CSV"


@dataclass
class _Survey:
    size: int = 0
    rows: int = 0
    texts: int = 0
    tags: int = 0
    has_uncalculated_formulas: bool = False
    has_errors: bool = False
    suits_openpyxl: bool = False


def read_workbook(data: bytes, *, max_rows: int, progress: Progress | None = None) -> list[Table]:
    def tables_in(rows: Generator[SheetRow, None, None]) -> list[Table]:
        with closing(rows):
            return _tables(rows, survey, max_rows, progress)

    try:
        survey = _survey(data, max_rows) if data.startswith(_ARCHIVE) else _Survey()
        if survey.suits_openpyxl:
            read = partial(read_rows, data, with_formulas=survey.has_uncalculated_formulas)
            try:
                return tables_in(capped(read) if survey.size > _HARMLESS_BYTES else read())
            except (TypeError, ValueError, KeyError):
                # openpyxl refuses some styles that Excel accepts. Calamine would show these cells as empty.
                if survey.has_uncalculated_formulas or survey.has_errors:
                    raise
        # Calamine fills the space between cells, so even a tiny file can take all the memory.
        return tables_in(capped(partial(read_other_rows, data)))
    except InvalidSheet:
        raise
    except MemoryError:
        raise refusal(_TOO_COMPLEX) from None
    except Exception as error:  # A library answers a damaged file with almost any exception.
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
        survey.suits_openpyxl = not any(part.filename in _OTHER_FORMATS_PARTS for part in parts)
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise refusal(_DAMAGED)
        for part in parts if survey.suits_openpyxl else ():
            with archive.open(part) as stream:
                _survey_part(stream, survey, max_rows)
    return survey


def _survey_part(stream: IO[bytes], survey: _Survey, max_rows: int) -> None:
    loose_tags, tail = 0, b""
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
        if not tail and b"<!DOCTYPE" in chunk[:_OVERLAP] and stream.name.endswith(".xml"):
            raise refusal(_DAMAGED)
        survey.has_errors = survey.has_errors or b' t="e"' in chunk
        if not tail and _STRICT in chunk[:_OVERLAP]:
            survey.suits_openpyxl = False
        if not survey.has_uncalculated_formulas:
            survey.has_uncalculated_formulas = bool(_UNCALCULATED.search(tail + chunk))
        tail = chunk[-_OVERLAP:]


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
            tables.setdefault(row.sheet, Table(row.title, [], row.is_hidden)).rows.append(
                Row(row.number, cells)
            )
            filled += 1
            if filled > max_rows + HEADING_ROWS:
                raise too_many_rows(max_rows)
            if progress and filled % _REPORT_EVERY == 0:
                progress(filled, max(survey.rows, filled))
    return list(tables.values())
