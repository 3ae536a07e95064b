"""The steps after the sheet is read: its rules, its schedule, and the last check."""

from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from leagues.moving import services
from leagues.moving.comparison.report import compare
from leagues.moving.draft.lacks import gaps_of, lacks_of
from leagues.moving.draft.points import points_in_words, points_of
from leagues.moving.draft.season import result_of
from leagues.moving.draft.segments import restarts_in_words
from leagues.moving.forms.finishing import AgreementForm
from leagues.moving.forms.rules import MoveRulesForm
from leagues.moving.rules.handicap_search import in_words
from leagues.moving.views.progress import STEPS, Draft, step, step_page
from leagues.rules.settings import Rules
from leagues.setup.forms.rosters import ReturningBowlersForm
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


@require_safe
@step(1)
def move(request: HttpRequest, draft: Draft) -> HttpResponse:
    return redirect(STEPS[draft.step - 1], draft.season.slug)


@step(2)
def rules(request: HttpRequest, draft: Draft) -> HttpResponse:
    form = MoveRulesForm(
        posted(request),
        sheet=draft.sheet,
        week=draft.move.week,
        rules=Rules.from_dict(draft.season.rules),
        saved=draft.move.handicap if draft.rules else None,
    )
    if form.is_valid():
        with refusal_on(request, form):
            draft.save(request, {"handicap": form.settings})
            return redirect("move_schedule", draft.season.slug)
    handicaps = zip(form["rule"], form.candidates.values(), strict=True)
    return step_page(request, draft, 2, form=form, handicaps=list(handicaps))


@step(3)
def schedule(request: HttpRequest, draft: Draft) -> HttpResponse:
    data = posted(request)
    form = draft.calendar_form(data) if data else draft.saved_calendar
    if data and form.is_valid():
        with refusal_on(request, form):
            draft.save(request, {"schedule": {"data": {field.name: field.data for field in form}}})
            return redirect("move_check", draft.season.slug)
    return step_page(request, draft, 3, form=form)


@step(4)
def check(request: HttpRequest, draft: Draft) -> HttpResponse:
    # This step is not reached without rules and a schedule.
    season, sheet, chosen = draft.season, draft.sheet, cast(Rules, draft.rules)
    calendar, gaps = draft.saved_calendar.calendar, gaps_of(sheet)
    comparison = compare(sheet, result_of(sheet, chosen, calendar.split), draft.move.week)
    who = ReturningBowlersForm(posted(request), season=season, teams=draft.teams)
    agreement = AgreementForm(posted(request), is_needed=bool(gaps or comparison.differences))
    if agreement.is_valid() and who.is_valid():
        with refusal_on(request, who):
            services.finish_move(
                move=draft.move,
                mark=request.POST.get("shown", ""),
                sheet=sheet,
                calendar=calendar,
                known=who.known(),
                asked_about=[bowler.name for bowler in who.names],
                actor=actor_of(request),
            )
            messages.success(
                request,
                f"The league has moved in. Week {draft.move.week + 1} is next. "
                "Before then, open Rules and check how absences, byes and ties are scored.",
            )
            return redirect("season_manage", season.slug)
        # A tick was about the figures that were seen.
        agreement = AgreementForm(None, is_needed=bool(agreement.fields))
    return step_page(
        request,
        draft,
        4,
        who=who,
        agreement=agreement,
        mark=services.mark_of(draft.move, season),
        comparison=comparison,
        gaps=gaps,
        lacks=lacks_of(sheet, chosen, calendar.split),
        handicap=in_words(chosen),
        points=points_in_words(points_of(chosen)),
        restarts=calendar.split.restarts and restarts_in_words(calendar.split.restarts),
        calendar=calendar,
        own_weeks=[
            (week, [(lane, [draft.names[each] for each in teams]) for lane, teams in week.fixtures])
            for week in calendar.weeks.own
        ],
    )
