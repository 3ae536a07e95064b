"""Starting a Baker sheet, and a Baker team's order and substitutes."""

from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from bowlingsite.front.declaring import served
from leagues.core.queries.access import member_tournaments
from leagues.core.queries.privacy import OPEN, tournament_privacy
from leagues.core.queries.site_settings import games_need_account
from leagues.errors import Code, Refused
from leagues.lanes.forms import BakerBowlerForm, BakerStartForm, BakerTeamForm, OrderForm, SubstituteForm
from leagues.lanes.queries.baker import everyone_at, free_bowlers, team_bowlers
from leagues.lanes.queries.practice import practising_as
from leagues.lanes.queries.sheets import SheetRef, SideState
from leagues.lanes.services import baker
from leagues.lanes.views.authorising import get_sheet
from leagues.lanes.views.home import admit_again
from leagues.lanes.views.pages import chosen_game
from leagues.models import Game, Player
from leagues.rules.baker import order_at
from leagues.rules.match.turns import SheetLine, next_up
from leagues.web.devices import admit, device_of
from leagues.web.guards import actor_of, note_the_log
from leagues.web.middleware import on_repeat
from leagues.web.submissions import explain, posted, refusal_on

_Names = list[tuple[int, str]]


@on_repeat(admit_again)
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if games_need_account() and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    form, status = BakerStartForm(posted(request), practising_as(request.user)), 200
    if form.is_valid():
        scoring = form.cleaned_data["scoring"] or "standard"
        try:
            link = baker.start_baker_sheet(teams=form.teams, scoring=scoring, actor=actor_of(request))
        except Refused as refusal:
            form.add_error(None, explain(request, refusal))
            status = 429 if refusal.code == Code.LIMIT else 200
        else:
            assert link.sheet is not None
            return admit(request, redirect("sheet", link.sheet.key), link)
    return render(request, "lanes/baker_start.html", {"form": form}, status=status)


@served("sheets", methods=["GET", "POST"])
def team(request: HttpRequest, key: str) -> HttpResponse:
    note_the_log(request)
    access = get_sheet(request, key, side=1)
    state, ref = access.load(), access.ref
    side = state.sides[1]
    line = _chosen_line(request, side)
    assert line.order
    back = reverse(
        "sheet", args=[key], query={} if line.number == side.game_number else {"game": line.number}
    )
    if request.method == "GET" and state.is_closed:
        return redirect(back)
    game = get_object_or_404(Game.objects.select_related("entry__event"), pk=line.game_id)
    own, others, present = _names(request, game)
    is_casual, order = not game.entry, order_at(line.order.turns, 1, 1)
    groups = [(label, names) for label, names in (("This team", own), ("Others", others)) if names]
    substitute = SubstituteForm(posted(request, "substitute"), line=line, bowlers=groups, present=present)
    ordering = OrderForm(
        posted(request, "order"),
        order=order,
        bowlers=own + others * is_casual,
        present=present,
        is_casual=is_casual,
    )
    adding = BakerTeamForm(posted(request, "add") if is_casual else None)
    is_about_one = is_casual and any(posted(request, each) for each in ("rename", "claim", "disown"))
    bowler = BakerBowlerForm(request.POST if is_about_one else None)
    me = _me(request, game) if is_casual else None

    for form in (substitute, ordering, adding, bowler):
        if form.is_valid():
            with refusal_on(request, form):
                _save(request, ref, game, form, me)
                return redirect(back)
    guests = set(team_bowlers(game).filter(is_guest=True).values_list("pk", flat=True))
    context = {
        "key": key,
        "line": line,
        "address": reverse("sheet_baker", args=[key], query={"team": line.game_id}),
        "teams": [each for each in side.lines(line.number) if each.order],
        "games": [each for each in side.all_lines if each.position == line.position],
        "substitute": substitute,
        "ordering": ordering,
        "adding": adding,
        "bowler": bowler,
        "bowlers": [(pk, name, pk in guests) for pk, name in own],
        "is_casual": is_casual,
        "me": me,
    }
    return render(request, "lanes/baker_team.html", context)


def _chosen_line(request: HttpRequest, side: SideState) -> SheetLine:
    """`team` is the id of its game, so a form cannot reach another once the sheet has moved on."""
    if wanted := request.GET.get("team"):
        lines = [line for line in side.all_lines if str(line.game_id) == wanted]
    else:
        lines = side.lines(chosen_game(request))
    line = next_up(lines, side.chosen_position) or next(iter(lines), None)
    if not (line and line.order):
        raise Http404
    return line


def _names(request: HttpRequest, game: Game) -> tuple[_Names, _Names, list[str]]:
    """The team's bowlers, the others who are free, and everyone. A lane's link shows only its own in full."""
    privacy = OPEN
    if game.entry:
        tournament = game.entry.event.tournament_id
        if not member_tournaments(request.user, device_of(request)).filter(pk=tournament).exists():
            privacy = tournament_privacy(tournament)
    own, free = (set(each.values_list("pk", flat=True)) for each in (team_bowlers(game), free_bowlers(game)))
    rows = everyone_at(game).order_by("name", "pk").values_list("pk", "name")
    names = [(pk, name if pk in own else privacy.mask.text(name)) for pk, name in rows]
    return (
        [(pk, name) for pk, name in names if pk in own and pk in free],
        [(pk, name) for pk, name in names if pk in free and pk not in own],
        [name for _, name in names],
    )


def _me(request: HttpRequest, game: Game) -> Player | None:
    """The account's bowler who is on this sheet, or else its first."""
    own = practising_as(request.user)
    return everyone_at(game).filter(pk__in=[each.pk for each in own]).first() or next(iter(own), None)


def _save(request: HttpRequest, ref: SheetRef, game: Game, form: BaseForm, me: Player | None) -> None:
    data, actor = form.cleaned_data, actor_of(request)
    if isinstance(form, SubstituteForm):
        to, is_just_that = data["bowler"] or data["name"], data["extent"] == "one"
        baker.give_ball(ref, game=game, shown=data["ball"], to=to, is_just_that=is_just_that, actor=actor)
    elif isinstance(form, OrderForm):
        baker.set_order(ref, game=game, shown=form.shown, bowlers=form.bowlers, actor=actor)
    elif isinstance(form, BakerTeamForm):
        baker.add_team(ref, team=form.new_team, actor=actor)
    elif data["action"] == "rename":
        baker.rename_guest(ref, player=data["player"], name=data["name"], actor=actor)
    elif me:
        baker.set_practice(
            ref, bowler=data["player"], player=me, counts=data["action"] == "claim", actor=actor
        )
    else:
        raise Refused(Code.FORBIDDEN, "Sign in as a bowler to keep practice games.")
