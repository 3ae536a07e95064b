"""A league's own settings, and who runs and reads it."""

from django.contrib.auth.models import User
from django.db import transaction

from leagues.core.services.audit import Actor, log_change
from leagues.core.services.locks import lock_season, touch_season
from leagues.core.services.names import clean_name, save_with_slug
from leagues.errors import Refused
from leagues.models import League


@transaction.atomic
def create_league(*, name: str, time_zone: str, is_public: bool, by: User) -> League:
    league = League(name=clean_name(name), time_zone=time_zone, is_public=is_public)
    if by.leagues.filter(name__iexact=league.name).exists():
        raise Refused(f"You already run a league called {league.name}.")
    save_with_slug(league, league.name)
    league.secretaries.add(by)
    log_change(actor=Actor.of(by), action="league", summary=f"Created the league {league}")
    return league


@transaction.atomic
def update_league(*, league: League, name: str, time_zone: str, is_public: bool, actor: Actor) -> None:
    """Change a league's settings. Its address stays, so that links already handed out keep working."""
    name = clean_name(name)
    seasons = [lock_season(pk) for pk in league.seasons.order_by("pk").values_list("pk", flat=True)]
    League.objects.filter(pk=league.pk).update(name=name, time_zone=time_zone, is_public=is_public)
    for season in seasons:
        touch_season(season.pk)
    summary = f"League {league}: {name}, {time_zone}, {'public' if is_public else 'private'}"
    log_change(actor=actor, action="league", summary=summary)


@transaction.atomic
def remove_secretary(*, league: League, account: User, by: User) -> None:
    League.objects.select_for_update(no_key=True).get(pk=league.pk)
    if not (by.is_superuser or league.secretaries.filter(is_active=True).exclude(pk=account.pk).exists()):
        raise Refused("A league needs a secretary. Invite another first.")
    league.secretaries.remove(account)
    summary = f"Removed {account} as a secretary of {league}"
    log_change(actor=Actor.of(by), action="league", summary=summary)
