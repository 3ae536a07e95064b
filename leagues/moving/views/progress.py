"""A move as far as it has got. Each step saves a draft, so the path can be left and taken up again."""

from collections.abc import Callable, Mapping
from functools import cached_property, wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.models import Move, Season
from leagues.moving import services
from leagues.moving.draft.season import teams_of
from leagues.moving.forms.calendar import CalendarForm, as_typed
from leagues.rules.settings import InvalidRules, Rules
from leagues.setup.forms.pasting import Reading, Source
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message

STEPS = ("move_sheet", "move_rules", "move_schedule", "move_check")


class Draft:
    def __init__(self, season: Season) -> None:
        self.season = season
        self.move = Move.objects.filter(season=season).first() or services.empty_move(season)
        self.source = Source(self.move.sheet, self.move.tables, self.move.file_name)
        self.mark = services.reading_mark_of(self.move)
        self.reading = Reading(self.source, season=season, answers=self.move.answers)
        self.sheet = self.reading.sheet
        self.teams = teams_of(self.sheet, self.rules)
        self.names = {team.number or 0: team.name for team in self.teams if not team.is_substitutes}

    @property
    def is_read(self) -> bool:
        return self.sheet.is_ready and len(self.names) > 1

    @cached_property
    def rules(self) -> Rules | None:
        """None until settings are chosen that suit the season's other rules."""
        try:
            chosen = self.move.handicap
            return None if chosen is None else Rules.from_dict(self.season.rules | chosen)
        except InvalidRules:
            return None

    def calendar_form(self, data: Any) -> CalendarForm:
        rules = self.rules or Rules.from_dict(self.season.rules)
        return CalendarForm(data, sheet=self.sheet, week=self.move.week, rules=rules, teams=self.names)

    @cached_property
    def saved_calendar(self) -> CalendarForm:
        """A change to the sheet or the rules can leave it with errors."""
        return self.calendar_form(as_typed(self.move.schedule) if self.move.schedule else None)

    @cached_property
    def step(self) -> int:
        """The first that is not done, from 1."""
        if not (self.is_read and self.move.week):
            return 1
        return 2 if not self.rules else 3 if not self.saved_calendar.is_valid() else 4

    def save(self, request: HttpRequest, values: Mapping[str, Any]) -> None:
        mark = request.POST.get("draft", "")
        services.save_draft(season=self.season, values=values, mark=mark, actor=actor_of(request))


def step(number: int) -> Callable[..., Callable[..., HttpResponse]]:
    """Give a view the draft, or lead to wherever the move has got."""

    def decorate(view: Callable[[HttpRequest, Draft], HttpResponse]) -> Callable[..., HttpResponse]:
        @secretary_of_season
        @wraps(view)
        def reached(request: HttpRequest, season: Season) -> HttpResponse:
            if posted(request, "discard"):
                return _discard(request, season)
            if season.teams.exists() or season.weeks.exists():
                has_draft = Move.objects.filter(season=season).exists()
                return render(request, "moving/too_late.html", {"season": season, "has_draft": has_draft})
            draft = Draft(season)
            if draft.step < number:
                if request.method == "POST":
                    messages.error(request, "Nothing was saved, as this earlier step has changed.")
                return redirect(STEPS[draft.step - 1], season.slug)
            return view(request, draft)

        return reached

    return decorate


def step_page(request: HttpRequest, draft: Draft, number: int, **context: Any) -> HttpResponse:
    template = f"moving/{STEPS[number - 1].removeprefix('move_')}.html"
    return render(request, template, {"season": draft.season, "draft": draft, "step": number, **context})


def _discard(request: HttpRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        services.discard_draft(season=season, actor=actor_of(request))
        messages.success(request, "The move is discarded.")
    return redirect("season_manage", season.slug)
