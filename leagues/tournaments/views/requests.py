"""The entry form, for visitors, and the director's pages for what it brings in."""

import re

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from leagues.errors import Code, Refused
from leagues.models import EntryLink, EntryRequest, Tournament
from leagues.rules.wording.phrases import counted, entries_counted
from leagues.tournaments.forms.requests import DecisionForm, RequestForm
from leagues.tournaments.queries.reach import reach_of
from leagues.tournaments.queries.requests import asked_places, link_of, read_holds
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.services import requests
from leagues.tournaments.views.authorising import director_of, get_tournament
from leagues.web.addresses import absolute_url
from leagues.web.devices import device_of
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_ON_A_PAGE = 100


@never_cache
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_tournament(request, slug)
    return _form_page(request, tournament, link_of(tournament.pk), is_reader=True)


@never_cache
def enter_by_link(request: HttpRequest, secret: str) -> HttpResponse:
    """It shows the events, squads and fees, and nobody who has entered."""
    link = EntryLink.objects.select_related("tournament").filter(secret=secret).first()
    if link is None:
        return render(request, "lanes/dead_link.html", status=404)
    return _form_page(request, link.tournament, link, is_reader=False)


def _form_page(
    request: HttpRequest, tournament: Tournament, link: EntryLink | None, *, is_reader: bool
) -> HttpResponse:
    facts, currency = result_of(tournament).facts, currency_of(tournament)
    form = RequestForm(posted(request), facts=facts, holds=read_holds(tournament.pk))
    is_open = bool(link and link.is_open and form.events and not tournament.is_archived)
    if link and form.is_valid():
        with refusal_on(request, form):
            turns = requests.send_request(link=link, **form.values(), actor=actor_of(request))
            _tell_turns(request, form, turns)
            return redirect(f"{request.path}?sent=1")
    context = {
        "tournament": tournament,
        "is_reader": is_reader,
        # A form that is sent after entries have closed comes back, with all that was typed.
        "form": form if is_open or (link and form.is_bound) else None,
        "is_sent": "sent" in request.GET,
        "offers": [
            (*it, it.event.purse.fee.total and currency.show(it.event.purse.fee.total)) for it in form.offers
        ],
    }
    return render(request, "tournaments/enter.html", context)


def _tell_turns(request: HttpRequest, form: RequestForm, turns: list[int]) -> None:
    for event in form.events:
        own = [turn for place, turn in zip(form.places, turns, strict=True) if place.event == event.key]
        if held := own.count(0):
            messages.success(request, f"{event.name}: {counted(held, 'place')} held for you.")
        if waiting := [turn for turn in own if turn]:
            text = f"{entries_counted(len(waiting))} on the waiting list, at number {waiting[0]}"
            messages.warning(request, f"{event.name}: the squad is full, so you have {text}.")


@director_of
def entry_requests(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            _act(request, tournament)
        return redirect("entry_requests", tournament.slug)
    link, holds, events = (
        link_of(tournament.pk),
        read_holds(tournament.pk),
        result_of(tournament).facts.events,
    )
    page = Paginator(tournament.entry_requests.all(), _ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "tournament": tournament,
        "tab": "entries",
        "link": link,
        "url": link and absolute_url(request, reverse("enter_by_link", args=[link.secret])),
        "page": page,
        "rows": [(row, asked_places(row, events, holds)) for row in page],
        "ids": " ".join(str(row.pk) for row in page),
    }
    return render(request, "tournaments/entry_requests.html", context)


def _act(request: HttpRequest, tournament: Tournament) -> None:
    actor = actor_of(request)
    match action := request.POST.get("action"):
        case "open" | "close":
            requests.set_form_open(tournament=tournament, is_open=action == "open", actor=actor)
        case "replace":
            requests.replace_form_link(tournament=tournament, actor=actor)
            messages.success(request, "This is the new link. The old one no longer works.")
        case "decline":
            shown = re.findall(r"[0-9]{1,18}", request.POST.get("shown-ids", ""))[:_ON_A_PAGE]
            _decline(request, tournament, list(map(int, shown)))


def _decline(request: HttpRequest, tournament: Tournament, ids: list[int]) -> None:
    declined = requests.decline(tournament=tournament, ids=ids, actor=actor_of(request))
    messages.success(request, f"Declined {counted(declined, 'request')}.")


@director_of
def decide_request(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        if not (row := tournament.entry_requests.filter(pk=pk).first()):
            raise Refused(Code.STALE, requests.DECIDED)
        if not posted(request, "decline"):
            return _decision(request, tournament, row)
        _decline(request, tournament, [row.pk])
    return redirect("entry_requests", tournament.slug)


def _decision(request: HttpRequest, tournament: Tournament, row: EntryRequest) -> HttpResponse:
    form = DecisionForm(
        posted(request),
        request=row,
        facts=result_of(tournament).facts,
        holds=read_holds(tournament.pk),
        reach=reach_of(request.user, device_of(request), tournament),
    )
    if form.is_valid() and request.method == "POST" and form.is_settled:
        with refusal_on(request, form):
            if not form.settled:
                raise Refused(Code.INVALID, "Nothing was decided. Choose a squad to approve an entry.")
            is_told = requests.decide(
                request=row, approved=form.approved, settled=form.settled, actor=actor_of(request)
            )
            told = "Mail is on its way to the sender." if is_told else "Nobody was told by mail."
            messages.success(request, f"Approved {entries_counted(len(form.approved))}. {told}")
            return redirect("entry_requests", tournament.slug)
    context = {"tournament": tournament, "tab": "entries", "row": row, "form": form}
    return render(request, "tournaments/entry_request.html", context)
