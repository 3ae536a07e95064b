"""What a secretary decides about reports: their settings, and who gets them."""

from collections.abc import Sequence

from django.utils import timezone

from leagues.core.services.describing import describe_changes
from leagues.core.services.letters import drop_letters
from leagues.core.services.writing import Actor, Kind, Scope, changing
from leagues.errors import Code, Refused
from leagues.models import League, Letter, Recipient, Season
from leagues.reports.services.deliveries import drop_unsent

MAX_RECIPIENTS = 1000


def save_report_settings(
    season: Season,
    *,
    actor: Actor,
    message: str,
    minimum_games: int,
    hour: int,
    paper: str,
    compact: bool = False,
) -> None:
    with changing(Scope(league=season.league_id), actor=actor, action="report", kind=Kind.EVENT) as write:
        season = write.current(season)
        write.log_under(season)
        if season.is_archived:
            raise Refused(Code.ARCHIVED, "This season is archived, so its report settings cannot be changed.")
        of_season = {"report_message": message, "award_minimum_games": minimum_games}
        of_league = {"report_hour": hour, "paper": paper, "compact_report": compact}
        write.note(*describe_changes(season, of_season), *describe_changes(season.league, of_league))
        Season.objects.filter(pk=season.pk).update(**of_season)
        League.objects.filter(pk=season.league_id).update(**of_league)


def report_settings(season: Season) -> dict[str, object]:
    return {
        "message": season.report_message,
        "minimum_games": season.award_minimum_games,
        "hour": season.league.report_hour,
        "paper": season.league.paper,
        "compact": season.league.compact_report,
    }


def add_recipients(league: League, *, addresses: Sequence[str], site_url: str = "", actor: Actor) -> int:
    """Add addresses to the list, and return how many were new.

    Someone who unsubscribed stays unsubscribed.
    """
    with changing(Scope(league=league.pk), actor=actor, action="recipients") as write:
        known = set(league.recipients.values_list("email", flat=True))
        new = [address for address in dict.fromkeys(map(str.lower, addresses)) if address not in known]
        if len(known) + len(new) > MAX_RECIPIENTS:
            raise Refused(Code.LIMIT, f"A league can have at most {MAX_RECIPIENTS} recipients.")
        Recipient.objects.bulk_create(Recipient(league=league, email=each, site_url=site_url) for each in new)
        league.recipients.filter(email__in=[each.lower() for each in addresses]).update(
            is_from_contacts=False
        )
        if new:
            write.note(f"Added {len(new)} to the recipients of {league}")
    return len(new)


def remember_site_url(league: League, *, site_url: str) -> None:
    league.recipients.exclude(site_url=site_url).update(site_url=site_url)


def remove_recipient(recipient: Recipient, *, actor: Actor) -> None:
    with changing(Scope(league=recipient.league_id), actor=actor, action="recipients") as write:
        if write.current(recipient).unsubscribed_at:
            raise Refused(
                Code.IN_USE,
                f"{recipient.email} unsubscribed, and is kept so that it is not added again by mistake.",
            )
        if recipient.is_from_contacts:
            raise Refused(Code.IN_USE, "That is a bowler’s address. Change it under Contacts.")
        _drop_notices(recipient)
        recipient.delete()
        write.note(f"Removed a recipient of {recipient.league}")


def set_subscribed(recipient: Recipient, *, subscribed: bool) -> None:
    with changing(Scope(), actor=Actor("A recipient"), action="recipients"):
        recipient.unsubscribed_at = None if subscribed else recipient.unsubscribed_at or timezone.now()
        Recipient.objects.filter(pk=recipient.pk).update(unsubscribed_at=recipient.unsubscribed_at)
        if not subscribed:
            drop_unsent(recipient.deliveries.all())
            _drop_notices(recipient)


def _drop_notices(recipient: Recipient) -> None:
    drop_letters(Letter.objects.filter(stop_url__contains=recipient.secret))
