"""What a season's schedule holds, and which parts of it can still be changed."""

from typing import NamedTuple

from django.db.models import Max, Min, Q

from leagues.core.queries.facts import read_teams
from leagues.core.queries.matches import first_lane, used_sides
from leagues.core.queries.replays import season_result
from leagues.models import Match, Season, Team, Week
from leagues.rules.facts import TeamFacts, carried_totals, segments_before
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.schedule import Fixture, position_round
from leagues.rules.season.standings import team_divisions


def last_fixed_week(season: Season) -> int:
    """The last week that has scores, is closed or has a published report, or 0. Later ones can be redone."""
    fixed = season.weeks.filter(
        Q(is_closed=True)
        | Q(pk__in=used_sides(season).values("match__week"))
        | Q(number__in=season.reports.filter(withdrawn_at=None).values("week"))
    )
    return fixed.aggregate(last=Max("number"))["last"] or 0


def last_kept_week(season: Season) -> int:
    """The week that a new schedule follows. A league that moved here bowled its first weeks elsewhere."""
    first = season.weeks.aggregate(first=Min("number"))["first"] or 1
    return max(last_fixed_week(season), last_sold_week(season), first - 1)


def last_sold_week(season: Season) -> int:
    """The last week that has entries in its side action, or 0."""
    if not season.pot_currency:
        return 0
    return season.pots.exclude(entries=[]).aggregate(last=Max("week__number"))["last"] or 0


class SegmentsAtMove(NamedTuple):
    """`first` is the segment of the first week that is kept here."""

    first: int
    has_current: bool
    has_earlier: bool

    @property
    def has_totals(self) -> bool:
        return self.has_current or self.has_earlier

    @property
    def restarts(self) -> bool:
        return self.has_earlier and not self.has_current


def segments_at_move(season: Season) -> SegmentsAtMove:
    """Which segments the teams carried totals in from."""
    teams = read_teams(season.teams.all()).values()
    stored = season.weeks.values_list("segment", flat=True).first() or 1
    earlier = segments_before(teams, stored)
    return SegmentsAtMove(max(stored, earlier + 1), any(map(carried_totals, teams)), bool(earlier))


def fixtures_of(week: Week) -> dict[Match, Fixture]:
    return {
        match: Fixture(match.lane, tuple(side.team_id or 0 for side in match.sides.all()))
        for match in week.matches.prefetch_related("sides")
    }


def playing_teams(season: Season) -> list[Team]:
    return list(season.teams.filter(withdrawn_week=None))


def position_fixtures(week: Week) -> list[Fixture]:
    """The pairings that the standings before this week give: the segment's, within each division."""
    playing = {team.pk for team in playing_teams(week.season)}
    result = season_result(week.season)
    standings = result.standings(week.number - 1, segment=True)
    if (
        result.earlier_segments
        and week.number == min(result.weeks)
        and segments_at_move(week.season).restarts
    ):
        standings = result.earlier_standings
    divisions = team_divisions(line for line in standings if line.team.id in playing).values()
    return position_round(
        *([line.team.id for line in lines] for lines in divisions), first_lane=first_lane(week.season)
    )


def unscheduled_teams(result: SeasonResult) -> list[TeamFacts]:
    """The teams that the schedule, if there is one, leaves out altogether."""
    scheduled = {side.team.id for match in result.matches.values() for side in match.sides}
    return [
        team
        for team in result.teams.values()
        if scheduled and team.id not in scheduled and not team.withdrawn_week
    ]
