"""The first step: take the sheet, for a new league or an empty season, and put its reading right."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from leagues.core.queries.site_settings import site_time_zone
from leagues.models import Move
from leagues.models.players import NAME_LENGTH
from leagues.moving import services
from leagues.moving.draft.lacks import gaps_of
from leagues.moving.draft.names import league_name, season_name
from leagues.moving.forms.sources import NewLeagueSheetForm, TheirSheetForm, WeekForm
from leagues.moving.views.progress import Draft, step, step_page
from leagues.rules.settings import MAX_WEEKS, Rules
from leagues.setup.forms.pasting import Source
from leagues.setup.sheets import Sheet
from leagues.setup.views.leagues import check_may_create
from leagues.web.authorising import signed_in
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_NO_LEAGUE = "No teams or bowlers were found in this. It needs the standings and the rosters."


@login_required
def start(request: HttpRequest) -> HttpResponse:
    check_may_create(request)
    form = NewLeagueSheetForm(
        posted(request), request.FILES, kept=Source(), initial={"time_zone": site_time_zone()}
    )
    if form.is_valid():
        typed, source = form.cleaned_data, form.source
        read = source.read(singles=typed["singles"])
        if not (read.teams or read.questions):
            form.add_error(None, read.faults[0] if read.faults else _NO_LEAGUE)
        else:
            with refusal_on(request, form):
                season = services.start_move(
                    league=typed["name"] or league_name(read.head, source.file_name)[:NAME_LENGTH],
                    season=season_name(read.head, timezone.localdate()),
                    time_zone=typed["time_zone"],
                    rules=Rules(team_size=1) if typed["singles"] else Rules(),
                    values=_new_draft(source, read),
                    actor=actor_of(request),
                )
                return redirect("move_sheet", season.slug)
    begun = Move.objects.filter(season__league__secretaries=signed_in(request)).select_related(
        "season__league"
    )
    return render(request, "moving/start.html", {"form": form, "begun": begun.defer("sheet", "tables")})


def _new_draft(source: Source, read: Sheet) -> dict[str, Any]:
    """Answers are about one text's lines, so another starts with none."""
    week = read.head.week or 0
    own = {"sheet": source.text, "tables": source.tables, "file_name": source.file_name}
    return own | {"answers": {}, "week": week if week < MAX_WEEKS else 0}


@step(1)
def sheet(request: HttpRequest, draft: Draft) -> HttpResponse:
    is_replacing = bool(posted(request, "read"))
    form = TheirSheetForm(posted(request, "read"), request.FILES, kept=draft.source)
    week = WeekForm(None if is_replacing else posted(request), initial={"week": draft.move.week or None})
    if form.is_valid():
        with refusal_on(request, form):
            _replace(request, draft, form.source)
            return redirect("move_sheet", draft.season.slug)
    if week.is_valid():
        return _answer(request, draft, week.cleaned_data["week"] or draft.move.week)
    draft.reading.open_line(request.GET.get("correct", ""))
    gaps = gaps_of(draft.sheet) if draft.is_read else []
    return step_page(request, draft, 1, form=form, week=week, reading=draft.reading, gaps=gaps)


def _replace(request: HttpRequest, draft: Draft, source: Source) -> None:
    if source != draft.source:
        values = _new_draft(source, source.read(singles=draft.reading.singles))
        is_mended = not (source.file_name or draft.source.tables) and values["week"] in (0, draft.move.week)
        draft.save(
            request,
            values | ({"week": draft.move.week} if is_mended else {"handicap": None, "schedule": None}),
        )


def _answer(request: HttpRequest, draft: Draft, week: int) -> HttpResponse:
    """A reading that has changed is shown before the path goes on."""
    here, answers = reverse("move_sheet", args=[draft.season.slug]), draft.reading.answers_in(request.POST)
    with refusal_as_message(request):
        # The dates were those of the weeks after another.
        outdated = {} if week == draft.move.week else {"schedule": None}
        draft.save(request, {"answers": answers, "week": week, **outdated})
        if line := request.POST.get("correct"):
            return redirect(reverse("move_sheet", args=[draft.season.slug], query={"correct": line}))
        read = draft.reading.read_with(answers) if posted(request, "next") else None
        if read and not (read.is_ready and week):
            messages.error(request, "Answer what is marked below, and then go on.")
        elif read and read.mark == draft.sheet.mark:
            return redirect("move_rules", draft.season.slug)
        elif answers != draft.move.answers:
            messages.success(request, "That is saved, and the sheet is read again.")
    return redirect(here)
