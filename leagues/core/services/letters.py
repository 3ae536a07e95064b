"""Queue plain mail for the outbox. Call these inside a write, so that a refused one sends nothing."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from leagues.core.queries.contacts import by_mail
from leagues.core.queries.mail_server import mail_state
from leagues.models import Contact, Letter, Season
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
    """Mail those of these bowlers who can be reached, and return them. With mail off, that is nobody."""
    reached = list(by_mail(season, players)) if mail_state()[0] else []
    for contact in reached:
        queue_letter(
            season,
            contact.email,
            player=contact.player_id,
            topic=topic,
            subject=subject,
            text=text if isinstance(text, str) else text(contact),
            expires_at=expires_at,
        )
    return reached


def queue_letter(
    season: Season,
    address: str,
    *,
    player: int | None = None,
    topic: str,
    subject: str,
    text: str,
    expires_at: datetime | None = None,
) -> None:
    Letter.objects.create(
        season=season,
        player_id=player,
        address=address,
        topic=topic,
        subject=one_line(f"{season.league.name}: {subject}"),
        text=text,
        expires_at=expires_at,
    )


def clear_old_letters() -> None:
    Letter.objects.filter(asked_at__lt=timezone.now() - _KEPT_FOR).delete()
