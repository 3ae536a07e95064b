"""A league's own settings."""

from leagues.core.services.describing import describe_changes
from leagues.core.services.names import clean_name, save_with_slug
from leagues.core.services.writing import Actor, Scope, changing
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
