"""Upload a file, preview it, commit it, undo it; or only score it."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.core.queries.access import account_players, manages
from leagues.exchange.forms import Choices, PreviewForm, ScoreFileForm, SeasonFileForm, UploadForm
from leagues.exchange.planning.plan import Target
from leagues.exchange.queries import importable_players, visible_imports
from leagues.exchange.services import import_undo
from leagues.exchange.services.imports import Proposal, carry_out, propose, read_for
from leagues.exchange.services.remembering import remember
from leagues.exchange.services.uploads import (
    MAX_PAGE_ROWS,
    SEASON_FILE,
    discard_upload,
    keep_upload,
    save_choices,
    waiting_uploads,
)
from leagues.exchange.spreadsheets import (
    Fault,
    Person,
    ReadOptions,
    ScoreFile,
    SheetGame,
    is_season_file,
    read_scores,
)
from leagues.exchange.spreadsheets.findings import some_of
from leagues.exchange.spreadsheets.values import Score
from leagues.models import Season, Upload
from leagues.rules.facts import BOWLED, EXTRA
from leagues.web.authorising import signed_in
from leagues.web.guards import actor_of
from leagues.web.questions import add_questions, answers_to
from leagues.web.submissions import posted, refusal_as_message, refusal_on
from scoring import BowlingGame

_LISTED_IMPORTS = 30
_PREVIEWED_GAMES, _PREVIEWED_ACROSS, _MOST_ACROSS = 10, 100, 6
_SCORED_GAMES = 500
_LISTED_FAULTS = 1000
_LISTED_QUESTIONS = 50
# Scoring needs no date, but the reader does. No file has this one.
_UNDATED = datetime.date.min


class _Shown(NamedTuple):
    game: SheetGame
    date: datetime.date | None
    frames: str


class _Series(NamedTuple):
    """A bowler's games of one night, by their numbers. `block` is the date, the week and the team."""

    block: tuple[datetime.date | None, int | None, str]
    name: str
    scores: list[Score | None]


class _Figures(NamedTuple):
    name: str
    games: int
    pins: int
    average: int
    high: int


@never_cache
def import_scores(request: HttpRequest) -> HttpResponse:
    user = request.user
    context: dict[str, Any] = {}
    if isinstance(user, User):
        data = posted(request, "import")
        form = UploadForm(
            user, data, request.FILES if data else None, initial={"season": request.GET.get("season")}
        )
        if form.is_valid():
            file, season = form.cleaned_data["file"], form.season
            with refusal_on(request, form):
                if is_season_file(content := file.read()) and user.is_staff:
                    season, choices = None, SEASON_FILE
                else:
                    choices = Choices.remembered(target_of(user, season), content).to_json()
                upload = keep_upload(
                    season=season, file_name=file.name, data=content, choices=choices, actor=actor_of(request)
                )
                return redirect("import_preview", upload.key)
        context = {
            "form": form if form.destinations else None,
            "season": form.seasons.get(request.GET.get("season", "")),
            "uploads": waiting_uploads(user).only("key", "file_name", "created_at"),
            "imports": visible_imports(user)[:_LISTED_IMPORTS],
            "season_form": SeasonFileForm() if user.is_staff else None,
            "has_own_games": account_players(user).exists(),
        }
    data = posted(request, "score")
    scoring = ScoreFileForm(data, request.FILES if data else None, prefix="score")
    if scoring.is_valid():
        return _scored(request, scoring)
    return render(request, "exchange/import.html", context | {"scoring": scoring})


