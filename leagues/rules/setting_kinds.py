"""The kinds of value that a setting can hold. Each checks a value, and converts it from and to JSON."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from leagues.rules.points import is_points, points_number

_MIXED_NUMBER = re.compile(r" *([0-9]{1,3}) +([0-9]{1,3})/([0-9]{1,3}) *")


class Kind(ABC):
    @property
    @abstractmethod
    def wanted(self) -> str:
        """What is allowed, in words that follow "must be"."""

    @abstractmethod
    def allows(self, value: Any) -> bool: ...

    def from_json(self, value: Any) -> Any:
        """An allowed value, as the rules hold it."""
        return value

    def to_json(self, value: Any) -> Any:
        return value


@dataclass(frozen=True)
class Whole(Kind):
    least: int
    most: int

    @property
    def wanted(self) -> str:
        return f"a whole number from {self.least} to {self.most}"

    def allows(self, value: Any) -> bool:
        return type(value) is int and self.least <= value <= self.most


@dataclass(frozen=True)
class Percent(Kind):
    """A whole number, or a mixed number as text, which is held exactly."""

    most: int

    @property
    def wanted(self) -> str:
        return f'a whole number from 0 to {self.most}, or a mixed number such as "66 2/3"'

    def allows(self, value: Any) -> bool:
        if isinstance(value, str):
            found = _MIXED_NUMBER.fullmatch(value)
            return found is not None and int(found[2]) < int(found[3]) and self.from_json(value) <= self.most
        return type(value) in (int, Fraction) and bool(0 <= value <= self.most)

    def from_json(self, value: Any) -> Any:
        return sum(map(Fraction, value.split())) if isinstance(value, str) else value

    def to_json(self, value: Fraction | int) -> int | str:
        return mixed_number(value) if value % 1 else int(value)


def mixed_number(value: Fraction | int) -> str:
    whole, part = divmod(value, 1)
    return f"{whole} {part}" if part else str(whole)


@dataclass(frozen=True)
class Hundredths(Kind):
    most: int

    @property
    def wanted(self) -> str:
        return f"a number from 0 to {self.most}, with at most two decimals"

    def allows(self, value: Any) -> bool:
        return is_points(value, most=self.most, places=2)

    def from_json(self, value: Any) -> Decimal:
        return Decimal(str(value))

    def to_json(self, value: Decimal) -> int | float:
        return points_number(value)


@dataclass(frozen=True)
class Flag(Kind):
    @property
    def wanted(self) -> str:
        return "true or false"

    def allows(self, value: Any) -> bool:
        return isinstance(value, bool)


@dataclass(frozen=True)
class Choice(Kind):
    """One of the keys of `labels`."""

    labels: Mapping[str, str]

    @property
    def wanted(self) -> str:
        return f"one of {', '.join(self.labels)}"

    def allows(self, value: Any) -> bool:
        return isinstance(value, str) and value in self.labels


@dataclass(frozen=True)
class Ordering(Kind):
    """Any of the keys of `labels`, in an order that matters."""

    labels: Mapping[str, str]
    fewest_offered: int = 1
    """The form offers no shorter order, apart from none."""

    @property
    def wanted(self) -> str:
        return f"a list of {', '.join(self.labels)}, each at most once"

    def allows(self, value: Any) -> bool:
        return (
            isinstance(value, list | tuple)
            and all(isinstance(name, str) and name in self.labels for name in value)
            and len(set(value)) == len(value)
        )

    def from_json(self, value: Any) -> tuple[str, ...]:
        return tuple(value)

    def to_json(self, value: tuple[str, ...]) -> list[str]:
        return list(value)


@dataclass(frozen=True)
class ListOf(Kind):
    each: Kind
    longest: int

    @property
    def wanted(self) -> str:
        return f"a list of up to {self.longest}, each {self.each.wanted}"

    def allows(self, value: Any) -> bool:
        is_list = isinstance(value, list | tuple) and len(value) <= self.longest
        return is_list and all(map(self.each.allows, value))

    def from_json(self, value: Any) -> tuple[Any, ...]:
        return tuple(map(self.each.from_json, value))

    def to_json(self, value: tuple[Any, ...]) -> list[Any]:
        return list(map(self.each.to_json, value))


@dataclass(frozen=True)
class ByDivision(Kind):
    """For each division, its own values of any of the settings in `names`. They are checked as settings."""

    names: tuple[str, ...]
    most: int

    @property
    def wanted(self) -> str:
        return f"an object that gives up to {self.most} divisions any of {', '.join(self.names)}"

    def allows(self, value: Any) -> bool:
        is_object = isinstance(value, dict) and len(value) <= self.most
        return is_object and all(isinstance(each, dict) for each in value.values())

    def from_json(self, value: Any) -> dict[str, dict[str, Any]]:
        return {division: dict(own) for division, own in sorted(value.items()) if own}

    to_json = from_json
