"""Small singles seasons that end in playoffs. Team N's one bowler is the only one with that number."""

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Match
from leagues.nights.services.playoffs import Rounds, plan_playoffs, set_seeds
from leagues.rules.playoffs.plan import Plan
from leagues.rules.playoffs.qualifying import qualifiers
from tests.factories import MatchFactory, RegistrationFactory, SeasonFactory, TeamFactory, WeekFactory
from tests.leagues.nights.paper import enter


def singles_season(teams=4, **fields):
    """One week of one game, scratch, which leaves the teams in the order of their numbers."""
    season = SeasonFactory(rules={"team_size": 1, "games_per_night": 1, "handicap_percent": 0}, **fields)
    rows, week = [TeamFactory(season=season) for _ in range(teams)], WeekFactory(season=season)
    for team in rows:
        RegistrationFactory(season=season, team=team, entering_average=150)
    for at in range(teams // 2):
        MatchFactory(week=week, lane=1 + 2 * at, teams=[rows[at], rows[-1 - at]])
    bowl(season, 1, {team.number: 200 - min(10, 100 // teams) * team.number for team in rows})
    return season


def match_with(season, week, team):
    return Match.objects.get(week__season=season, week__number=week, sides__team__number=team)


def bowl(season, week, scores, **options):
    """Enter a score for each of these teams, by number."""
    for match in dict.fromkeys(match_with(season, week, team) for team in scores):
        numbers = match.sides.order_by("pk").values_list("team__number", flat=True)
        enter(match, {at: str(scores[team]) for at, team in enumerate(numbers) if team in scores}, **options)


def plan(season, kind="knockout", teams=4, *, format="pins", **more):
    rounds = Rounds(first_date=season.weeks.last().date, every_days=7, format=format)
    plan_playoffs(season=season, plan=Plan(kind, teams, **more), rounds=rounds, actor=COMMAND_LINE)


def seed(season):
    result = season_result(season)
    teams = [each.team.id for each in qualifiers(result, result.facts.playoffs)]
    set_seeds(season=season, teams=teams, actor=COMMAND_LINE)


def seeded_season(kind="knockout", teams=4, **fields):
    season = singles_season(**fields)
    plan(season, kind, teams)
    seed(season)
    season.refresh_from_db()
    return season


def pairings(season, week):
    matches = season_result(season).weeks[week].matches
    return [[side.team.number for side in match.sides] for match in matches]
