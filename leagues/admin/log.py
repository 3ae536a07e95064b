"""What has been done and said: the audit log, and published reports."""

import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import truncatechars
from django.urls import reverse
from django.utils import timezone

from leagues.admin.base import holding
from leagues.admin.links import link_to
from leagues.admin.seasons import InSeasonAdmin, SeasonAdmin, tell_of_mailing
from leagues.errors import Refused
from leagues.models import Change, Match, Report, Season
from leagues.reports.services.deliveries import resend_report
from leagues.rules.wording.dates import format_date
from leagues.web.guards import actor_of
from leagues.web.submissions import explain

_LINES_SEARCHED = 2000


def _moment(at: datetime.datetime, season: Season | None) -> str:
    local = timezone.localtime(at, ZoneInfo(season.league.time_zone) if season else None)
    return f"{format_date(local)}, {local:%H:%M %Z}"


class ChangeAdmin(InSeasonAdmin):
    heading = "Audit log"
    purpose = "Who changed what, when and why."
    search_hint = f"In the latest {_LINES_SEARCHED:,} lines"
    season_lookup = "competition"
    tournament_lookup = "competition"
    related = ("competition__season__league", "competition__tournament")
    search_fields = ("summary", "actor", "reason")
    filter_lookups = {"since": "at__gte", "until": "at__lte"}
    list_display = ("when", "actor", "what", "in_season")

    def narrow(self, rows: QuerySet[Change], name: str, value: datetime.date) -> QuerySet[Change]:
        # A range of moments can use the index, which comparing their dates could not.
        time = datetime.time.min if name == "since" else datetime.time.max
        return super().narrow(rows, name, timezone.make_aware(datetime.datetime.combine(value, time)))

    def with_details(self, rows: QuerySet[Change]) -> QuerySet[Change]:
        return super().with_details(rows).defer("before", "after")

    def search(self, rows: QuerySet[Change], words: list[str]) -> QuerySet[Change]:
        latest = rows.values("pk")[:_LINES_SEARCHED]
        return super().search(Change.objects.filter(pk__in=latest), words)

    def when(self, change: Change) -> str:
        return _moment(change.at, change.season)

    @admin.display(description="Season or tournament")
    def in_season(self, row: Change) -> str:
        return link_to(row.season or getattr(row.competition, "tournament", None))

    def what(self, change: Change) -> str:
        return truncatechars(change.summary, 120)

    def describe(self, request: HttpRequest, row: Change) -> dict[str, Any]:
        facts = {
            "When": self.when(row),
            "Who": row.actor,
            "What": row.summary,
            "Why": row.reason or "–",
            "In": self.in_season(row),
            "Match": link_to(Match.objects.filter(sheet=row.sheet_id or 0).first()),
        }
        if row.reverted_at:
            facts["Reverted"] = _moment(row.reverted_at, row.season)
        links = {"View on site": reverse("season_changes", args=[row.season.slug])} if row.season else {}
        return {"title": f"Change {row.pk}: {row.action}", "facts": facts, "links": links}


class ReportAdmin(InSeasonAdmin):
    heading = "Reports"
    purpose = "Published standings sheets. Send one again."
    search_hint = "Season or league"
    filter_lookups = {"since": "date__gte", "until": "date__lte"}
    list_display = ("report", "night", "in_season", "published", "state")
    actions = ("resend",)
    details_template = "admin/report.html"

    @admin.action(description="Send again")
    def resend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            try:
                resend_report(report, actor=actor_of(request))
            except Refused as refusal:
                messages.error(request, f"{report.season}: {explain(request, refusal)}")
            else:
                tell_of_mailing(request, f"{report.season}: {str(report).lower()}.", report.season)

    def search(self, rows: QuerySet[Report], words: list[str]) -> QuerySet[Report]:
        return self.within(rows, holding(Season.objects.all(), words, *SeasonAdmin.search_fields))

    def report(self, report: Report) -> str:
        return str(report)

    def night(self, report: Report) -> str:
        return format_date(report.date)

    def published(self, report: Report) -> str:
        return _moment(report.published_at, report.season)

    def state(self, report: Report) -> str:
        if report.withdrawn_at:
            return "Withdrawn"
        return "Provisional" if report.is_provisional else "Final"

    def describe(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        return {
            "facts": {
                "Season": self.in_season(row),
                "Published": self.published(row),
                "State": self.state(row),
            },
            "links": {"View on site": row.get_absolute_url()},
            "deliveries": row.deliveries.select_related("recipient").order_by("recipient__email"),
        }
