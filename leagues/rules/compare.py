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
_HALVES = ("First half", "Second half")


class Meeting(NamedTuple):
    """Names a match in a way that outlasts its row, which a replaced season makes anew."""

    week: int
    teams: frozenset[int]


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

    winners: Sequence[Consequence] = ()
    places: Sequence[Consequence] = ()
    results: Sequence[Consequence] = ()
    averages: Sequence[Consequence] = ()
    handicaps: Sequence[Consequence] = ()

    def __iter__(self) -> Iterator[Consequence]:
        return iter([*self.winners, *self.places, *self.results, *self.averages, *self.handicaps])

    def __len__(self) -> int:
        return sum(1 for _ in self)


def compare(before: SeasonResult, after: SeasonResult) -> Comparison:
    week = max(before.last_week, after.last_week)
    players = [player for player in after.registrations if player in before.registrations]
    return Comparison(
        winners=list(_winners(before, after)),
        places=list(_places(before, after, week)),
        results=list(_results(before, after)),
        averages=[change for player in players for change in _averages(before, after, player, week)],
        handicaps=[change for player in players for change in _handicaps(before, after, player, week)],
    )


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def meetings(season: SeasonResult) -> dict[Meeting, MatchResult]:
    return {
        Meeting(week.number, frozenset(side.team.id for side in match.sides)): match
        for week in season.weeks.values()
        for match in week.matches
    }


def segment_winners(season: SeasonResult) -> dict[int, list[int]]:
    """The ids of the teams in first place in each segment that has ended, if the season is split."""
    ends = {week.facts.segment: week for week in season.weeks.values() if season.split}
    return {
        segment: [line.team.id for line in season.standings(week.number, segment=True) if line.place == 1]
        for segment, week in ends.items()
        if week.number < season.last_week or (week.number == season.last_week and not week.is_provisional)
    }


def _segment_name(season: SeasonResult, segment: int) -> str:
    is_halved = {week.facts.segment for week in season.weeks.values()} == {1, 2}
    return _HALVES[segment - 1] if is_halved and segment <= len(_HALVES) else f"Segment {segment}"


def _winners(before: SeasonResult, after: SeasonResult) -> Iterator[Consequence]:
    def text(season: SeasonResult, teams: list[int] | None) -> str:
        return " and ".join(season.teams[team].name for team in teams) if teams else "undecided"

    old, new = segment_winners(before), segment_winners(after)
    for segment in sorted(old | new):
        was, now = old.get(segment), new.get(segment)
        if was != now:
            name = _segment_name(after if now else before, segment)
            yield Consequence(name, "winner", text(before, was), text(after, now))


def _places(before: SeasonResult, after: SeasonResult, week: int) -> Iterator[Consequence]:
    def text(line: Standing) -> str:
        return f"{ordinal(line.place)} ({format_points(line.won)} won)"

    def moves(figure: str, through: int, *, segment: bool) -> Iterator[Consequence]:
        old = {line.team.id: text(line) for line in before.standings(through, segment=segment)}
        for line in after.standings(through, segment=segment):
            if (was := old.get(line.team.id, _NOTHING)) != text(line):
                yield Consequence(line.team.name, figure, was, text(line))

    yield from moves("place", week, segment=False)
    reached = {each.facts.segment: each.number for each in after.weeks.values() if each.number <= week}
    for segment, last in reached.items() if after.split else ():
        yield from moves(f"place, {_segment_name(after, segment).lower()}", last, segment=True)


def _results(before: SeasonResult, after: SeasonResult) -> Iterator[Consequence]:
    def text(match: MatchResult | None) -> str:
        if match is None or match.state == NOT_BEGUN:
            return "not bowled"
        won = "–".join(format_points(side.points.won) for side in match.sides)
        unearned = sum(side.points.unearned for side in match.sides)
        return won + (f" ({format_points(unearned)} unearned)" if unearned else "")

    old, new = meetings(before), meetings(after)
    for meeting, match in (old | new).items():
        was, now = text(old.get(meeting)), text(new.get(meeting))
        if was != now:
            yield Consequence(match.title, f"points, week {meeting.week}", was, now)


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
    held = {(night.week, night.side.team.id): night.in_force.handicap for night in old.nights}
    weeks: dict[tuple[int, int], list[int]] = {}
    for night in new.nights:
        now = night.in_force.handicap
        if (was := held.get((night.week, night.side.team.id), now)) != now:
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
