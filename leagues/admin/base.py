"""What every part of the admin shares: its scope, its list and its page for one row."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IS_POPUP_VAR, TO_FIELD_VAR
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import URLPattern
from django.utils import timezone

from leagues.admin.filters import FilterForm, is_id, managed_seasons
from leagues.admin.listing import UncountedPaginator
from leagues.core.queries.access import directed_tournaments
from leagues.core.queries.site_settings import site_time_zone
from leagues.core.services.actors import Actor
from leagues.models import Season
from leagues.rules.searching import is_found, search_words
from leagues.web.guards import actor_of, note_the_log
from leagues.web.submissions import refusal_on

if TYPE_CHECKING:
    _ModelAdmin = admin.ModelAdmin[Any]
else:
    _ModelAdmin = admin.ModelAdmin


class FilteredList(ChangeList):
    """Only FilterForm chooses the rows. Django would filter and sort by any field named in the address."""

    model_admin: "HistoryAdmin"
    search_form_class = forms.Form  # FilterForm checks the search too.

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Any]:
        offered, hint = self.model_admin.offered_filters(), self.model_admin.search_hint
        self.filters = FilterForm(request.GET, user=request.user, offered=offered, search_hint=hint)
        return self.model_admin.filtered(request, self.filters)

    def get_results(self, request: HttpRequest) -> None:
        self.page_num = min(max(self.page_num, 1), UncountedPaginator.count // self.list_per_page)
        super().get_results(request)


class HistoryAdmin(_ModelAdmin):
    """A section of the admin, open to every secretary for their own leagues. It adds and deletes nothing."""

    heading = ""
    purpose = ""
    search_hint = ""
    season_lookup = ""
    """The lookup from a row to its season. It limits a secretary's rows, and filters by league and season."""
    tournament_lookup = ""
    """The lookup from a row to its tournament, if it can have one. Its directors see it too."""
    filter_lookups: Mapping[str, str] = {}
    """The lookup for each other field of FilterForm that the list offers."""
    related: tuple[str, ...] = ()
    details_template = ""

    actions: tuple[str, ...] = ()
    change_list_template = "admin/list.html"
    empty_value_display = "–"
    list_per_page = 50
    preserve_filters = False
    show_full_result_count = False
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        # The audit log takes the place of Django's own history of each row.
        return [url for url in super().get_urls() if not (url.name or "").endswith("_history")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        if request.user.is_superuser:
            return rows
        own = self.within(rows, managed_seasons(request.user))
        directed = directed_tournaments(request.user).values("pk")
        if self.tournament_lookup and directed.exists():
            return own | rows.filter(**{f"{self.tournament_lookup}__in": directed})
        return own

    def within(self, rows: QuerySet[Any], seasons: QuerySet[Season]) -> QuerySet[Any]:
        return rows.filter(**{f"{self.season_lookup}__in": seasons})

    def offered_filters(self) -> list[str]:
        return [*(["league", "season"] if self.season_lookup else []), *self.filter_lookups]

    def narrow(self, rows: QuerySet[Any], name: str, value: Any) -> QuerySet[Any]:
        return rows.filter(**{self.filter_lookups[name]: value})

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        words = search_words(search_term)
        return self.search(queryset, words) if words else queryset, False

    def search(self, rows: QuerySet[Any], words: list[str]) -> QuerySet[Any]:
        return holding(rows, words, *self.search_fields)

    def with_details(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Fetch all that the list's columns show, in a fixed number of queries."""
        return rows.select_related(*self.related) if self.related else rows

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return FilteredList

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *_: Any, **__: Any) -> Any:
        return UncountedPaginator(queryset, per_page, details=self.with_details(self.model.objects.all()))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method == "POST" and ACTION_CHECKBOX_NAME not in request.POST:
            messages.warning(request, "Tick at least one row first. Nothing was changed.")
            return redirect(request.get_full_path())
        if self.actions:
            note_the_log(request)
        query = request.GET.copy()
        for name in (IS_POPUP_VAR, TO_FIELD_VAR):  # No list here is a pop-up.
            query.pop(name, None)
        request.GET = query  # type: ignore[assignment]
        return super().changelist_view(request, {"title": self.heading})

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
        """Act only on ticked rows, even if the form asks Django for all of them."""
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if not all(map(is_id, ticked)):
            return HttpResponseBadRequest("Choose rows from the list.")
        return super().response_action(request, queryset.filter(pk__in=ticked))

    def filtered(self, request: HttpRequest, filters: FilterForm) -> QuerySet[Any]:
        rows = self.get_queryset(request)
        if not filters.is_valid():
            return rows.none()
        chosen = {name: value for name, value in filters.cleaned_data.items() if value}
        if season := chosen.get("season"):
            rows = self.within(rows, Season.objects.filter(pk=season.pk))
        if league := chosen.get("league"):
            rows = self.within(rows, league.seasons.all())
        # A day begins and ends by the league's clock.
        zone = season.league.time_zone if season else league.time_zone if league else site_time_zone()
        with timezone.override(zone):
            for name in chosen.keys() & self.filter_lookups.keys():
                rows = self.narrow(rows, name, chosen[name])
        return self.get_search_results(request, rows, chosen.get("q", ""))[0]

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        rows = self.with_details(self.get_queryset(request))
        if not (is_id(object_id) and (row := rows.filter(pk=object_id).first())):
            raise Http404
        return row

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Facts, links and details, and a plain form for the little that may be edited."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        note_the_log(request)
        row = self.get_object(request, object_id)
        form = self.edit_form(request, row)
        if request.method == "POST":
            if form is None:
                raise PermissionDenied("This cannot be changed here.")
            if form.is_valid():
                with refusal_on(request, form):
                    self.save_edit(row, form.cleaned_data, actor_of(request))
                    messages.success(request, "Saved.")
                    return redirect(request.path)
        context = {"title": str(row), "model_admin": self, "row": row, "form": form}
        context |= self.admin_site.each_context(request) | self.describe(request, row)
        return render(request, self.details_template or "admin/row.html", context)

    def describe(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """What a row's page shows: `facts`, `links` to the site and `lists` in the admin, each by label."""
        return {}

    def edit_form(self, request: HttpRequest, row: Any) -> forms.Form | None:
        return None

    def save_edit(self, row: Any, data: dict[str, Any], actor: Actor) -> None:
        """Save what was typed in `edit_form`, through a service."""


def holding(rows: QuerySet[Any], words: list[str], *fields: str) -> QuerySet[Any]:
    """The rows that have each word in one of the fields.

    They are compared here, as neither database can ignore accents without an extension.
    """
    texts = rows.order_by().values_list("pk", *fields)
    found = [str(pk) for pk, *own in texts if is_found(words, " ".join(own))]
    # As parameters, the ids could pass SQLite's limit.
    return rows.filter(pk__in=RawSQL(", ".join(found), ())) if found else rows.none()
