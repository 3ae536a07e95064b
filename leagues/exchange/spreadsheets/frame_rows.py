"""Fold a sheet that has a row for each frame, or for each ball, into one with a row for each game."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from heapq import merge

from leagues.exchange.spreadsheets.baker import count_people
from leagues.exchange.spreadsheets.balls import marks_of_frame
from leagues.exchange.spreadsheets.cells import ordinal
from leagues.exchange.spreadsheets.headings import BOXES, IGNORED
from leagues.exchange.spreadsheets.layout import OF_THE_NIGHT, Layout
from leagues.tables.figures import whole_number
from leagues.tables.rows import Row
from scoring.positions import FRAMES

_OF_THE_FRAME = (
    "frame-",
    "ball-1",
    "ball-2",
    "ball-3",
    "leave-",
    "frames",
    "score",
    "pins-left",
    "series",
    "average",
)
_OF_THE_TEAM = ("date", "year", "month", "day", "week", "team")
_BEST_FRAME = 30


@dataclass
class _Game:
    """Each mapping is by frame. Balls past the tenth frame's own row are the tenth's."""

    first: Row
    last_frame: int = 0
    rows: list[int] = field(default_factory=list)
    marks: dict[int, list[str]] = field(default_factory=dict)
    leaves: dict[int, list[str]] = field(default_factory=dict)
    totals: dict[int, str] = field(default_factory=dict)
    names: dict[int, list[str]] = field(default_factory=dict)
    """One for each mark, where a team shared the game."""

    @property
    def is_shared(self) -> bool:
        """Whether several bowlers' rows make one game between them, with no ball to spare."""
        spare = (mark for frame, marks in self.marks.items() for mark in marks[3 if frame == FRAMES else 2 :])
        names = [name for own in self.names.values() for name in own]
        return len(self.marks) == FRAMES and set(spare) <= {"", "0", "-"} and count_people(names) > 1

    def name_cells(self) -> list[str]:
        return ["".join(self.names.get(frame, [])[ball - 1 : ball]) for frame, ball in BOXES]

    def cells(self, *, has_balls: bool) -> list[str]:
        if not has_balls:
            return [self.totals.get(frame, "") for frame in range(1, FRAMES + 1)]
        # A smaller figure is the frame's own pins, not the score so far.
        total = self.totals.get(max(self.totals, default=0), "")
        return [*_boxed(self.marks), *_boxed(self.leaves), total * ((whole_number(total) or 0) > _BEST_FRAME)]


def fold_frames(layout: Layout, rows: Sequence[Row]) -> tuple[Layout, list[Row]]:
    """Each game is its first row, with its frames in further columns. Other rows stay as they are."""
    has_balls = "ball-1" in layout.at or "frames" in layout.at
    added = [f"frame-{frame}" for frame in range(1, FRAMES + 1)]
    if has_balls:
        added = [pattern.format(*box) for pattern in ("frame-{}-ball-{}", "leave-{}-{}") for box in BOXES]
        added.append("score")
    roles = [IGNORED if role.startswith(_OF_THE_FRAME) else role for role in layout.roles]
    teams = _games(layout, rows, by_team=True) if has_balls and layout.has_names else []
    shared = [each for each in teams if isinstance(each, _Game) and each.is_shared]
    taken = {number for game in shared for number in game.rows}
    own = _games(layout, [row for row in rows if row.number not in taken])
    heading = layout.heading
    if shared:
        headings = [*map(heading.cell, range(len(roles))), *[""] * len(added)]
        heading = Row(
            heading.number, [*headings, *(f"Frame {frame} ball {ball} by" for frame, ball in BOXES)]
        )
        added += ["ball-by"] * len(BOXES)
    folded = []
    for each in merge(own, shared, key=lambda each: (each.first if isinstance(each, _Game) else each).number):
        row, cells = (each.first, each.cells(has_balls=has_balls)) if isinstance(each, _Game) else (each, [])
        cells += each.name_cells() if isinstance(each, _Game) and each.names else []
        folded.append(Row(row.number, [*map(row.cell, range(len(roles))), *cells]))
    samples = [*layout.samples, *([] for _ in added)]
    return replace(layout, heading=heading, roles=[*roles, *added], samples=samples), folded


def _games(layout: Layout, rows: Sequence[Row], *, by_team: bool = False) -> list[_Game | Row]:
    at = layout.at
    balls = [column for _, column in layout.numbered("ball")]
    leaves = [at.get("leave-1", at.get("pins-left")), at.get("leave-2"), at.get("leave-3")]
    named = [column for column, role in enumerate(layout.roles) if role == "ball-by"]
    found: list[_Game | Row] = []
    under_way: dict[tuple[str, ...], _Game] = {}
    roles = (*_OF_THE_TEAM, "game") if by_team else (*OF_THE_NIGHT, "game")
    key, name = layout.cells_of(Row(0, ()), *roles), ""
    for row in rows:
        frame = ordinal(row.cell(at["frame-number"]))
        if not frame:
            found.append(row)
            continue
        own = layout.cells_of(row, *roles)
        key = tuple(cell or above for cell, above in zip(own, key, strict=True))
        game = under_way.get(key)
        if game is None or frame < game.last_frame:
            game = under_way[key] = _Game(row)
            found.append(game)
        game.last_frame, frame = frame, min(frame, FRAMES)
        marks = [row.cell(column) for column in balls] or marks_of_frame(row.cell(at.get("frames")))
        while marks and not marks[-1]:
            marks.pop()
        game.marks.setdefault(frame, []).extend(marks)
        if by_team:
            name = " ".join(layout.cells_of(row, "bowler", "first-name", "last-name")).strip() or name
            beside = [row.cell(column) for column in named]
            game.names.setdefault(frame, []).extend(
                each or name for each in [*beside, *[""] * len(marks)][: len(marks)]
            )
            game.rows.append(row.number)
        game.leaves.setdefault(frame, []).extend([*map(row.cell, leaves), *[""] * len(marks)][: len(marks)])
        if total := row.cell(at.get("score")):
            game.totals[frame] = total
    return found


def _boxed(by_frame: dict[int, list[str]]) -> list[str]:
    """A frame's last box takes all that is left, so a ball too many is a fault. Filler is dropped."""
    cells = []
    for frame, ball in BOXES:
        own = by_frame.get(frame, [])
        extra = [cell for cell in own[ball:] if cell not in ("", "0", "-")]
        cells.append(" ".join(own[ball - 1 : ball] + extra * ((frame, ball + 1) not in BOXES)))
    return cells
