from collections.abc import Mapping

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from bowlingsite.front.declaring import served
from leagues.core.services.links import revoke, scoring_link, watch_link
from leagues.errors import Code, Refused
from leagues.lanes.queries.sheets import SheetRef
from leagues.lanes.services.casual import set_on_board
from leagues.lanes.views.authorising import get_sheet
from leagues.models import Link, Sheet
from leagues.web.addresses import link_url
from leagues.web.devices import admit
from leagues.web.guards import actor_of, note_the_log
from leagues.web.passes import PASS, pass_for
from leagues.web.submissions import refusal_as_message


@served(get_writes=True)
def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = Link.objects.exclude(kind__in=[Link.Kind.OWNER, Link.Kind.CALENDAR]).filter(secret=secret).first()
    if link is None or _has_ended(link):
        response = render(request, "lanes/dead_link.html", status=404)
    else:
        try:
            response = admit(request, redirect(f"{_destination(link)}?{PASS}={pass_for(link)}"), link)
        except Refused as refusal:
            response = render(request, "lanes/spent_allowance.html", {"refusal": refusal}, status=429)
    response["Referrer-Policy"] = "no-referrer"
    return response


def _has_ended(link: Link) -> bool:
    if link.team and link.team.season.is_archived:
        return True
    return bool(link.side and link.side.match and link.side.match.is_closed)


def _destination(link: Link) -> str:
    if link.league:
        return reverse("my_page" if link.kind == Link.Kind.BOWLER else "league", args=[link.league.slug])
    if link.tournament:
        return reverse("tournament", args=[link.tournament.slug])
    if link.kind == Link.Kind.TEAM:
        return reverse("captain", args=[link.team_id])
    assert link.sheet is not None
    return reverse("sheet_watch" if link.kind == Link.Kind.WATCH else "sheet", args=[link.sheet.key])


@served("sheets", methods=["GET", "POST"], get_writes=True)
def share(request: HttpRequest, key: str) -> HttpResponse:
    note_the_log(request)
    access = get_sheet(request, key)
    if not access.sides or (request.method == "POST" and not access.is_owner):
        raise PermissionDenied("Only whoever started this sheet can change how it is shared.")
    sheet = get_object_or_404(Sheet, pk=access.ref.id)
    links = {"Watch link": watch_link(sheet)} | {
        f"Scoring link for {side.team}" if side.team else "Scoring link": scoring_link(side)
        for side in sheet.sides.filter(number__in=access.sides)
    }
    if request.method == "POST":
        with refusal_as_message(request):
            _change_sharing(request, access.ref, links)
        return redirect("sheet_share", key)
    context = {
        "key": key,
        "access": access,
        "is_on_board": sheet.is_on_board,
        "links": [(label, link, link_url(request, link)) for label, link in links.items()],
    }
    return render(request, "lanes/share.html", context)


def _change_sharing(request: HttpRequest, ref: SheetRef, links: Mapping[str, Link]) -> None:
    if "revoke" in request.POST:
        label = next((label for label, link in links.items() if str(link.pk) == request.POST["revoke"]), None)
        if label is None:
            raise Refused(Code.STALE, "That link had already been replaced. These are the ones that work.")
        link = links[label]
        revoke(kind=link.kind, of=link.side or Sheet(pk=ref.id), actor=actor_of(request))
        messages.success(request, f"{label}: the old one no longer works. Here is a new one.")
    if "board" in request.POST and ref.is_casual:
        set_on_board(ref, is_on_board=request.POST["board"] == "on", actor=actor_of(request))
