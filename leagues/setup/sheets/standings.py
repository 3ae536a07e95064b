"""Read the standings: the first table ranks the teams, and another gives the year or a segment."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from statistics import mode
from typing import NamedTuple

from leagues.models.seasons import DIVISION_LENGTH
from leagues.rules.names import is_vacancy, name_key
from leagues.rules.points import format_points
from leagues.rules.settings import HIGHS
from leagues.setup.sheets.builder import AS_PRINTED, Builder, figures_of, name_faults
from leagues.setup.sheets.names import NUMBER_AFTER, is_totals
from leagues.setup.sheets.standings_kind import POINT_ROLES, STANDINGS, TEAM_ROLES
from leagues.setup.sheets.values import SheetLine, SheetTeam
from leagues.tables.printed import Block, Printed
from leagues.tables.reading import Reading

_CARRIED = (*POINT_ROLES, "games_won", "scratch_pins", "handicap_pins", "pins", *HIGHS, "place", "average")
_ALWAYS_OPEN = ("team", "number", "division", "won", "lost")
_TITLE = re.compile(r"(?i)\bstandings?\b|\bpage \d|\bweek \d")
_ZERO = Decimal(0)


class _Entry(NamedTuple):
    line: SheetLine
    printed_name: str
    figures: dict[str, Decimal]
    faults: list[str]


def read_standings(block: Block, reading: Reading, builder: Builder) -> list[Printed]:
    """Gives back the lines that are no team's."""
    rows = {line: _with_number(reading.cells(line)) for line in block.lines if line in reading.grid.rows}
    rows = {
        line: cells
        for line, cells in rows.items()
        if cells.get("team") and line.has_figures and not is_totals(cells["team"])
    }
    if "number" not in reading.at and sum("number" in cells for cells in rows.values()) * 2 <= len(rows):
        rows = {line: reading.cells(line) for line in rows}
    lines = [line for line in block.lines if block.has_captions or not line.is_caption]
    for table in _tables(lines, rows):
        _read_table(table, builder)
    return [line for line in block.lines if line not in rows]


def _with_number(cells: dict[str, str]) -> dict[str, str]:
    found = "number" not in cells and NUMBER_AFTER.fullmatch(cells.get("team", ""))
    return cells | {"team": found[1], "number": found[2]} if found else cells


def _tables(
    lines: Sequence[Printed], rows: Mapping[Printed, dict[str, str]]
) -> list[dict[Printed, dict[str, str]]]:
    """A team that is listed again starts another table. Places start again under a division's title."""
    starts: list[list[tuple[str, dict[Printed, dict[str, str]]]]] = [[]]
    seen: set[tuple[str, str]] = set()
    titles: list[Printed] = []
    place = ""
    for line in lines:
        if line not in rows:
            titles += [line] * ((not line.has_figures and not _TITLE.search(line.text)) or line.is_caption)
            continue
        cells = rows[line]
        if (key := (cells["team"], cells.get("number", ""))) in seen:
            starts, seen = [*starts, []], set()
        seen.add(key)
        was, place = place, cells.get("place", "").strip("Tt=.")
        restarts = place == "1" and (was != "1" or bool(titles)) if "place" in cells else bool(titles)
        if restarts or not starts[-1]:
            names = [each.text for each in titles if len(each.text) <= DIVISION_LENGTH]
            starts[-1].append((names[-1] if names else f"Division {len(starts[-1]) + 1}", {}))
        starts[-1][-1][1][line] = cells
        titles = []
    return [
        {
            line: {"division": title if len(divisions) > 1 else ""} | cells
            for title, members in divisions
            for line, cells in members.items()
        }
        for divisions in starts
    ]


def _read_table(rows: Mapping[Printed, dict[str, str]], builder: Builder) -> None:
    is_first = not builder.ranked
    entries = []
    for printed, cells in rows.items():
        if name_key(cells["team"]) == "bye" or (
            is_vacancy(cells["team"])
            and not any(map(figures_of(STANDINGS, cells)[0].get, ("won", "scratch_pins", "pins")))
        ):
            builder.set_aside(printed, "a bye")
            continue
        labels = {role: label for role, label in TEAM_ROLES.items() if role in cells or role in _ALWAYS_OPEN}
        line = builder.line(printed, cells, labels, "Standings" if is_first else "Other standings")
        if not builder.is_left_out(line):
            entries.append(_Entry(line, cells["team"], *figures_of(STANDINGS, line.cells)))
    # A table of teams that are all new goes on with the first, under a heading of its own.
    is_first = is_first or not any(builder.known_team(each.line.cells["team"]) for each in entries)
    plain = [each.figures for each in entries if not each.figures.get("unearned")]
    usual = mode([each.get("won", _ZERO) + each.get("lost", _ZERO) for each in plain] or [_ZERO])
    for above, entry in zip([None, *entries], entries, strict=False):
        standing, doubts = _standing(entry, usual), _doubts(entry, above, usual)
        faults = entry.faults + name_faults(
            entry.line.cells["team"], entry.line.cells["division"], is_team=True
        )
        faults += _add_team(entry, standing, builder) if is_first else _add_other(entry, standing, builder)
        builder.stop(entry.line, faults + doubts, {} if faults else AS_PRINTED)


