"""A stage, for its director: its proposal, its roll-offs and its scores."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.errors import Code, Refused
from leagues.models import Tournament
from leagues.tournaments.forms.scores import ConfirmForm, RollOffForm, TieForm
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.events import EventResult, results_of
from leagues.tournaments.rules.facts import ROUND_ROBIN, StageFacts
from leagues.tournaments.rules.match_play import pairings_of
from leagues.tournaments.rules.proposals import Field, Proposal, drifts_in, proposal_for, ties_in
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.services import stages
from leagues.tournaments.views.authorising import director_of
from leagues.tournaments.views.grids import checked_grid, grid_context, is_checking, save_boxes
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message

_FIRST_OUT = 3
_MOST_PAIRS_SHOWN = 600
_CHANGED = "Nothing was saved, as this has changed since you opened the page. Check it, then try again."


class _Line(NamedTuple):
    """`seed` is None for one who is out."""

    seed: int | None
    name: str
    total: int
    is_level: bool
    is_withdrawn: bool


class _Division(NamedTuple):
    name: str
    lines: Sequence[_Line]
    roll_off: RollOffForm | None
    needs_roll_off: bool
    rounds: Sequence[Sequence[Sequence[int]]]


@director_of
def event_stage(request: HttpRequest, tournament: Tournament, key: str, number: int) -> HttpResponse:
    result = result_of(tournament)
    event = result.event(key)
    if not 1 <= number <= len(event.facts.stages):
        raise Http404
    stage = event.facts.stages[number - 1]
    if is_checking(request):
        return checked_grid(request, grid_context(request, result, event, stage))
    proposal = proposal_for(result, event, stage)
    names = result.facts.names_in(event.facts)
    is_open = not proposal.has_scores and not (stage.seeds and proposal.is_as_due)
    divisions = [_division(request, event, proposal, name, names) for name in proposal.fields if is_open]
    confirm = ConfirmForm(posted(request, "confirm"), proposal)
    if posted(request, "save"):
        if saved := save_boxes(request, tournament, key, stage):
            return saved
    elif posted(request):
        with refusal_as_message(request):
            if done := _decide(request, stages.StageRef(tournament, key, stage.id), confirm, divisions):
                messages.success(request, done)
                return redirect(request.get_full_path())
    context = {
        "tournament": tournament,
        "event": event.facts,
        "stage": stage,
        "number": number,
        "proposal": proposal,
        "divisions": divisions,
        "confirm": confirm,
    }
    if stage.seeds:
        context |= grid_context(request, result, event, stage) | _under_way(result, event, stage, names)
    return render(request, "tournaments/stage.html", context)


def _decide(
    request: HttpRequest, ref: stages.StageRef, confirm: ConfirmForm, divisions: Sequence[_Division]
) -> str:
    """What was done, or nothing if a form has errors."""
    actor, data = actor_of(request), request.POST
    if data.get("shown-stage") != str(ref.id):
        raise Refused(Code.STALE, _CHANGED)
    if confirm.is_bound:
        if not confirm.is_valid():
            return ""
        rounds = confirm.cleaned_data.get("rounds")
        stages.confirm_stage(ref, mark=data.get("shown-seeds", ""), rounds=rounds, actor=actor)
        return "Confirmed. The stage can begin."
    if posted(request, "take-back"):
        stages.take_back_stage(ref, actor=actor)
        return "The draw is undone."
    if posted(request, "miss"):
        stages.miss_the_rest(ref, actor=actor)
        return "The remaining games are marked as missed."
    if (tie := TieForm(posted(request, "tie"))).is_valid():
        stages.record_tie_winner(ref, **tie.cleaned_data, actor=actor)
        return "The roll-off is recorded."
    for form in (each.roll_off for each in divisions if each.roll_off and each.roll_off.is_bound):
        if not form.is_valid():
            return ""
        stages.record_roll_off(ref, level=form.best_first(), actor=actor)
        return "The roll-off is recorded."
    raise Refused(Code.STALE, _CHANGED)


def _division(
    request: HttpRequest, event: EventResult, proposal: Proposal, name: str, names: Mapping[str, str]
) -> _Division:
    field, stage = proposal.fields[name], proposal.stage
    form = None
    if field.cut.level and field.before.is_over:
        ids = {code: event.entries[code].facts.id for code in field.cut.level}
        form = RollOffForm(None, field, names, ids)
        if posted(request, "roll-off") and request.POST.get("shown-level") == form.level:
            form = RollOffForm(request.POST, field, names, ids)
    rounds = pairings_of(stage._replace(pairings=proposal.pairings), len(field.cut.due))
    is_shown = stage.kind == ROUND_ROBIN and sum(map(len, rounds)) <= _MOST_PAIRS_SHOWN
    lines = _lines(event, field, names)
    return _Division(name, lines, form, field.cut.needs_roll_off, rounds if is_shown else ())


def _lines(event: EventResult, field: Field, names: Mapping[str, str]) -> list[_Line]:
    seeds = {code: seed for seed, code in enumerate(field.cut.due, 1)}
    out = islice((code for code in field.before.places if code not in seeds), _FIRST_OUT)
    level = set(field.cut.level if field.cut.needs_roll_off else ())
    return [
        _Line(
            seeds.get(code),
            names[code],
            field.before.totals[code],
            code in level,
            event.entries[code].facts.is_withdrawn,
        )
        for code in sorted(
            dict.fromkeys([*seeds, *field.cut.level, *out]),
            key=lambda code: (code not in seeds, field.before.places[code]),
        )
    ]


def _under_way(
    result: TournamentResult, event: EventResult, stage: StageFacts, names: Mapping[str, str]
) -> dict[str, Any]:
    rankings = [own.ranking for own in results_of(event, stage).values() if own.ranking]
    ties = [
        (
            tie,
            [(code, names[code], other) for code, other in zip(tie.entries, tie.entries[::-1], strict=True)],
        )
        for tie in ties_in(event, stage)
    ]
    return {
        "drifts": list(drifts_in(result, event, stage)),
        "ties": ties,
        "is_over": all(ranking.is_over for ranking in rankings),
    }
