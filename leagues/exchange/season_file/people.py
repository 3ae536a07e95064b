"""What a season file says about bowlers as people, and about reaching them."""

import datetime
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from leagues.core.queries.absences import out_by_date
from leagues.models import Contact, Season, SignUp


class Person(NamedTuple):
    """Its fields are keys of a bowler, in a secretary's copy of the file."""

    junior: bool = False
    asks_privacy: bool = False
    email: str = ""
    phone: str = ""
    shares_with_captains: bool = False
    will_substitute: bool = False
    unsubscribed: bool = False


class Out(NamedTuple):
    """A night that a bowler has said they will miss. The ids are players'."""

    date: datetime.date
    bowler: int
    substitute: int | None


def stored_people(season: Season) -> Mapping[int, Person]:
    """By player id."""
    rows = season.registrations.values_list("player", "player__is_junior", "player__asks_privacy")
    people = {player: Person(junior, asks_privacy) for player, junior, asks_privacy in rows}
    for contact in Contact.objects.filter(league=season.league_id, player__in=rows.values("player")):
        people[contact.player_id] = people[contact.player_id]._replace(
            email=contact.email,
            phone=contact.phone,
            shares_with_captains=contact.is_shared,
            will_substitute=contact.will_substitute,
            unsubscribed=bool(contact.unsubscribed_at),
        )
    return people


def stored_notices(season: Season) -> list[dict[str, Any]]:
    return [{**row} for row in season.notices.order_by("pk").values("text", "until")]


def waiting_sign_ups(season: Season) -> list[dict[str, Any]]:
    waiting = season.sign_ups.filter(status=SignUp.Status.WAITING)
    return [{**row} for row in waiting.values("kind", "team_name", "bowlers", "note", "sent_at")]


def stored_absences(season: Season, players: Collection[int]) -> list[Out]:
    nights = sorted(out_by_date(season).items())
    return [Out(date, *pair) for date, out in nights for pair in out.items() if pair[0] in players]
