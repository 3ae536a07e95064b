from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse

from leagues.accounts.queries import exclusive_players
from leagues.admin.base import HistoryAdmin
from leagues.admin.filters import PlayerPicker, is_id
from leagues.admin.forms import RenameForm
from leagues.admin.links import address_of, list_of
from leagues.core.queries.access import managed_leagues, managed_players
from leagues.core.services.actors import Actor
from leagues.models import Game, Player, Registration, Season
from leagues.models.matches import REASON_LENGTH
from leagues.setup.queries.merges import MOST_MERGED, Overlap, plan_merge
from leagues.setup.services.players import Figures, merge_players, rename_player
from leagues.standings.queries.careers import career_of, seasons_of
from leagues.web.authorising import signed_in
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


class DuplicateForm(forms.Form):
    """Picks a bowler's duplicate. It is only ever shown: its choice goes to the preview."""

    player = forms.ModelChoiceField(Player.objects.none(), label="The same person as", widget=PlayerPicker())


class MergeForm(forms.Form):
    def __init__(
        self, data: Mapping[str, Any] | None, players: list[Player], overlaps: Sequence[Overlap]
    ) -> None:
        super().__init__(data, initial={"keep": players[0].pk})
        self.fields["keep"] = forms.TypedChoiceField(
            label="Keep",
            choices=[(player.pk, f"{player.name} (no. {player.pk})") for player in players],
            coerce={str(player.pk): player for player in players}.__getitem__,
            widget=forms.RadioSelect,
        )
        self._seasons = [overlap.season.pk for overlap in overlaps]
        for overlap in overlaps:
            self._add_figures(overlap)
        self.fields["reason"] = forms.CharField(
            max_length=REASON_LENGTH, required=False, help_text="Optional. Kept in the audit log."
        )

    def _add_figures(self, overlap: Overlap) -> None:
        season = overlap.season
        if ways := {f"{way.pins}/{way.games}": way for way in overlap.ways_to_carry}:
            self.fields[f"pins-{season.pk}"] = forms.TypedChoiceField(
                label=f"Pins carried into {season}",
                choices=[(key, f"{overlap.ways_to_carry[way]}: {way}") for key, way in ways.items()],
                coerce=ways.__getitem__,
                initial=next(iter(ways)),
                widget=forms.RadioSelect,
            )
        if len(overlap.averages) > 1:
            self.fields[f"average-{season.pk}"] = forms.TypedChoiceField(
                label=f"Entering average in {season}",
                choices=[("", "The kept bowler’s"), *((each, str(each)) for each in overlap.averages)],
                coerce=int,
                empty_value=None,
                required=False,
                initial="",
                widget=forms.RadioSelect,
            )

    @property
    def chosen(self) -> dict[int, Figures]:
        typed = self.cleaned_data
        return {pk: Figures(typed.get(f"pins-{pk}"), typed.get(f"average-{pk}")) for pk in self._seasons}


class PlayerAdmin(HistoryAdmin):
    heading = "Bowlers"
    purpose = "Each bowler’s seasons. Fix a name, or merge duplicates."
    search_hint = "Name"
    search_fields = ("name",)
    season_lookup = "season"
    list_display = ("name", "number", "account")
    related = ("account",)
    ordering = ("name", "pk")
    actions = ("merge",)
    details_template = "admin/player.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return managed_players(request.user).order_by(*self.ordering)

    def within(self, rows: QuerySet[Player], seasons: QuerySet[Season]) -> QuerySet[Player]:
        return rows.filter(pk__in=super().within(Registration.objects.all(), seasons).values("player"))

    @admin.display(description="No.")
    def number(self, player: Player) -> int:
        return player.pk

    def describe(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        career = career_of(row, seasons_of(row, managed_leagues(request.user)))
        return {
            "facts": {"Number": row.pk, "Account": row.account or "None"},
            "links": {"View on site": reverse("player", args=[row.pk])},
            "lists": {"Games": list_of(Game, player=row)},
            "season_rows": list(career.spells.items())[::-1],
            "duplicate_form": DuplicateForm(),
        }

    def edit_form(self, request: HttpRequest, row: Player) -> RenameForm | None:
        is_own = exclusive_players(signed_in(request)).filter(pk=row.pk).exists()
        return RenameForm(posted(request), initial={"name": row.name}) if is_own else None

    def save_edit(self, row: Player, data: dict[str, Any], actor: Actor) -> None:
        rename_player(player=row, name=data["name"], actor=actor)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.merge_view)
        return [path("merge/", view, name="leagues_player_merge"), *super().get_urls()]

    @admin.action(description="Merge…")
    def merge(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse:
        chosen = list(players.values_list("pk", flat=True)[: MOST_MERGED + 1])
        return redirect(reverse("admin:leagues_player_merge", query={"player": chosen}))

    def merge_view(self, request: HttpRequest) -> HttpResponse:
        """The preview, which posts to itself to merge."""
        user = signed_in(request)
        chosen = list(filter(is_id, request.GET.getlist("player")))[: MOST_MERGED + 1]
        players = list(managed_players(user).filter(pk__in=chosen).order_by("pk"))
        plan = plan_merge(players, user)
        form = None if plan.obstacles else MergeForm(posted(request), players, plan.overlaps)
        if form and form.is_valid():
            keep = form.cleaned_data["keep"]
            duplicates = [player for player in players if player != keep]
            with refusal_on(request, form):
                merge_players(keep=keep, duplicates=duplicates, chosen=form.chosen, actor=actor_of(request))
                messages.success(request, f"Merged {', '.join(map(str, duplicates))} into {keep}.")
                return redirect(address_of(keep))
        context = {"title": "Merge bowlers", "model_admin": self, "plan": plan, "form": form}
        return render(request, "admin/merge.html", self.admin_site.each_context(request) | context)
