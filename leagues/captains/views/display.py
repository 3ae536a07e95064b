"""A match as a captain's page shows it: boxes, totals, points, and who has yet to confirm."""

import datetime
from collections.abc import Collection, Sequence
from typing import NamedTuple

from leagues.captains.queries import Candidate, Captain, candidates, games_with_balls, lock_on
from leagues.captains.rules.totals import bowler_shown, text_shown
from leagues.lanes.queries.live_match import score_live_match
from leagues.lanes.queries.sheets import SideState, load_sheet
from leagues.nights.queries import hand_ins
from leagues.rules.facts import PARTIAL
from leagues.rules.match.hand_in import CONFIRMED, DISPUTED, HandIn, place_of
from leagues.rules.match.live import may_change
from leagues.rules.match.recap_boxes import USUAL_SCORES, doubt_about, likely_scores
from leagues.rules.match.results import MatchResult, Score, SideResult
from leagues.rules.match.turns import SheetLine
from leagues.rules.settings import MAX_SCORE
from leagues.rules.wording.labels import score_label
from leagues.standings.views.recap_tables import RecapTable


class Box(NamedTuple):
    """`text` is what was typed, and `shown` what that counts for. Scores outside `likely` are queried."""

    place: str
    game: int
    bowler: str
    text: str
    shown: str
    caption: str
    is_being_bowled: bool
    likely: range
    average: int | None
    doubt: str


class PositionRow(NamedTuple):
    bowlers: str
    averages: str
    handicaps: str
    boxes: Sequence[Box]
    series: int
    points: Sequence[str]


class TeamDisplay(NamedTuple):
    side: SideResult
    is_own: bool
    points: str
    rows: Sequence[PositionRow]
    totals: Sequence[tuple[str, Sequence[str]]]

    @property
    def title(self) -> str:
        return self.side.team.name

    @property
    def games(self) -> list[int]:
        return [game.number for game in self.side.games]

    @property
    def boxes(self) -> list[Box]:
        return [box for row in self.rows for box in row.boxes]


class TotalsDisplay(NamedTuple):
    """The captain's own team comes first. `lock` says why nothing can be changed."""

    revision: str
    week: int
    date: datetime.date
    match: MatchResult
    teams: Sequence[TeamDisplay]
    hand_in: HandIn
    news: str
    can_confirm: bool
    may_change: bool
    lock: str
    bowlers: Sequence[Candidate]
    usual: range = USUAL_SCORES

    @property
    def substitutes(self) -> list[Candidate]:
        return [each for each in self.bowlers if each.team is None]

    @property
    def first_empty(self) -> str:
        return next((box.place for team in self.teams for box in team.boxes if not box.text), "")


def display_totals(captain: Captain) -> TotalsDisplay:
    state = load_sheet(captain.ref)
    setting, match = score_live_match(state)
    hand_in, lock = hand_ins([match])[match.facts.id], lock_on(captain)
    by_ball = games_with_balls(captain.ref)
    teams = [
        _team(match, side, lines, by_ball, is_own=side.team.id == captain.team.pk)
        for side, lines in zip(match.sides, state.sides.values(), strict=True)
    ]
    teams.sort(key=lambda team: not team.is_own)
    own = teams[0].side.team
    has_disputed = any(dispute.team == own for dispute in hand_in.disputes)
    return TotalsDisplay(
        revision=state.revision,
        week=setting.week,
        date=match.facts.date or setting.night,
        match=match,
        teams=teams,
        hand_in=hand_in,
        news=lock or _news(match, hand_in, teams[0]),
        can_confirm=match.finished and not lock and (own in hand_in.awaited or has_disputed),
        may_change=may_change(match),
        lock=lock,
        bowlers=candidates(captain.team.season_id),
    )


def _news(match: MatchResult, hand_in: HandIn, own: TeamDisplay) -> str:
    if hand_in.state == CONFIRMED:
        how = "Settled by the secretary" if hand_in.settlement else "Confirmed"
        return f"{how}. There is nothing more to do."
    if hand_in.state == DISPUTED:
        return "Disputed. Put right what is wrong, or leave it to the secretary."
    if match.finished:
        if own.side.team in hand_in.awaited:
            return "All the scores are in. Check them against the centre’s screen, then confirm."
        return f"Handed in. Waiting for {hand_in.awaited[0].name} to confirm."
    opponent = match.opponent(own.side)
    if match.drawn and all(box.text for box in own.boxes):
        return (
            f"Your scores are in. The result waits for {match.drawn.team.name}, which was drawn for your bye."
        )
    if opponent and all(box.text for box in own.boxes):
        return f"Your scores are in. Wait for {opponent.team.name}, or tap a box to enter theirs."
    return "Tap a box, and type its score without handicap."


def _team(
    match: MatchResult, side: SideResult, lines: SideState, by_ball: Collection[int], *, is_own: bool
) -> TeamDisplay:
    table = RecapTable(match, side, explained=False)
    by_id = {line.game_id: line for line in lines.all_lines}
    rows = []
    for (bowlers, points), scores in zip(table.positions, side.positions, strict=True):
        if side.facts.forfeit or not all(score.game.id in by_id for score in scores):
            continue
        boxes = [
            _box(side, score, by_id[score.game.id], is_typed=score.game.id not in by_ball) for score in scores
        ]
        rows.append(
            PositionRow(
                bowlers=" / ".join(dict.fromkeys(box.bowler for box in boxes)),
                averages=" / ".join(each.average for each in bowlers),
                handicaps=" / ".join(each.handicap for each in bowlers if table.shows_handicaps),
                boxes=boxes,
                series=sum(score.score or 0 for score in scores),
                points=points,
            )
        )
    return TeamDisplay(side, is_own, score_label(match, side), rows, table.totals)


def _box(side: SideResult, score: Score, line: SheetLine, *, is_typed: bool) -> Box:
    record = line.record
    is_partial, is_being_bowled = record.status == PARTIAL, bool(record.rolls) and record.total is None
    frames = f"frames {record.first_frame}–{record.last_frame}" if is_partial else ""
    return Box(
        place=place_of(side.facts.id, score.game),
        game=line.number,
        bowler=bowler_shown(line),
        text=text_shown(record),
        shown=score.text,
        caption=f"frame {len(line.game.frames)}" if is_being_bowled else frames,
        is_being_bowled=is_being_bowled,
        likely=range(MAX_SCORE + 1) if is_partial else likely_scores(score.in_force),
        average=None if score.in_force.provisional else score.in_force.average,
        doubt=doubt_about(score) if is_typed else "",
    )
