"""Check the games against the series or average that the file gives for them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from leagues.exchange.spreadsheets.faults import BadCell, Fault, Place
from leagues.exchange.spreadsheets.findings import Findings, Line, Scores, some_of
from leagues.exchange.spreadsheets.headings import MOST_GAME_COLUMNS
from leagues.exchange.spreadsheets.layout import Layout
from leagues.exchange.spreadsheets.meanings import Meanings, are_all_equal
from leagues.rules.averages import Pinfall
from leagues.rules.facts import ABSENT, AWAY, BOWLED
from leagues.rules.settings import MAX_GAMES
from scoring.errors import quoted

_AS_WRITTEN = {"ignore": "The games are right as written"}
_ENOUGH_TO_BE_A_PATTERN = 3


class Stated(NamedTuple):
    """A line, with the figures that its row gives beside the games."""

    line: Line
    series: float | None
    average: float | None
    handicap: float | None


@dataclass
class _Night:
    """The lines that one series or average speaks for."""

    lines: list[Line]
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
        places = range(len(self.written)) if len(self.written) <= MAX_GAMES else ()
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
        return f"{self.place}: {' + '.join(map(str, self.written[:MAX_GAMES]))} = {sum(self.written)}"


def check_figures(stated: Sequence[Stated], layout: Layout, meanings: Meanings, findings: Findings) -> None:
    """Settle what the figures show, and ask where they and the games disagree."""
    nights = [_Night([each.line], each.series, each.average, each.handicap or 0) for each in stated]
    if "game-1" not in layout.at:
        nights = max(nights, _by_night(stated), key=_share_that_agrees)
    nights = [night for night in nights if any(score.status not in AWAY for _, score in night.scores)]
    if "series" in layout.at:
        _check_series(nights, quoted(layout.name_of(layout.at["series"])), meanings, findings)
    if "average" in layout.at:
        _check_averages(nights, quoted(layout.name_of(layout.at["average"])), findings)


def _by_night(stated: Sequence[Stated]) -> list[_Night]:
    """Gather rows of one game each. A night's figure may stand on its first row, its last, or all."""
    nights, latest = [], dict[object, _Night]()
    for line, series, average, handicap in stated:
        night = latest.get(key := (line.who, line.date, line.week))
        if night is None or _starts_another(night, line, series):
            night = latest[key] = _Night([], None, None, handicap or 0)
            nights.append(night)
        night.lines.append(line)
        night.series = night.series if series is None else series
        night.average = night.average if average is None else average
    return nights


def _starts_another(night: _Night, line: Line, series: float | None) -> bool:
    """Whether a row begins a second session on one date."""
    if line.number is not None and line.number <= (night.lines[-1].number or 0):
        return True
    goes_on = series in (
        night.series,
        (night.series or 0) + sum(score.written or 0 for _, score in line.scores),
    )
    return len(night.lines) >= MOST_GAME_COLUMNS or (len(night.lines) > 1 and night.adds_up and not goes_on)


def _share_that_agrees(nights: Sequence[_Night]) -> float:
    given = [night for night in nights if night.series is not None or night.average is not None]
    return sum(night.adds_up or _is_its_average(night) for night in given) / max(len(given), 1)


