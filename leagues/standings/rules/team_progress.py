"""How the teams of a season fared, week by week and against each other."""

from dataclasses import dataclass
from decimal import Decimal

from leagues.rules.facts import TeamFacts
from leagues.rules.points import ZERO
from leagues.rules.season.replay import SeasonResult


@dataclass
class Rivalry:
    """One team's finished matches against another. The side with more points wins a match."""

    opponent: TeamFacts
    won: int = 0
    lost: int = 0
    tied: int = 0
    points_for: Decimal = ZERO
    points_against: Decimal = ZERO


def weeks_bowled(result: SeasonResult) -> list[int]:
    return [week.number for week in result.regular_weeks if week.begun]


def places_by_week(result: SeasonResult) -> dict[TeamFacts, list[int]]:
    """Each team's place for the year after each week bowled, with the teams in their present order."""
    places: dict[int, list[int]] = {line.team.id: [] for line in result.standings()}
    for week in weeks_bowled(result):
        for line in result.standings(week):
            places[line.team.id].append(line.place)
    return {result.teams[team]: each for team, each in places.items()}


def head_to_head(result: SeasonResult, team: TeamFacts) -> list[Rivalry]:
    rivalries: dict[int, Rivalry] = {}
    for match in result.matches.values():
        own = next((side for side in match.sides if side.team.id == team.id), None)
        if own and match.finished and match.rules.terms.in_standings and (other := match.opponent(own)):
            rivalry = rivalries.setdefault(other.team.number, Rivalry(other.team))
            rivalry.won += own.points.won > other.points.won
            rivalry.lost += own.points.won < other.points.won
            rivalry.tied += own.points.won == other.points.won
            rivalry.points_for += own.points.won
            rivalry.points_against += other.points.won
    return [rivalries[number] for number in sorted(rivalries)]
