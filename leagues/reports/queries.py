"""Which of a season's published reports is which, how far their mail has got, and who lacks a number."""

from django.db.models import QuerySet

from leagues.core.queries.replays import season_result
from leagues.models import Delivery, Registration, Report, Season
from leagues.reports.rules.surnames import by_surname


def latest_revision(season: Season, week: int) -> Report | None:
    return season.reports.filter(week=week).order_by("revision").last()


def is_superseded(report: Report) -> bool:
    return Report.objects.filter(
        season=report.season_id, week=report.week, revision__gt=report.revision
    ).exists()


def current_report(season: Season) -> Report | None:
    """The one to mail: the latest final report up to the season's week, unless it no longer stands."""
    reached = season.reports.filter(week__lte=season_result(season).last_week)
    report = reached.filter(is_provisional=False).order_by("week", "revision").last()
    return None if report is None or report.withdrawn_at or is_superseded(report) else report


def without_a_number(season: Season) -> list[Registration]:
    """The bowlers who have no association number, by surname."""
    bowlers = season.registrations.filter(association_number="").select_related("player", "team")
    named = (each for each in bowlers if each.player.name != each.player.erased_name)
    return sorted(named, key=lambda each: by_surname(each.player.name))


def unsent() -> QuerySet[Delivery]:
    """Mail that is on its way."""
    statuses = [Delivery.Status.WAITING, Delivery.Status.SENDING]
    return Delivery.objects.filter(status__in=statuses, recipient__unsubscribed_at=None)


def undelivered() -> QuerySet[Delivery]:
    statuses = [Delivery.Status.FAILED, Delivery.Status.UNSURE]
    return Delivery.objects.filter(status__in=statuses, recipient__unsubscribed_at=None)
