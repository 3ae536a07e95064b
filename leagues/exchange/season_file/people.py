"""What a season file says about bowlers as people. Only a secretary's copy has it."""

from collections.abc import Mapping
from typing import NamedTuple

from leagues.models import Contact, Season


class Person(NamedTuple):
    """Its fields are keys of a bowler in the file."""

    junior: bool = False
    asks_privacy: bool = False
    email: str = ""
    phone: str = ""
    shares_with_captains: bool = False
    will_substitute: bool = False
    unsubscribed: bool = False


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
