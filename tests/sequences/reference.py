"""One team's score sheet as plainly as it can be kept. It shares no code with the product."""

from copy import deepcopy
from dataclasses import dataclass, field


def standing(frame):
    """The pins that the next ball of this frame meets."""
    pins = 10
    for ball in frame:
        pins = pins - ball or 10
    return pins


def is_full_rack(frame):
    is_full = True
    for ball in frame:
        is_full = ball == 10 if is_full else True
    return is_full


def is_complete(frame, number):
    if number < 10:
        return frame == [10] or len(frame) == 2
    return len(frame) == 3 or (len(frame) == 2 and sum(frame) < 10)


def mark(frame, pins):
    if pins < standing(frame):
        return str(pins)
    return "x" if is_full_rack(frame) else "/"


@dataclass
class Row:
    name: str
    is_absent: bool = False
    frames: list = field(default_factory=list)

    @property
    def open_frame(self):
        return self.frames[-1] if self.frames and not is_complete(self.frames[-1], len(self.frames)) else []

    @property
    def frame_number(self):
        return len(self.frames) + (not self.open_frame)

    @property
    def position(self):
        frame = self.open_frame
        return f"{self.frame_number}-{len(frame) + 1}-{standing(frame)}{'r' * is_full_rack(frame)}"

    @property
    def has_ball(self):
        return not self.is_absent and self.frame_number <= 10


class Reference:
    """Undo is a pile of copies of the whole sheet."""

    def __init__(self, names, games):
        self.games = {number: [Row(name) for name in names] for number in range(1, games + 1)}
        self.game, self.chosen, self.history = 1, None, []

    @property
    def rows(self):
        return self.games[self.game]

    def row(self, name):
        return next(row for row in self.rows if row.name == name)

    @property
    def up(self):
        waiting = [row for row in self.rows if row.has_ball]
        chosen = [row for row in waiting if row.name == self.chosen]
        in_mid_frame = [row for row in waiting if row.open_frame]
        return min(chosen or in_mid_frame or waiting, key=lambda row: row.frame_number, default=None)

    @property
    def turn(self):
        if not (up := self.up):
            return f"Game {self.game} is over"
        return f"{up.name}, frame {up.frame_number}, ball {len(up.open_frame) + 1}"

    @property
    def next_game(self):
        later = [number for number in self.games if number > self.game]
        unfinished = [number for number in later if any(row.has_ball for row in self.games[number])]
        return (unfinished or later[-1:] or [None])[0]

    def _remember(self, chosen):
        self.history.append((deepcopy(self.games), self.game, chosen))

    def ball(self, pins, name=None):
        if name and name != self.up.name:
            self.chosen = name
        up = self.up
        self._remember(up.name)
        if not up.open_frame:
            up.frames.append([])
        up.frames[-1].append(pins)
        if not up.open_frame:
            self.chosen = None

    def choose(self, name):
        self._remember(self.chosen)
        self.chosen = name

    def go_to(self, game):
        self._remember(self.chosen)
        self.game, self.chosen = game, None

    def correct(self, name, number, frame):
        self._remember(self.chosen)
        row = self.row(name)
        if name == self.chosen and not is_complete(row.frames[number - 1], number):
            self.chosen = None
        row.frames[number - 1] = frame

    def set_lineup(self, game, rows):
        self._remember(self.chosen)
        moved = [old.name for old, new in zip(self.games[game], rows, strict=True) if old != new]
        if game == self.game and self.chosen in moved:
            self.chosen = None
        self.games[game] = rows

    def undo(self):
        self.games, self.game, self.chosen = self.history.pop()
