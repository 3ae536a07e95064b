"""The step between asking for a correction and making it: its consequences, and a reason."""

import hashlib
from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.core.services.previews import preview
from leagues.models import Change, Season
from leagues.models.matches import REASON_LENGTH
from leagues.rules.results import MatchResult
from leagues.rules.season import SeasonResult

_OWN_FIELDS = ("csrfmiddlewaretoken", "reason", "previewed", "step")


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=REASON_LENGTH,
        error_messages={"required": "Give a reason. It is kept in the season’s history."},
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )


def is_settled(season: SeasonResult, match: MatchResult) -> bool:
    """Whether a change to this match is a correction: it is closed, or later weeks already build on it."""
    return match.facts.closed or (match.finished and season.week_of(match.facts.id).number < season.last_week)


def wants_to_edit(request: HttpRequest) -> bool:
    """Whether the preview sent its form back to be filled in again."""
    return request.POST.get("step") == "edit"


def confirm(
    request: HttpRequest,
    season: Season,
    *,
    title: str,
    write: Callable[[str], Change | None],
    done_url: str,
    reason_is_public: bool = False,
) -> HttpResponse:
    """Preview `write(reason)`, and make it once its consequences have been seen. Raises Refused.

    The preview posts the request's fields back to the same address, so the view checks them again.
    """
    outcome = preview(season=season, write=lambda: write("Preview"))
    if outcome is None:
        messages.info(request, "That changes nothing.")
        return redirect(done_url)
    consequences = outcome.consequences
    fingerprint = hashlib.sha256(repr((outcome.summary, list(consequences))).encode()).hexdigest()[:16]
    seen = request.POST.get("previewed")
    form = ReasonForm(request.POST if seen else None)
    if seen == fingerprint and form.is_valid():
        write(form.cleaned_data["reason"])
        messages.success(request, "Done. You can revert it from the season’s history.")
        return redirect(done_url)
    form.fields["reason"].help_text = (
        "The recap shows it to everyone." if reason_is_public else "The season’s history keeps it."
    )
    context = {
        "season": season,
        "title": title,
        "summary": outcome.summary.split("; "),
        "consequences": consequences,
        "groups": {
            "Places": consequences.places,
            "Match results": consequences.results,
            "Averages": consequences.averages,
            "Handicaps": consequences.handicaps,
        }.items(),
        "form": form,
        "fingerprint": fingerprint,
        "is_outdated": bool(seen) and seen != fingerprint,
        "fields": [
            (name, value)
            for name, values in request.POST.lists()
            if name not in _OWN_FIELDS
            for value in values
        ],
        "can_edit": not request.POST.keys() <= set(_OWN_FIELDS),
        "done_url": done_url,
    }
    return render(request, "web/preview.html", context)
