"""Queue plain mail for the outbox. Call these inside a write, so that a refused one sends nothing."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from bowlingsite.network import LOOPBACK_HOSTS
from leagues.core.queries.contacts import by_mail, site_url_of
from leagues.core.queries.mail_server import mail_state
from leagues.models import Contact, League, Letter, Season
from leagues.rules.names import one_line

_KEPT_FOR = timedelta(days=60)


def write_to(
    season: Season,
    players: Iterable[int],
    *,
    topic: str,
    subject: str,
    text: str | Callable[[Contact], str],
    expires_at: datetime | None = None,
) -> list[Contact]:
    """Mail those of these bowlers who can be reached, and return them. With mail off, that is nobody.

    Bowlers who share an address get the same text once. Each letter ends with a way to stop them.
    """
    reached = list(by_mail(season, players)) if mail_state()[0] else []
    site_url, written = site_url_of(season.league_id), set()
    for contact in reached:
        own_text = text if isinstance(text, str) else text(contact)
        if (contact.email.lower(), own_text) in written:
            continue
        written.add((contact.email.lower(), own_text))
        queue_letter(
            season,
            contact.email,
            player=contact.player_id,
            topic=topic,
            subject=subject,
            text=own_text,
            stop_url=site_url + reverse("stop_mail", args=[contact.secret]),
            expires_at=expires_at,
        )
    return reached


def queue_letter(
    season: Season | None,
    address: str,
    *,
    player: int | None = None,
    topic: str,
    subject: str,
    text: str,
    stop_url: str = "",
    expires_at: datetime | None = None,
) -> None:
    Letter.objects.create(
        season=season,
        player_id=player,
        address=address,
        topic=topic,
        subject=subject_line(season, subject) if season else one_line(subject),
        text=text,
        stop_url=stop_url,
        expires_at=expires_at,
    )


def subject_line(season: Season, subject: str) -> str:
    return one_line(f"{season.league.name}: {subject}")


def drop_letters(letters: QuerySet[Letter]) -> None:
    """Send none of these that has not gone yet."""
    unsent = letters.exclude(status__in=[Letter.Status.SENT, Letter.Status.DROPPED])
    unsent.update(status=Letter.Status.DROPPED, retry_at=None, **Letter.BLANKED)


def remember_site_url(league_id: int, site_url: str) -> None:
    """An address that only this computer can open never replaces a better one."""
    league = League.objects.filter(pk=league_id).exclude(site_url=site_url)
    if site_url:
        is_local = urlsplit(site_url).hostname in LOOPBACK_HOSTS
        (league.filter(site_url="") if is_local else league).update(site_url=site_url[:300])


def clear_old_letters() -> None:
    drop_letters(Letter.objects.filter(status=Letter.Status.WAITING, expires_at__lt=timezone.now()))
    Letter.objects.filter(asked_at__lt=timezone.now() - _KEPT_FOR).delete()
