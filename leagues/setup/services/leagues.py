"""A league's own settings, and who runs and reads it."""

from django.contrib.auth.models import User

from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.services.actors import Actor
from leagues.core.services.describing import describe_changes
from leagues.core.services.names import clean_name, save_with_slug
from leagues.core.services.writing import changing
from leagues.errors import Code, Refused
from leagues.models import League


def create_league(*, name: str, time_zone: str, is_public: bool, actor: Actor) -> League:
    league = League(name=clean_name(name), time_zone=time_zone, is_public=is_public)
    with changing(Scope(), actor=actor, action="league") as write:
        if actor.user.leagues.filter(name__iexact=league.name).exists():
            raise Refused(Code.TAKEN, f"You already run a league called {league.name}.")
        save_with_slug(league, league.name)
        league.secretaries.add(actor.user)
        write.note(f"Created the league {league}")
    return league


def update_league(*, league: League, name: str, time_zone: str, is_public: bool, actor: Actor) -> None:
    """Change a league's settings. Its address stays, so that links already handed out keep working."""
    values = {"name": clean_name(name), "time_zone": time_zone}
    with changing(Scope(league=league.pk), actor=actor, action="league") as write:
        league = write.current(league)
        write.note(*describe_changes(league, values))
        if is_public != league.is_public:
            write.note(f"Made {league} {'public' if is_public else 'private'}")
        League.objects.filter(pk=league.pk).update(**values, is_public=is_public)


def remove_secretary(*, league: League, account: User, actor: Actor) -> None:
    with changing(_about(league, account), actor=actor, action="league") as write:
        others = league.secretaries.filter(is_active=True).exclude(pk=account.pk)
        if not (actor.user.is_superuser or others.exists()):
            raise Refused(Code.IN_USE, "A league needs a secretary. Invite another first.")
        league.secretaries.remove(account)
        write.note(f"Removed {account} as a secretary of {league}")


def remove_treasurer(*, league: League, account: User, actor: Actor) -> None:
    with changing(_about(league, account), actor=actor, action="league") as write:
        league.treasurers.remove(account)
        write.note(f"Removed {account} as a treasurer of {league}")


def set_access(*, league: League, account: User, has_access: bool, actor: Actor) -> None:
    """Stop a bowler's account from reading the league while it is private, or let it again."""
    with changing(_about(league, account), actor=actor, action="league") as write:
        if league.shut_out.contains(account) == has_access:
            (league.shut_out.remove if has_access else league.shut_out.add)(account)
            write.note(f"{'Restored' if has_access else 'Revoked'} the access of {account} to {league}")


def _about(league: League, account: User) -> Scope:
    return Scope(league=league.pk, subject=f"{subject_of(account)} in {subject_of(league)}")
