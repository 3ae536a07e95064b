"""The standings as text, JSON and CSV. `week` defaults to the last week with a result."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

from leagues.reports.formats.text_tables import aligned
from leagues.rules.bowlers import BowlerFigures
from leagues.rules.points import format_points, points_number
from leagues.rules.season import SeasonResult
from leagues.rules.standings import Standing
from scoring.text import terminal_safe, to_cell

_HIGHS = ("high_game", "high_series", "high_handicap_game", "high_handicap_series")
_TEAM_KEYS = (
    *("place", "number", "name", "won", "lost", "unearned", "scratch_pins", "handicap_pins"),
    *("win_percent", "games_won", *_HIGHS),
)


def standings_data(result: SeasonResult, week: int | None = None) -> dict[str, Any]:
    counted = result.last_week if week is None else week
    data: dict[str, Any] = {
        "week": counted or None,
        "teams": [_team(line) for line in result.standings(week)],
        "bowlers": [_bowler(result, figures) for figures in result.bowlers(week)],
    }
    if result.split and counted in result.weeks:
        teams = [_team(line) for line in result.standings(week, segment=True)]
        data["segment"] = {"number": result.weeks[counted].facts.segment, "teams": teams}
    return data


def standings_json(result: SeasonResult, week: int | None = None) -> str:
    return json.dumps(standings_data(result, week), indent=2, ensure_ascii=False) + "\n"


def standings_csv(result: SeasonResult, week: int | None = None) -> str:
    """The standings as CSV: one row for each team, for the year to date."""
    out = io.StringIO()
    writer = csv.DictWriter(out, _TEAM_KEYS)
    writer.writeheader()
    writer.writerows(_team(line) | {"name": to_cell(line.team.name)} for line in result.standings(week))
    return out.getvalue()


def standings_text(result: SeasonResult, week: int | None = None, *, title: str) -> str:
    counted = result.last_week if week is None else week
    when = f"after week {counted} of {max(result.weeks)}" if counted else "no results yet"
    parts = [f"{terminal_safe(title)}: {when}"]
    if result.split and counted:
        segment = _teams_table(result.standings(week, segment=True))
        parts += [f"Segment {result.weeks[counted].facts.segment}", segment, "Year to date"]
    parts += [_teams_table(result.standings(week)), _bowlers_table(result, week)]
    return "\n\n".join(parts) + "\n"


def _team(line: Standing) -> dict[str, object]:
    percent = line.win_percent
    values: dict[str, Any] = line._asdict() | {
        "number": line.team.number,
        "name": line.team.name,
        "win_percent": None if percent is None else points_number(round(percent, 1)),
    }
    values |= {key: points_number(values[key]) for key in ("won", "lost", "unearned", "games_won")}
    return {key: values[key] for key in _TEAM_KEYS}


def _bowler(result: SeasonResult, figures: BowlerFigures) -> dict[str, object]:
    bowler = figures.bowler
    return {
        "id": bowler.code,
        "name": bowler.name,
        "team": result.teams[bowler.team].number if bowler.team and bowler.team in result.teams else None,
        **{
            key: getattr(figures, key)
            for key in ("games", "pins", "average", "next_average", "next_handicap", *_HIGHS)
        },
        "points": points_number(figures.points),
    }


def _teams_table(lines: Sequence[Standing]) -> str:
    heading = ("Place", "Team", "Won", "Lost", "Unearned", "Win %", "With handicap", "Scratch")
    rows = [
        (
            line.place,
            line.team.name,
            *map(format_points, (line.won, line.lost, line.unearned)),
            None if line.win_percent is None else f"{line.win_percent:.1f}",
            f"{line.handicap_pins:,}",
            f"{line.scratch_pins:,}",
        )
        for line in lines
    ]
    return _table([heading, *rows], name_column=1)


def _bowlers_table(result: SeasonResult, week: int | None) -> str:
    heading = ("Bowler", "Games", "Pins", "Average", "Next handicap", "High game", "High series")
    rows = [
        (
            row.bowler.name,
            row.games,
            f"{row.pins:,}",
            row.average,
            row.next_handicap,
            row.high_game,
            row.high_series,
        )
        for row in sorted(result.bowlers(week), key=lambda row: -(row.exact_average or 0))
    ]
    return _table([heading, *rows], name_column=0)


def _table(rows: Sequence[Sequence[object]], *, name_column: int) -> str:
    cells = [["-" if value is None else terminal_safe(str(value)) for value in row] for row in rows]
    return "\n".join(aligned(cells, flush_left={name_column}))
