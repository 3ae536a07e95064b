"""The director's pages of entries."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from leagues.accounts.queries import exclusive_players
from leagues.models import Entrant, EventEntry, Tournament
from leagues.rules.wording.phrases import entries_counted
from leagues.tournaments.forms.entries import (
    ALL_EVENTS,
    BandsForm,
    BowlerForm,
    EntryForm,
    EventsForm,
    OneEntryForm,
    SwapForm,
)
from leagues.tournaments.forms.pasted import PastedEntries
from leagues.tournaments.queries.entry_lists import listed_entries
from leagues.tournaments.queries.reach import league_averages, reach_of
from leagues.tournaments.queries.requests import link_of, read_holds
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.bands import averages_in
from leagues.tournaments.rules.entering import some_of
from leagues.tournaments.rules.facts import EventFacts, TournamentFacts
from leagues.tournaments.rules.league_averages import warning
from leagues.tournaments.rules.recognising import Reach
from leagues.tournaments.services import entry_edits
from leagues.tournaments.services.entries import enter
from leagues.tournaments.views.authorising import director_of
from leagues.web.devices import device_of
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_ON_A_PAGE = 100


def _reach(request: HttpRequest, tournament: Tournament) -> Reach:
    """Only a form that was sent has names to look for."""
    is_sent = request.method == "POST"
    return reach_of(request.user, device_of(request), tournament) if is_sent else Reach((), lambda _: {})


def _page(request: HttpRequest, tournament: Tournament, template: str, **context: Any) -> HttpResponse:
    return render(
        request, f"tournaments/{template}.html", {"tournament": tournament, "tab": "entries"} | context
    )


def _to_list(tournament: Tournament, key: str) -> HttpResponse:
    return redirect(f"{reverse('tournament_entries', args=[tournament.slug])}?{urlencode({'event': key})}")


def _event_asked_for(
    request: HttpRequest, tournament: Tournament, facts: TournamentFacts
) -> EventFacts | None:
    """With none named, the first that is open. A form names its own."""
    if key := request.GET.get("event"):
        return result_of(tournament).event(key).facts
    return min(facts.events, key=lambda event: event.is_closed, default=None)


@director_of
def entries(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    facts, holds = result_of(tournament).facts, read_holds(tournament.pk)
    if not (event := _event_asked_for(request, tournament, facts)):
        return _page(request, tournament, "entries")
    squad, typed = request.GET.get("squad", ""), request.GET.get("q", "")
    initial = {"squad": squad} | _as_before(facts, request.GET.get("again", ""))
    form = OneEntryForm(
        posted(request),
        facts=facts,
        event=event,
        holds=holds,
        reach=_reach(request, tournament),
        initial=initial,
    )
    if form.is_valid() and form.is_settled:
        with refusal_on(request, form):
            enter(tournament=tournament, entries=form.entries, actor=actor_of(request))
            titles = list(dict.fromkeys(each.title for each in form.entries))
            messages.success(
                request, f"Entered {some_of(titles)}." if titles else "Nobody was entered again."
            )
            return _to_list(tournament, event.key)
    rows = listed_entries(facts, event, squad=squad, typed=typed)
    return _page(
        request,
        tournament,
        "entries",
        events=facts.events,
        event=event,
        squads=[(each, holds.rooms.get((event.key, each.key))) for each in event.squads],
        squad=squad,
        typed=typed,
        page=Paginator(rows, _ON_A_PAGE).get_page(request.GET.get("page")),
        form=form,
        link=link_of(tournament.pk),
        requests=len({request for request, _ in holds.turns}),
    )


def _as_before(facts: TournamentFacts, entry_id: str) -> dict[str, Any]:
    """The form's values for entering the bowlers of an entry again."""
    for entry in (it for event in facts.events for it in event.entries if str(it.id) == entry_id):
        values: dict[str, Any] = {"team": entry.name, "division": entry.division}
        for seat, bowler in enumerate(map(facts.bowlers.__getitem__, entry.bowlers)):
            values |= {f"name{seat}": bowler.name, f"average{seat}": bowler.average}
        return values
    return {}


