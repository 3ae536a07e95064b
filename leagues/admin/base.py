"""What every part of the admin shares: its scope, its list and its page for one row."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import URLPattern

from leagues.admin.filters import SEARCH_LENGTH, FilterForm, is_id, managed_seasons
from leagues.core.services.audit import Actor
from leagues.models import Season
from leagues.web.devices import actor_of
from leagues.web.submissions import refusal_on

if TYPE_CHECKING:
    _ModelAdmin = admin.ModelAdmin[Any]
else:
    _ModelAdmin = admin.ModelAdmin

_LAST_PAGE = 100_000


class UncountedList(ChangeList):
    """Costs the same over a million rows: no count, one indexed order, and only the declared filters."""

    model_admin: "HistoryAdmin"

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Any]:
        owner = self.model_admin
        self.filters = FilterForm(
            request.GET, user=request.user, offered=owner.offered_filters(), search_hint=owner.search_hint
        )
        if not self.filters.is_valid():
            return self.root_queryset.none()
        chosen = {name: value for name, value in self.filters.cleaned_data.items() if value}
        rows = self.root_queryset
        if season := chosen.get("season"):
            rows = owner.within(rows, Season.objects.filter(pk=season.pk))
        if league := chosen.get("league"):
            rows = owner.within(rows, league.seasons.all())
        for name in chosen.keys() & owner.filter_lookups.keys():
            rows = owner.narrow(rows, name, chosen[name])
        return owner.get_search_results(request, rows, chosen.get("q", ""))[0]

    def get_results(self, request: HttpRequest) -> None:
        page = min(max(self.page_num, 1), _LAST_PAGE)
        start = (page - 1) * self.list_per_page
        # Ids come first, from an index, so that only the rows shown are joined to anything.
        ids = list(self.queryset.values_list("pk", flat=True)[start : start + self.list_per_page + 1])
        rows = self.model_admin.with_details(self.model._default_manager.all())
        found = rows.in_bulk(ids[: self.list_per_page])
        self.result_list = [found[pk] for pk in ids if pk in found]
        self.result_count = len(self.result_list)
        self.previous_page = page > 1 and self.get_query_string({PAGE_VAR: page - 1})
        self.next_page = len(ids) > self.list_per_page and self.get_query_string({PAGE_VAR: page + 1})


class HistoryAdmin(_ModelAdmin):
    """Open to every secretary, for their own leagues. Nothing is added or deleted here."""

    heading = ""
    purpose = ""
    search_hint = ""
    season_lookup = ""
    """From a row to its season. It scopes the list, and gives it filters by league and season."""
    filter_lookups: Mapping[str, str] = {}
    """The lookup for each other field of FilterForm that the list offers."""
    related: tuple[str, ...] = ()
    details_template = ""

    list_per_page = 50
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    sortable_by = ()
    empty_value_display = "–"
    change_list_template = "admin/list.html"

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
        return rows if request.user.is_superuser else self.within(rows, managed_seasons(request.user))

    def within(self, rows: QuerySet[Any], seasons: QuerySet[Season]) -> QuerySet[Any]:
        return rows.filter(**{f"{self.season_lookup}__in": seasons})

    def offered_filters(self) -> list[str]:
        return [*(["league", "season"] if self.season_lookup else []), *self.filter_lookups]

    def narrow(self, rows: QuerySet[Any], name: str, value: Any) -> QuerySet[Any]:
        return rows.filter(**{self.filter_lookups[name]: value})

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        words = search_term[:SEARCH_LENGTH].replace("\0", " ").split()
        return self.search(queryset, words) if words else queryset, False

    def search(self, rows: QuerySet[Any], words: list[str]) -> QuerySet[Any]:
        return rows.filter(holding(words, *self.search_fields))

    def with_details(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Fetch all that the list's columns show, in a fixed number of queries."""
        return rows.select_related(*self.related) if self.related else rows

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return UncountedList

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not all(map(is_id, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            return HttpResponseBadRequest("Choose rows from the list.")
        buttons = self.get_action_choices(request, default_choices=[])
        return super().changelist_view(request, {"title": self.heading, "buttons": buttons})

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
        row = self.get_object(request, object_id)
        form = self.edit_form(request, row)
        if request.method == "POST":
            if form is None:
                raise PermissionDenied("This cannot be changed here.")
            if form.is_valid():
                with refusal_on(form):
                    self.save_edit(row, form.cleaned_data, actor_of(request))
                    messages.success(request, "Saved.")
                    return redirect(request.path)
        context = {"title": str(row), "model_admin": self, "row": row, "form": form}
        context |= self.admin_site.each_context(request) | self.describe(request, row)
        return render(request, self.details_template or "admin/row.html", context)

    def describe(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """`facts`, `links` to the site and `lists` in the admin, each by label, and any other context."""
        return {}

    def edit_form(self, request: HttpRequest, row: Any) -> forms.Form | None:
        return None

    def save_edit(self, row: Any, data: dict[str, Any], actor: Actor) -> None:
        """Call a service with what `edit_form` was given."""


def holding(words: list[str], *fields: str) -> Q:
    """Each word is in one of the fields."""
    return Q(*(Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR) for word in words))
