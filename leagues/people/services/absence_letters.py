"""The mail about absences. However often one changes, nobody gets more than a few of each kind in a day."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.dateformat import time_format

from leagues.core.queries.contacts import captains_of
from leagues.core.services.letters import write_to
from leagues.models import Contact, Letter, Season
from leagues.people.queries.place_links import place_path
from leagues.people.queries.places import willing
from leagues.people.rules.places import Place, Places
from leagues.rules.wording.dates import format_date

MOST_A_DAY = 8
_OPEN, _NAMED, _RELEASED, _NEWS = "place open", "place named", "place off", "place news"
_A_DAY = datetime.timedelta(days=1)


def night_in_words(date: datetime.date) -> str:
    return f"{date:%a} {format_date(date)}"


def call_substitutes(
    season: Season, places: Places, place: Place, site_url: str, *, again: bool = False
) -> int:
    """Tell those who could take an open place, at most once a day, and once more if it is open `again`.

    Returns how many were mailed.
    """
    if not (place.is_open and site_url):
        return 0
    topic = f"{_OPEN} {place.bowler.player} {place.date:%Y%m%d}" + " again" * again
    told = set(_todays(season).filter(topic=topic).values_list("player", flat=True))
    free = [
        player
        for player in willing(season) - told - {place.absence.substitute}
        if not places.why_not(place, player)
    ]

    def text(contact: Contact) -> str:
        return (
            f"{place.team.name} need a substitute for {place.bowler.name}.\n\n{_when(season, place)}\n\n"
            "The first to accept has the place. To accept, open this link and choose Accept:\n"
            f"{site_url}{place_path(season, place.bowler.player, place.date, contact)}\n\n"
            "You get this because you asked to hear of open places. The link is yours alone.\n"
        )

    subject = f"Can you bowl on {night_in_words(place.date)}?"
    return _write(season, free, place.date, kind=_OPEN, topic=topic, subject=subject, text=text)


def tell_reopened(season: Season, places: Places, place: Place, site_url: str) -> str:
    """Tell the team and the other substitutes that a place has lost its substitute. Returns the news."""
    name = place.substitute.name if place.substitute else "The substitute"
    news = f"{name} no longer bowls for {place.bowler.name} on {night_in_words(place.date)}"
    opened = place._replace(substitute=None, holder=place.holder if place.is_set_in_lineup else None)
    tell_team(season, place, news, "The place is open again." * opened.is_open)
    call_substitutes(season, places, opened, site_url, again=True)
    return news


def tell_named(season: Season, place: Place, substitute: int, site_url: str) -> None:
    def text(contact: Contact) -> str:
        link = site_url + place_path(season, place.bowler.player, place.date, contact)
        return (
            f"You are down to bowl for {place.team.name}, in place of {place.bowler.name}.\n\n"
            f"{_when(season, place)}\n" + f"\nIf you cannot, say so here:\n{link}\n" * bool(site_url)
        )

    subject = f"You are bowling on {night_in_words(place.date)}"
    _write(season, [substitute], place.date, kind=_NAMED, subject=subject, text=text)


def tell_released(season: Season, substitute: int, date: datetime.date, why: str) -> None:
    night = night_in_words(date)
    text = f"The place that you had as a substitute on {night} is no longer yours. {why}\n"
    _write(
        season,
        [substitute],
        date,
        kind=_RELEASED,
        subject=f"You are not needed as a substitute on {night}",
        text=text,
    )


def tell_team(season: Season, place: Place, news: str, more: str = "", *, bowler_too: bool = True) -> None:
    """Tell the captain, and the bowler who is out."""
    captain, bowler = captains_of(season).get(place.team.id), place.bowler.player
    told = {captain, bowler} if bowler_too else {captain} - {bowler}
    text = f"{news}. {more}".strip() + f"\n\n{_when(season, place)}\n"
    _write(season, filter(None, told), place.date, kind=_NEWS, subject=news, text=text)


def _when(season: Season, place: Place) -> str:
    start = place.night.start(season.start_time)
    lines = [night_in_words(place.date) + ("" if start is None else f", {time_format(start, 'g:i a')}")]
    for night in place.nights:
        lanes = f", lanes {night.lanes}" if night.lanes else ""
        lines.append(
            f"Week {night.week.number}: {place.team.name}{',' * (not night.opponent)} {night.against}{lanes}"
        )
    return "\n".join(lines)


def _todays(season: Season) -> QuerySet[Letter]:
    return Letter.objects.filter(season=season, asked_at__gte=timezone.now() - _A_DAY)


def _write(
    season: Season,
    players: Iterable[int],
    date: datetime.date,
    *,
    kind: str,
    topic: str = "",
    subject: str,
    text: str | Callable[[Contact], str],
) -> int:
    had = Counter(_todays(season).filter(topic__startswith=kind).values_list("player", flat=True))
    ends = season.league.end_of(date)
    due = [player for player in players if had[player] < MOST_A_DAY]
    return len(write_to(season, due, topic=topic or kind, subject=subject, text=text, expires_at=ends))
