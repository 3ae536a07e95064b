"""The four steps of moving a league here. Each saves a draft, so the path can be left and taken up again."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.models import Move, Season
from leagues.moving import services
from leagues.moving.comparison.report import compare
from leagues.moving.draft import lacks_of, result_of, search_handicaps, teams_of
from leagues.moving.forms import HandicapForm, MoveSheetForm, PastedScheduleForm
from leagues.rules.handicap_search import in_words, try_settings
from leagues.rules.settings import InvalidRules, Rules
from leagues.setup.forms.pasting import Reading
from leagues.setup.forms.rosters import ReturningBowlersForm
from leagues.setup.forms.schedule import ScheduleForm
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

STEPS = ("move_sheet", "move_handicap", "move_schedule", "move_check")
_PASTE, _MAKE = "paste", "make"


class _Draft:
    """A move as far as it has got."""

    def __init__(self, season: Season, move: Move) -> None:
        self.season, self.move = season, move
        self.reading = Reading(move.sheet, season=season, earlier=move.answers)
        self.sheet = self.reading.sheet
        self.teams = teams_of(self.sheet)
        self.names = {team.number or 0: team.name for team in self.teams if not team.is_substitutes}

    @cached_property
    def rules(self) -> Rules | None:
        """None until a handicap rule is chosen that suits the season's other rules."""
        try:
            return (
                None
                if self.move.handicap is None
                else Rules.from_dict(self.season.rules | self.move.handicap)
            )
        except InvalidRules:
            return None

    def schedule_form(self, kind: str, data: Any) -> ScheduleForm | PastedScheduleForm:
        first = self.move.week + 1
        if kind == _PASTE:
            return PastedScheduleForm(data, first_week=first, teams=self.names)
        return ScheduleForm(data, first_week=first, initial={"first_lane": 1})

    @cached_property
    def schedule(self) -> ScheduleForm | PastedScheduleForm | None:
        """The form as it was saved. A change to the sheet can leave it with errors."""
        saved = self.move.schedule
        return self.schedule_form(saved["kind"], saved["data"]) if saved else None

    @cached_property
    def step(self) -> int:
        """The first that is not done, from 1."""
        if not self.sheet.is_ready or len(self.names) < 2:
            return 1
        return 2 if not self.rules else 3 if not (self.schedule and self.schedule.is_valid()) else 4


def _step(number: int) -> Callable[..., Callable[..., HttpResponse]]:
    """Give a view the draft, or lead to wherever the move has got."""

    def decorate(view: Callable[[HttpRequest, _Draft], HttpResponse]) -> Callable[..., HttpResponse]:
        @secretary_of_season
        @wraps(view)
        def reached(request: HttpRequest, season: Season) -> HttpResponse:
            if season.teams.exists() or season.weeks.exists():
                return _too_late(request, season)
            draft = _Draft(season, Move.objects.filter(season=season).first() or Move(season=season))
            if draft.step < number:
                if request.method == "POST":
                    messages.error(request, "Nothing was saved, as this earlier step has changed.")
                return redirect(STEPS[draft.step - 1], season.slug)
            return view(request, draft)

        return reached

    return decorate


def _too_late(request: HttpRequest, season: Season) -> HttpResponse:
    if posted(request, "discard"):
        return _discard(request, season)
    has_draft = Move.objects.filter(season=season).exists()
    return render(request, "moving/too_late.html", {"season": season, "has_draft": has_draft})


