"""Reads the rows and the last ids out of the SQL that pg_restore writes."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from django.db.models import BinaryField, Field, JSONField

_COPY = re.compile(r"COPY \S+\.(\w+) \((.+)\) FROM stdin;")
_IDENTITY = re.compile(r"ALTER TABLE \S+\.(\w+) ALTER COLUMN \S+ ADD GENERATED ")
_SEQUENCE = re.compile(r"\s+SEQUENCE NAME (\S+)")
_SETVAL = re.compile(r"SELECT pg_catalog\.setval\('(\S+)', (\d+), true\);")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_ROWS_AT_ONCE = 5000


class Rows(NamedTuple):
    """Some of one table's, in the text format of PostgreSQL's COPY."""

    table: str
    columns: list[str]
    lines: list[str]

    def values(self, fields: Sequence["Field[Any, Any]"]) -> Iterator[list[Any]]:
        for line in self.lines:
            yield [_value(field, text) for field, text in zip(fields, line.split("\t"), strict=True)]


class LastId(NamedTuple):
    table: str
    value: int


def read_script(script: Path) -> Iterator[Rows | LastId]:
    # A sequence keeps its name when its table is given another.
    table, tables_by_sequence = "", {}
    with script.open(encoding="utf-8") as file:
        lines = (line.removesuffix("\n") for line in file)
        for line in lines:
            if found := _IDENTITY.match(line):
                table = found[1]
            elif found := _SEQUENCE.match(line):
                tables_by_sequence[found[1]] = table
            elif found := _SETVAL.match(line):
                yield LastId(tables_by_sequence.get(found[1], ""), int(found[2]))
            elif found := _COPY.match(line):
                columns = [column.strip('"') for column in found[2].split(", ")]
                rows = takewhile(lambda row: row != r"\.", lines)
                while some := list(islice(rows, _ROWS_AT_ONCE)):
                    yield Rows(found[1], columns, some)


def _value(field: "Field[Any, Any]", text: str) -> Any:
    if text == r"\N":
        return None
    text = _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text)
    if isinstance(field, JSONField):
        return json.loads(text)
    if isinstance(field, BinaryField):
        return bytes.fromhex(text.removeprefix(r"\x"))
    return field.to_python(text)
