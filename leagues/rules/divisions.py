"""Divisions of bowlers, and of teams. A division is only a name that some of them share."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from leagues.rules.names import name_key

_Member = TypeVar("_Member")
UNDIVIDED = "Others"


def by_division(
    members: Iterable[_Member], division_of: Callable[[_Member], str]
) -> dict[str, list[_Member]]:
    """Each division's members, in their order. Divisions go by name, and those in none come last."""
    groups: dict[str, list[_Member]] = {}
    for member in members:
        groups.setdefault(name_key(division_of(member)), []).append(member)
    return {
        min(map(division_of, groups[key])): groups[key]
        for key in sorted(groups, key=lambda key: (not key, key))
    }


def division_title(division: str) -> str:
    """A team division as a heading: A becomes Division A."""
    return f"Division {division}" if 0 < len(division) <= 2 else division or UNDIVIDED
