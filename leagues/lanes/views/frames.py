"""A row's ten boxes as HTML."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from leagues.lanes.rules.undo import spoken
from leagues.rules.masks import short_name
from leagues.rules.match.turns import SheetLine
from scoring import Frame


class _Ball(NamedTuple):
    mark: str = ""
    is_split: bool = False
    is_next: bool = False

    @property
    def classes(self) -> str:
        return (
            "ball" + " split" * self.is_split + " next" * self.is_next + " mark" * (self.mark in ("X", "/"))
        )


def frames_html(line: SheetLine, *, is_up: bool = False, can_correct: bool = False) -> SafeString:
    record = line.record
    bowled = {frame.number: frame for frame in line.game.frames[record.first_frame - 1 :]}
    lit = line.next_ball if is_up else None
    boxes = []
    for number in range(1, 11):
        frame = bowled.get(number)
        # A game cut short has no bonus balls to wait for.
        total = record.total if frame and number == record.last_frame else frame.total if frame else None
        boxes.append(
            _box(
                number,
                _balls(frame, number, line.scoring, lit[1] if lit and lit[0] == number else 0),
                total,
                is_missed=not record.first_frame <= number <= record.last_frame,
                can_correct=can_correct and frame is not None,
                by=_thrown_by(line, number) if line.order else (),
            )
        )
    return mark_safe("".join(boxes))


def _thrown_by(line: SheetLine, number: int) -> tuple[tuple[str, str], ...]:
    """Who threw a Baker frame or is due to: each one's name, and as little of it as tells them apart."""
    assert line.order
    bowled = sum(len(frame.rolls) for frame in line.game.frames[number - 1 : number])
    last = line.next_ball[1] if line.next_ball and line.next_ball[0] == number else max(bowled, 1)
    names = dict.fromkeys(line.order.name_at(number, ball) for ball in range(1, last + 1))
    firsts = [short_name(name).split()[0] for _, name in line.order.bowlers]
    short = {name: short_name(name) for name in names}
    return tuple(
        (name, own if firsts.count(own.split()[0]) > 1 else own.split()[0]) for name, own in short.items()
    )


def _balls(frame: Frame | None, number: int, scoring: str, next_ball: int) -> tuple[_Ball, ...]:
    slots = 3 if number == 10 and scoring != "current-frame" else 2
    balls = [_Ball(*pair) for pair in zip(frame.marks, frame.splits, strict=True)] if frame else []
    if frame and frame.is_strike and slots == 2:
        return _Ball(), balls[0]
    return (*balls, *(_Ball(is_next=ball == next_ball) for ball in range(len(balls) + 1, slots + 1)))


@lru_cache(maxsize=8192)
def _box(
    number: int,
    balls: tuple[_Ball, ...],
    total: int | None,
    *,
    is_missed: bool,
    can_correct: bool,
    by: tuple[tuple[str, str], ...],
) -> str:
    is_lit = any(ball.is_next for ball in balls)
    said = [spoken(ball.mark, ball.is_split) for ball in balls if ball.mark]
    said += [f"total {total}"] * (total is not None) + ["up now"] * is_lit + ["missed"] * is_missed
    context = {
        "number": str(number),
        "balls": balls,
        "total": "" if total is None else str(total),
        "label": f"frame {number}: {', '.join(said) or 'not bowled'}"
        + "".join(f", {name}" for name, _ in by),
        "by": by,
        "state": " lit" if is_lit else " missed" if is_missed else "",
        "can_correct": can_correct,
    }
    return render_to_string("lanes/frame.html", context).strip()
