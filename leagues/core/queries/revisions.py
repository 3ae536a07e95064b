import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from leagues.models import Season


class Version(NamedTuple):
    """All that a season's replay depends on."""

    revision: str
    today: datetime.date


def version_of(season: Season) -> Version:
    """As the row was when it was fetched."""
    return Version(season.revision, season.league.today())


def stored_version(season: Season) -> Version:
    """The season's version as it is stored now, even if `season` was fetched before a write."""
    revision, zone = Season.objects.values_list("revision", "league__time_zone").get(pk=season.pk)
    return Version(revision, timezone.localdate(timezone=ZoneInfo(zone)))
