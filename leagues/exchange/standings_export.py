"""The standings as text, JSON and CSV. `week` defaults to the last week with a result."""

import json
from collections.abc import Sequence
from typing import Any

from leagues.reports.formats.spreadsheet import csv_text
from leagues.reports.formats.text_tables import table_text
from leagues.rules.divisions import division_title
from leagues.rules.playoffs.places import final_places, is_decided
from leagues.rules.points import format_points, points_number
from leagues.rules.season.bowlers import BowlerFigures
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing, team_divisions
from leagues.rules.settings import HIGHS
from scoring.text import terminal_safe, terminal_safe_json

_TEAM_KEYS = (
    *("place", "number", "name", "won", "lost", "unearned", "scratch_pins", "handicap_pins"),
    *("win_percent", "games_won", *HIGHS),
    *("bonus", "final_place", "division", "division_place", "matches_won"),
)


def standings_data(result: SeasonResult, week: int | None = None) -> dict[str, Any]:
    counted = result.last_week if week is None else week
    data: dict[str, Any] = {
        "week": counted or None,
        "teams": _teams(result, week),
        "bowlers": [_bowler(result, figures) for figures in result.bowlers(week)],
    }
    if result.shows_segment(week):
        teams = _teams(result, week, segment=True)
        data["segment"] = {"number": result.segment_of(week), "teams": teams}
    return data


def standings_json(result: SeasonResult, week: int | None = None) -> str:
    return terminal_safe_json(json.dumps(standings_data(result, week), indent=2, ensure_ascii=False)) + "\n"


def standings_csv(result: SeasonResult, week: int | None = None) -> str:
    """The standings as CSV: one row for each team, for the year to date."""
    return csv_text([_TEAM_KEYS, *([team[key] for key in _TEAM_KEYS] for team in _teams(result, week))])


def standings_text(result: SeasonResult, week: int | None = None, *, title: str) -> str:
    counted = result.last_week if week is None else week
    when = f"after week {counted} of {max(result.weeks)}" if counted else "no results yet"
    parts = [f"{terminal_safe(title)}: {when}"]
    if result.shows_segment(week):
        segment = _teams_tables(result, week, segment=True)
        parts += [result.segment_name(result.segment_of(week)), segment, "Year to date"]
    parts += [_teams_tables(result, week)]
    if any(each.number <= counted for each in result.playoff_weeks):
        is_final = is_decided(result) and counted >= result.last_week
        heading = "Final place" if is_final else "Place so far"
        places = [(place, result.teams[team].name) for team, place in final_places(result, week).items()]
        parts += [table_text([(heading, "Team"), *places], flush_left={1})]
    parts += [_bowlers_table(result, week)]
    return "\n\n".join(parts) + "\n"


def _teams(result: SeasonResult, week: int | None, *, segment: bool = False) -> list[dict[str, Any]]:
    final = final_places(result, week)
    return [_team(line, final[line.team.id]) for line in result.standings(week, segment=segment)]


def _team(line: Standing, final_place: int) -> dict[str, Any]:
    percent = line.win_percent
    values: dict[str, Any] = line._asdict() | {
        "number": line.team.number,
        "name": line.team.name,
        "final_place": final_place,
        "division": line.team.division or None,
        "win_percent": None if percent is None else points_number(round(percent, 1)),
    }
    values |= {
        key: points_number(values[key])
        for key in ("won", "lost", "unearned", "bonus", "games_won", "matches_won")
    }
    return {key: values[key] for key in _TEAM_KEYS}


def _bowler(result: SeasonResult, figures: BowlerFigures) -> dict[str, object]:
    bowler = figures.bowler
    return {
        "id": bowler.code,
        "name": bowler.name,
        "team": result.teams[bowler.team].number if bowler.team and bowler.team in result.teams else None,
        **{
            key: getattr(figures, key)
            for key in ("games", "pins", "average", "next_average", "next_handicap", *HIGHS, "counted_pins")
        },
        "points": points_number(figures.points),
    }


def _teams_tables(result: SeasonResult, week: int | None, *, segment: bool = False) -> str:
    lines, has_bonus = result.standings(week, segment=segment), result.rules_in(week).so_far.has_bonus
    if not result.has_divisions:
        return _teams_table(lines, has_bonus=has_bonus)
    return "\n\n".join(
        f"{terminal_safe(division_title(division))}\n{_teams_table(own, has_bonus=has_bonus)}"
        for division, own in team_divisions(lines).items()
    )


def _teams_table(lines: Sequence[Standing], *, has_bonus: bool) -> str:
    heading = (
        "Place",
        "Team",
        "Won",
        "Lost",
        "Unearned",
        *["Bonus"] * has_bonus,
        "Win %",
        "With handicap",
        "Scratch",
    )
    rows = [
        (
            line.table_place,
            line.team.name,
            *map(format_points, (line.won, line.lost, line.unearned, *[line.bonus] * has_bonus)),
            None if line.win_percent is None else f"{line.win_percent:.1f}",
            f"{line.handicap_pins:,}",
            f"{line.scratch_pins:,}",
        )
        for line in lines
    ]
    return table_text([heading, *rows], flush_left={1})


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
    return table_text([heading, *rows], flush_left={0})
