"""Buttons that record or undo an amount in one tap. The page shows the outcome, so only a refusal is told."""

import datetime

from django.contrib import messages
from django.http import HttpRequest

from leagues.models import Season
from leagues.money.forms.ledger import TapForm, UndoForm
from leagues.money.services import ledger
from leagues.web.guards import actor_of
from leagues.web.submissions import refusal_as_message

UNREADABLE = "Nothing was recorded, as that button is out of date. Try again."


def record_tap(
    request: HttpRequest, season: Season, kind: str, date: datetime.date, week: int | None = None
) -> None:
    form = TapForm(request.POST)
    if not form.is_valid():
        messages.error(request, UNREADABLE)
        return
    with refusal_as_message(request):
        known = form.cleaned_data["known"]
        items, actor = form.items(kind), actor_of(request)
        ledger.record(season=season, items=items, date=date, week=week, known=known, actor=actor)


def write_off_tap(request: HttpRequest, season: Season) -> None:
    form = TapForm(request.POST)
    if not (form.is_valid() and len(form.cleaned_data["tapped"]) == 1):
        messages.error(request, UNREADABLE)
        return
    with refusal_as_message(request):
        [(player, due)], known = form.cleaned_data["tapped"].items(), form.cleaned_data["known"]
        ledger.write_off(season=season, player=player, due=due, known=known, actor=actor_of(request))


def undo_tap(request: HttpRequest, season: Season, reason: str) -> None:
    form = UndoForm(request.POST)
    if not form.is_valid():
        messages.error(request, UNREADABLE)
        return
    with refusal_as_message(request):
        ledger.reverse(
            season=season, number=form.cleaned_data["undo"], reason=reason, actor=actor_of(request)
        )
