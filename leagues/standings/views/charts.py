"""Lays out line charts for `standings/stats/chart.html`.

Positions are percentages of the plot, so a chart fills any width while its text and lines keep their size.
"""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

_MOST_LABELS = 6
_AVERAGE_STEPS = (5, 10, 20, 25, 50, 100)


class Tick(NamedTuple):
    at: str
    label: str


class PlottedLine(NamedTuple):
    style: str
    points: Sequence[tuple[str, str]]

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


class Chart(NamedTuple):
    height: int
    x_ticks: Sequence[Tick]
    y_ticks: Sequence[Tick]
    lines: Sequence[PlottedLine]
    dots: Sequence[PlottedLine]


def average_chart(labels: Sequence[str], each: Sequence[float], so_far: Sequence[float]) -> Chart:
    """A dot for each night or season, and a line for the average up to it."""
    low, high = int(min(*each, *so_far)), ceil(max(*each, *so_far))
    step = next((step for step in _AVERAGE_STEPS if high - low <= 4 * step), _AVERAGE_STEPS[-1])
    bottom = low // step * step
    top = max(ceil(high / step) * step, bottom + step)
    return Chart(
        height=170,
        x_ticks=_x_ticks(labels, most=3),
        y_ticks=[Tick(_percent(value, top, bottom), str(value)) for value in range(bottom, top + 1, step)],
        lines=[_line("series-1", so_far, top, bottom)],
        dots=[_line("single", each, top, bottom)],
    )


def race_chart(weeks: Sequence[int], places: Sequence[Sequence[int]], styles: Mapping[int, str]) -> Chart:
    """A line for each team's place, week by week.

    `styles` picks out teams by their index in `places`; the rest are drawn faintly, behind them.
    """
    last = len(places)
    step = 1 if last <= 12 else 5
    picked = [_line(style, places[index], 1, last) for index, style in reversed(list(styles.items()))]
    field = [_line("field", each, 1, last) for index, each in enumerate(places) if index not in styles]
    return Chart(
        height=min(max(32 * (last - 1), 60), 380),
        x_ticks=_x_ticks([str(week) for week in weeks], most=_MOST_LABELS),
        y_ticks=[Tick(_percent(n, 1, last), str(n)) for n in range(1, last + 1) if n == 1 or n % step == 0],
        lines=field + picked,
        dots=[line._replace(points=line.points[-1:]) for line in picked],
    )


def _percent(value: float, start: float, end: float) -> str:
    return f"{abs(100 * (value - start) / (end - start)):.1f}" if end != start else "50"


def _line(style: str, values: Sequence[float], top: float, bottom: float) -> PlottedLine:
    last = len(values) - 1
    return PlottedLine(
        style, [(_percent(x, 0, last), _percent(y, top, bottom)) for x, y in enumerate(values)]
    )


def _x_ticks(labels: Sequence[str], *, most: int) -> list[Tick]:
    """The labels along the bottom: evenly spaced, counting back from the latest."""
    last = len(labels) - 1
    step = max(ceil(last / (most - 1)), 1)
    shown = {0, *(index for index in range(last, 0, -step) if index > step / 2)}
    return [Tick(_percent(index, 0, last), labels[index]) for index in sorted(shown)]
