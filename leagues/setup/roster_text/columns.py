"""Settle what each column of a table holds: from its heading, from its figures, or by asking."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations, permutations
from statistics import median, mode
from typing import NamedTuple

from leagues.rules.questions import Questions
from leagues.rules.settings import MAX_SCORE
from leagues.setup.roster_text.cells import number_in
from leagues.setup.roster_text.headings import BOWLER_ROLES, IGNORE, NAMES, POINT_ROLES, TEAM_ROLES, role_of
from leagues.setup.roster_text.tables import Row, Table
from leagues.setup.roster_text.values import digest

COLUMN = "column:"
"""The start of the key of a question about a column."""
_UNSURE = "unsure"
_SAMPLES = 3
_ROWS_TRIED, _COLUMNS_TRIED = 30, 16
_FEWEST_TEAM_PINS = Decimal(1000)
_TOTALS = ("pins", "games", "average")


class Columns(NamedTuple):
    """`at` gives each role's column. While `is_open`, the user has still to say what one holds."""

    is_standings: bool
    at: dict[str, int]
    is_open: bool

    def cells(self, row: Row) -> dict[str, str]:
        return {role: row.cell(column) for role, column in self.at.items()}


def settle_columns(table: Table, questions: Questions, *, singles: bool) -> Columns:
    roles = [role_of(heading) for heading in table.headings][: table.width]
    roles += [""] * (table.width - len(roles))
    _read_highs_from_above(table, roles)
    is_standings = _is_standings(table, roles, singles=singles)
    (_infer_standings if is_standings else _infer_roster)(table, roles)
    choices = TEAM_ROLES if is_standings else BOWLER_ROLES | (POINT_ROLES if singles else {})
    at: dict[str, int] = {}
    is_open = False
    for column, role in enumerate(roles):
        heading = table.headings[column] if column < len(table.headings) else ""
        usual = "" if role == _UNSURE else role if role in choices and role not in at else IGNORE
        if samples := table.column(column)[:_SAMPLES]:
            key = f"{COLUMN}{digest((table.headings, table.width))}:{column}"
            label = f"{'Standings' if is_standings else 'Roster'}, column {column + 1}"
            usual = questions.ask(
                key, f"{label}: {heading[:30]}" if heading else label, choices, usual, " · ".join(samples)
            )
            is_open = is_open or not usual
        at.setdefault(usual, column)
    return Columns(
        is_standings, {role: column for role, column in at.items() if role not in ("", IGNORE)}, is_open
    )


def _read_highs_from_above(table: Table, roles: list[str]) -> None:
    """A PDF prints `High` on one line, and `Game` and `Sers` under it."""
    for at, heading in enumerate(table.headings[: len(roles)] if "high" in table.above.lower() else ()):
        if re.fullmatch("game|sers|series", heading, re.IGNORECASE):
            kind = "game" if heading.lower() == "game" else "series"
            roles[at] = f"high_handicap_{kind}" if f"high_{kind}" in roles else f"high_{kind}"


def _is_standings(table: Table, roles: Sequence[str], *, singles: bool) -> bool:
    if "won" not in roles or not NAMES & set(roles):
        return "won" in roles
    if singles or "team" in roles or "entering" in roles:
        return False
    return "average" not in roles or _typical(table, roles.index("average")) > MAX_SCORE


def _typical(table: Table, at: int) -> Decimal:
    return median([number_in(cell) or Decimal(0) for cell in table.column(at)] or [Decimal(0)])


