"""The games that one stated series or average speaks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from leagues.exchange.spreadsheets.findings import BowlerScores, Scores
from leagues.exchange.spreadsheets.headings import MOST_GAME_COLUMNS
from leagues.exchange.spreadsheets.layout import Layout
from leagues.rules.facts import ABSENT, AWAY, BOWLED
from leagues.rules.settings import MAX_GAMES_A_NIGHT
from leagues.tables.faults import Place


class Stated(NamedTuple):
    """A line, with the figures that its row gives beside the games."""

    line: BowlerScores
    series: float | None
    average: float | None
    handicap: float | None
    is_unworked: bool
    """The series is a spreadsheet's error, or was never calculated."""


@dataclass
class Night:
    """The lines that one series or average speaks for."""

    lines: list[BowlerScores]
    series: float | None
    average: float | None
    handicap: float

    @property
    def place(self) -> Place:
        return self.lines[0].place

    @property
    def scores(self) -> Scores:
        return [score for line in self.lines for score in line.scores]

    @property
    def written(self) -> list[int]:
        return [score.written or 0 for _, score in self.scores]

    @property
    def bowled(self) -> list[int]:
        return [score.total or 0 for _, score in self.scores if score.status == BOWLED]

    @property
    def ways_to_count(self) -> list[list[int]]:
        """Sheets differ on whether absent scores, other lettered ones and zeros are counted."""
        return [self.written, self.bowled, [score.total for _, score in self.scores if score.total]]

    @property
    def adds_up(self) -> bool:
        if self.series is None:
            return False
        if self.series == sum(self.written):
            return True
        if any(score.written is None for _, score in self.scores):
            return self.series >= sum(self.written)
        return any(
            self.series - sum(games) in (0, self.handicap, self.handicap * len(games))
            for games in self.ways_to_count
        )

    @property
    def excess(self) -> float:
        return (self.series or 0) - sum(self.written)

    @property
    def has_handicap_in_games(self) -> bool:
        return bool(self.handicap) and -self.excess == self.handicap * len(self.written)

    def left_out(self) -> set[int]:
        """The places among its games of those that the series leaves out, if they explain it."""
        places = (
            range(len(self.written)) if len(self.written) <= MAX_GAMES_A_NIGHT and self.excess < 0 else ()
        )
        for count in range(1, len(places) + 1):
            for some in combinations(places, count):
                if sum(self.written[at] for at in some) == -self.excess:
                    return set(some)
        return set()

    def mark_absent(self, places: set[int] | None = None) -> None:
        every = [(line, at) for line in self.lines for at in range(len(line.scores))]
        for place, (line, at) in enumerate(every):
            number, score = line.scores[at]
            if (places is None or place in places) and score.status == BOWLED:
                line.scores[at] = number, score.as_status(ABSENT)

    def __str__(self) -> str:
        return f"{self.place}: {' + '.join(map(str, self.written[:MAX_GAMES_A_NIGHT]))} = {sum(self.written)}"


def nights_of(stated: Sequence[Stated], layout: Layout) -> list[Night]:
    """Where a row holds one game, its figure may be that game's or its night's. The better fit is taken."""
    nights = [Night([each.line], each.series, each.average, each.handicap or 0) for each in stated]
    if "game-1" not in layout.at:
        nights = max(nights, _by_night(stated), key=_share_that_agrees)
    return [night for night in nights if any(score.status not in AWAY for _, score in night.scores)]


def _by_night(stated: Sequence[Stated]) -> list[Night]:
    """Gather rows of one game each. A night's figure may stand on its first row, its last, or all."""
    nights, latest = [], dict[object, Night]()
    for line, series, average, handicap, _ in stated:
        night = latest.get(key := (line.who, line.date, line.week))
        if night is None or _starts_another(night, line, series):
            night = latest[key] = Night([], None, None, handicap or 0)
            nights.append(night)
        night.lines.append(line)
        night.series = night.series if series is None else series
        night.average = night.average if average is None else average
    return nights


def _starts_another(night: Night, line: BowlerScores, series: float | None) -> bool:
    """Whether a row begins a second session on one date."""
    if line.number is not None and line.number <= (night.lines[-1].number or 0):
        return True
    goes_on = series in (
        night.series,
        (night.series or 0) + sum(score.written or 0 for _, score in line.scores),
    )
    return len(night.lines) >= MOST_GAME_COLUMNS or (len(night.lines) > 1 and night.adds_up and not goes_on)


def _share_that_agrees(nights: Sequence[Night]) -> float:
    given = [night for night in nights if night.series is not None or night.average is not None]
    return sum(night.adds_up or is_its_average(night) for night in given) / max(len(given), 1)


def is_its_average(night: Night) -> bool:
    return night.average is not None and any(
        games and abs(sum(games) / len(games) - night.average) < 1 for games in night.ways_to_count
    )
