"""What differs between two replays of a season: the consequences of a correction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from leagues.rules.explain import number_ranges
from leagues.rules.points import format_points
from leagues.rules.results import NOT_BEGUN, MatchResult
from leagues.rules.season import SeasonResult
from leagues.rules.standings import Standing

_NOTHING = "none"


class Consequence(NamedTuple):
    """One changed figure, as text that is ready to show: ("Ana Núñez", "handicap, weeks 2-3", "51", "49")."""

    subject: str
    figure: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.subject}, {self.figure}: {self.before} → {self.after}"


@dataclass(frozen=True)
class Comparison:
    """How two replays differ.

    It is false when nothing does; iterating gives every change, the weightiest first.
    """

    places: Sequence[Consequence]
    results: Sequence[Consequence]
    averages: Sequence[Consequence]
    handicaps: Sequence[Consequence]

    def __iter__(self) -> Iterator[Consequence]:
        return iter([*self.places, *self.results, *self.averages, *self.handicaps])

    def __len__(self) -> int:
        return sum(1 for _ in self)


def compare(before: SeasonResult, after: SeasonResult) -> Comparison:
    week = max(before.last_week, after.last_week)
    players = [player for player in after.registrations if player in before.registrations]
    return Comparison(
        places=list(_places(before, after, week)),
        results=list(_results(before, after)),
        averages=[change for player in players for change in _averages(before, after, player, week)],
        handicaps=[change for player in players for change in _handicaps(before, after, player, week)],
    )


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def _places(before: SeasonResult, after: SeasonResult, week: int) -> Iterator[Consequence]:
    def text(line: Standing) -> str:
        return f"{ordinal(line.place)} ({format_points(line.won)} won)"

    for segment in (False, True) if after.split else (False,):
        old = {line.team.id: text(line) for line in before.standings(week, segment=segment)}
        for line in after.standings(week, segment=segment):
            if (was := old.get(line.team.id, _NOTHING)) != text(line):
                yield Consequence(
                    line.team.name, "place in the segment" if segment else "place", was, text(line)
                )


def _results(before: SeasonResult, after: SeasonResult) -> Iterator[Consequence]:
    def text(match: MatchResult | None) -> str:
        if match is None or match.state == NOT_BEGUN:
            return "not bowled"
        won = "–".join(format_points(side.points.won) for side in match.sides)
        unearned = sum(side.points.unearned for side in match.sides)
        return won + (f" ({format_points(unearned)} unearned)" if unearned else "")

    for week in after.weeks.values():
        for match in week.matches:
            if (was := text(before.matches.get(match.facts.id))) != text(match):
                yield Consequence(match.title, f"points, week {week.number}", was, text(match))


def _averages(before: SeasonResult, after: SeasonResult, player: int, week: int) -> Iterator[Consequence]:
    old, new = before.bowler(player, week), after.bowler(player, week)
    if old.average != new.average:
        yield Consequence(new.bowler.name, "average", _text(old.average), _text(new.average))
    if old.next_average != new.next_average and (old.next_average, new.next_average) != (
        old.average,
        new.average,
    ):
        yield Consequence(
            new.bowler.name, "average next week", _text(old.next_average), _text(new.next_average)
        )


def _handicaps(before: SeasonResult, after: SeasonResult, player: int, week: int) -> Iterator[Consequence]:
    old, new = before.bowler(player, week), after.bowler(player, week)
    held = {night.side.facts.id: night.in_force.handicap for night in old.nights}
    weeks: dict[tuple[int, int], list[int]] = {}
    for night in new.nights:
        now = night.in_force.handicap
        if (was := held.get(night.side.facts.id, now)) != now:
            weeks.setdefault((was, now), []).append(night.week)
    for (was, now), numbers in weeks.items():
        figure = f"handicap, {'weeks' if len(numbers) > 1 else 'week'} {number_ranges(numbers)}"
        yield Consequence(new.bowler.name, figure, str(was), str(now))
    if old.next_handicap != new.next_handicap:
        yield Consequence(
            new.bowler.name, "handicap next week", _text(old.next_handicap), _text(new.next_handicap)
        )


def _text(figure: int | None) -> str:
    return _NOTHING if figure is None else str(figure)
