"""The site's settings as they apply: an environment variable if there is one, or else what was chosen."""

import time
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.conf import settings

from leagues.models import SiteSettings

_LAST_RESORT_URL = "http://localhost:8000"


def chosen_settings() -> SiteSettings:
    return SiteSettings.objects.first() or SiteSettings()


def _recently_chosen() -> SiteSettings:
    """A ball has no query to spare, so another process's change may take a second to arrive."""
    return _chosen_during(time.monotonic() // settings.SITE_SETTINGS_SECONDS)


@lru_cache(maxsize=1)
def _chosen_during(period: float) -> SiteSettings:
    return chosen_settings()


def forget_chosen_settings() -> None:
    _chosen_during.cache_clear()


def fixed_settings() -> dict[str, str]:
    """The environment variable that fixes each setting, for those that are fixed."""
    variables = {
        "mail": settings.SMTP_URL.strip() and "BOWLING_SMTP_URL",
        "public_address": settings.SITE_URL and "BOWLING_SITE_URL",
        "time_zone": settings.TIME_ZONE_IS_FIXED and "BOWLING_TIME_ZONE",
        "games_need_account": settings.GAMES_NEED_ACCOUNT is not None and "BOWLING_GAMES_NEED_ACCOUNT",
    }
    return {name: variable for name, variable in variables.items() if variable}


def public_address() -> str:
    """With no slash at the end. It is empty if the site has none."""
    return str(settings.SITE_URL or _recently_chosen().public_address)


def chosen_addresses() -> list[str]:
    """The site answers at these as well as those that the environment gives it."""
    if settings.SITE_URL:
        return []
    chosen = _recently_chosen()
    return [address for address in (chosen.public_address, chosen.saved_from) if address]


def site_url_in_mail(remembered: str) -> str:
    """The start of the links in mail. `remembered` is where its league's secretary last worked."""
    return public_address() or remembered or _LAST_RESORT_URL


def games_need_account() -> bool:
    fixed = settings.GAMES_NEED_ACCOUNT
    return _recently_chosen().games_need_account if fixed is None else bool(fixed)


def site_time_zone() -> str:
    return ("" if is_time_zone_fixed() else _recently_chosen().time_zone) or str(settings.TIME_ZONE)


def is_time_zone_fixed() -> bool:
    return bool(settings.TIME_ZONE_IS_FIXED)


class SiteZone(tzinfo):
    """The site's zone, which requests, chores and commands make Django's current one.

    It is looked up only when a time is converted, so error pages and the manual need no database.
    """

    def utcoffset(self, moment: datetime | None, /) -> timedelta | None:
        return ZoneInfo(site_time_zone()).utcoffset(moment)

    def dst(self, moment: datetime | None, /) -> timedelta | None:
        return ZoneInfo(site_time_zone()).dst(moment)

    def tzname(self, moment: datetime | None, /) -> str | None:
        return ZoneInfo(site_time_zone()).tzname(moment)

    def fromutc(self, moment: datetime, /) -> datetime:
        zone = ZoneInfo(site_time_zone())
        return zone.fromutc(moment.replace(tzinfo=zone))

    def __str__(self) -> str:
        return site_time_zone()