def _check_series(nights: Sequence[_Night], heading: str, meanings: Meanings, findings: Findings) -> None:
    given = [night for night in nights if night.series]
    wrong = [night for night in given if not night.adds_up]
    zeros = [night for night in nights if night.series == 0 and not night.adds_up]
    inflated = [night for night in wrong if night.has_handicap_in_games]
    if len(inflated) * 2 > len(given):
        wrong = [night for night in wrong if not night.has_handicap_in_games]
        _take_off_handicap(inflated, meanings, findings)
    elif len(wrong) * 2 > len(given) or not given:
        if _is_something_else(wrong, zeros):
            findings.notes.append(f"The column {heading} is not the games’ series, so it checks nothing.")
            return
        if _has_more_in_it(wrong):
            findings.notes.append(
                f"The column {heading} is more than the games, as with handicap, so it cannot check them."
            )
            wrong = []
    for night in zeros:
        if are_all_equal(night.scores):
            night.mark_absent()
            findings.remarks["Absences, shown by equal games beside a series of 0"] += 1
        else:
            wrong.append(night)
    others = [night for night in wrong if not night.left_out()]
    if short := [night for night in wrong if night.left_out()]:
        text = f"The column {heading} leaves out some games, which may be absent scores: {_listed(short)}."
        choices = {ABSENT: "The games that it leaves out are absences", **_AS_WRITTEN}
        if findings.questions.ask("left-out", text, choices) == ABSENT:
            for night in short:
                night.mark_absent(night.left_out())
    if others:
        text = f"The series in the column {heading} disagrees with the games: {_listed(others)}."
        findings.questions.ask("series", text, _AS_WRITTEN, hint="If a game is wrong, correct the file.")
    if given and (
        blank := [night for night in nights if night.series is None and are_all_equal(night.scores)]
    ):
        text = f"Equal games have no series beside them in {some_of([night.place for night in blank])}."
        choices = {ABSENT: "They are absences", **_AS_WRITTEN}
        if findings.questions.ask("no-series", text, choices, usual="ignore") == ABSENT:
            for night in blank:
                night.mark_absent()


def _is_something_else(wrong: Sequence[_Night], zeros: Sequence[_Night]) -> bool:
    """Whether the column holds points, or is all 0 because its formulas were never worked out."""
    if not wrong:
        return not all(are_all_equal(night.scores) for night in zeros)
    return sum((night.series or 0) <= max(night.written) for night in wrong) * 2 > len(wrong)


def _has_more_in_it(wrong: Sequence[_Night]) -> bool:
    """Whether the column adds a handicap, or earlier weeks, to the games."""
    over = [night for night in wrong if night.excess > 0]
    is_even = all(
        night.excess % len(night.written) == 0 or night.excess > max(night.written) for night in over
    )
    return len(over) * 2 > len(wrong) and (len(over) >= _ENOUGH_TO_BE_A_PATTERN or is_even)


def _take_off_handicap(nights: Sequence[_Night], meanings: Meanings, findings: Findings) -> None:
    for night in nights:
        for line in night.lines:
            try:
                taken = [
                    (
                        number,
                        score
                        if score.status in AWAY
                        else meanings.scratch(score, night.handicap, line.place),
                    )
                    for number, score in line.scores
                ]
                line.scores[:] = [(number, score) for number, score in taken if score]
            except BadCell as error:
                findings.faults.append(Fault(str(error), line.place))


def _listed(nights: Sequence[_Night]) -> str:
    return some_of([f"{night}, not {night.series:g}" for night in nights], between="; ")


def _is_its_average(night: _Night) -> bool:
    return night.average is not None and any(
        games and abs(sum(games) / len(games) - night.average) < 1 for games in night.ways_to_count
    )


def _check_averages(nights: Sequence[_Night], heading: str, findings: Findings) -> None:
    """Most such columns hold a season's average, which one night cannot check. The rows show which it is."""
    given = [night for night in nights if night.average and night.scores]
    right = sum(map(_is_its_average, given))
    if right < 2 or right * 3 < len(given) * 2:
        return
    so_far: defaultdict[object, Pinfall] = defaultdict(Pinfall)
    wrong = []
    for night in nights:
        before = so_far[night.lines[0].who]
        after = so_far[night.lines[0].who] = before.plus(Pinfall.of(night.bowled))
        if night.average is None or night.adds_up or not night.scores or _is_its_average(night):
            continue
        if night.average == 0 and are_all_equal(night.scores):
            night.mark_absent()
            findings.remarks["Absences, shown by equal games beside an average of 0"] += 1
        elif not any(
            each.games and abs(each.pins / each.games - night.average) < 1 for each in (before, after)
        ):
            wrong.append(f"{night}, which does not average {night.average:g}")
    if wrong:
        text = f"The column {heading} disagrees with the games: {some_of(wrong, between='; ')}."
        findings.questions.ask("average", text, _AS_WRITTEN, hint="If a game is wrong, correct the file.")
