"""A generated league and tournament, so that a newcomer has everything to look at."""

import datetime
from dataclasses import replace
from decimal import Decimal
from random import Random
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db import IntegrityError, transaction
from django.utils import timezone

from leagues.core.queries.site_settings import site_time_zone
from leagues.core.services.locks import lock
from leagues.core.services.matches import delete_matches
from leagues.core.services.outdating import touch_sheet
from leagues.core.services.writing import Actor, Kind, Scope, changing
from leagues.demo.generated.books import generate_money
from leagues.demo.generated.pots import generate_side_action
from leagues.demo.generated.season import Person, SeasonPlan, generate_people, generate_season
from leagues.demo.generated.tournament import generate_tournament
from leagues.errors import Code, Refused
from leagues.exchange.services.season_files import import_season
from leagues.models import Game, League, Match, Season, Sheet, TeamTotal, Tournament
from leagues.rules.playoffs.plan import BOTH, KNOCKOUT, Plan
from leagues.rules.season.replay import replay
from leagues.rules.settings import Rules
from leagues.setup.services.players import forget_unused
from leagues.tournaments.services.events import delete_events
from leagues.tournaments.services.importing import import_tournament

DEMO_SLUG = "demo"
DEMO_TOURNAMENT_SLUG = "demo-open"

_LEAGUE_SLUG = "demo-league"
_RULES = Rules(game_points=Decimal(2))
_TEAMS = 8
_SUBSTITUTES = 4
_WEEKS_BOWLED = 13
_WEEKS_BALL_BY_BALL = 10
_MINIMUM_GAMES = 21
_IN_THE_TOURNAMENT = 30
_ACTION = "season"
_NOTICE = "The banquet follows the playoffs. Tell your captain if you are coming."


class Demo(NamedTuple):
    league: League | None
    tournament: Tournament | None


@transaction.atomic
def create_demo(*, today: datetime.date, actor: Actor) -> tuple[Season, bool]:
    """The demo's current season, with a match under way today, and whether it had to be created."""
    if existing := Season.objects.filter(slug=DEMO_SLUG).first():
        return existing, False
    people = _people()
    averages: dict[UUID, int | None] = {person.uid: round(person.ability) - 3 for person in people}
    for years_ago in (2, 1, 0):
        plan = _plan(today, years_ago)
        if not years_ago:
            # A newcomer with no average takes the last place on the last team.
            people[_TEAMS * _RULES.team_size - 1] = replace(
                generate_people(1, Random(8))[0], name="Nina Sorensen"
            )
        file = generate_season(plan, people, averages)
        result = replay(file.facts._replace(today=today))
        file = replace(
            file,
            money=generate_money(result, minimum_games=_MINIMUM_GAMES, seed=years_ago),
            side_action=None if years_ago else generate_side_action(result, under_way=_WEEKS_BOWLED + 1),
            league_settings={"slug": _LEAGUE_SLUG, "is_public": True, "time_zone": site_time_zone()},
            season_settings={
                "is_archived": bool(years_ago),
                "award_minimum_games": _MINIMUM_GAMES,
                "start_time": datetime.time(18, 30),
                "report_message": "This league is a demonstration. Its bowlers and figures are generated.",
                "centre": "Maple Lanes",
                "president": people[0].name,
                "secretary": people[5].name,
            },
            captains={each.team: each.player for each in file.facts.registrations[::-1] if each.team},
            notices=[] if years_ago else [{"text": _NOTICE, "until": today + datetime.timedelta(weeks=3)}],
        )
        season = import_season(file=file, actor=actor)
        averages = {file.uids[row.bowler.player]: row.average for row in result.bowlers()}
    under_way = Sheet.objects.get(match__week__season=season, match__week__date=today, match__lane=1)
    touch_sheet(under_way.pk)  # So that it is among the live lanes.
    return season, True


def create_demo_tournament(*, today: datetime.date, actor: Actor) -> tuple[Tournament, bool]:
    """One that is under way today, for the league's bowlers, and whether it had to be created."""
    if existing := Tournament.objects.filter(slug=DEMO_TOURNAMENT_SLUG).first():
        return existing, False
    file = generate_tournament(_people()[:_IN_THE_TOURNAMENT], slug=DEMO_TOURNAMENT_SLUG, today=today)
    file = replace(file, settings={**file.settings, "time_zone": site_time_zone()})
    return import_tournament(file=file, actor=actor), True


