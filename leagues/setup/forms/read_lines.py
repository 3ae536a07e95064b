"""The lines of a sheet as they were read, in a table for the standings and for each team."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.setup.forms.corrections import is_corrected
from leagues.setup.sheets.values import Sheet, SheetLine


class ReadRow(NamedTuple):
    key: str
    name: str
    cells: list[str]
    is_corrected: bool


class Group(NamedTuple):
    title: str
    headings: list[str]
    rows: list[ReadRow]

    @property
    def names(self) -> list[str]:
        return [row.name for row in self.rows]

    @property
    def is_corrected(self) -> bool:
        return any(row.is_corrected for row in self.rows)


def groups_of(sheet: Sheet, answers: Mapping[str, str]) -> list[Group]:
    left_out, groups = {line.key for line in sheet.left_out}, defaultdict(list)
    for line in sheet.lines:
        if line.key not in left_out:
            groups[line.group].append(line)
    return [_group(title, lines, answers) for title, lines in groups.items()]


def _group(title: str, lines: Sequence[SheetLine], answers: Mapping[str, str]) -> Group:
    filled = {role for line in lines for role, text in line.cells.items() if text} - {"name", "team"}
    labels = {role: label for line in lines for role, label in line.labels.items() if role in filled}
    rows = [
        ReadRow(
            line.key,
            line.cells.get("name" if "name" in line.labels else "team") or line.text,
            [line.cells.get(role, "") for role in labels],
            is_corrected(line, answers),
        )
        for line in lines
    ]
    return Group(title, list(labels.values()), rows)
