"""Recognise a file by what it holds, and hand it to its source."""

import json
from collections.abc import Sequence

from leagues.tables import workbook
from leagues.tables.faults import refusal
from leagues.tables.pdf import is_pdf, read_pdf
from leagues.tables.rows import MAX_BYTES, Edges, Row, Table
from leagues.tables.web_page import is_web_page, read_web_page
from scoring.readers import InvalidFile, decode
from scoring.readers.decoding import as_utf8


def read_file(data: bytes, *, encoding: str = "", max_rows: int) -> list[Table] | str:
    """A PDF, workbook or web page as tables, and anything else as text. Raises InvalidSheet."""
    if len(data) > MAX_BYTES:
        raise refusal(f"this file is too big: the limit is {MAX_BYTES >> 20} MB")
    if data.startswith(workbook.SIGNATURES):
        return workbook.read_workbook(data, max_rows=max_rows)
    if is_pdf(data):
        return read_pdf(data)
    try:
        text = decode(as_utf8(data, encoding))
    except InvalidFile as error:
        raise refusal(str(error)) from None
    return [read_web_page(text, max_rows=max_rows)] if is_web_page(text) else text


def as_json(tables: Sequence[Table]) -> str:
    """So that a file is opened only once, however many questions it raises."""
    return json.dumps([(table.name, table.rows) for table in tables])


def from_json(text: str) -> list[Table]:
    return [
        Table(name, [Row(number, cells, [Edges(*each) for each in edges]) for number, cells, edges in rows])
        for name, rows in json.loads(text)
    ]
