"""A squad's lane cards and recap sheets, as pages and PDFs."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from bowlingsite.front.declaring import served
from leagues.core.services.links import scoring_links
from leagues.models import Tournament
from leagues.reports.formats.html import page_context, table_markup
from leagues.reports.printout.value import Printout
from leagues.reports.views.archive import pdf_on_paper
from leagues.tournaments.printout.lanes import Card, card_sections, cards_of, for_squad, recap_sections
from leagues.tournaments.queries.lanes import LaneInUse, lanes_in_use
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import EventFacts, SquadFacts, TournamentFacts
from leagues.tournaments.views.authorising import director_of
from leagues.tournaments.views.lanes import chosen_squad, without_lanes
from leagues.web.addresses import link_url

_RECAPS = {"recaps": "Recap sheets", "filled-recaps": "Recap sheets with scores"}


class _Squad(NamedTuple):
    tournament: Tournament
    facts: TournamentFacts
    event: EventFacts
    squad: SquadFacts | None
    lanes: list[LaneInUse]

    def cards(self, request: HttpRequest) -> list[Card]:
        links = scoring_links([lane.side for lane in self.lanes])
        urls = {lane.number: link_url(request, links[lane.side]) for lane in self.lanes}
        return cards_of(self.facts, self.event, self.lanes, urls)

    def recaps(self, name: str) -> Printout:
        sections = recap_sections(self.facts, self.event, self.lanes, is_filled=name == "filled-recaps")
        return for_squad(self.facts, self.event, self.squad, _RECAPS[name], sections)

    def context(self, name: str) -> dict[str, Any]:
        query = {"squad": self.squad.key if self.squad else ""}
        return self._asdict() | {
            "tab": "manage",
            "squads": [(each, 0) for each in self.event.squads],
            "waiting": without_lanes(self.event).total(),
            "pdf": reverse("event_lanes_pdf", args=[self.tournament.slug, self.event.key, name], query=query),
        }


def _get_squad(request: HttpRequest, tournament: Tournament, key: str) -> _Squad:
    result = result_of(tournament)
    event = result.event(key)
    squad = chosen_squad(request, event.facts)
    return _Squad(tournament, result.facts, event.facts, squad, lanes_in_use(event, squad) if squad else [])


@served(get_writes=True)
@director_of
@require_safe
def cards(request: HttpRequest, tournament: Tournament, key: str) -> HttpResponse:
    own = _get_squad(request, tournament, key)
    shown = [] if tournament.is_archived else own.cards(request)
    context = own.context("cards") | {
        "cards": [(card, table_markup(card.table)) for card in shown],
        "is_new": not any(cell for entry in own.event.entries for line in entry.games for cell in line),
    }
    return render(request, "tournaments/lane_cards.html", context)


@director_of
@require_safe
def recaps(request: HttpRequest, tournament: Tournament, key: str) -> HttpResponse:
    from leagues.reports.formats.pdf.fonts import lacks_characters

    own, is_filled = _get_squad(request, tournament, key), "filled" in request.GET
    name = "filled-recaps" if is_filled else "recaps"
    printout = own.recaps(name)
    more = {"is_filled": is_filled, "pdf_lacks_characters": lacks_characters(printout)}
    return render(request, "tournaments/recaps.html", own.context(name) | page_context(printout) | more)


@served("files", get_writes=lambda name, **others: name == "cards")
@director_of
@require_safe
def pdf(request: HttpRequest, tournament: Tournament, key: str, name: str) -> HttpResponse:
    own = _get_squad(request, tournament, key)
    query = {"squad": own.squad.key if own.squad else ""}
    if name == "cards":
        printout = for_squad(own.facts, own.event, own.squad, "Lane cards", card_sections(own.cards(request)))
    elif name in _RECAPS:
        printout = own.recaps(name)
    else:
        raise Http404
    page = reverse(
        "event_lane_cards" if name == "cards" else "event_recaps", args=[tournament.slug, key], query=query
    )
    file_name = "-".join(filter(None, [tournament.slug, key, query["squad"], name]))
    return pdf_on_paper(request, printout, tournament.paper, file_name, page)
