"""Post, change, mail and take down a season's notices."""

import datetime
import re
from contextlib import AbstractContextManager

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from leagues.core.queries.contacts import site_url_of
from leagues.core.queries.mail_server import require_mail_server
from leagues.core.queries.privacy import privacy_of
from leagues.core.queries.scopes import subject_of
from leagues.core.services.letters import (
    drop_letters,
    queue_letter,
    remember_site_url,
    subject_line,
    write_to,
)
from leagues.core.services.outdating import touch_competitions
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Letter, Notice, Season
from leagues.people.queries.contacts import people_of
from leagues.people.queries.notices import NOTICE
from leagues.people.rules.reach import Reach
from leagues.reports.services.deliveries import subscribers
from leagues.rules.wording.dates import format_date

MOST_UP = 5
_SUBJECT_LENGTH = 70
_FIRST_SENTENCE = re.compile(r".{15,}?\w{3}(?=\. [A-Z])")


def save_notice(
    notice: Notice, *, text: str, until: datetime.date, mail: bool = False, actor: Actor
) -> Reach | None:
    """Post a new one or change a stored one. The log does not repeat its text, which may name people."""
    with _changing(notice, actor) as write:
        season, today = write.season, write.season.league.today()
        notice = write.current(notice) if notice.pk else Notice(season=season)
        others = season.notices.filter(until__gte=today).exclude(pk=notice.pk or 0)
        if until < today:
            raise Refused(Code.INVALID, f"Choose today, {format_date(today)}, or a later day.")
        if others.filter(text=text).exists():
            raise Refused(Code.TAKEN, "That notice is already up.")
        if others.count() >= MOST_UP:
            raise Refused(Code.LIMIT, f"A season can show {MOST_UP} notices at once. Take one down first.")
        if not notice.pk or (notice.text, notice.until) != (text, until):
            write.note(f"{'Changed' if notice.pk else 'Posted'} a notice, shown until {format_date(until)}")
            notice.text, notice.until = text, until
            notice.save()
            touch_competitions([season.pk])
            waiting = _letters(notice).exclude(text="")
            for letters, words in (
                (waiting.exclude(player=None), text),
                (waiting.filter(player=None), _for_outsiders(text, season)),
            ):
                letters.update(
                    subject=subject_line(season, _subject(words)),
                    text=words,
                    expires_at=season.league.end_of(notice.until),
                )
        return _mail(write, notice) if mail else None


def take_down(notice: Notice, *, actor: Actor) -> None:
    with _changing(notice, actor) as write:
        drop_letters(_letters(notice))
        write.current(notice).delete()
        touch_competitions([notice.season_id])
        write.note("Took down a notice")


def _mail(write: Write, notice: Notice) -> Reach:
    require_mail_server()
    season, people = write.season, people_of(write.season)
    remember_site_url(season.league_id, write.actor.site_url)
    drop_letters(_letters(notice))
    topic, subject, end = subject_of(notice), _subject(notice.text), season.league.end_of(notice.until)
    players = [each.player.pk for each in people]
    reached = write_to(season, players, topic=topic, subject=subject, text=notice.text, expires_at=end)
    theirs = {contact.email.lower() for contact in reached}
    others = list(subscribers(season).filter(is_from_contacts=False).exclude(email__in=theirs))
    site_url, text = site_url_of(season.league_id), _for_outsiders(notice.text, season)
    for each in others:
        stop_url = site_url + reverse("unsubscribe", args=[each.secret])
        queue_letter(
            season,
            each.email,
            topic=topic,
            subject=_subject(text),
            text=text,
            stop_url=stop_url,
            expires_at=end,
        )
    if reached or others:
        Notice.objects.filter(pk=notice.pk).update(mailed_at=timezone.now())
        write.note("Mailed a notice")
    missed = [(each.player.name, each.why_unreached) for each in people if each.why_unreached]
    return Reach(len(reached), missed, len(others))


def _changing(notice: Notice, actor: Actor) -> AbstractContextManager[Write]:
    scope = Scope(competition=notice.season_id, subject=subject_of(notice) if notice.pk else "")
    return changing(scope, actor=actor, action=NOTICE)


def _letters(notice: Notice) -> QuerySet[Letter]:
    return Letter.objects.filter(season=notice.season_id, topic=subject_of(notice))


def _for_outsiders(text: str, season: Season) -> str:
    """The report's recipients need not be in the league."""
    return privacy_of(season.league_id).mask.text(text)


def _subject(text: str) -> str:
    first = _FIRST_SENTENCE.match(text)
    return Truncator(first[0] if first else text.partition("\n")[0]).chars(_SUBJECT_LENGTH)
