"""Settle what each column of a table holds: from its heading, from its figures, or by asking."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from leagues.rules.settings import MAX_SCORE
from leagues.setup.sheets.headings import (
    BOWLER_ROLES,
    IGNORE,
    NAMES,
    POINT_ROLES,
    TEAM_ROLES,
    UNSURE,
    role_of,
)
from leagues.setup.sheets.roster_columns import infer_roster
from leagues.setup.sheets.standings_columns import infer_standings, usual_width
from leagues.setup.sheets.tables import Row, Table
from leagues.setup.sheets.values import digest
from leagues.tables.questions import Questions

COLUMN = "column:"
"""The start of the key of a question about a column."""
_SAMPLES = 3


class Columns(NamedTuple):
    """`at` gives each role's column. While `is_open`, the user has still to say what one holds."""

    is_standings: bool
    at: dict[str, int]
    is_open: bool
    twice: str = ""
    """The label of a role that the user gave to two columns."""

    def cells(self, row: Row) -> dict[str, str]:
        return {role: row.cell(column) for role, column in self.at.items()}


def settle_columns(table: Table, questions: Questions, *, singles: bool) -> Columns:
    roles = [role_of(heading) for heading in table.headings][: table.width]
    roles += [""] * (table.width - len(roles))
    _read_highs_from_above(table, roles)
    is_standings = _is_standings(table, roles, singles=singles)
    if is_standings:
        infer_standings(table, roles)
    else:
        infer_roster(table, roles, singles=singles)
    _order_highs(table, roles)
    choices = TEAM_ROLES if is_standings else BOWLER_ROLES | (POINT_ROLES if singles else {})
    # Headings that are out of step with their figures would mislead.
    is_out_of_step = is_standings and table.is_spaced and usual_width(table) != len(table.headings)
    headings = () if is_out_of_step else table.headings
    at: dict[str, int] = {}
    is_open, twice = False, ""
    for column, role in enumerate(roles):
        heading = headings[column] if column < len(headings) else ""
        usual = "" if role == UNSURE else role if role in choices and role not in at else IGNORE
        if samples := table.column(column)[:_SAMPLES]:
            key = f"{COLUMN}{digest((table.headings, table.width))}:{column}"
            label = f"{'Standings' if is_standings else 'Roster'}, column {column + 1}"
            usual = questions.ask(
                key, f"{label}: {heading[:30]}" if heading else label, choices, usual, " · ".join(samples)
            )
            is_open = is_open or not usual
        if samples or not is_standings:
            twice = choices[usual] if usual in at and usual not in ("", IGNORE) else twice
            at.setdefault(usual, column)
    used = {role: column for role, column in at.items() if role not in ("", IGNORE)}
    return Columns(is_standings, used, is_open, twice)


def _read_highs_from_above(table: Table, roles: list[str]) -> None:
    """A PDF prints `High` on one line, and `Game` and `Sers` under it."""
    for at, heading in enumerate(table.headings[: len(roles)] if "high" in table.above.lower() else ()):
        if found := re.fullmatch("(hdcp )?(game|sers|series)", heading.lower()):
            kind = "game" if found[2] == "game" else "series"
            roles[at] = f"high_handicap_{kind}" if found[1] or f"high_{kind}" in roles else f"high_{kind}"


def _order_highs(table: Table, roles: list[str]) -> None:
    """Of two highs that a PDF heads alike, the one with handicap is the larger."""
    for scratch, handicap in (("high_game", "high_handicap_game"), ("high_series", "high_handicap_series")):
        if table.above and table.is_spaced and {scratch, handicap} <= set(roles):
            lower, higher = sorted((roles.index(scratch), roles.index(handicap)), key=table.typical)
            roles[lower], roles[higher] = scratch, handicap


def _is_standings(table: Table, roles: Sequence[str], *, singles: bool) -> bool:
    if "won" not in roles or not NAMES & set(roles):
        return "won" in roles
    if singles or "team" in roles or "entering" in roles or ("games" in roles and "lost" not in roles):
        return False
    return "average" not in roles or table.typical(roles.index("average")) > MAX_SCORE
