"""Open, close, replace and mail a season's sign-up link."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.urls import reverse
from django.utils import timezone

from leagues.core.services.letters import drop_letters, remember_site_url, write_to
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Letter, Season, SignUpLink
from leagues.people.queries.sign_ups import link_of, recent_players
from leagues.rules.wording.phrases import counted

ACTION = "sign-up"
_TOPIC = "sign-up link"


def open_sign_up(*, season: Season, actor: Actor) -> None:
    """A link that was closed opens again at the same address."""
    with _changing_link(season, actor) as write:
        link = link_of(season)
        if not (link and link.is_open):
            SignUpLink.objects.update_or_create(season=season, defaults={"is_open": True})
            write.note("Opened sign-up")


def close_sign_up(*, season: Season, actor: Actor) -> None:
    with _changing_link(season, actor) as write:
        if SignUpLink.objects.filter(season=season, is_open=True).update(is_open=False):
            drop_letters(Letter.objects.filter(season=season, topic=_TOPIC))
            write.note("Closed sign-up")


def replace_link(*, season: Season, actor: Actor) -> None:
    with _changing_link(season, actor) as write:
        _open_link(season).delete()
        SignUpLink.objects.create(season=season)
        drop_letters(Letter.objects.filter(season=season, topic=_TOPIC))
        write.note("Replaced the sign-up link")
        write.ask("The old link will stop working, in mail and on posters too. Waiting sign-ups are kept.")


def mail_link(*, season: Season, actor: Actor) -> int:
    """Mail it to the bowlers of this season and the last. Returns how many can be reached."""
    with _changing_link(season, actor) as write:
        link = _open_link(season)
        url = actor.site_url + reverse("sign_up", args=[link.secret])
        text = (
            f"Sign-up is open for {write.season.name}. Sign up as a team, as a bowler looking for a team, "
            f"or as a substitute. It needs no account.\n\n{url}\n"
        )
        subject = f"Sign up for {write.season.name}"
        reached = write_to(write.season, recent_players(season), topic=_TOPIC, subject=subject, text=text)
        if not reached:
            raise Refused(Code.NOT_READY, "Nothing was sent, as none of the bowlers can be reached by mail.")
        if link.mailed_at:
            write.ask("This link has been mailed before. Everyone will get it again.")
        SignUpLink.objects.filter(pk=link.pk).update(mailed_at=timezone.now())
        write.note(f"Mailed the sign-up link to {counted(len(reached), 'bowler')}")
    return len(reached)


@contextmanager
def _changing_link(season: Season, actor: Actor) -> Iterator[Write]:
    scope = Scope(competition=season.pk, subject=f"sign-up link:{season.pk}")
    with changing(scope, actor=actor, action=ACTION) as write:
        remember_site_url(season.league_id, actor.site_url)
        yield write


def _open_link(season: Season) -> SignUpLink:
    link = link_of(season)
    if not (link and link.is_open):
        raise Refused(Code.CLOSED, "Sign-up is closed. Open it first.")
    return link
