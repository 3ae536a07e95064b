"""A comparison, ready to show."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from leagues.moving.comparison.causes import Causes, Reason
from leagues.moving.comparison.figures import Pairs, pair_up
from leagues.moving.comparison.pairs import Pair, shown_as
from leagues.rules.season.replay import SeasonResult
from leagues.rules.wording.phrases import counted
from leagues.setup.sheets import BOWLER_ROLES, TEAM_ROLES, Sheet

_MOST_NAMED = 30


class Cell(NamedTuple):
    ours: str = ""
    theirs: str = ""
    differs: bool = False


class Difference(NamedTuple):
    label: str
    cell: Cell
    reason: Reason


class ComparedLine(NamedTuple):
    name: str
    period: str
    cells: list[Cell]
    differences: list[Difference]
    division: str


class Table(NamedTuple):
    title: str
    headings: list[str]
    lines: list[ComparedLine]


class Comparison(NamedTuple):
    """`omissions` say what was not compared."""

    teams: list[Table]
    bowlers: Table
    omissions: Sequence[str]

    @property
    def lines(self) -> list[ComparedLine]:
        return [line for table in (self.bowlers, *self.teams) for line in table.lines]

    @property
    def extent(self) -> str:
        teams = max((len(table.lines) for table in self.teams), default=0)
        return f"{counted(teams, 'team')} and {counted(len(self.bowlers.lines), 'bowler')}"

    @property
    def all_agree(self) -> bool:
        return not (self.differences or self.omissions)

    @property
    def differing(self) -> list[ComparedLine]:
        """Bowlers come first, as a team's difference mostly follows from theirs."""
        return [line for line in self.lines if line.differences]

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
    is_split = bool(pairs.teams.segment)
    periods = {
        result.segment_name(result.segment_of(week)): pairs.teams.segment,
        "Year to date" * is_split: pairs.teams.year,
    }
    teams = [_table(title, own, TEAM_ROLES, causes.of_team) for title, own in periods.items() if own]
    bowlers = _table("", [each for each in pairs.bowlers if each.figures], BOWLER_ROLES, causes.of_bowler)
    return Comparison(teams, bowlers, list(_omissions(sheet, pairs)))


def _omissions(sheet: Sheet, pairs: Pairs) -> Iterator[str]:
    if not sheet.is_ready:
        yield "Part of the sheet is not read yet."
    if sheet.left_out:
        yield f"You left out {counted(len(sheet.left_out), 'line')} of the sheet."
    if not any(team.standing for team in sheet.teams):
        yield "No standings were read from the sheet."
    if not sheet.bowlers:
        yield "No bowlers were read from the sheet."
    if pairs.teams.lacks_segment:
        yield "The sheet’s half or segment has no table of its own here, so only the year was compared."
    if sheet.bowlers and not any(each.figures for each in pairs.bowlers):
        yield "No bowler on the sheet has figures to compare."
    for words, names in (("Only on their sheet", pairs.only_theirs), ("Not on their sheet", pairs.only_ours)):
        if names:
            more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
            yield f"{words}: {', '.join(names[:_MOST_NAMED])}{more}."


def _table(
    title: str, pairs: Sequence[Pair[Any]], labels: Mapping[str, str], explain: Callable[[Any, str], Reason]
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
        in_columns = [cells.get(role, Cell()) for role in roles]
        lines.append(ComparedLine(pair.name, title, in_columns, differences, pair.division))
    return Table(title, [labels[role] for role in roles], lines)


def likelier_week(sheet: Sheet, result: SeasonResult, week: int, weeks: Sequence[int]) -> int | None:
    """A nearby one of `weeks` that the sheet agrees with far better, if there is one."""

    def differences(after: int) -> int:
        pairs = pair_up(sheet, result, after)
        return sum(
            each.differs
            for rows in (pairs.teams.segment, pairs.teams.year, pairs.bowlers)
            for pair in rows
            for each in pair.figures.values()
        )

    own = differences(week)
    nearby = {each: differences(each) for each in weeks if own and 0 < abs(each - week) <= 2}
    best = min(nearby, key=nearby.__getitem__, default=None)
    return best if best and nearby[best] * 2 < own else None
