"""Which of a team's figures are the segment's, and which the year's."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from statistics import mean, mode
from types import MappingProxyType
from typing import NamedTuple

from leagues.rules.points import ZERO
from leagues.setup.sheets import Sheet, SheetTeam

SEGMENT, YEAR = "segment", "year"
POINTS = ("won", "lost", "unearned")
TOTALS = {"points": POINTS, "pins": ("scratch_pins", "handicap_pins"), "games_won": ("games_won",)}
"""The roles that start again with a segment. A sheet prints those of one kind for the same weeks."""

Figures = Mapping[str, Decimal]


class Split(NamedTuple):
    """`restarts` are the weeks in which points start again, and `week` is the last that was bowled.

    `periods` says whose each kind of total is, of those that the sheet prints only once.
    """

    week: int = 0
    restarts: Collection[int] = ()
    periods: Mapping[str, str] = MappingProxyType({})

    def segment_of(self, week: int) -> int:
        return 1 + sum(restart <= week for restart in self.restarts)

    @property
    def has_restarted(self) -> bool:
        return self.segment_of(self.week) > 1


class Printed(NamedTuple):
    segment: Figures
    year: Figures


def printed(team: SheetTeam) -> Printed:
    """Its figures by the table that they stand in. A table of the segment can still have the year's pins."""
    return Printed(team.segment or team.standing, team.year or team.standing)


def ranked(sheet: Sheet) -> list[SheetTeam]:
    return [team for team in sheet.teams if team.standing]


def prints_twice(sheet: Sheet, role: str) -> bool:
    return any(role in team.standing and role in (team.year or team.segment) for team in sheet.teams)


def printed_once(sheet: Sheet) -> list[str]:
    """The kinds of total that the sheet has for only one period, without saying which."""
    given = {role for team in sheet.teams for figures in printed(team) for role in figures}
    return [
        kind
        for kind, roles in TOTALS.items()
        if given.intersection(roles) and not any(prints_twice(sheet, role) for role in roles)
    ]


def by_period(team: SheetTeam, split: Split) -> Printed:
    """Its totals by the weeks that they cover. One that is not known for a period is left out of it."""
    tables = printed(team)
    both = {**tables.segment, **tables.year}
    found: dict[str, dict[str, Decimal]] = {SEGMENT: {}, YEAR: {}}
    for kind, roles in TOTALS.items():
        sources = tables._asdict()
        if not split.has_restarted:
            sources[YEAR] = tables.year if kind == "points" else both
        elif kind in split.periods:
            sources = {split.periods[kind]: both}
        for period, figures in sources.items():
            found[period] |= {role: figures[role] for role in roles if role in figures}
    return Printed(found[SEGMENT if split.has_restarted else YEAR], found[YEAR])


def contested(tables: Sequence[Figures]) -> Decimal:
    """The points that a team has bowled for. With no column of points lost, half of them are won."""
    if any("lost" in figures for figures in tables):
        return mode(sum((figures.get(role, ZERO) for role in POINTS), ZERO) for figures in tables)
    return 2 * mean([figures.get("won", ZERO) for figures in tables] or [ZERO])
