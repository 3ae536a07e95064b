"""What a casual game's bowlers have done, and still need to do."""

from collections.abc import Sequence

from leagues.rules.facts import BOWLED
from leagues.rules.match.turns import SheetLine
from scoring import BowlingGame

_LATE_FRAME = 8
_TURKEY = 3
_PERFECT = 300


def winners(lines: Sequence[SheetLine]) -> list[SheetLine]:
    """Those with the highest score, once nobody has a ball left."""
    finished = [line for line in lines if line.record.total is not None]
    if any(line.next_ball for line in lines):
        return []
    best = max((line.score for line in finished), default=0)
    return [line for line in finished if line.score == best]


def needed_to_win(line: SheetLine, lines: Sequence[SheetLine]) -> str:
    """Late in the game, the points that this bowler still needs, in words."""
    if line.next_ball is None or line.next_ball[0] < _LATE_FRAME:
        return ""
    rivals = [other for other in lines if other is not line and other.record.status == BOWLED]
    if not rivals:
        return ""
    lead = max(rival.score for rival in rivals)
    reach = max(rival.game.best_possible if rival.next_ball else rival.score for rival in rivals)
    best = line.game.best_possible
    if line.score > reach:
        return "cannot be caught"
    if best > reach:
        return f"needs {reach + 1 - line.score} to win"
    if best <= lead:
        return f"needs {lead - line.score} to tie" if best == lead else "cannot catch up"
    return f"needs {lead + 1 - line.score} to lead" if line.score <= lead else f"leads by {line.score - lead}"


def cheer(game: BowlingGame) -> str:
    """What the latest ball deserves."""
    if game.is_finished and game.score == _PERFECT:
        return "300! A perfect game"
    marks = "".join(mark for frame in game.frames for mark in frame.marks)
    return "Turkey!" if len(marks) - len(marks.rstrip("X")) == _TURKEY else ""
