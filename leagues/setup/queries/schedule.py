"""What a season's schedule holds, and which parts of it can still be changed."""

from django.db.models import Exists, Max, Min, OuterRef, Q, QuerySet

from leagues.core.queries.replays import season_result
from leagues.models import Game, HandicapOverride, Match, Roll, Season, Side, Team, Week
from leagues.rules.facts import TeamFacts
from leagues.rules.schedule import Fixture, position_round
from leagues.rules.season import SeasonResult


def used_sides(season: Season) -> QuerySet[Side]:
    """The sides that hold something that must not be lost. A lineup alone can be made again."""
    games = Game.objects.filter(side=OuterRef("pk"))
    return Side.objects.filter(team__season=season).filter(
        Q(match__is_closed=True)
        | Q(forfeit=True)
        | Q(points_override__isnull=False)
        | Exists(
            games.filter(Q(total__isnull=False) | Q(status__in=[Game.Status.ABSENT, Game.Status.PARTIAL]))
        )
        | Exists(Roll.objects.filter(game__side=OuterRef("pk")))
        | Exists(HandicapOverride.objects.filter(side=OuterRef("pk")))
    )


def used_matches(season: Season) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=used_sides(season).values("match"))


def last_fixed_week(season: Season) -> int:
    """The last week that has scores, is closed or has a published report, or 0. Later ones can be redone."""
    fixed = season.weeks.filter(
        Q(is_closed=True)
        | Q(pk__in=used_sides(season).values("match__week"))
        | Q(number__in=season.reports.filter(withdrawn_at=None).values("week"))
    )
    return fixed.aggregate(last=Max("number"))["last"] or 0


def fixtures_of(week: Week) -> dict[Match, Fixture]:
    return {
        match: Fixture(match.lane, tuple(side.team_id or 0 for side in match.sides.all()))
        for match in week.matches.prefetch_related("sides")
    }


def first_lane(season: Season) -> int:
    return Match.objects.filter(week__season=season).aggregate(first=Min("lane"))["first"] or 1


def playing_teams(season: Season) -> list[Team]:
    return list(season.teams.filter(withdrawn_week=None))


def position_fixtures(week: Week) -> list[Fixture]:
    """The pairings that the standings before this week give: those of the segment, in a split season."""
    playing = {team.pk for team in playing_teams(week.season)}
    standings = season_result(week.season).standings(week.number - 1, segment=True)
    ranked = [line.team.id for line in standings if line.team.id in playing]
    return position_round(ranked, first_lane=first_lane(week.season))


def unscheduled_teams(result: SeasonResult) -> list[TeamFacts]:
    """The teams that the schedule, if there is one, leaves out altogether."""
    scheduled = {side.team.id for match in result.matches.values() for side in match.sides}
    return [
        team
        for team in result.teams.values()
        if scheduled and team.id not in scheduled and not team.withdrawn_week
    ]
