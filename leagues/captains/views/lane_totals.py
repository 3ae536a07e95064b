"""The totals pad for a tournament's lane. It has no lineups, and nobody confirms."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from bowlingsite.front.declaring import served
from leagues.captains.forms import LaneTotalsForm
from leagues.captains.queries import games_with_balls
from leagues.captains.rules.totals import bowler_shown, text_shown
from leagues.captains.views.display import Box, PositionRow
from leagues.captains.views.totals import answer_entry
from leagues.lanes.queries.revisions import sheet_revision
from leagues.lanes.queries.tournament_lanes import LaneSetting
from leagues.lanes.views.authorising import SheetAccess, get_sheet, reads_tournament
from leagues.lanes.views.tournament_lanes import score_text, series_on
from leagues.models.tokens import new_revision
from leagues.rules.match.hand_in import place_of
from leagues.rules.match.recap_boxes import doubt_for, likely_for
from leagues.rules.match.turns import SheetLine
from leagues.web.guards import actor_of, note_the_log


class LaneTotals(NamedTuple):
    """It stands for both the match and the team in the captains' templates."""

    revision: str
    lane: LaneSetting
    title: str
    games: list[int]
    rows: list[PositionRow]

    @property
    def lock(self) -> str:
        return self.lane.lock

    @property
    def boxes(self) -> list[Box]:
        return [box for row in self.rows for box in row.boxes]

    @property
    def first_empty(self) -> str:
        return next((box.place for box in self.boxes if not box.text), "")

    @property
    def news(self) -> str:
        if self.first_empty:
            return self.lock or "Tap a box, and type its score without handicap."
        return self.lock or "All the scores are in. Check them against the centre’s screen."


@served("sheets", watches="sheet")
def page(request: HttpRequest, key: str) -> HttpResponse:
    """A poll says what it has `seen`, and gets only the boxes."""
    access = _get_lane(request, key)
    if "seen" in request.GET:
        is_same = sheet_revision(key)[0] == request.GET["seen"]
        return HttpResponse(status=204) if is_same else HttpResponse(_html(access))
    note_the_log(request)
    totals, entries_url = _display(access), reverse("lane_totals_enter", args=[key])
    context = {
        "key": key,
        "totals": totals,
        "has_standings": reads_tournament(request, access.ref),
        "is_owner": access.is_owner,
        "poll_url": request.path,
        "entries_url": entries_url,
        "dead_queues": [entries_url] if totals.lock else [],
        "token": new_revision(),
    }
    return render(request, "captains/lane_totals.html", context)


@served("sheets", methods=["POST"])
def enter(request: HttpRequest, key: str) -> HttpResponse:
    access, form = _get_lane(request, key), LaneTotalsForm(request.POST)
    return answer_entry(
        request,
        form,
        write=lambda: form.write_on(access.ref, actor_of(request)),
        draw=lambda message, question: _html(access, message, question),
        page_url=reverse("lane_totals", args=[key]),
    )


def _get_lane(request: HttpRequest, key: str) -> SheetAccess:
    access = get_sheet(request, key, side=1)
    if not access.ref.tournament_id:
        raise Http404
    return access


def _html(access: SheetAccess, message: str = "", question: str = "") -> str:
    context = {"totals": _display(access), "message": message, "question": question}
    return render_to_string("captains/lane.html", context)


def _display(access: SheetAccess) -> LaneTotals:
    state, by_ball = access.load(), games_with_balls(access.ref)
    side, lane = state.sides[1], state.lane
    assert lane is not None
    rows = [
        PositionRow(
            bowlers=series.name,
            averages=str("–" if series.standing.average is None else series.standing.average),
            handicaps=str(series.standing.handicap or ""),
            boxes=[
                _box(side.id, line, series.standing.average, is_typed=line.game_id not in by_ball)
                for line in series.lines
            ],
            series=series.total,
            points=(),
        )
        for series in series_on(side, lane).values()
        if not series.standing.is_withdrawn
    ]
    games = sorted({line.number for line in side.all_lines})
    in_hand = min((line.number for line in side.all_lines if line.next_ball), default=side.last_game_number)
    return LaneTotals(state.revision, lane, lane.title(in_hand), games, rows)


def _box(side: int, line: SheetLine, average: int | None, *, is_typed: bool) -> Box:
    record = line.record
    is_being_bowled = bool(record.rolls) and record.total is None
    return Box(
        place=place_of(side, record.to_facts(line.position, line.number)),
        game=line.number,
        bowler=bowler_shown(line),
        text=text_shown(record),
        shown=score_text(line),
        caption=f"frame {len(line.game.frames)}" if is_being_bowled else "",
        is_being_bowled=is_being_bowled,
        likely=likely_for(average),
        average=average,
        doubt=doubt_for(record.total, average) if is_typed and record.total is not None else "",
    )
