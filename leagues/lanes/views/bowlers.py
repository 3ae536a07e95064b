"""Who is on a sheet: a casual game's bowlers, and a team's lineup."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bowlingsite.front.declaring import served
from leagues.errors import Code, Refused
from leagues.lanes.forms import BowlerForm, LineupForm
from leagues.lanes.queries.practice import practising_as
from leagues.lanes.queries.sheets import SheetRef
from leagues.lanes.services import casual
from leagues.lanes.services.lineups import set_lineup
from leagues.lanes.views.authorising import get_sheet
from leagues.lanes.views.pages import chosen_game
from leagues.models import Game, Player, Side
from leagues.web.guards import actor_of, note_the_log
from leagues.web.submissions import posted, refusal_on


@served("sheets", methods=["GET", "POST"])
def bowlers(request: HttpRequest, key: str) -> HttpResponse:
    note_the_log(request)
    access = get_sheet(request, key, side=1)
    if not access.ref.is_casual:
        raise Http404
    me = _me(request, access.ref)
    form = BowlerForm(posted(request))
    if form.is_valid():
        with refusal_on(request, form):
            _change_bowlers(request, access.ref, me, form.cleaned_data)
            return redirect("sheet", key)
    side = access.load().sides[1]
    games = Game.objects.filter(side=side.id, number=side.game_number).select_related("player")
    renaming = form.cleaned_data.get("position") if posted(request, "rename") else None
    context = {
        "key": key,
        "number": side.game_number,
        "games": games.order_by("position"),
        "begun": [line.position for line in side.lines() if line.record.has_score],
        "elsewhere": sorted(
            {line.position: line.name for line in side.all_lines}.items()
            - {(line.position, line.name) for line in side.lines()}
        ),
        "form": form,
        "me": me,
        "renaming": renaming,
    }
    return render(request, "lanes/bowlers.html", context)


def _me(request: HttpRequest, ref: SheetRef) -> Player | None:
    """The account's bowler who is on this sheet, or else its first."""
    own = practising_as(request.user)
    bowling = Player.objects.filter(pk__in=[each.pk for each in own], games__side__sheet=ref.id)
    return bowling.first() or next(iter(own), None)


def _change_bowlers(request: HttpRequest, ref: SheetRef, me: Player | None, data: dict[str, Any]) -> None:
    action, position, actor = data["action"], data["position"] or 0, actor_of(request)
    if action == "add":
        casual.add_bowler(ref, name=data["name"], actor=actor)
    elif action == "rename":
        casual.rename_bowler(ref, position=position, name=data["name"], actor=actor)
    elif action in ("leave", "sit-out"):
        casual.step_out(ref, position=position, is_for_good=action == "leave", actor=actor)
    elif action == "return":
        casual.come_back(ref, position=position, actor=actor)
    elif me:
        casual.set_practice(ref, position=position, player=me, counts=action == "claim", actor=actor)
    else:
        raise Refused(Code.FORBIDDEN, "Sign in as a bowler to keep practice games.")


@served("sheets", methods=["GET", "POST"])
def lineup(request: HttpRequest, key: str, side: int) -> HttpResponse:
    note_the_log(request)
    access = get_sheet(request, key, side=side)
    team = get_object_or_404(Side.objects.exclude(match=None), sheet=access.ref.id, number=side)
    state = access.load()
    number = chosen_game(request) or state.sides[side].game_in_hand
    all_games = list(team.games.in_lineups().order_by("number", "position"))
    games = [game for game in all_games if game.number == number]
    if not games or (request.method == "GET" and state.is_closed):
        return redirect("sheet", key)
    form = LineupForm(posted(request), side=team, games=games)
    if form.is_valid():
        with refusal_on(request, form):
            set_lineup(
                access.ref,
                side=team,
                number=number,
                places=form.places,
                newcomer=form.newcomer,
                later_too=form.cleaned_data["later_too"],
                actor=actor_of(request),
            )
            messages.success(request, f"{team}: the lineup for game {number} is saved.")
            return redirect("sheet", key)
    numbers = sorted({game.number for game in all_games})
    context = {"key": key, "side": team, "form": form, "number": number, "numbers": numbers}
    return render(request, "lanes/lineup.html", context)