def _scored(request: HttpRequest, form: ScoreFileForm) -> HttpResponse:
    options = dict(form.cleaned_data)
    upload = options.pop("file")
    data, said = upload.read(), ReadOptions(bowler="Bowler", date=_UNDATED, max_rows=MAX_PAGE_ROWS, **options)
    file = read_scores(data, said)
    # The file is not kept, so the answers come with it when it is sent again. One can raise another question.
    while (answers := {**said.answers, **answers_to(file.questions, request.POST)}) != said.answers:
        file = read_scores(data, said := replace(said, answers=answers))
    asked = add_questions(Form(), file.questions[:_LISTED_QUESTIONS])
    totals: dict[Person, list[int]] = defaultdict(list)
    for game in file.games:
        if game.score.status in (BOWLED, EXTRA):
            totals[game.person].append(game.score.total or 0)
    figures = [
        _Figures(person.name, len(own), sum(own), sum(own) // len(own), max(own))
        for person, own in totals.items()
    ]
    context = {
        "file_name": upload.name,
        "scoring": form,
        "asked": asked,
        "is_in_doubt": not all(question.answer for question in file.questions),
        "figures": figures[:_SCORED_GAMES] if any(each.games > 1 for each in figures) else [],
        **_understood(file, file.faults, _SCORED_GAMES),
    }
    return render(request, "exchange/scored.html", context)


def _understood(file: ScoreFile, faults: Sequence[Fault], most_games: int) -> dict[str, Any]:
    games = [
        _Shown(
            game,
            None if game.date == _UNDATED else game.date,
            BowlingGame(game.score.rolls, game.scoring or "standard").notation,
        )
        for game in file.all_games[:most_games]
    ]
    return {
        "file": file,
        "faults": faults[:_LISTED_FAULTS],
        "fault_count": len(faults),
        "games": games,
        "game_count": len(file.all_games),
        "has_dates": any(each.date or each.game.week for each in games),
        "has_frames": any(each.frames for each in games),
    }


def _across(games: Sequence[SheetGame]) -> list[_Series]:
    """The first rows as a recap prints them, if each holds several games."""
    rows = groupby(games, key=lambda game: (game.place, game.person.name, (game.date, game.week, game.team)))
    first = [(key, {it.number: it.score for it in own}) for key, own in islice(rows, _PREVIEWED_ACROSS)]
    width = max((max(scores) for _, scores in first), default=0)
    if width > _MOST_ACROSS or all(len(scores) == 1 for _, scores in first):
        return []
    return [_Series(block, name, [own.get(at + 1) for at in range(width)]) for (_, name, block), own in first]


@login_required
@never_cache
def import_preview(request: HttpRequest, key: str) -> HttpResponse:
    user = signed_in(request)
    upload = waiting_uploads(user).select_related("season__league").filter(key=key).first()
    if upload is None:
        return no_longer_waiting(request)
    if upload.choices == SEASON_FILE:
        return redirect("season_file_preview", key)
    if posted(request, "discard"):
        discard_upload(upload)
        return _back_to_imports(upload.season)
    if upload.season and not manages(user, upload.season.league):
        raise PermissionDenied("Only this league’s secretaries can do that.")
    choices = Choices(**upload.choices)
    proposal = _proposal(upload, choices, user)
    form = PreviewForm(posted(request), proposal=proposal, choices=choices, user=user)
    if form.is_valid():
        chosen = form.chosen()
        save_choices(upload=upload, season=upload.season, choices=chosen.to_json())
        if posted(request, "import") and _commit(request, upload, proposal, choices, chosen):
            return _back_to_imports(upload.season)
        return redirect("import_preview", key)
    plan = proposal.plan
    dates = {game.date for game in proposal.file.all_games if game.date}
    context = {
        "upload": upload,
        "form": form,
        "plan": plan,
        "is_remembered": choices.is_remembered,
        "series": (series := [] if proposal.file.baker_games else _across(proposal.file.games)),
        "games_across": sum(score is not None for row in series for score in row.scores),
        "newcomers": some_of([each.person.name for each in plan.newcomers]),
        "span": (min(dates), max(dates)) if dates else None,
        **_understood(proposal.file, plan.faults, _PREVIEWED_GAMES),
    }
    return render(request, "exchange/preview.html", context)


def no_longer_waiting(request: HttpRequest) -> HttpResponse:
    messages.info(request, "That file is no longer waiting: it was imported or discarded, or is a day old.")
    return redirect("import_scores")


def _back_to_imports(season: Season | None) -> HttpResponse:
    """Go back to the import page with the season still chosen, lest the next file go to practice history."""
    return redirect(reverse("import_scores", query={"season": season.slug} if season else None))


def target_of(user: User, season: Season | None) -> Target:
    may_create = bool(season or user.is_superuser)
    return Target(players=importable_players(user, season), season=season, may_create=may_create, user=user)


def _proposal(upload: Upload, choices: Choices, user: User) -> Proposal:
    target = target_of(user, upload.season)
    own_name = "" if target.may_create else target.players.values_list("name", flat=True).first() or ""
    file = read_for(target, bytes(upload.data), choices.read_options(own_name=own_name))
    return propose(file=file, target=target, answers=choices.decisions())


def _commit(request: HttpRequest, upload: Upload, shown: Proposal, before: Choices, chosen: Choices) -> bool:
    """Carry out the import. Nothing is stored that the user has not seen in the preview."""
    if chosen.read_options() == before.read_options():
        proposal = propose(file=shown.file, target=shown.plan.target, answers=chosen.decisions())
    else:
        proposal = _proposal(upload, chosen, signed_in(request))
    if proposal.file.all_games != shown.file.all_games:
        messages.info(request, "The file has been read again with your changes. Check it, then import.")
        return False
    is_unseen = {each.key for each in proposal.plan.conflicts} - {each.key for each in shown.plan.conflicts}
    if is_unseen or not proposal.plan.is_ready:
        messages.error(request, "Nothing is imported yet. See what is marked below.")
        return False
    with refusal_as_message(request):
        batch = carry_out(proposal=proposal, file_name=upload.file_name, actor=actor_of(request))
        remember(
            data=bytes(upload.data), options=chosen.read_options(), file=proposal.file, plan=proposal.plan
        )
        discard_upload(upload)
        if batch:
            added = f"{batch.added:,} game{pluralize(batch.added)} added"
            messages.success(request, f"Imported {batch}: {added}, {batch.changed:,} changed.")
        else:
            messages.info(request, f"There was nothing new in {upload}.")
        for lack in proposal.plan.lacking:
            messages.warning(request, lack)
        return True
    return False


@login_required
@require_POST
def undo_import(request: HttpRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(visible_imports(signed_in(request)), pk=pk)
    with refusal_as_message(request):
        import_undo.undo_import(batch=batch, actor=actor_of(request))
        messages.success(request, f"The import of {batch} is undone.")
    return _back_to_imports(batch.season)
