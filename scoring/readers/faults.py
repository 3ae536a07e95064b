"""What is wrong with a file, and where."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

MAX_FAULTS = 50
_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Fault:
    message: str
    line: int | None = None
    player: str | None = None
    frame: int | None = None

    def __str__(self) -> str:
        who = ", ".join(filter(None, (self.player, f"frame {self.frame}" if self.frame else None)))
        return ": ".join(filter(None, (f"line {self.line}" if self.line else None, who, self.message)))


class InvalidFile(ValueError):
    """A file that cannot be scored. `faults` holds the first few; `has_more` says if there were others."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        found = list(islice(faults, MAX_FAULTS + 1))
        super().__init__(found)
        self.faults = sorted(found[:MAX_FAULTS], key=lambda fault: fault.line or 0)
        self.has_more = len(found) > MAX_FAULTS

    def __str__(self) -> str:
        more = [f"and more: only the first {MAX_FAULTS} faults are listed"] * self.has_more
        return "\n".join([*map(str, self.faults), *more])


def until_a_fault(items: Iterator[_Item | Fault]) -> Iterator[_Item]:
    """The items. The first fault among them raises InvalidFile, with those that follow it."""
    for item in items:
        if isinstance(item, Fault):
            raise InvalidFile(chain([item], (each for each in items if isinstance(each, Fault))))
        yield item


def refusal(message: str, line: int | None = None) -> InvalidFile:
    """The error for one fault that stops all reading."""
    return InvalidFile([Fault(message, line)])
