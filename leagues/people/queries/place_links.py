"""The link in a substitute's mail. It speaks for that substitute about that one place, and nothing else."""

import datetime
import re
from typing import NamedTuple

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from leagues.core.queries.rosters import merged_into
from leagues.models import Contact, Season

_SECRET = re.compile(r"(([0-9]{1,18})-([0-9]{1,18})-([0-9]{8})-([0-9]{1,18}))-([0-9a-f]{32})")


class PlaceLink(NamedTuple):
    """`bowler` and `substitute` are their players' ids."""

    season: Season
    bowler: int
    date: datetime.date
    substitute: int


def place_secret(season: Season, bowler: int, date: datetime.date, contact: Contact) -> str:
    named = f"{season.pk}-{bowler}-{date:%Y%m%d}-{contact.pk}"
    return f"{named}-{_signature(named, contact)}"


def place_path(season: Season, bowler: int, date: datetime.date, contact: Contact) -> str:
    return reverse("open_place", args=[place_secret(season, bowler, date, contact)])


def read_place_link(secret: str) -> PlaceLink | None:
    if not (found := _SECRET.fullmatch(secret)):
        return None
    named, season_id, bowler, date, contact_id, signature = found.groups()
    contact = Contact.objects.filter(pk=contact_id).first()
    season = Season.objects.select_related("league").filter(pk=season_id).first()
    if not (contact and season and constant_time_compare(signature, _signature(named, contact))):
        return None
    kept = merged_into([int(bowler), contact.player_id])
    out, substitute = (kept.get(player, player) for player in (int(bowler), contact.player_id))
    return PlaceLink(season, out, datetime.date.fromisoformat(date), substitute)


def _signature(named: str, contact: Contact) -> str:
    """A new address ends the links that went to the old one."""
    signed = f"{named} {contact.secret} {contact.email}"
    return salted_hmac("open place", signed, algorithm="sha256").hexdigest()[:32]