def _standing(entry: _Entry, usual: Decimal) -> dict[str, Decimal]:
    figures = {role: _ZERO for role in POINT_ROLES if role in entry.line.cells} | entry.figures
    won, lost, unearned = (figures.get(role, _ZERO) for role in POINT_ROLES)
    if unearned and lost >= unearned:
        percent = figures.get("percent")
        fits = percent and abs(100 * won / (won + lost) - percent) < Decimal("0.06")
        includes = won + lost == usual or (fits and won + lost + unearned != usual)
        figures["lost"] = lost - unearned if includes else lost
    # Places go by all the points, a bonus included. With none, `Won` and `Lost` then count matches.
    if figures.get("total", won) != won and "bonus" not in entry.line.cells:
        figures.pop("lost", None)
    figures["won"] = figures.get("total", won + figures.get("bonus", 0))
    return {role: figures[role] for role in _CARRIED if role in figures}


def _doubts(entry: _Entry, above: _Entry | None, usual: Decimal) -> list[str]:
    cells, figures = entry.line.cells, entry.figures
    doubts = STANDINGS.complaints(cells)
    won, lost, unearned = (figures.get(role, _ZERO) for role in POINT_ROLES)
    # A percent that fits has shown the points to be read right, though a match is still to be made up.
    if "lost" in cells and "percent" not in cells and usual not in (won + lost, won + lost + unearned):
        own = format_points(won + lost + unearned)
        doubts.append(f"its points add up to {own}, and most teams’ to {format_points(usual)}")
    if (
        above
        and figures.get("place", 0) > above.figures.get("place", 0) > 0
        and _outranks(figures, above.figures)
    ):
        doubts.append("it has more points than the team above it")
    return doubts


def _outranks(one: Mapping[str, Decimal], other: Mapping[str, Decimal]) -> bool:
    roles = [role for role in ("won", "percent", "total") if role in one or role in other]
    return bool(roles) and all(one.get(role, 0) > other.get(role, 0) for role in roles)


def _add_team(entry: _Entry, standing: dict[str, Decimal], builder: Builder) -> list[str]:
    cells, number = entry.line.cells, int(entry.figures.get("number", 0)) or None
    is_taken = number and any(team.number == number for team in builder.ranked)
    team = builder.new_team(cells["team"], printed_as=entry.printed_name)
    team.number, team.division, team.standing = number, cells["division"], standing
    builder.team_lines[id(team)] = entry.line
    roles = [role for role in ("won", "lost") if f"other_{role}" in cells]
    team.year = {role: entry.figures.get(f"other_{role}", _ZERO) for role in roles}
    # A segment's unearned points are the year's too, and are among its points lost in the same way.
    if "unearned" in standing and team.year.get("lost", -1) >= entry.figures.get("lost", _ZERO):
        team.year["lost"] -= entry.figures.get("lost", _ZERO) - standing.get("lost", _ZERO)
        team.year["unearned"] = standing["unearned"]
    return ["another team has the same number"] if is_taken else []


def _add_other(entry: _Entry, standing: dict[str, Decimal], builder: Builder) -> list[str]:
    team = builder.known_team(entry.line.cells["team"], int(entry.figures.get("number", 0)) or None)
    if not team:
        return ["this team is not in the first standings"]
    # Of three tables, the year's is the one with most points.
    if standing["won"] >= team.year.get("won", 0):
        team.year = standing
    return []


def settle_periods(teams: Sequence[SheetTeam]) -> None:
    """The other points are a segment's if they are fewer, and nothing new if they are the same."""
    ranked, other = (
        sum(getattr(team, part).get(role, 0) for team in teams for role in ("won", "lost"))
        for part in ("standing", "year")
    )
    for team in teams if other <= ranked else ():
        team.year, team.segment = {}, team.year if other < ranked else {}
