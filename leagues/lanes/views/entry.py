"""Balls and corrections coming in, from the sheet's script or from a plain form."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from bowlingsite.front.declaring import served
from leagues.core.queries.games import read_records
from leagues.errors import Code, Refused
from leagues.lanes.forms import TOKEN, CorrectionForm, read_entry
from leagues.lanes.services import entries
from leagues.lanes.views.authorising import SheetAccess, get_sheet
from leagues.lanes.views.display import display_sheet
from leagues.lanes.views.shared import keep_for_watchers, shared_html, sheet_html
from leagues.models import Entry, Game
from leagues.rules.match.shown import frame_text
from leagues.web.guards import actor_of
from leagues.web.submissions import explain, is_scripted, posted

_STATUSES = {Code.REPEAT: 200, Code.STALE: 409}


@served("sheets", methods=["POST"])
def enter(request: HttpRequest, key: str, side: int) -> HttpResponse:
    """Take a key press: 200 when it is stored, now or before; 409 when out of date; 422 when illegal."""
    access = get_sheet(request, key, side=side)
    entry = read_entry(request.POST)
    if entry is None:
        return HttpResponseBadRequest("An entry needs an id, the id that it follows, and a key.")
    state, status, message = None, 200, ""
    try:
        state = entries.enter(access.ref, side_number=side, actor=actor_of(request), **entry._asdict())
        keep_for_watchers(state)
    except Refused as refusal:
        if refusal.code == Code.GONE:
            raise Http404 from refusal
        status, message = _STATUSES.get(refusal.code, 422), explain(request, refusal)
        if refusal.code == Code.REPEAT and is_scripted(request):
            message = ""

    if not is_scripted(request):
        if message:
            messages.error(request, message)
        return redirect("sheet", key)
    # The id proves that this server answered, and not a Wi-Fi portal.
    headers = {"Entry-Id": entry.token}
    if state:
        return HttpResponse(
            shared_html(SheetAccess(access.ref, access.sides), None, state.revision), headers=headers
        )
    sheet = display_sheet(access.load(), scored=access.sides)
    if status == 409:
        latest = next(each.latest for each in sheet.sides if each.number == str(side))
        message += f" The last ball is: {latest}" if latest else ""
    return HttpResponse(sheet_html(sheet, message), status=status, headers=headers)


@served("sheets")
@never_cache
def stored(request: HttpRequest, key: str) -> HttpResponse:
    """Which of these entries were stored. Only their sender knows their ids, and may have lost its link."""
    asked = [token for token in request.GET.getlist("id") if TOKEN.fullmatch(token)]
    found = Entry.objects.filter(side__sheet__key=key, token__in=asked)
    return JsonResponse({"stored": list(found.values_list("token", flat=True))})


@served("sheets", methods=["GET", "POST"])
def correct(request: HttpRequest, key: str, game_id: int) -> HttpResponse:
    game = get_object_or_404(
        Game.objects.in_lineups().select_related("side", "player"), pk=game_id, side__sheet__key=key
    )
    assert game.side is not None
    access = get_sheet(request, key, side=game.side.number)
    frame = request.GET.get("frame", "")
    if frame not in [str(number) for number in range(1, 11)]:
        raise Http404
    number = game.number - access.ref.games_before
    back = reverse("sheet", args=[key]) + ("" if number == game.side.game_number else f"?game={number}")

    if request.method == "GET" and not is_scripted(request) and access.load().is_closed:
        return redirect(back)

    form = CorrectionForm(posted(request))
    if form.is_valid():
        corrected = HttpResponse(status=204, headers={"HX-Trigger": "corrected"})
        try:
            entries.correct(
                access.ref, game=game, frame=int(frame), actor=actor_of(request), **form.cleaned_data
            )
        except Refused as refusal:
            if refusal.code != Code.REPEAT:
                form.add_error("text", explain(request, refusal))
        if not form.errors:
            return corrected if is_scripted(request) else redirect(back)
    was = frame_text(read_records([game])[game], game.scoring, int(frame))
    form.initial["text"] = was
    context = {"form": form, "game": game, "frame": frame, "was": was, "back": back, "marks": "123456789-X/F"}
    context["number"] = number
    return render(request, f"lanes/correct{'_form' if is_scripted(request) else ''}.html", context)
