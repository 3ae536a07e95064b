"""A sheet's state, worded and laid out for the templates. Numbers go as strings, which render faster."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from leagues.lanes.queries.live_match import score_live_match
from leagues.lanes.queries.sheets import SheetState, SideState
from leagues.lanes.queries.tournament_lanes import LaneSetting
from leagues.lanes.rules.chase import cheer, needed_to_win, winners
from leagues.lanes.rules.undo import spoken
from leagues.lanes.views.controls import Controls, controls
from leagues.lanes.views.frames import frames_html
from leagues.lanes.views.tournament_lanes import in_place_of_frames, next_move, series_on
from leagues.rules.match.live import may_change, pins_needed, pins_so_far
from leagues.rules.match.results import MatchResult, Score, SideResult
from leagues.rules.match.turns import SheetLine, last_bowled
from leagues.rules.wording.labels import score_label, week_tags
from scoring import VARIANTS

_NAME_SIZES = {"long": 8, "longer": 17, "longest": 44}


class BowlerRow(NamedTuple):
    """One bowler's row on a sheet.

    `instead` stands in place of the frames. `sheet_key` is given only to those who may score the row.
    """

    line: SheetLine
    total: str
    notes: str = ""
    instead: str = ""
    is_up: bool = False
    is_winner: bool = False
    sheet_key: str = ""
    turn_side: int = 0


@dataclass
class SideDisplay:
    number: str
    game_number: int
    rows: list[BowlerRow]
    turn: str
    latest: str
    cheer: str
    is_over: bool
    title: str = ""
    game_label: str = ""
    points: str = ""
    sums: str = ""
    total: str = ""
    chase: str = ""
    scorer: Controls | None = None

    @property
    def rows_html(self) -> SafeString:
        return mark_safe("".join(map(row_html, self.rows)))


@dataclass
class SheetDisplay:
    key: str
    revision: str
    idle_seconds: str
    sides: list[SideDisplay]
    title: str
    detail: str
    games: list[tuple[str, bool]]
    is_in_play: bool
    """Whether every side shows the game that it is bowling."""
    result: str = ""
    series: list[tuple[str, list[str], str]] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return all(side.is_over for side in self.sides)


@lru_cache(maxsize=2048)
def row_html(row: BowlerRow) -> SafeString:
    context = row._asdict() | {
        "name_size": " ".join(size for size, letters in _NAME_SIZES.items() if len(row.line.name) > letters),
        "frames": frames_html(row.line, is_up=row.is_up, can_correct=bool(row.sheet_key)),
        "correct_url": row.sheet_key and reverse("sheet_correct", args=[row.sheet_key, row.line.game_id]),
    }
    return render_to_string("lanes/row.html", context)


def display_sheet(
    state: SheetState, *, scored: frozenset[int] = frozenset(), game_number: int | None = None
) -> SheetDisplay:
    """A sheet, ready for its template.

    `scored` are the sides that the viewer may change. By default each shows the game being bowled.
    """
    scored = frozenset() if state.is_closed else scored
    last_number = max(side.last_game_number for side in state.sides.values())
    game_number = game_number if game_number and game_number <= last_number else None
    sides = [
        _side(state, side, game_number or side.game_number, side.number in scored)
        for side in state.sides.values()
    ]
    shown = {side.game_number for side in sides}
    variant = next((line.scoring for side in state.sides.values() for line in side.all_lines), "standard")
    sheet = SheetDisplay(
        key=state.ref.key,
        revision=state.revision,
        idle_seconds=str(int((timezone.now() - state.active_at).total_seconds())) if state.active_at else "0",
        sides=sides,
        title=f"Game {sides[0].game_number}",
        detail="" if variant == "standard" else VARIANTS[variant].label,
        games=[(str(number), number in shown) for number in range(1, last_number + 1) if last_number > 1],
        is_in_play=all(
            game_number in (None, side.game_number) for side in state.sides.values() if side.lines()
        ),
    )
    if state.ref.match_id:
        _add_match(sheet, state)
    elif state.lane:
        _add_lane(sheet, state.sides[1], state.lane)
    else:
        _add_casual(sheet, state.sides[1])
    return sheet


def _side(state: SheetState, side: SideState, number: int, can_score: bool) -> SideDisplay:
    lines = side.lines(number)
    is_current = number == side.game_number
    up, latest = side.up if is_current else None, last_bowled(lines)
    takes_entries = can_score and is_current and bool(lines)
    return SideDisplay(
        number=str(side.number),
        game_number=number,
        rows=[
            BowlerRow(
                line,
                total=str(line.score),
                is_up=line is up,
                sheet_key=state.ref.key if can_score else "",
                turn_side=side.number if takes_entries else 0,
            )
            for line in lines
            if line.record.rolls or line.record.status != "left"
        ],
        turn=_turn(up, lines, number),
        latest=_latest_ball(latest) if latest else "",
        cheer=f"{latest.name}: {words}" if latest and (words := cheer(latest.game)) else "",
        is_over=not any(line.next_ball for line in lines),
        scorer=controls(side, number) if can_score and side.lines() else None,
    )


def _turn(up: SheetLine | None, lines: list[SheetLine], number: int) -> str:
    if up and up.next_ball:
        return "{}, frame {}, ball {}".format(up.name, *up.next_ball)
    return f"Game {number} is over" if lines and not any(line.next_ball for line in lines) else ""


def _latest_ball(line: SheetLine) -> str:
    frame = line.game.frames[-1]
    return (
        f"{line.name}, frame {frame.number}: {spoken(frame.marks[-1], frame.splits[-1])}. Score {line.score}."
    )


def _best(line: SheetLine) -> str:
    return f"max {line.game.best_possible}" if line.next_ball and line.record.last_frame == 10 else ""


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _add_casual(sheet: SheetDisplay, side: SideState) -> None:
    display = sheet.sides[0]
    lines = [row.line for row in display.rows]
    best = winners(lines)
    display.rows = [
        row._replace(
            instead="Sitting out" if row.line.record.status == "absent" else "",
            notes="left"
            if row.line.record.status == "left"
            else _joined(_best(row.line), needed_to_win(row.line, lines)),
            is_winner=len(lines) > 1 and row.line in best,
        )
        for row in display.rows
    ]
    if best:
        verb = "tie" if len(best) > 1 else "wins" if len(lines) > 1 else "finishes"
        sheet.result = f"{' and '.join(line.name for line in best)} {verb} with {best[0].score}"
    if sheet.games:
        by_position: dict[int, dict[int, SheetLine]] = {}
        for line in side.all_lines:
            if line.record.total is not None:
                by_position.setdefault(line.position, {})[line.number] = line
        for games in sorted(by_position.values(), key=lambda games: -sum(g.score for g in games.values())):
            scores = [str(games[n].score) if n in games else "" for n in range(1, len(sheet.games) + 1)]
            sheet.series.append((games[max(games)].name, scores, str(sum(g.score for g in games.values()))))


def _add_lane(sheet: SheetDisplay, side: SideState, lane: LaneSetting) -> None:
    display, series = sheet.sides[0], series_on(side, lane)
    sheet.title = lane.title(display.game_number)
    sheet.detail = _joined(lane.place, f"Game {display.game_number}", sheet.detail)
    sheet.result = next_move(side, lane) if sheet.is_in_play else ""
    display.chase = lane.lock
    display.rows = [
        row._replace(
            notes=_joined(*series[row.line.position].notes, _best(row.line)),
            instead=in_place_of_frames(row.line),
            total=row.total if row.line.next_ball or row.line.record.has_score else "–",
            sheet_key="" if row.line.is_withdrawn else row.sheet_key,
        )
        for row in display.rows
    ]
    if sheet.games and any(each.has_begun for each in series.values()):
        sheet.series = [each.table_row for each in series.values()]


def _add_match(sheet: SheetDisplay, state: SheetState) -> None:
    setting, match = score_live_match(state)
    lane, tags = match.facts.lane, week_tags(match.rules, match.facts.for_place)
    variant = "" if match.rules.terms.scoring else sheet.detail  # A week's own scoring is among its tags.
    sheet.title = match.title
    sheet.detail = _joined(f"Week {setting.week}", *tags, f"Lanes {lane}–{lane + 1}", variant)
    if match.finished:
        sheet.result = ", ".join(f"{side.team.name} {side.result_text}" for side in match.sides)
    for display, side in zip(sheet.sides, match.sides, strict=True):
        game = side.games[min(display.game_number, len(side.games)) - 1]
        scores = {score.game.id: score for score in game.scores}
        display.rows = [_match_row(row, scores[row.line.game_id]) for row in display.rows]
        display.title = side.team.name
        if len({each.game_number for each in sheet.sides if each.rows}) > 1:
            display.game_label = f"game {display.game_number}"
        display.points = score_label(match, side)
        if game.forfeited:
            display.chase = "Forfeit"
        elif display.rows:
            pins = pins_so_far(match.rules, game)
            display.sums = f"{pins} + {game.handicap} handicap" if game.handicap else ""
            display.total = str(pins + game.handicap)
            display.chase = _chase(match, side, game.number)
        if sheet.games and any(each.final and not each.forfeited for each in side.games):
            totals = [each.total if each.final and not each.forfeited else None for each in side.games]
            cells = ["" if total is None else str(total) for total in totals]
            sheet.series.append((side.team.name, cells, str(sum(filter(None, totals)))))


def _match_row(row: BowlerRow, score: Score) -> BowlerRow:
    record, held = row.line.record, score.in_force
    average = "new" if held.new else "" if held.average is None else f"avg {held.average}"
    typed = "Typed total" if record.total is not None and not record.rolls else ""
    return row._replace(
        total=row.total if score.score is None else str(score.score),
        notes=_joined(
            "sub" if record.is_substitute else "",
            average + (" provisional" if held.provisional and not held.new else ""),
            f"hcp {score.handicap}" if score.handicap else "",
            _best(row.line),
        ),
        instead=typed if score.bowling else record.status.capitalize(),
    )


def _chase(match: MatchResult, side: SideResult, number: int) -> str:
    words = _standing(match, side, number)
    return f"{words}, but a new bowler’s average may change that" if words and may_change(match) else words


def _standing(match: MatchResult, side: SideResult, number: int) -> str:
    if match.rules.terms.is_on_pins:
        return ""
    if contest := side.contest(number):
        return f"Game {number} {contest.outcome}"
    needed = pins_needed(match, side)
    if needed is None or needed.game != number:
        return ""
    if not needed.pins:
        return f"Has taken game {number}" if needed.fixed else "Leading"
    return f"Needs {needed.pins} to take the {'game' if needed.fixed else 'lead'}"
