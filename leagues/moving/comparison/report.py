"""A comparison, ready to show."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from leagues.moving.comparison.causes import Causes, Reason
from leagues.moving.comparison.figures import Pair, pair_up, shown_as
from leagues.rules.season import SeasonResult
from leagues.setup.sheets import Sheet
from leagues.setup.sheets.headings import BOWLER_ROLES, TEAM_ROLES


class Cell(NamedTuple):
    ours: str = ""
    theirs: str = ""
    differs: bool = False


class Difference(NamedTuple):
    label: str
    cell: Cell
    reason: Reason


class Line(NamedTuple):
    name: str
    cells: list[Cell]
    differences: list[Difference]


class Table(NamedTuple):
    headings: list[str]
    lines: list[Line]


class Comparison(NamedTuple):
    teams: Table
    bowlers: Table
    only_theirs: Sequence[str]
    only_ours: Sequence[str]

    @property
    def lines(self) -> list[Line]:
        return [*self.teams.lines, *self.bowlers.lines]

    @property
    def differing(self) -> list[Line]:
        """Bowlers come first, as a team's difference mostly follows from theirs."""
        return [line for line in (*self.bowlers.lines, *self.teams.lines) if line.differences]

    @property
    def figures(self) -> int:
        return sum(bool(cell.theirs) for line in self.lines for cell in line.cells)

    @property
    def differences(self) -> int:
        return sum(len(line.differences) for line in self.lines)


def compare(sheet: Sheet, result: SeasonResult, week: int) -> Comparison:
    """The sheet beside our figures after that week."""
    pairs = pair_up(sheet, result, week)
    causes = Causes(pairs, result, week)
    teams, bowlers = (
        _table(pairs.teams, TEAM_ROLES, causes.of_team),
        _table(pairs.bowlers, BOWLER_ROLES, causes.of_bowler),
    )
    return Comparison(teams, bowlers, pairs.only_theirs, pairs.only_ours)


def _table(
    pairs: Sequence[Pair[Any]], labels: Mapping[str, str], explain: Callable[[Any, str], Reason]
) -> Table:
    roles = [role for role in labels if any(role in pair.figures for pair in pairs)]
    lines = []
    for pair in pairs:
        cells = {
            role: Cell(shown_as(each.ours), shown_as(each.theirs), each.differs)
            for role, each in pair.figures.items()
        }
        differences = [
            Difference(labels[role], cell, explain(pair, role))
            for role, cell in cells.items()
            if cell.differs
        ]
        lines.append(Line(pair.name, [cells.get(role, Cell()) for role in roles], differences))
    return Table([labels[role] for role in roles], lines)


def likelier_week(sheet: Sheet, result: SeasonResult, week: int, weeks: Sequence[int]) -> int | None:
    """A nearby one of `weeks` that the sheet agrees with far better, if there is one."""

    def differences(after: int) -> int:
        pairs = pair_up(sheet, result, after)
        return sum(
            each.differs
            for rows in (pairs.teams, pairs.bowlers)
            for pair in rows
            for each in pair.figures.values()
        )

    own = differences(week)
    nearby = {each: differences(each) for each in weeks if own and 0 < abs(each - week) <= 2}
    best = min(nearby, key=nearby.__getitem__, default=None)
    return best if best and nearby[best] * 2 < own else None
