from collections.abc import Mapping
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from leagues.admin.base import HistoryAdmin
from leagues.admin.forms import RenameForm
from leagues.admin.links import link_to, links_to, list_of
from leagues.core.queries.access import managed_leagues
from leagues.core.queries.mail_server import mail_server
from leagues.core.queries.replays import season_result
from leagues.core.services.actors import Actor
from leagues.models import Change, Game, League, Match, Player, Report, Season, Team, Week
from leagues.reports.queries import unsent
from leagues.reports.services.deliveries import queue_unsent
from leagues.reports.services.publishing import publish_report
from leagues.setup.services.seasons import set_archived
from leagues.setup.services.teams import update_team
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message

_LISTS = {
    "Teams": Team,
    "Bowlers": Player,
    "Matches": Match,
    "Games": Game,
    "Reports": Report,
    "Audit log": Change,
}


def tell_of_mailing(request: HttpRequest, lead: str, season: Season) -> None:
    count = unsent().filter(report__season=season).count()
    messages.success(
        request, f"{lead} Mail: {count} on the way." if mail_server() else f"{lead} Mail is off."
    )


class LeagueAdmin(HistoryAdmin):
    heading = "Leagues"
    purpose = "Every league, with its secretaries."
    search_hint = "League"
    search_fields = ("name",)
    list_display = ("name", "visibility", "time_zone")
    ordering = ("name", "pk")

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        return managed_leagues(request.user).order_by(*self.ordering)

    def visibility(self, league: League) -> str:
        return "Public" if league.is_public else "Private"

    def describe(self, request: HttpRequest, row: League) -> dict[str, Any]:
        return {
            "facts": {
                "Visibility": self.visibility(row),
                "Time zone": row.time_zone,
                "Secretaries": ", ".join(map(str, row.secretaries.all())) or "None",
            },
            "links": {
                "View on site": reverse("league", args=[row.slug]),
                "Champions and records": reverse("league_history", args=[row.slug]),
            },
            "lists": {
                label: list_of(model, league=row) for label, model in {"Seasons": Season, **_LISTS}.items()
            },
        }


class SeasonAdmin(HistoryAdmin):
    heading = "Seasons"
    purpose = "Standings. Archive a season, or publish its report."
    search_hint = "Season or league"
    search_fields = ("name", "league__name")
    season_lookup = "pk"
    filter_lookups = {"player": "registrations__player", "since": "date__gte", "until": "date__lte"}
    related = ("league",)
    list_display = ("name", "in_league", "state")
    list_per_page = 20
    actions = ("publish", "archive", "unarchive")
    details_template = "admin/season.html"

    def offered_filters(self) -> list[str]:
        return ["league", *self.filter_lookups]

    def narrow(self, rows: QuerySet[Season], name: str, value: Any) -> QuerySet[Season]:
        if name == "player":
            return super().narrow(rows, name, value)
        return rows.filter(pk__in=super().narrow(Week.objects.all(), name, value).values("season"))

    @admin.display(description="League")
    def in_league(self, season: Season) -> str:
        return link_to(season.league)

    def state(self, season: Season) -> str:
        return "Archived" if season.is_archived else "Open"

    @admin.action(description="Publish the report")
    def publish(self, request: HttpRequest, seasons: QuerySet[Season]) -> None:
        for season in seasons:
            with refusal_as_message(request):
                report = publish_report(season, actor=actor_of(request))
                done = (
                    f"published {str(report).lower()}"
                    if report
                    else "nothing has changed since its last report"
                )
                queue_unsent(season, asked_by=actor_of(request))
                tell_of_mailing(request, f"{season}: {done}.", season)

    @admin.action(description="Archive")
    def archive(self, request: HttpRequest, seasons: QuerySet[Season]) -> None:
        self._set_archived(request, seasons, archived=True)

    @admin.action(description="Unarchive")
    def unarchive(self, request: HttpRequest, seasons: QuerySet[Season]) -> None:
        self._set_archived(request, seasons, archived=False)

    def _set_archived(self, request: HttpRequest, seasons: QuerySet[Season], *, archived: bool) -> None:
        chosen = list(seasons.order_by("league", "pk"))
        # All or none, as any of them may raise a question.
        with refusal_as_message(request):
            with transaction.atomic():
                for season in chosen:
                    set_archived(season=season, archived=archived, actor=actor_of(request))
            for season in chosen:
                messages.success(request, f"{season} is {self.state(season).lower()}.")

    def describe(self, request: HttpRequest, row: Season) -> dict[str, Any]:
        result = season_result(row)
        return {
            "facts": {
                "League": link_to(row.league),
                "State": self.state(row),
                "Weeks bowled": f"{result.last_week} of {result.final_week}",
            },
            "links": {
                "View on site": reverse("standings", args=[row.slug]),
                "Manage": reverse("season_manage", args=[row.slug]),
                "Our rules": reverse("our_rules", args=[row.slug]),
                **({"Playoffs": reverse("playoffs", args=[row.slug])} if result.playoff_weeks else {}),
            },
            "lists": {label: list_of(model, season=row) for label, model in _LISTS.items()},
            "rules": result.rules,
            "standings": result.standings(),
        }


class InSeasonAdmin(HistoryAdmin):
    """A section for rows that have a `season`."""

    season_lookup = "season"
    related: tuple[str, ...] = ("season__league",)

    @admin.display(description="Season")
    def in_season(self, row: Any) -> str:
        return link_to(row.season)


class TeamAdmin(InSeasonAdmin):
    heading = "Teams"
    purpose = "Each season’s teams and rosters."
    search_hint = "Team"
    search_fields = ("name",)
    filter_lookups: Mapping[str, str] = {"player": "roster__player"}
    list_display = ("name", "number", "in_season")
    ordering = ("-season", "number")

    def describe(self, request: HttpRequest, row: Team) -> dict[str, Any]:
        return {
            "facts": {
                "Season": link_to(row.season),
                "Number": row.number,
                **({"Division": row.division} if row.division else {}),
                "Roster": links_to(each.player for each in row.roster.select_related("player")),
            },
            "links": {"View on site": reverse("team", args=[row.season.slug, row.number])},
            "lists": {"Matches": list_of(Match, team=row), "Games": list_of(Game, team=row)},
        }

    def edit_form(self, request: HttpRequest, row: Team) -> RenameForm | None:
        return None if row.season.is_archived else RenameForm(posted(request), initial={"name": row.name})

    def save_edit(self, row: Team, data: dict[str, Any], actor: Actor) -> None:
        update_team(team=row, values={"name": data["name"]}, actor=actor)
