"""What a secretary decides about reports: their settings, and who gets them."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from leagues.core.services.audit import Actor, log_change
from leagues.core.services.locks import lock_season, touch_season
from leagues.errors import Refused
from leagues.models import League, Recipient, Season
from leagues.reports.services.deliveries import drop_unsent

MAX_RECIPIENTS = 1000


@transaction.atomic
def save_report_settings(
    season: Season, *, actor: Actor, message: str, minimum_games: int, hour: int, paper: str
) -> None:
    season = lock_season(season.pk)
    if season.is_archived:
        raise Refused("This season is archived, so its report settings cannot be changed.")
    before = report_settings(season)
    after = {"message": message, "minimum_games": minimum_games, "hour": hour, "paper": paper}
    if before == after:
        return
    Season.objects.filter(pk=season.pk).update(report_message=message, award_minimum_games=minimum_games)
    League.objects.filter(pk=season.league_id).update(report_hour=hour, paper=paper)
    summary = "Changed the report settings"
    log_change(actor=actor, action="report", summary=summary, season_id=season.pk, before=before, after=after)
    touch_season(season.pk)


def report_settings(season: Season) -> dict[str, object]:
    return {
        "message": season.report_message,
        "minimum_games": season.award_minimum_games,
        "hour": season.league.report_hour,
        "paper": season.league.paper,
    }


@transaction.atomic
def add_recipients(league: League, *, addresses: Sequence[str], site_url: str = "") -> int:
    """Add addresses to the list, and return how many were new.

    Someone who unsubscribed stays unsubscribed.
    """
    known = set(league.recipients.values_list("email", flat=True))
    new = [address for address in dict.fromkeys(map(str.lower, addresses)) if address not in known]
    if len(known) + len(new) > MAX_RECIPIENTS:
        raise Refused(f"A league can have at most {MAX_RECIPIENTS} recipients.")
    Recipient.objects.bulk_create(
        (Recipient(league=league, email=address, site_url=site_url) for address in new), ignore_conflicts=True
    )
    return len(new)


def remember_site_url(league: League, *, site_url: str) -> None:
    league.recipients.exclude(site_url=site_url).update(site_url=site_url)


def remove_recipient(recipient: Recipient) -> None:
    if recipient.unsubscribed_at:
        raise Refused(
            f"{recipient.email} unsubscribed, and is kept so that it is not added again by mistake."
        )
    recipient.delete()


@transaction.atomic
def set_subscribed(recipient: Recipient, *, subscribed: bool) -> None:
    recipient.unsubscribed_at = None if subscribed else recipient.unsubscribed_at or timezone.now()
    Recipient.objects.filter(pk=recipient.pk).update(unsubscribed_at=recipient.unsubscribed_at)
    if not subscribed:
        drop_unsent(recipient.deliveries.all())