@director_of
def paste(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    facts = result_of(tournament).facts
    if not (event := _event_asked_for(request, tournament, facts)):
        return redirect("tournament_entries", tournament.slug)
    which = EventsForm(posted(request), events=facts.events, first=event.key)
    pasted = PastedEntries(
        posted(request),
        request.FILES,
        events=facts.events,
        chosen=which.chosen,
        reach=_reach(request, tournament),
    )
    is_read, is_saving = pasted.is_valid(), bool(posted(request, "enter"))
    if is_read and is_saving and pasted.is_answered and pasted.is_as_shown and pasted.entries:
        with refusal_on(request, pasted):
            enter(tournament=tournament, entries=pasted.entries, actor=actor_of(request))
            messages.success(request, f"Added {entries_counted(len(pasted.entries))}.")
            return _to_list(tournament, pasted.entries[0].event)
    context = {"event": event, "which": which, "pasted": pasted, "is_read": is_read, "is_saving": is_saving}
    return _page(request, tournament, "paste_entries", **context)


@director_of
def edit_entry(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    row = get_object_or_404(EventEntry.objects.select_related("event"), event__tournament=tournament, pk=pk)
    result, actor = result_of(tournament), actor_of(request)
    facts, event = result.facts, result.event(row.event.key)
    entry, back = event.entries[row.code].facts, _to_list(tournament, row.event.key)
    form = EntryForm(
        posted(request, "save"), facts=facts, event=event.facts, entry=entry, holds=read_holds(tournament.pk)
    )
    swap = SwapForm(posted(request, "swap"), facts=facts, entry=entry, reach=_reach(request, tournament))
    if form.is_valid():
        with refusal_on(request, form):
            entry_edits.edit_entry(entry=row, **form.values(), actor=actor)
            messages.success(request, "Saved the entry.")
            return back
    if swap.is_valid() and swap.is_settled:
        with refusal_on(request, swap):
            [joining] = swap.entries[0].bowlers
            entry_edits.swap_bowler(
                entry=row, leaving=swap.cleaned_data["leaving"], joining=joining, actor=actor
            )
            messages.success(request, f"{joining.name} is in the entry.")
            return redirect(request.path)
    if (action := request.POST.get("action")) in ("withdraw", "return", "remove"):
        with refusal_as_message(request):
            if action == "remove":
                entry_edits.remove_entry(entry=row, actor=actor)
                messages.success(request, f"Removed {facts.name_of(entry)}.")
                return back
            entry_edits.set_withdrawn(entry=row, is_withdrawn=action == "withdraw", actor=actor)
        return redirect(request.path)
    return _page(
        request,
        tournament,
        "entry",
        event=event.facts,
        entry=entry,
        title=facts.name_of(entry),
        bowlers=[facts.bowlers[player] for player in entry.bowlers],
        again=[it for it in facts.events if it.team_size == event.facts.team_size and not it.is_closed],
        form=form,
        swap=swap,
    )


@director_of
def edit_bowler(request: HttpRequest, tournament: Tournament, player: int) -> HttpResponse:
    entrant = get_object_or_404(
        Entrant.objects.select_related("player"), tournament=tournament, player__id=player
    )
    facts, is_theirs = (
        result_of(tournament).facts,
        exclusive_players(actor_of(request).user).contains(entrant.player),
    )
    league = league_averages(request.user, device_of(request), [player]).get(player)
    form = BowlerForm(posted(request), entrant=entrant, facts=facts, may_change=is_theirs)
    if form.is_valid():
        with refusal_on(request, form):
            values = form.values() | (
                {"average": league.average} if league and posted(request, "league") else {}
            )
            entry_edits.edit_bowler(entrant=entrant, values=values, league=league, actor=actor_of(request))
            messages.success(request, "Saved the bowler.")
            return redirect(request.path)
    return _page(
        request,
        tournament,
        "entrant",
        entrant=entrant,
        form=form,
        is_theirs=is_theirs,
        league=league,
        warning=warning(entrant.player.name, entrant.average, league),
        entries=[(event, it) for event in facts.events for it in event.entries if player in it.bowlers],
    )


@director_of
def divisions(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    facts = result_of(tournament).facts
    is_all_events = request.GET.get("event") == ALL_EVENTS
    event = None if is_all_events else _event_asked_for(request, tournament, facts)
    key, form = event.key if event else None, BandsForm(posted(request))
    if form.is_valid():
        with refusal_on(request, form):
            entry_edits.fill_divisions(
                tournament=tournament, key=key, bands=form.bands, actor=actor_of(request)
            )
            messages.success(request, "Filled the divisions.")
            return _to_list(tournament, key or "")
    averages = sorted(filter(None, averages_in(facts, key).values()))
    spread = averages and (averages[0], averages[len(averages) // 2], averages[-1])
    return _page(request, tournament, "bands", facts=facts, event=event, form=form, spread=spread)
