"""The score sheet, for its scorers, its watchers and the TV."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from bowlingsite.front.declaring import served
from bowlingsite.front.holds import SHARED_HEADER
from leagues.core.queries.access import captained_teams, reads
from leagues.core.queries.privacy import OPEN
from leagues.core.queries.site_settings import site_time_zone
from leagues.core.services.lineups import ensure_lineups, sides_without_lineups
from leagues.lanes.queries.privacy import sheet_privacy
from leagues.lanes.queries.revisions import sheet_revision
from leagues.lanes.queries.sheets import find_sheet
from leagues.lanes.rules.forecast import position_table
from leagues.lanes.views.authorising import SheetAccess, get_sheet, reads_tournament
from leagues.lanes.views.baker_download import baker_download
from leagues.lanes.views.display import display_sheet
from leagues.lanes.views.shared import shared_html
from leagues.models import Change, League, Match, Tournament
from leagues.models.tokens import new_revision
from leagues.rules.match.turns import KEYPAD
from leagues.web.devices import device_of
from leagues.web.privacy import keep_private
from leagues.web.submissions import refusal_as_message
from scoring.readers import write_games

_HISTORY_LENGTH = 500
_DECK = ("7", "8", "9", "10", "4", "5", "6", "2", "3", "1")


def chosen_game(request: HttpRequest) -> int | None:
    text = request.GET.get("game", "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 3 else None


def lacks_lineups(key: str, mode: str = "score", **others: object) -> bool:
    """Whether a scorer's visit would store the match's lineups."""
    match = Match.objects.filter(sheet__key=key, is_closed=False, week__season__is_archived=False).first()
    return mode == "score" and bool(match and sides_without_lineups(match))


@served("sheets", get_writes=lacks_lineups)
def sheet(request: HttpRequest, key: str, mode: str = "score") -> HttpResponse:
    access, number = get_sheet(request, key), chosen_game(request)
    scored = access.sides if mode == "score" else frozenset()
    match = Match.objects.select_related("week__season__league").filter(sheet=access.ref.id).first()
    if match and scored and not (match.is_closed or match.week.season.is_archived):
        with refusal_as_message(request):
            ensure_lineups(match)
    state = access.load(number)
    if not scored:
        keep_private(request, sheet_privacy(state))
    display = display_sheet(state, scored=scored, game_number=number)
    context = {
        "sheet": display,
        "match": match,
        "lane": state.lane,
        "has_standings": state.lane and reads_tournament(request, access.ref),
        "is_owner": access.is_owner,
        "has_recap": match and reads(request.user, device_of(request), match.week.season.league),
        "poll_url": reverse("sheet_live", args=[key], query={"mode": mode, "game": number or ""}),
        "game": number,
        "scored_sides": [
            side for side in display.sides if int(side.number) in scored and not state.is_closed
        ],
        "is_scorer": bool(scored),
        "is_closed": state.is_closed,
        "dead_queues": [
            reverse("sheet_enter", args=[key, side])
            for side in state.sides
            if state.is_closed or side not in access.sides
        ],
        "captained": match and captained_teams(device_of(request)).filter(sides__match=match),
        "keypad": KEYPAD,
        "positions": {
            line.scoring: position_table(line.scoring)
            for side in state.sides.values()
            for line in side.all_lines
        },
        "deck": _DECK,
        "token": new_revision(),
    }
    return render(request, "lanes/tv.html" if mode == "tv" else "lanes/page.html", context)


@served("sheets", watches="sheet")
def live(request: HttpRequest, key: str) -> HttpResponse:
    """Answer a watcher's poll. One that `serve` has held gets here only when it is let go."""
    revision, is_public = sheet_revision(key)
    is_scoring = request.GET.get("mode") == "score"
    # Most who ask are watching a public match, and need not be identified.
    is_shared = is_public and not is_scoring
    access = SheetAccess(find_sheet(key), frozenset()) if is_shared else get_sheet(request, key)
    headers = {SHARED_HEADER: "1"} if is_shared else {}
    if revision == request.GET.get("seen"):
        return HttpResponse(status=204, headers=headers)
    viewer = SheetAccess(access.ref, access.sides if is_scoring else frozenset())
    return HttpResponse(shared_html(viewer, chosen_game(request), revision), headers=headers)


@served("sheets")
def download(request: HttpRequest, key: str) -> HttpResponse:
    number = chosen_game(request)
    access = get_sheet(request, key)
    state = access.load(number)
    mask = (OPEN if access.sides else sheet_privacy(state)).mask
    if any(side.is_baker for side in state.sides.values()):
        return baker_download(request, state, mask)
    lines = [line for side in state.sides.values() for line in side.lines(number)]
    games = [
        (mask.text(line.name), line.game)
        for line in lines
        if line.record.rolls and line.record.status != "partial"
    ]
    if not games:
        return render(request, "lanes/nothing_to_download.html", {"key": key}, status=404)
    return HttpResponse(
        write_games(games),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="game-{lines[0].number}.txt"'},
    )


@served("sheets")
def history(request: HttpRequest, key: str) -> HttpResponse:
    access = get_sheet(request, key)
    if not access.sides:
        raise PermissionDenied("Only this sheet’s scorers can read its history.")
    changes = Change.objects.filter(sheet=access.ref.id).defer("before", "after")[:_HISTORY_LENGTH]
    league = League.objects.filter(seasons=access.ref.season_id or 0).first()
    owner = league or Tournament.objects.filter(pk=access.ref.tournament_id or 0).first()
    with timezone.override(owner.time_zone if owner else site_time_zone()):
        return render(request, "lanes/history.html", {"key": key, "changes": changes})
