"""A season's life: created, carried over, archived, or deleted before it began."""

import datetime

from django.db.models import QuerySet

from leagues.core.queries.books import books_of
from leagues.core.queries.contacts import captains_of
from leagues.core.queries.doubts import NO_HANDICAP
from leagues.core.queries.replays import season_result
from leagues.core.services.matches import delete_matches
from leagues.core.services.names import clean_name, save_with_slug
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import League, Match, Registration, Season, Team
from leagues.models.seasons import PARTICULARS
from leagues.rules.season.calendar import postponed_matches
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import Rules
from leagues.rules.wording.notes import Note, changed
from leagues.rules.wording.phrases import counted
from leagues.setup.queries.schedule import last_fixed_week
from leagues.setup.services.players import forget_unused


def create_season(*, league: League, name: str, rules: Rules, actor: Actor) -> Season:
    with changing(Scope(league=league.pk), actor=actor, action="season", kind=Kind.EVENT) as write:
        return _create(write, league, name, rules)


def start_next_season(*, season: Season, name: str, with_substitutes: bool, actor: Actor) -> Season:
    """Start a season with the same rules, fees, pots and people, and the teams that have not withdrawn.

    A final average becomes the entering one; no games keeps the old.
    """
    scope = Scope(league=season.league_id)
    with changing(scope, actor=actor, action="season", kind=Kind.EVENT) as write:
        write.already_asked(NO_HANDICAP)
        season = write.current(season)
        result = season_result(season)
        _ask_about_postponed(write, result, "The averages carried over will lack those games.")
        new = _create(write, season.league, name, result.rulebook.last)
        Season.objects.filter(pk=new.pk).update(
            award_minimum_games=season.award_minimum_games,
            start_time=season.start_time,
            currency=season.currency,
            decimals=season.decimals,
            rates=[rate | {"week": 1} for rate in season.rates[-1:]],
            prizes=season.prizes,
            usual_pots=season.usual_pots,
            pot_currency=season.pot_currency,
            pot_decimals=season.pot_decimals,
            **{each: getattr(season, each) for each in PARTICULARS},
        )
        teams = {
            team.id: Team(season=new, number=team.number, name=team.name, division=team.division)
            for team in result.teams.values()
            if not team.withdrawn_week
        }
        for team_id, captain in captains_of(season).items():
            if team_id in teams:
                teams[team_id].captain_id = captain
        Team.objects.bulk_create(teams.values())
        archived = set(season.registrations.filter(player__is_archived=True).values_list("player", flat=True))
        numbers = dict(season.registrations.values_list("player", "association_number"))
        averages = result.final_averages()
        Registration.objects.bulk_create(
            Registration(
                season=new,
                player_id=bowler.player,
                code=bowler.code,
                team=teams.get(bowler.team or 0),
                position=bowler.position or 0,
                entering_average=averages[bowler.player],
                division=bowler.division,
                association_number=numbers.get(bowler.player, ""),
            )
            for bowler in result.registrations.values()
            if bowler.player not in archived and (bowler.team or with_substitutes)
        )
        write.note(f"Carried over from {season.name}")
    return new


def update_season(*, season: Season, name: str, start_time: datetime.time | None, actor: Actor) -> None:
    with changing(Scope(season=season.pk), actor=actor, action="season") as write:
        if clean_name(name) != write.season.name:
            name = _free_name(season.league.seasons.exclude(pk=season.pk), name)
            Season.objects.filter(pk=season.pk).update(name=name)
            write.note(Note("Season ", write.season.name, name))
        if start_time != write.season.start_time:
            Season.objects.filter(pk=season.pk).update(start_time=start_time)
            was, now = (
                "none" if each is None else f"{each:%H:%M}" for each in (write.season.start_time, start_time)
            )
            write.note(changed("Start time", was, now))


def set_archived(*, season: Season, archived: bool, actor: Actor) -> None:
    """Archive a season, which makes it read-only, or open it again. Either way, it mails nothing old."""
    scope = Scope(league=season.league_id)
    with changing(scope, actor=actor, action="archive", kind=Kind.EVENT) as write:
        write.log_under(season)
        if write.current(season).is_archived != archived:
            if archived:
                _ask_about_postponed(write, season_result(season), "An archived season takes no scores.")
                _ask_about_money(write, write.current(season))
            Season.objects.filter(pk=season.pk).update(is_archived=archived, holds_mail=True)
            write.note(f"{'Archived' if archived else 'Unarchived'} {season.name}")
    season.is_archived = archived


def delete_season(*, season: Season, actor: Actor) -> None:
    """Delete a season that has not begun."""
    with changing(Scope(season=season.pk), actor=actor, action="season") as write:
        if last_fixed_week(season) or season.reports.exists():
            raise Refused(
                Code.IN_USE, "This season has scores, closed weeks or reports, so it can only be archived."
            )
        if season.ledger.exists():
            raise Refused(Code.IN_USE, "This season has lines in its ledger, so it can only be archived.")
        players = list(season.registrations.values_list("player", flat=True))
        delete_matches(Match.objects.filter(week__season=season))
        write.note(f"Deleted the season {season}")
        Season.objects.filter(pk=season.pk).delete()
        forget_unused(players)


def _create(write: Write, league: League, name: str, rules: Rules) -> Season:
    season = Season(league=league, name=_free_name(league.seasons.all(), name), rules=rules.to_dict())
    save_with_slug(season, f"{league.slug[:45]} {season.name}")
    write.log_under(season)
    write.note(f"Created the season {season.name}")
    return season


def _ask_about_postponed(write: Write, result: SeasonResult, why_it_matters: str) -> None:
    if postponed := [f"{match.title} (week {week.number})" for week, match in postponed_matches(result)]:
        write.ask(f"Postponed, and not made up yet: {', '.join(postponed)}. {why_it_matters}")


def _ask_about_money(write: Write, season: Season) -> None:
    if season.currency and (unsettled := books_of(season).unsettled):
        write.ask(
            f"The books are not settled with {counted(unsettled, 'bowler')}. "
            "An archived season takes no payments or payouts."
        )


def _free_name(others: QuerySet[Season], name: str) -> str:
    name = clean_name(name)
    if others.filter(name__iexact=name).exists():
        raise Refused(Code.TAKEN, f"This league already has a season called {name}.")
    return name