def _discard(request: HttpRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        services.discard_draft(season=season, actor=actor_of(request))
        messages.success(request, "The move is discarded.")
    return redirect("season_manage", season.slug)


def _page(request: HttpRequest, draft: _Draft, step: int, **context: Any) -> HttpResponse:
    template = f"moving/{STEPS[step - 1].removeprefix('move_')}.html"
    return render(request, template, {"season": draft.season, "draft": draft, "step": step, **context})


@require_safe
@_step(1)
def move(request: HttpRequest, draft: _Draft) -> HttpResponse:
    return redirect(STEPS[draft.step - 1], draft.season.slug)


@_step(1)
def sheet(request: HttpRequest, draft: _Draft) -> HttpResponse:
    season, data = draft.season, posted(request)
    if posted(request, "discard"):
        return _discard(request, season)
    form = MoveSheetForm(
        data, request.FILES if data else None, initial={"text": draft.move.sheet, "week": draft.move.week}
    )
    if form.is_valid():
        text = form.cleaned_data["text"]
        reading = Reading(text, season=season, data=data, earlier=draft.move.answers)
        with refusal_on(request, form):
            values = {"sheet": text, "week": form.cleaned_data["week"], "answers": reading.answers}
            services.save_draft(season=season, values=values, actor=actor_of(request))
            # A reading that has changed is shown before the path goes on.
            return redirect(
                "move_handicap" if posted(request, "next") and reading.is_as_shown else "move_sheet",
                season.slug,
            )
    lacks = (
        lacks_of(draft.sheet, draft.rules or Rules.from_dict(season.rules)) if draft.sheet.is_ready else []
    )
    return _page(request, draft, 1, form=form, reading=draft.reading if draft.move.pk else None, lacks=lacks)


@_step(2)
def handicap(request: HttpRequest, draft: _Draft) -> HttpResponse:
    rules = Rules.from_dict(draft.season.rules)
    rows, search = search_handicaps(draft.sheet, rules)
    found = [] if rules.team_difference else search.candidates
    described = {in_words(Rules.from_dict(rules.to_dict() | each.settings)): each for each in found}
    own = in_words(rules)
    described.setdefault(own, try_settings(rows, rules, {}))
    form = HandicapForm(posted(request), candidates=list(described.values()))
    if form.is_valid():
        with refusal_on(request, form):
            values = {"handicap": form.cleaned_data["rule"]}
            services.save_draft(season=draft.season, values=values, actor=actor_of(request))
            return redirect("move_schedule", draft.season.slug)
    chosen = next(iter(described.values())).settings if draft.move.handicap is None else draft.move.handicap
    choices = [
        {
            "words": words,
            "candidate": each,
            "value": form.value_of(each.settings),
            "is_own": words == own,
            "is_chosen": each.settings == chosen,
        }
        for words, each in described.items()
    ]
    return _page(request, draft, 2, form=form, choices=choices, rows=len(rows) if found else 0, search=search)


@_step(3)
def schedule(request: HttpRequest, draft: _Draft) -> HttpResponse:
    saved, shown = draft.move.schedule or {}, {}
    for kind in (_MAKE, _PASTE):
        data = posted(request, kind)
        form = shown[kind] = draft.schedule_form(
            kind, data or (saved["data"] if saved.get("kind") == kind else None)
        )
        if data and form.is_valid():
            with refusal_on(request, form):
                values = {"schedule": {"kind": kind, "data": {field.html_name: field.data for field in form}}}
                services.save_draft(season=draft.season, values=values, actor=actor_of(request))
                return redirect("move_check", draft.season.slug)
    return _page(request, draft, 3, form=shown[_MAKE], pasted=shown[_PASTE])


@_step(4)
def check(request: HttpRequest, draft: _Draft) -> HttpResponse:
    # This step is not reached without a rule and a schedule.
    season, rules = draft.season, cast(Rules, draft.rules)
    form = cast(ScheduleForm | PastedScheduleForm, draft.schedule)
    plan = form.weeks if isinstance(form, PastedScheduleForm) else form.plan()
    who = ReturningBowlersForm(posted(request), season=season, teams=draft.teams)
    if who.is_valid():
        with refusal_on(request, who):
            services.finish_move(
                move=draft.move,
                mark=request.POST.get("shown", ""),
                sheet=draft.sheet,
                schedule=plan,
                known=who.known(),
                asked_about=[bowler.name for bowler in who.names],
                actor=actor_of(request),
            )
            messages.success(request, f"The league has moved in. Week {draft.move.week + 1} is next.")
            return redirect("season_manage", season.slug)
    return _page(
        request,
        draft,
        4,
        who=who,
        mark=services.mark_of(draft.move, season),
        comparison=compare(draft.sheet, result_of(draft.sheet, rules), draft.move.week),
        lacks=lacks_of(draft.sheet, rules),
        handicap=in_words(rules),
        plan=None if isinstance(plan, list) else plan,
        weeks=[
            (week, [(lane, [draft.names[each] for each in teams]) for lane, teams in week.fixtures])
            for week in plan
        ]
        if isinstance(plan, list)
        else [],
    )
