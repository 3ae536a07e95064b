"""A sheet's standings beside ours: segment with segment, and year with year."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from leagues.moving.comparison.pairs import Figure, Pair, Value, matched
from leagues.moving.draft.periods import POINTS, SEGMENT, TOTALS, YEAR, printed, prints_twice, ranked
from leagues.moving.draft.segments import has_earlier_segment
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing
from leagues.rules.settings import HIGHS
from leagues.setup.sheets import Sheet, SheetTeam

_WITH_THE_POINTS = (*POINTS, "place")
_COMPARED = {"place", *HIGHS}.union(*TOTALS.values())


class TeamPairs(NamedTuple):
    """`lacks_segment` if the sheet has one and we have none to set beside it."""

    segment: list[Pair[Standing]]
    year: list[Pair[Standing]]
    only_theirs: list[str]
    only_ours: list[str]
    lacks_segment: bool


class _Both(NamedTuple):
    theirs: SheetTeam
    ours: Mapping[str, Standing]
    """By period."""


def pair_teams(sheet: Sheet, result: SeasonResult, week: int) -> TeamPairs:
    theirs, lines = ranked(sheet), {YEAR: result.standings(week)}
    segment = result.standings(week, segment=True)
    if result.segment_of(week) > 1 and any(line.contested for line in segment):
        lines = {SEGMENT: segment, **lines}
    found = _found(theirs, lines[YEAR])
    by_id = {period: {line.team.id: line for line in own} for period, own in lines.items()}
    teams = [
        _Both(theirs[at], {period: own[line.team.id] for period, own in by_id.items()})
        for at, line in sorted(found.items())
    ]
    periods = _periods(sheet, teams)
    pairs = {period: [_pair(team, period, periods) for team in teams] for period in lines}
    return TeamPairs(
        segment=[pair for pair in pairs.get(SEGMENT, ()) if pair.figures],
        year=[pair for pair in pairs[YEAR] if pair.figures],
        only_theirs=[team.name for at, team in enumerate(theirs) if at not in found],
        only_ours=[line.team.name for line in lines[YEAR] if theirs and line not in found.values()],
        lacks_segment=has_earlier_segment(sheet) and SEGMENT not in lines,
    )


def _found(theirs: Sequence[SheetTeam], lines: Sequence[Standing]) -> dict[int, Standing]:
    found = matched(dict(enumerate(team.name for team in theirs)), {line: line.team.name for line in lines})
    for at, team in enumerate(theirs):
        by_number = (line for line in lines if line.team.number == team.number and line not in found.values())
        if at not in found and (line := next(by_number, None)):
            found[at] = line
    return found


def _periods(sheet: Sheet, teams: Sequence[_Both]) -> dict[str, str]:
    """Whose each figure is, where the sheet does not say: the period in which ours are nearer."""

    def nearest(role: str) -> str:
        def gap(period: str) -> Decimal:
            figures = ((getattr(team.ours[period], role), _all_of(team.theirs).get(role)) for team in teams)
            return sum((abs(Figure(*each).gap) for each in figures), Decimal(0))

        return min(teams[0].ours, key=gap)

    roles = {role for team in teams for role in _all_of(team.theirs) if not prints_twice(sheet, role)}
    periods = {role: nearest(role) for role in roles.difference(_WITH_THE_POINTS)}
    return periods | dict.fromkeys(_WITH_THE_POINTS, nearest("won")) if "won" in roles else periods


def _all_of(team: SheetTeam) -> dict[str, Decimal]:
    return {
        role: figure
        for role, figure in (team.year | team.segment | team.standing).items()
        if role in _COMPARED
    }


def _pair(team: _Both, period: str, periods: Mapping[str, str]) -> Pair[Standing]:
    line, table = team.ours[period], getattr(printed(team.theirs), period)
    theirs = {role: figure for role, figure in table.items() if role in _COMPARED - periods.keys()}
    theirs |= {role: figure for role, figure in _all_of(team.theirs).items() if periods.get(role) == period}
    figures = {role: Figure(getattr(line, role) or 0, figure) for role, figure in theirs.items()}
    # A division's place, a column with the bonus in it, and one with the unearned points in it.
    others: dict[str, Value] = {"place": line.table_place, "won": line.points}
    others |= {} if theirs.get("unearned") else {"lost": line.lost + line.unearned}
    for role, other in others.items():
        if role in figures and figures[role].differs and (role == "place" or other == theirs[role]):
            figures[role] = Figure(other, theirs[role])
    ordered = dict(sorted(figures.items(), key=lambda item: item[0] != "place"))
    return Pair(line.team.name, line, ordered, is_segment=period == SEGMENT, division=line.team.division)
