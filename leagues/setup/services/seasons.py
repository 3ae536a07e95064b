"""A season's life: created, carried over, archived, or deleted before it began."""

from django.db import transaction
from django.db.models import QuerySet

from leagues.core.queries.replays import season_result
from leagues.core.services.audit import Actor, log_change
from leagues.core.services.editing import changing
from leagues.core.services.locks import lock_open_season, lock_season, touch_season
from leagues.core.services.matches import delete_matches
from leagues.core.services.names import clean_name, save_with_slug
from leagues.errors import Refused
from leagues.models import League, Match, Registration, Season, Team
from leagues.rules.settings import Rules
from leagues.setup.queries.schedule import last_fixed_week
from leagues.setup.services.players import forget_unused


@transaction.atomic
def create_season(*, league: League, name: str, rules: Rules, actor: Actor) -> Season:
    season = Season(league=league, name=_free_name(league.seasons.all(), name), rules=rules.to_dict())
    save_with_slug(season, f"{league.slug[:45]} {season.name}")
    log_change(actor=actor, action="season", summary="Created the season", season_id=season.pk)
    return season


@transaction.atomic
def start_next_season(*, season: Season, name: str, with_substitutes: bool, actor: Actor) -> Season:
    """Start a season with the same rules, teams and people.

    A final average becomes the entering one; no games keeps the old.
    """
    season = lock_season(season.pk)
    result = season_result(season)
    new = create_season(league=season.league, name=name, rules=result.rules, actor=actor)
    Season.objects.filter(pk=new.pk).update(award_minimum_games=season.award_minimum_games)
    teams = {team.id: Team(season=new, number=team.number, name=team.name) for team in result.teams.values()}
    Team.objects.bulk_create(teams.values())
    archived = set(season.registrations.filter(player__is_archived=True).values_list("player", flat=True))
    last_week = max(result.weeks, default=0)
    Registration.objects.bulk_create(
        Registration(
            season=new,
            player_id=figures.bowler.player,
            code=figures.bowler.code,
            team=teams[figures.bowler.team] if figures.bowler.team else None,
            position=figures.bowler.position or 0,
            entering_average=figures.average if figures.games else figures.bowler.entering_average,
            division=figures.bowler.division,
        )
        for figures in result.bowlers(last_week)
        if figures.bowler.player not in archived and (figures.bowler.team or with_substitutes)
    )
    log_change(actor=actor, action="season", summary=f"Carried over from {season.name}", season_id=new.pk)
    touch_season(new.pk)
    return new


def rename_season(*, season: Season, name: str, actor: Actor) -> None:
    with changing(season.pk, actor=actor, action="season") as notes:
        if clean_name(name) != season.name:
            name = _free_name(season.league.seasons.exclude(pk=season.pk), name)
            Season.objects.filter(pk=season.pk).update(name=name)
            notes.append(f"Season {season.name} → {name}")


@transaction.atomic
def set_archived(*, season: Season, archived: bool, actor: Actor) -> None:
    """Archive a season, which makes it read-only, or open it again."""
    if lock_season(season.pk).is_archived != archived:
        Season.objects.filter(pk=season.pk).update(is_archived=archived)
        summary = f"{'Archived' if archived else 'Unarchived'} the season"
        log_change(actor=actor, action="archive", summary=summary, season_id=season.pk)
        touch_season(season.pk)
    season.is_archived = archived


@transaction.atomic
def delete_season(*, season: Season, actor: Actor) -> None:
    """Delete a season that has not begun."""
    lock_open_season(season.pk)
    if last_fixed_week(season) or season.reports.exists():
        raise Refused("This season has scores, closed weeks or reports, so it can only be archived.")
    players = list(season.registrations.values_list("player", flat=True))
    delete_matches(Match.objects.filter(week__season=season))
    log_change(actor=actor, action="season", summary=f"Deleted the season {season}")
    season.delete()
    forget_unused(players)


def _free_name(others: QuerySet[Season], name: str) -> str:
    name = clean_name(name)
    if others.filter(name__iexact=name).exists():
        raise Refused(f"This league already has a season called {name}.")
    return name
