"""What is wrong with a spreadsheet, and where."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from leagues.errors import Code, Refused


class Place(NamedTuple):
    """A row as a spreadsheet numbers it. `worksheet` is named only when there are several."""

    worksheet: str
    row: int

    def __str__(self) -> str:
        return f"{self.worksheet}, row {self.row}" if self.worksheet else f"row {self.row}"


class Fault(NamedTuple):
    """One thing wrong with a sheet.

    A message names the command's option for the remedy in brackets, as in `(--date)`.
    """

    message: str
    place: Place | None = None

    @property
    def without_options(self) -> str:
        """The message for a page, which has fields instead."""
        return re.sub(r" \((?:such as )?--[^()]*\)", "", self.message)

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class InvalidSheet(Refused):
    """A file that cannot be imported, with every reason."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__(Code.INVALID, "\n".join(map(str, self.faults)))


class BadCell(ValueError):
    """A value that cannot be read. Whoever catches it knows the row."""


def refusal(message: str, place: Place | None = None) -> InvalidSheet:
    """The error for one fault that stops all reading."""
    return InvalidSheet([Fault(message, place)])
