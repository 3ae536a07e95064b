"""Who threw each ball, in a file that has a name beside every ball or frame."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from leagues.exchange.spreadsheets.balls import mark_of
from leagues.exchange.spreadsheets.findings import BowlerScores
from leagues.exchange.spreadsheets.headings import BOXES, whose_ball
from leagues.exchange.spreadsheets.layout import Layout
from leagues.exchange.spreadsheets.values import Person, Score
from leagues.models.players import NAME_LENGTH
from leagues.rules.names import one_line, spaceless_key
from leagues.tables.faults import BadCell
from leagues.tables.figures import is_blank
from leagues.tables.rows import Row
from scoring import BowlingGame
from scoring.positions import FRAMES

BAKER = "baker"
NOT_FOR_A_SEASON = (
    "several bowlers shared this game, and a Baker game cannot count in a league season: "
    "import the file as practice, or take this game out"
)
_BY_COUNT = {
    len(BOXES): [f"frame-{frame}-ball-{ball}" for frame, ball in BOXES],
    FRAMES: [f"frame-{frame}" for frame in range(1, FRAMES + 1)],
}

_Box = tuple[int, int]


class Throwers:
    """`columns` hold the names. Where their headings do not say which ball, their order does."""

    def __init__(self, layout: Layout) -> None:
        self.columns = [at for at, role in enumerate(layout.roles) if role == "ball-by"]
        roles = [whose_ball(layout.heading.cell(at)) for at in self.columns]
        roles = roles if all(roles) else _BY_COUNT.get(len(roles), roles)
        self._at = dict(zip(roles, self.columns, strict=True))
        self._run = layout.numbered("ball")

    def of(self, row: Row, score: Score, scoring: str) -> dict[_Box, str]:
        """By frame and ball. A ball with no name goes with the rest of its frame. Raises BadCell."""
        frames = BowlingGame(score.rolls, scoring).frames
        boxes = [(frame.number, ball) for frame in frames for ball in range(1, len(frame.rolls) + 1)]
        written = self._in_run(row, boxes) if self._run else {}
        names: dict[_Box, str] = {}
        for frame, ball in boxes:
            found = (
                written.get((frame, ball), ""),
                self._name(row, f"frame-{frame}-ball-{ball}"),
                names.get((frame, ball - 1), ""),
                self._name(row, f"frame-{frame}"),
                self._name(row, f"frame-{frame}-ball-2"),  # The classic sheet has a strike there.
            )
            names[frame, ball] = next(filter(None, found), "")
        if count_people(names.values()) < 2:
            return {box: name for box, name in names.items() if name}
        for (frame, _), name in names.items():
            if not name:
                raise BadCell(f"several bowlers shared this game, but frame {frame} has no name beside it")
        return names

    def _in_run(self, row: Row, boxes: list[_Box]) -> dict[_Box, str]:
        """Balls that are numbered through the game run one after another, or two boxes to a frame."""
        marks = [(number, mark_of(row.cell(column))) for number, column in self._run]
        used = [number for number, mark in marks if mark]
        if any(mark not in ("", "0", "-") for number, mark in marks if number in used[len(boxes) :]):
            used = [BOXES.index(box) + 1 for box in boxes]
        return {box: self._name(row, f"ball-{number}") for box, number in zip(boxes, used, strict=False)}

    def _name(self, row: Row, role: str) -> str:
        name = row.cell(self._at.get(role))
        return "" if is_blank(name) else name


def count_people(names: Iterable[str]) -> int:
    return len({spaceless_key(name) for name in set(names) if not is_blank(name)})


def is_taken_in_turn(names: Mapping[_Box, str]) -> bool:
    """Whether nobody has nearly every frame, as they would if the other name were a slip."""
    frames = defaultdict(set)
    for (frame, _), name in names.items():
        frames[spaceless_key(name)].add(frame)
    return len(frames) > 1 and max(map(len, frames.values())) < FRAMES - 1


def team_of(line: BowlerScores) -> Person:
    name = one_line(line.who.name)[:NAME_LENGTH] or "Baker team"
    return Person(f"baker team {spaceless_key(name)}", name, is_guest=True)
