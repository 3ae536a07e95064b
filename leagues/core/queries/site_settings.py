"""The site's settings as they apply: an environment variable if there is one, or else what was chosen."""

from django.conf import settings

from leagues.models import SiteSettings


def chosen_settings() -> SiteSettings:
    return SiteSettings.objects.first() or SiteSettings()


def public_address() -> str:
    """With no slash at the end. It is empty if the site has none."""
    return str(settings.SITE_URL or chosen_settings().public_address)


def site_time_zone() -> str:
    return str(chosen_settings().time_zone or settings.TIME_ZONE)


def is_time_zone_fixed() -> bool:
    return False
