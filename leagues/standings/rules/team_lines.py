"""Where a few teams stand, for the cards that save looking through the whole table."""

from collections.abc import Collection
from typing import NamedTuple

from leagues.rules.divisions import division_title
from leagues.rules.facts import TeamFacts
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing


class TeamLines(NamedTuple):
    """`lines` has the team's line in each table of the standings, titled if there are two."""

    team: TeamFacts
    among: str
    lines: list[tuple[str, Standing]]


def among(season: SeasonResult, team: TeamFacts | None) -> str:
    """What follows a place: `of 12`, or `in East Division`."""
    return f"in {division_title(team.division)}" if team and team.division else f"of {len(season.teams)}"


def team_lines(season: SeasonResult, teams: Collection[int], week: int) -> list[TeamLines]:
    """In the order of the first table."""
    year, segment = season.standings(week), season.standings(week, segment=True)
    name = season.segment_name(season.segment_of(week))
    tables = {"": year} if segment == year else {name: segment, "Year to date": year}
    found: dict[TeamFacts, list[tuple[str, Standing]]] = {}
    for title, lines in tables.items():
        for line in lines:
            if line.team.id in teams:
                found.setdefault(line.team, []).append((title, line))
    return [TeamLines(team, among(season, team), lines) for team, lines in found.items()]
