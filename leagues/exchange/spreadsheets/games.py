"""The games in one row, whatever the layout."""

import re
from collections.abc import Callable, Sequence

from leagues.exchange.spreadsheets import balls
from leagues.exchange.spreadsheets.cells import is_no_game, is_unworked, read_score
from leagues.exchange.spreadsheets.headings import BOXES
from leagues.exchange.spreadsheets.layout import Layout
from leagues.exchange.spreadsheets.values import Score
from leagues.rules.facts import AWAY, BOWLED, INJURED
from leagues.tables.faults import BadCell
from leagues.tables.figures import is_blank, whole_number
from leagues.tables.rows import Row
from scoring import BowlingGame, InvalidGame
from scoring.positions import FRAMES

_SIGN_OF_MARKS = re.compile(r"[xX/fF\s,]|-")


class GameReader:
    """Reads the games in a row. `columns` are all those that hold scores or balls."""

    def __init__(self, layout: Layout) -> None:
        at = layout.at
        self._score, self._notation, self._pins_left = at.get("score"), at.get("frames"), at.get("pins-left")
        boxes = [at.get(f"frame-{frame}-ball-{ball}") for frame, ball in BOXES]
        self._play: Callable[[Sequence[str], str, int | None], BowlingGame] = balls.from_run
        self._balls: list[int | None] = []
        self._running_totals: list[int] = []
        frames = [column for _, column in layout.numbered("frame")]
        run = [column for _, column in layout.numbered("ball")]
        if None not in boxes[:-1]:
            self._balls, self._play = boxes, balls.from_boxes
        elif len(run) >= FRAMES:
            self._balls = [*run]
        elif len(frames) == FRAMES:
            if any(_SIGN_OF_MARKS.search(cell) for column in frames for cell in layout.samples[column]):
                first_nine = [cell for column in frames[:-1] for cell in layout.samples[column]]
                slashes = {bool(balls.SLASH_BETWEEN_BALLS.search(it)) for it in first_nine if "/" in it}
                self._balls = [*frames]
                self._play = balls.from_slashed_frames if slashes == {True} else balls.from_frames
            elif self._score is None:
                self._running_totals = frames
        self._has_ball_columns = any(re.match(r"frame-|ball-\d", role) for role in at)
        leaves = {(frame, ball): at.get(f"leave-{frame}-{ball}") for frame, ball in BOXES}
        self._leaves = {box: column for box, column in leaves.items() if column is not None}
        self.leaves_dropped = 0
        self.night = layout.numbered("game")
        self.named = [column for column, role in enumerate(layout.roles) if role == "named"]
        single = (self._score, self._notation, *self._balls, *self._running_totals)
        self.columns = (
            self.named
            or [column for _, column in self.night]
            or [column for column in single if column is not None]
        )

    @property
    def ignores_balls(self) -> bool:
        """Whether there are columns of balls or frames that do not make up a game."""
        return self._has_ball_columns and not (self._balls or self._running_totals)

    def one_game(self, row: Row, scoring: str) -> Score | None:
        """The game in a row that holds just one. Raises BadCell."""
        if self._running_totals:
            return _last_running_total([row.cell(column) for column in self._running_totals])
        recorded = read_score(row.cell(self._score))
        if (not self._balls and self._notation is None) or (recorded and recorded.status in (*AWAY, INJURED)):
            return recorded
        total = recorded.total if recorded else None
        try:
            game = self._game(row, scoring, total)
        except InvalidGame as error:
            raise BadCell(str(error)) from None
        if game is None:
            # An error in place of the balls is a fault, as it is in place of a total.
            return recorded or read_score(next(filter(is_unworked, map(row.cell, self.columns)), ""))
        if total not in (None, game.result):
            raise BadCell(f"the recorded total is {total}, but the balls score {game.result}")
        return (recorded or Score(BOWLED))._replace(total=game.result, rolls=self._left(row, game).rolls)

    def _left(self, row: Row, game: BowlingGame) -> BowlingGame:
        """The game with its leaves. They change no score, so those that do not fit are only counted."""
        cells = {box: cell for box, column in self._leaves.items() if (cell := row.cell(column))}
        try:
            return balls.with_leaves(game, cells) if cells else game
        except InvalidGame:
            self.leaves_dropped += 1
            return game

    def _game(self, row: Row, scoring: str, total: int | None) -> BowlingGame | None:
        marks = [balls.mark_of(row.cell(column)) for column in self._balls]
        # Some sheets fill the boxes with zeros or dashes when only the total is known.
        if any(marks) and not (total and set(marks) <= {"", "0", "-"}):
            game = self._play(marks, scoring, total)
        elif not is_blank(row.cell(self._notation)):
            game = balls.from_notation(row.cell(self._notation), scoring)
        else:
            return None
        pins_left = row.cell(self._pins_left) if self._notation is not None else ""
        return balls.with_pins_left(game, pins_left) if pins_left else game


def _last_running_total(cells: Sequence[str]) -> Score | None:
    if all(map(is_no_game, cells)):
        return None
    totals = [number for cell in cells if (number := whole_number(cell)) is not None]
    steps = [after - before for before, after in zip([0, *totals], totals, strict=False)]
    if len(totals) < FRAMES or not all(0 <= step <= 30 for step in steps) or totals[-1] <= 30:
        raise BadCell(f"the frames ({', '.join(cells)[:80]}) are neither marks nor running totals")
    return read_score(cells[-1])