def add_demo(*, actor: Actor) -> Season:
    """Add whichever of the league and the tournament is missing, as one write. Returns the season to show."""
    today = timezone.localdate(timezone=ZoneInfo(site_time_zone()))
    importer = replace(actor.continuing(), agrees_to_all=True)
    try:
        with changing(Scope(), actor=actor, action=_ACTION, kind=Kind.EVENT) as write:
            season, is_new = create_demo(today=today, actor=importer)
            if season.league != find_demo().league:
                raise Refused(Code.TAKEN, f"The demo cannot be added, as {season} has its address.")
            if create_demo_tournament(today=today, actor=importer)[1] or is_new:
                write.note("Added the demo")
    except IntegrityError as error:
        raise Refused(Code.TAKEN, "Someone else has just added the demo.") from error
    return season


def remove_demo(*, actor: Actor) -> None:
    """Nothing else may delete scores or a ledger. Bowlers who have since bowled anywhere else stay."""
    with changing(Scope(), actor=actor, action=_ACTION, kind=Kind.EVENT) as write:
        league, tournament = demo = find_demo()
        if not any(demo):
            raise Refused(Code.GONE, "The demo has already been removed.")
        lock(Scope(league=league.pk if league else None, competition=tournament.pk if tournament else None))
        names = " and ".join(str(each) for each in demo if each)
        write.note(f"Removed the demo: {names}")
        write.ask(f"This deletes {names} for good, with any scores, seasons and money that you added there.")
        players = _delete_league(league) if league else []
        forget_unused(players + (_delete_tournament(tournament) if tournament else []))


def find_demo() -> Demo:
    """A real league or tournament could have the demo's address, so it must have its bowlers too."""
    uids = [person.uid for person in _people()]
    leagues = League.objects.filter(slug__startswith=_LEAGUE_SLUG, seasons__slug=DEMO_SLUG)
    return Demo(
        leagues.filter(seasons__registrations__player__uid__in=uids).first(),
        Tournament.objects.filter(slug=DEMO_TOURNAMENT_SLUG, entrants__player__uid__in=uids).first(),
    )


def _delete_league(league: League) -> list[int]:
    """Returns its players."""
    players: list[int] = []
    for season in league.seasons.all():
        players += season.registrations.values_list("player", flat=True)
        season.ledger.all().delete()
        season.reports.all().delete()
        season.games.all().delete()
        delete_matches(Match.objects.filter(week__season=season))
        season.delete()
    league.delete()
    return players


def _delete_tournament(tournament: Tournament) -> list[int]:
    """Returns its players, and the guests who hold its Baker games."""
    games = Game.objects.filter(entry__event__tournament=tournament)
    players = [*tournament.entrants.values_list("player", flat=True), *games.values_list("player", flat=True)]
    tournament.ledger.all().delete()
    TeamTotal.objects.filter(stage__event__tournament=tournament).delete()
    games.delete()
    players += delete_events(tournament.events.all())
    tournament.delete()
    return players


def _people() -> list[Person]:
    return generate_people(_TEAMS * _RULES.team_size + _SUBSTITUTES, Random(7))


def _plan(today: datetime.date, years_ago: int) -> SeasonPlan:
    first_night = today - datetime.timedelta(weeks=_WEEKS_BOWLED + 53 * years_ago)
    past = SeasonPlan(
        league="Maple Lanes Mixed (demo)",
        season=f"{first_night.year} season",
        slug=f"{DEMO_SLUG}-{first_night.year}",
        first_night=first_night,
        rules=_RULES,
        teams=_TEAMS,
        weeks=16,
        bowled=16,
        position_rounds=(8, 16),
        second_segment_from=9,
        divisions=("East", "West"),
        playoffs=Plan(KNOCKOUT, 4, BOTH),
        seed=years_ago,
    )
    if years_ago:
        return past
    return replace(past, slug=DEMO_SLUG, bowled=_WEEKS_BOWLED, pin_level=_WEEKS_BALL_BY_BALL, under_way=True)