def _infer_roster(table: Table, roles: list[str]) -> None:
    figures = [at for at in range(len(roles)) if table.holds_figures(at)]
    is_foreign = not NAMES & set(roles)
    if is_foreign:
        _infer_names(
            table,
            roles,
            [at for at, role in enumerate(roles) if not role and at not in figures and table.column(at)],
        )
    if "scratch_pins" in roles and "pins" not in roles:
        roles[roles.index("scratch_pins")] = "pins"
    headed = [roles.index(role) for role in _TOTALS if role in roles]
    if len(headed) < len(_TOTALS) or not _divides(table, *headed):
        # Headings that only spaces separate may be out of step with their figures.
        free = [at for at in figures if table.is_spaced or roles[at] in ("", *_TOTALS)][:_COLUMNS_TRIED]
        found = next((each for each in permutations(free, len(_TOTALS)) if _divides(table, *each)), None)
        if found:
            is_out_of_step = any(roles[at] not in ("", role) for at, role in zip(found, _TOTALS, strict=True))
            for at in figures:
                roles[at] = "" if roles[at] in _TOTALS or (table.is_spaced and is_out_of_step) else roles[at]
            for at, role in zip(found, _TOTALS, strict=True):
                roles[at] = role
    if "average" in roles and "handicap" not in roles:
        for at in [
            at for at in figures if not roles[at] and _falls_as_it_rises(table, roles.index("average"), at)
        ][:1]:
            roles[at] = "handicap"
    if is_foreign and not {"average", "entering"} & set(roles):
        for at in figures:
            # One figure after a name, with no heading to say otherwise, is an average, as it is in a list.
            roles[at] = roles[at] or ("average" if len(figures) == 1 and not table.headings else _UNSURE)


def _infer_names(table: Table, roles: list[str], texts: Sequence[int]) -> None:
    """A team's name repeats, and a bowler's does not."""
    variety = {at: len(set(table.column(at))) for at in texts}
    if len(texts) == 1:
        roles[texts[0]] = "name"
    elif len(texts) == 2 and len(set(variety.values())) == 2 and "team" not in roles:
        team, name = sorted(texts, key=variety.__getitem__)
        roles[team], roles[name] = "team", "name"
    else:
        for at in texts:
            roles[at] = _UNSURE


def _numbers(table: Table, *columns: int) -> list[list[Decimal]]:
    rows = ([number_in(row.cell(at)) for at in columns] for row in table.rows[:_ROWS_TRIED])
    return [[each for each in row if each] for row in rows if all(row)]


def _divides(table: Table, pins: int, games: int, average: int) -> bool:
    """Whether these columns hold pins, games and the average that they make."""
    rows = _numbers(table, pins, games, average)
    right = sum(
        1 < count < mean <= MAX_SCORE and abs(total / count - mean) < 1 for total, count, mean in rows
    )
    return right * 2 > len(rows)


def _falls_as_it_rises(table: Table, average: int, other: int) -> bool:
    pairs = [(a - c) * (b - d) for (a, b), (c, d) in combinations(_numbers(table, average, other), 2)]
    return len(pairs) >= 10 and sum(each < 0 for each in pairs) > 0.85 * len(pairs)


def _infer_standings(table: Table, roles: list[str]) -> None:
    for at, (heading, role) in enumerate(zip(table.headings, roles, strict=False)):
        roles[at] = (
            "team" if role == "name" else "number" if heading.lower().strip(".") in ("#", "no") else role
        )
    # `Team` can head the number, with `Name` or `Team Name` beside it.
    for at in (at for at, role in enumerate(roles) if role == "team" and table.holds_figures(at)):
        roles[at] = "number" if roles.count("team") > 1 else "team"
    if table.is_spaced and usual_width(table) != len(table.headings):
        _infer_out_of_step(table, roles)
    if "pins" in roles:
        missing = {"scratch_pins", "handicap_pins"} - set(roles)
        roles[roles.index("pins")] = missing.pop() if len(missing) == 1 else _UNSURE if missing else IGNORE


def usual_width(table: Table) -> int:
    return mode([len(row.cells) for row in table.rows if row.cells] or [0])


def _infer_out_of_step(table: Table, roles: list[str]) -> None:
    """There are more or fewer figures than headings, so past the points only their size tells them."""
    last_sure = max(roles.index(role) for role in ("team", "won", "lost") if role in roles)
    rest = {at: _typical(table, at) for at in range(last_sure + 1, len(roles))}
    largest = max([_FEWEST_TEAM_PINS, *rest.values()])
    pins = sorted((at for at, typical in rest.items() if typical * 2 > largest), key=rest.__getitem__)
    for at in rest:
        roles[at] = _UNSURE if at in pins else ""
    if len(pins) == 2:
        roles[pins[0]], roles[pins[1]] = "scratch_pins", "handicap_pins"
