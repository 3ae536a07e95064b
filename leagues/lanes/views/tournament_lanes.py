"""The words and figures that a tournament's lane adds to a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.lanes.queries.sheets import SideState
from leagues.lanes.queries.tournament_lanes import LaneSetting, Standing
from leagues.rules.facts import AWAY
from leagues.rules.match.turns import SheetLine
from leagues.rules.tournaments import with_handicap


class Series(NamedTuple):
    """One bowler's games on a lane. Only finished ones count."""

    lines: Sequence[SheetLine]
    standing: Standing

    @property
    def name(self) -> str:
        return self.lines[0].name

    @property
    def scratch(self) -> int:
        return sum(line.record.total or 0 for line in self.lines)

    @property
    def total(self) -> int:
        return with_handicap([line.record.total for line in self.lines], self.standing.handicap)

    @property
    def has_begun(self) -> bool:
        return any(line.record.total is not None for line in self.lines)

    @property
    def notes(self) -> list[str]:
        handicap = self.standing.handicap
        return [
            self.standing.team,
            f"hcp {handicap}" if handicap else "",
            f"series {self.total}" if self.has_begun else "",
        ]

    @property
    def table_row(self) -> tuple[str, list[str], str]:
        added = self.total - self.scratch
        sums = f"{self.scratch} {'+' if added > 0 else '−'} {abs(added)} = " if added else ""
        return self.name, [score_text(line) for line in self.lines], f"{sums}{self.total}" * self.has_begun


def series_on(side: SideState, lane: LaneSetting) -> dict[int, Series]:
    """By position, in order."""
    found = {}
    for position in sorted({line.position for line in side.all_lines}):
        lines = [line for line in side.all_lines if line.position == position]
        found[position] = Series(lines, lane.standings[lines[0].game_id])
    return found


def score_text(line: SheetLine) -> str:
    return "–" if line.record.status in AWAY else "" if line.record.total is None else str(line.record.total)


def in_place_of_frames(line: SheetLine) -> str:
    record = line.record
    if record.rolls:
        return ""
    if record.total is not None:
        return "Typed total"
    return "Withdrawn" if line.is_withdrawn else "Missed" if record.status in AWAY else ""


def next_move(side: SideState, lane: LaneSetting) -> str:
    """Once the game in play is over, where the next one is bowled, if that is elsewhere or nowhere."""
    if lane.lane.stage and not any(line.next_ball for line in side.all_lines):
        return "No more games are due here"
    now, coming = side.game_number, side.game_in_hand
    return f"Game {coming} is on lane {lane.lane_in(coming)}" * (lane.lane_in(coming) != lane.lane_in(now))
