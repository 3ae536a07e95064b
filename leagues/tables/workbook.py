"""XLSX, XLS and ODS. An archive is measured before it is read, since a small one can unpack to anything."""

import io
import zipfile
from contextlib import closing
from functools import partial

from leagues.tables.capped import capped
from leagues.tables.faults import InvalidSheet, refusal
from leagues.tables.rows import HEADING_ROWS, LAST_ROW, MAX_UNPACKED_BYTES, Cells, Row, Table, too_many_rows
from leagues.tables.workbook_rows import Parts, read_ods, read_xls, read_xlsx

_ARCHIVE, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SIGNATURES = (_ARCHIVE, _OLD_EXCEL)

_MOST_PARTS = 2000
_MOST_WORKSHEETS = 250
# Whatever so little XML holds, it cannot fill the memory.
_HARMLESS_BYTES = 1 << 20
# Reading takes time for each tag, even of an empty cell.
_TAGS_PER_ROW, _OTHER_TAGS = 150, 300_000
_DAMAGED = "this workbook is damaged or has a password: save it again as XLSX or CSV, with no password"
_TOO_COMPLEX = "this workbook holds too much: save only the worksheet that is needed, as CSV"


def read_workbook(data: bytes, *, max_rows: int) -> list[Table]:
    try:
        with closing(_opened(data, max_rows)) as parts:
            return _tables(parts, max_rows)
    except InvalidSheet:
        raise
    except (MemoryError, TimeoutError):
        raise refusal(_TOO_COMPLEX) from None
    except Exception as error:  # A library answers a damaged file with almost any exception.
        raise refusal(_DAMAGED) from error


def _opened(data: bytes, max_rows: int) -> Parts:
    if data.startswith(_OLD_EXCEL):
        return capped(partial(read_xls, data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts, names = archive.infolist(), archive.namelist()
        if "xl/workbook.bin" in names:
            raise refusal("this is a binary workbook (XLSB): save it as XLSX or CSV")
        # zipfile never unpacks more of a part than its stated size, for the methods allowed here.
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise refusal(_DAMAGED)
        size = sum(part.file_size for part in parts)
        if size > MAX_UNPACKED_BYTES:
            raise refusal(f"this workbook is too big: the limit is {MAX_UNPACKED_BYTES >> 20} MB unpacked")
        if len(parts) > _MOST_PARTS or _tags_in(archive) > _TAGS_PER_ROW * max_rows + _OTHER_TAGS:
            raise refusal(_TOO_COMPLEX)
    read = partial(read_ods if "content.xml" in names else read_xlsx, data)
    return capped(read) if size > _HARMLESS_BYTES else read()


def _tags_in(archive: zipfile.ZipFile) -> int:
    tags = 0
    for part in archive.infolist():
        with archive.open(part) as stream:
            while chunk := stream.read(_HARMLESS_BYTES):
                tags += chunk.count(b"<")
    return tags


def _tables(parts: Parts, max_rows: int) -> list[Table]:
    tables: list[Table] = []
    rows: list[Row] = []
    held, filled = Cells(), 0
    for part in parts:
        if isinstance(part, Table):
            tables.append(part._replace(rows=rows))
            rows = []
        elif cells := held.tidy(part.cells):
            rows.append(Row(part.number, cells))
            filled += 1
        if len(tables) > _MOST_WORKSHEETS:
            raise refusal(f"this workbook has too many worksheets: the limit is {_MOST_WORKSHEETS}")
        if filled > max_rows + HEADING_ROWS or (isinstance(part, Row) and part.number > LAST_ROW):
            raise too_many_rows(max_rows)
    return [table for table in tables if table.rows]
