"""What a season's schedule holds, and which parts of it can still be changed."""

from django.db.models import Max, Min, Q

from leagues.core.queries.matches import first_lane, used_sides
from leagues.core.queries.replays import season_result
from leagues.models import Match, Season, Team, Week
from leagues.rules.facts import TeamFacts
from leagues.rules.schedule import Fixture, position_round
from leagues.rules.season import SeasonResult
from leagues.rules.standings import team_divisions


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
    return max(last_fixed_week(season), first - 1)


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
    standings = season_result(week.season).standings(week.number - 1, segment=True)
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
