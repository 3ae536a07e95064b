"""A tournament's side action. Each group of pots has the pages of a league night, under its `key`."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bowlingsite.front.declaring import served
from leagues.core.queries.access import directs
from leagues.core.queries.privacy import tournament_privacy
from leagues.models import Tournament
from leagues.pots.views.handouts import draw_response, wall_of
from leagues.pots.views.live import results_page, tv_page
from leagues.pots.views.pages import Pages
from leagues.pots.views.selling import selling_page
from leagues.reports.printout.value import Printout
from leagues.reports.views.archive import pdf_on_paper
from leagues.rules.names import fold
from leagues.rules.pots.results import PotResult
from leagues.rules.searching import SEARCH_LENGTH, is_found, search_words
from leagues.tournaments.rules.pot_groups import PotGroup
from leagues.tournaments.services.pot_host import TournamentHost
from leagues.tournaments.views.authorising import director_of, get_tournament
from leagues.web.devices import chosen_bowlers
from leagues.web.privacy import keep_private, kept_private

_MOST_FOUND = 20


class _Listed(NamedTuple):
    group: PotGroup
    pots: Sequence[PotResult]

    @property
    def is_selling(self) -> bool:
        return any(pot.facts.is_selling for pot in self.pots)

    @property
    def is_waiting(self) -> bool:
        return any(pot.is_waiting for pot in self.pots)

    @property
    def entrants(self) -> set[int]:
        return {player for pot in self.pots for player in pot.stakes}


def context_of(host: TournamentHost) -> dict[str, Any]:
    return {
        "base": "tournaments/pots_base.html",
        "tab": "pots",
        "tournament": host.competition,
        "competition": host.competition,
        "key": host.key,
        "has_other_groups": len(host.groups) > 1,
    }


def pages_of(host: TournamentHost) -> Pages:
    slug = host.competition.slug
    return Pages(
        context_of(host),
        results=reverse("tournament_pot_results", args=[slug, host.key]),
        setup=reverse("tournament_pot_setup", args=[slug]),
        of_sold_pot="&sold",
        pay=reverse("tournament_check_in", args=[slug]),
        takes_money=False,
    )


@require_safe
@never_cache
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_tournament(request, slug)
    host = TournamentHost(tournament)
    groups = [_Listed(*each) for each in host.groups.values()]
    is_runner = not tournament.is_archived and directs(request.user, tournament)
    if is_runner and not groups:
        return redirect("tournament_pot_setup", slug)
    if len(groups) == 1:
        route = "tournament_pot_sell" if is_runner and groups[0].is_selling else "tournament_pot_results"
        return redirect(route, slug, groups[0].group.key)
    typed = request.GET.get("q", "")[:SEARCH_LENGTH]
    found = _found(request, host, typed)
    context = context_of(host) | {
        "groups": groups,
        "is_runner": is_runner,
        "typed": typed,
        "more": len(found[_MOST_FOUND:]),
        "found": [
            (host.bowlers[player], [group for group, own in groups if any(player in it.stakes for it in own)])
            for player in found[:_MOST_FOUND]
        ],
    }
    return render(request, "tournaments/side_action.html", context)


def _found(request: HttpRequest, host: TournamentHost, typed: str) -> list[int]:
    """The entrants whose names have these words, as this reader sees them, or else the reader's own."""
    if not (words := search_words(typed)):
        return sorted(host.entrants & _own(request, host.competition))
    mask = kept_private(request).mask
    names = {player: mask.text(host.name(player)) for player in host.entrants}
    found = (player for player, name in names.items() if is_found(words, name))
    return sorted(found, key=lambda player: (fold(names[player]), player))


def _own(request: HttpRequest, tournament: Tournament) -> set[int]:
    own = set(chosen_bowlers(request))
    if request.user.is_authenticated:
        own.update(tournament.entrants.filter(player__account=request.user).values_list("player", flat=True))
    return own


@require_safe
@never_cache
def results(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    host = TournamentHost(get_tournament(request, slug), key)

    def for_reader(entrants: Collection[int]) -> dict[str, Any]:
        return {"own": _own(request, host.competition)}

    return results_page(request, host, lambda: pages_of(host), for_reader)


@director_of
def selling(request: HttpRequest, tournament: Tournament, key: str) -> HttpResponse:
    host = TournamentHost(tournament, key)
    return selling_page(request, host, pages_of(host), {})


@require_safe
@never_cache
def tv(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    host = _for_all_to_see(request, slug, key)
    return tv_page(request, host, lambda: host.competition.name)


@served("files")
def handout(request: HttpRequest, slug: str, key: str, name: str, extension: str) -> HttpResponse:
    host = _for_all_to_see(request, slug, key)
    tournament, page = host.competition, reverse("tournament_pot_results", args=[slug, key])
    short = slugify(key.replace(".", "-").replace("+", "-"))
    if (name, extension) == ("draw", "json"):
        return draw_response(request, host, tournament.name, f"{slug}-{short}")
    if (name, extension) != ("wall", "pdf"):
        raise Http404
    squad = host.group.events[0].squad(host.group.squad)
    date = (squad and squad.date) or tournament.date
    heading = Printout(
        tournament.name, host.title, "Brackets and pots", 0, 0, date, [], occasion="Side action"
    )
    if not (wall := wall_of(request, host, heading)):
        return redirect(page)
    return pdf_on_paper(request, wall.printout, tournament.paper, f"{slug}-{short}-{wall.name}", page)


def _for_all_to_see(request: HttpRequest, slug: str, key: str) -> TournamentHost:
    """A TV or a file has short names, whoever asks for it."""
    tournament = get_tournament(request, slug)
    keep_private(request, tournament_privacy(tournament.pk))
    return TournamentHost(tournament, key)
