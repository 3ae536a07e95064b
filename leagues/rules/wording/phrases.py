"""Figures and lists as they read in a sentence."""

from collections.abc import Iterable, Sequence
from itertools import groupby


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def entries_counted(number: int) -> str:
    return "1 entry" if number == 1 else f"{number:,} entries"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def number_ranges(numbers: Iterable[int]) -> str:
    """Rising numbers, as "1-3, 5"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def named_weeks(numbers: Iterable[int]) -> str:
    ranges = number_ranges(numbers)
    return f"week {ranges}" if ranges.isdecimal() else f"weeks {ranges}"
