from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from leagues.admin.base import HistoryAdmin
from leagues.core.queries.access import directed_tournaments
from leagues.models import Tournament
from leagues.rules.wording.dates import format_date


class TournamentAdmin(HistoryAdmin):
    heading = "Tournaments"
    purpose = "Every tournament, with its directors."
    search_hint = "Name, centre"
    search_fields = ("name", "centre")
    filter_lookups = {"player": "entrants__player", "since": "date__gte", "until": "date__lte"}
    list_display = ("name", "day", "state")
    ordering = ("-date", "-pk")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return directed_tournaments(request.user).order_by(*self.ordering)

    @admin.display(description="Date")
    def day(self, tournament: Tournament) -> str:
        return format_date(tournament.date)

    def state(self, tournament: Tournament) -> str:
        return ("Public" if tournament.is_public else "Private") + ", archived" * tournament.is_archived

    def describe(self, request: HttpRequest, row: Tournament) -> dict[str, Any]:
        return {
            "facts": {
                "Date": self.day(row),
                "State": self.state(row),
                "Events": ", ".join(map(str, row.events.all())) or "None",
                "Bowlers": row.entrants.count(),
                "Directors": ", ".join(map(str, row.directors.all())) or "None",
            },
            "links": {
                "View on site": reverse("tournament", args=[row.slug]),
                "Manage": reverse("tournament_manage", args=[row.slug]),
                "History": reverse("tournament_changes", args=[row.slug]),
            },
        }
