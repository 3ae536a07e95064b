"""The pages that stand between a form and its write: the preview, and the news that its subject has gone."""

from collections.abc import Sequence

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.core.queries.access import directed_tournaments, managed_leagues
from leagues.core.services.previews import Preview
from leagues.core.services.staleness import who_and_what
from leagues.models import Change
from leagues.models.matches import REASON_LENGTH
from leagues.rules.season.compare import Comparison, Consequence
from leagues.web.guards import FIELD, PREVIEW_FIELDS, guard_of

_HIDDEN = (
    "action",
    "change",
    "_selected_action",
    "side",
    "forfeit",
    "id",
    "follows",
    "seen",
    "was",
    "games",
    "player",
    "known",
    "tapped",
    "undo",
    "pot",
)
_REMOVING = ("schedule", "team", "roster", "merge", "playoffs", "revert", "import season", "event", "entries")
_NOT_TYPED = ("initial-", "shown-", "wanted-", "replace-", "password", "new_password", "old_password")


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=REASON_LENGTH,
        error_messages={"required": "Give a reason. History keeps it."},
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )


def preview_page(request: HttpRequest, preview: Preview) -> HttpResponse:
    """It posts the request's fields back to the same address, so the view checks them again."""
    agreed = request.POST.getlist("previewed")
    form = ReasonForm(
        request.POST if preview.mark in agreed else None, initial={"reason": request.POST.get("reason")}
    )
    form.fields["reason"].help_text = (
        "The recap shows it to everyone." if preview.is_reason_public else "History keeps it."
    )
    moved = {season: each for season, each in preview.consequences.items() if each}
    context = {
        "preview": preview,
        "seasons": [(season, _groups(each).items()) for season, each in moved.items()],
        "carries": [
            (each.season, ({"Entering averages": each.averages} | _groups(each.consequences)).items())
            for each in preview.carries
        ],
        "carries_to": [each.season.name for each in preview.carries if not each.season.is_archived],
        "is_carried": not agreed or "carry_forward" in request.POST,
        "form": form,
        "marks": dict.fromkeys([*agreed, preview.mark]),
        "is_outdated": bool(agreed) and preview.mark not in agreed,
        "fields": [
            (name, value)
            for name, values in request.POST.lists()
            if name not in PREVIEW_FIELDS
            for value in values
        ],
        "can_edit": bool(_typed(request)),
        "back": guard_of(request).page,
    }
    return render(request, "web/preview.html", context)


def _groups(each: Comparison) -> dict[str, Sequence[Consequence]]:
    return {
        "Who goes on": each.qualifiers,
        "Side action": each.winnings,
        "Playoffs": each.playoffs,
        "Winners": each.winners,
        "Places": each.places,
        "Match results": each.results,
        "Totals": each.totals,
        "Awards": each.awards,
        "Averages": each.averages,
        "Handicaps": each.handicaps,
        "Balances": each.balances,
        "Prizes": each.prizes,
    }


def gone_page(request: HttpRequest) -> HttpResponse:
    """It says the same whether something was deleted or is hidden from this visitor."""
    guard = guard_of(request)
    theirs = Q(competition__season__league__in=managed_leagues(request.user))
    theirs |= Q(competition__tournament__in=directed_tournaments(request.user))
    removals = Change.objects.filter(theirs, pk__gt=guard.seen or 0, action__in=_REMOVING)
    context = {
        "news": who_and_what(list(removals.defer("before", "after")[:3])[::-1]) if guard.seen else "",
        "typed": _typed(request),
    }
    return render(request, "web/gone.html", context, status=404)


def _typed(request: HttpRequest) -> list[str]:
    return [
        value
        for name, values in request.POST.lists()
        if name not in (FIELD, *PREVIEW_FIELDS, *_HIDDEN) and not name.startswith(_NOT_TYPED)
        for value in values
        if value
    ]
