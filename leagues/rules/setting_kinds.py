"""The kinds of value that a setting can hold. Each checks a value, and converts it from and to JSON."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from leagues.rules.points import is_points, points_number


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
