from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from leagues.core.services.links import revoke, scoring_link, watch_link
from leagues.lanes.services.casual import set_on_board
from leagues.lanes.views.authorising import get_sheet
from leagues.models import Link, Sheet
from leagues.web.addresses import link_url
from leagues.web.devices import admit


@require_safe
@never_cache
def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = Link.objects.exclude(kind=Link.Kind.OWNER).filter(secret=secret).first()
    if link is None or (link.side and link.side.match and link.side.match.is_closed):
        response = render(request, "lanes/dead_link.html", status=404)
    elif link.league:
        response = admit(request, redirect("league", link.league.slug), link)
    else:
        assert link.sheet is not None
        page = "sheet_watch" if link.kind == Link.Kind.WATCH else "sheet"
        response = admit(request, redirect(page, link.sheet.key), link)
    response["Referrer-Policy"] = "no-referrer"
    return response


@require_http_methods(["GET", "POST"])
@never_cache
def share(request: HttpRequest, key: str) -> HttpResponse:
    access = get_sheet(request, key)
    if not access.sides or (request.method == "POST" and not access.is_owner):
        raise PermissionDenied("Only whoever started this sheet can change how it is shared.")
    sheet = get_object_or_404(Sheet, pk=access.ref.id)
    links = {"Watch link": watch_link(sheet)} | {
        f"Scoring link for {side.team}" if side.team else "Scoring link": scoring_link(side)
        for side in sheet.sides.filter(number__in=access.sides)
    }
    if request.method == "POST":
        for label, link in links.items():
            if request.POST.get("revoke") == str(link.pk):
                revoke(link)
                messages.success(request, f"{label}: the old one no longer works. Here is a new one.")
        if "board" in request.POST and not access.ref.match_id:
            set_on_board(access.ref, is_on_board=request.POST["board"] == "on")
        return redirect("sheet_share", key)
    context = {
        "key": key,
        "access": access,
        "is_on_board": sheet.is_on_board,
        "links": [(label, link, link_url(request, link)) for label, link in links.items()],
    }
    return render(request, "lanes/share.html", context)
