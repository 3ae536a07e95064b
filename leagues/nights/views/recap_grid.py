"""Scores from paper: the grid, and its totals while they are typed."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.core.queries.replays import season_result
from leagues.errors import Refused
from leagues.models import Match
from leagues.nights.forms.recaps import BowledOnForm, BowlerChangeForm, typed_boxes
from leagues.nights.queries import hand_ins
from leagues.nights.services.recaps import Box, Place, review_recap, save_recap
from leagues.rules.facts import BOWLED
from leagues.rules.match.recap_boxes import doubt_about, score_draft
from leagues.rules.match.record import play
from leagues.rules.match.results import MatchResult, Score
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.settled import is_settled
from leagues.standings.views.recap_tables import RecapTable, recap_tables
from leagues.web.authorising import get_match
from leagues.web.guards import actor_of
from leagues.web.submissions import CORRECTED, explain


class Cell(NamedTuple):
    key: str
    box: Box
    score: Score
    doubt: str

    @property
    def caption(self) -> str:
        """Under the box: what a letter is worth, or how far a game at the lanes has got."""
        record = self.box.record
        if self.box.is_held_back:
            return ""
        if record.rolls and record.total is None:
            return f"frame {len(play(record.rolls, self.box.game.scoring, record.first_frame).frames)}"
        is_notation = record.rolls and record != self.box.stored
        if (record.status != BOWLED or is_notation) and self.score.score is not None:
            return f"= {self.score.score}"
        return "by ball" if record.rolls else ""


class _Draft(NamedTuple):
    """A match as it would be with what has been typed."""

    season: SeasonResult
    match: MatchResult
    boxes: Mapping[Place, Box]

    @property
    def is_held_back(self) -> bool:
        return any(box.is_held_back for box in self.boxes.values())


@never_cache
@login_required
def recap_grid(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_match(request, pk, manage=True)
    if match.week.season.is_archived and request.method != "POST":
        return redirect("match", pk)
    draft = _draft(request, match)
    form = BowlerChangeForm(request.POST or None, draft.season, draft.match)
    if not form.is_valid():
        return _page(request, match, draft, form)
    try:
        saved = save_recap(
            match=match,
            typed=typed_boxes(request.POST),
            bowler_change=form.change(),
            bowled_on=BowledOnForm(request.POST).date(),
            actor=actor_of(request),
        )
    except Refused as error:
        return _page(request, match, _draft(request, match), form, refusal=explain(request, error))
    if saved and saved.reason:
        messages.success(request, CORRECTED)
        corrected = season_result(match.week.season).matches[pk]
        return redirect("settle_dispute" if hand_ins([corrected])[pk].disputes else "match", pk)
    draft = _draft(request, match)
    if draft.is_held_back:
        refusal = "The marked boxes are not saved. Everything else is."
        return _page(
            request, match, draft, BowlerChangeForm(None, draft.season, draft.match), refusal=refusal
        )
    if saved:
        messages.success(request, "Saved.")
    elif is_settled(draft.season, draft.season.matches[pk]):
        messages.info(request, "That changes nothing.")
    return redirect("recap_grid", pk)


@require_POST
@login_required
def check_recap(request: HttpRequest, pk: int) -> HttpResponse:
    """The grid as it would be if it were saved now. Stores nothing."""
    draft = _draft(request, get_match(request, pk, manage=True))
    return render(request, "nights/grid_tables.html", _grid(draft, typing=request.POST.get("typing", "")))


def _draft(request: HttpRequest, match: Match) -> _Draft:
    # The boxes are read first, so that the season knows every bowler in them.
    boxes = review_recap(match, typed_boxes(request.POST))
    season = season_result(match.week.season)
    facts = season.matches[match.pk].facts
    sides = [
        side._replace(
            games=[
                box.record.to_facts(place.position, place.game)
                for place, box in boxes.items()
                if place.side == side.id
            ]
        )
        for side in facts.sides
    ]
    date = BowledOnForm(request.POST).date() or facts.date
    return _Draft(season, score_draft(season, facts._replace(sides=sides, date=date)), boxes)


def _page(
    request: HttpRequest, match: Match, draft: _Draft, form: BowlerChangeForm, *, refusal: str = ""
) -> HttpResponse:
    season, stored = draft.season, draft.season.matches[match.pk]
    context = _grid(draft)
    cells = [cell for _, rows in context["tables"] for *_, cells in rows for cell in cells]
    to_type = [cell for cell in cells if cell.box.is_held_back] or [
        cell for cell in cells if cell.score.score is None and not cell.box.stored.rolls
    ]
    others = [other for other in season.week_of(match.pk).outstanding if other is not stored]
    context |= {
        "season": match.week.season,
        "tab": "schedule",
        "week": season.week_of(match.pk),
        "is_correction": is_settled(season, stored),
        "hand_in": hand_ins([stored])[match.pk],
        "form": form,
        "date_form": BowledOnForm(request.POST or None) if match.needs_a_date else None,
        "form_is_open": form.is_bound and bool(form.errors or form.change()),
        "refusal": refusal,
        "focus": to_type[0].key if to_type else "",
        "next_match": min(others, key=lambda other: other.facts.lane < match.lane, default=None),
    }
    return render(request, "nights/grid.html", context)


def _grid(draft: _Draft, *, typing: str = "") -> dict[str, Any]:
    def cells(table: RecapTable, scores: Sequence[Score]) -> list[Cell]:
        row = []
        for score in scores:
            place = Place(table.side.facts.id, score.game.position, score.game.number)
            key, box = "-".join(map(str, place)), draft.boxes[place]
            # On its way to 187, a score is 1 and then 18.
            is_quiet = typing == f"box-{key}" or box.record.rolls or box.is_held_back
            row.append(Cell(key, box, score, "" if is_quiet else doubt_about(score)))
        return row

    def rows(table: RecapTable) -> list[tuple[Any, ...]]:
        if not table.side.facts.games:
            return []
        return [
            (bowlers, points, sum(score.score or 0 for score in scores), cells(table, scores))
            for (bowlers, points), scores in zip(table.positions, table.side.positions, strict=True)
        ]

    return {
        "result": draft.match,
        "tables": [(table, rows(table)) for table in recap_tables(draft.match, explained=False)],
        "unsaved": sum(box.is_unsaved for box in draft.boxes.values()),
        "held_back": sum(box.is_held_back for box in draft.boxes.values()),
    }
