"""What a kind of table declares: its columns, and the sums that hold among them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from leagues.tables.figures import is_blank, is_figure, number_in
from leagues.tables.headings import Spellings

IGNORE = "ignore"


class Marked(float):
    """A figure with a mark that says it was not worked out from the others, as in `bk168`."""


class Column(NamedTuple):
    """One role that a kind of sheet has. With no `most`, it holds words."""

    role: str
    label: str
    spelling: str
    most: int | None = None
    least: int = 0
    is_whole: bool = True
    needs_heading: bool = False
    is_kept: bool = True
    """If not, it is read only to explain its column or to check the others."""
    is_rare: bool = False
    """Its heading is often printed over no figures at all."""
    is_score: bool = False
    """A score is kept as it is written, with any letter."""

    def value(self, cell: str) -> float | str | None:
        """A blank is 0. None if the cell cannot have this role."""
        if self.most is None:
            return cell
        if is_blank(cell) or cell.startswith("###"):
            return 0
        number = number_in(cell, may_be_grouped=self.is_whole)
        if number is None or (self.is_whole and number % 1):
            return None
        if number and not self.least <= number <= self.most:
            return None
        return Marked(number) if "bk" in cell.lower() else float(number)

    def suits(self, cells: Sequence[str]) -> bool:
        """Whether most of these cells, none of them blank, could have this role."""
        if self.most is None:
            return (sum(map(is_figure, cells)) * 2 >= len(cells)) == self.is_score
        return sum(self.value(cell) is None for cell in cells) * 4 <= len(cells)


class Sum(NamedTuple):
    """What holds in each row; None if a row cannot tell. A row that fails stops with the `complaint`.

    With no `weight` it tells no columns apart, but still shows where a short row's figures belong.
    """

    roles: tuple[str, ...]
    holds: Callable[..., bool | None]
    weight: float
    complaint: str = ""
    also: tuple[str, ...] = ()
    """Roles that a row's check is given too, if the table has them."""

    def results(self, *columns: Sequence[Any]) -> Sequence[bool | None]:
        return [self.holds(*row) for row in zip(*columns, strict=True)]


class Trend(NamedTuple):
    """What holds down whole columns, as places follow the points. Below `usually`, it tells against them."""

    roles: tuple[str, ...]
    results: Callable[..., Sequence[bool | None]]
    weight: float
    usually: float = 0.8

    @classmethod
    def of_rows(cls, roles: tuple[str, ...], holds: Callable[..., bool | None], weight: float) -> "Trend":
        return cls(roles, Sum(roles, holds, weight).results, weight)


@dataclass(frozen=True)
class Kind:
    """Its columns are tried in this order, so those that a sum ties together should stand together."""

    columns: Sequence[Column]
    sums: Sequence[Sum]
    trends: Sequence[Trend]
    ignored: str
    """The spelling of headings whose columns are not needed."""

    @cached_property
    def by_role(self) -> dict[str, Column]:
        return {column.role: column for column in self.columns}

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings([*((each.role, each.spelling) for each in self.columns), (IGNORE, self.ignored)])

    def complaints(self, cells: Mapping[str, str]) -> list[str]:
        return [each.complaint for each, holds in self.checks(cells) if each.complaint and not holds]

    def checks(self, cells: Mapping[str, str]) -> Iterator[tuple[Sum, bool]]:
        """Each sum that one row's cells, by role, can tell."""
        for each in self.sums:
            values = [self.by_role[role].value(cells[role]) if role in cells else None for role in each.roles]
            values += [self.by_role[role].value(cells.get(role, "")) or 0 for role in each.also]
            if None not in values and (holds := each.holds(*values)) is not None:
                yield each, holds
