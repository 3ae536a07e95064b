"""What differs between two replays of a season: the consequences of a correction."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import NamedTuple

from leagues.rules.facts import TeamFacts
from leagues.rules.match.results import NOT_BEGUN, MatchResult
from leagues.rules.playoffs.draw import draw
from leagues.rules.playoffs.places import champions
from leagues.rules.playoffs.plan import ROLL_OFF, Plan
from leagues.rules.playoffs.qualifying import qualifiers
from leagues.rules.points import format_points
from leagues.rules.season.awards import award_lists
from leagues.rules.season.decided import are_standings_final, winners
from leagues.rules.season.races import titled_races
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing
from leagues.rules.wording.phrases import named_weeks, ordinal

_NOTHING = "none"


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
    """How two replays differ, or two results of a tournament.

    `balances`, `prizes` and `winnings` are private, so only a preview fills them in.
    It is false when nothing differs; iterating gives every change, the weightiest first.
    """

    qualifiers: Sequence[Consequence] = ()
    playoffs: Sequence[Consequence] = ()
    winners: Sequence[Consequence] = ()
    places: Sequence[Consequence] = ()
    results: Sequence[Consequence] = ()
    totals: Sequence[Consequence] = ()
    awards: Sequence[Consequence] = ()
    averages: Sequence[Consequence] = ()
    handicaps: Sequence[Consequence] = ()
    balances: Sequence[Consequence] = ()
    prizes: Sequence[Consequence] = ()
    winnings: Sequence[Consequence] = ()

    def __iter__(self) -> Iterator[Consequence]:
        return (change for kind in fields(self) for change in getattr(self, kind.name))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@lru_cache(maxsize=1)  # The write that follows a preview asks again, while balls wait for its lock.
def compare(before: SeasonResult, after: SeasonResult, *, minimum_games: int = 0) -> Comparison:
    """`minimum_games` is the award lists'."""
    week = max(before.last_week, after.last_week)
    players = [player for player in after.registrations if player in before.registrations]
    return Comparison(
        playoffs=list(_playoffs(before, after)),
        winners=list(_winners(before, after)),
        places=list(_places(before, after, week)),
        results=list(_results(before, after)),
        awards=list(_awards(before, after, minimum_games)),
        averages=[change for player in players for change in _averages(before, after, player, week)],
        handicaps=[change for player in players for change in _handicaps(before, after, player, week)],
    )


def meetings(season: SeasonResult) -> dict[Meeting, MatchResult]:
    return {
        Meeting(week.number, frozenset(side.team.id for side in match.sides)): match
        for week in season.weeks.values()
        for match in week.matches
    }


def race_winners(season: SeasonResult) -> dict[str, list[int]]:
    """The ids of the teams in first place in each segment, and each division, that has ended."""
    found = {race.heading: [line.team.id for line in winners(season, race)] for race in titled_races(season)}
    return {heading: teams for heading, teams in found.items() if teams}


def _winners(before: SeasonResult, after: SeasonResult) -> Iterator[Consequence]:
    def text(season: SeasonResult, teams: list[int] | None) -> str:
        return " and ".join(season.teams[team].name for team in teams) if teams else "undecided"

    old, new = race_winners(before), race_winners(after)
    for race in old | new:
        if (was := old.get(race)) != (now := new.get(race)):
            yield Consequence(race, "winner", text(before, was), text(after, now))


def _playoffs(before: SeasonResult, after: SeasonResult) -> Iterator[Consequence]:
    old, new = _playoff_figures(before), _playoff_figures(after)
    for key, (figure, now) in new.items():
        if key in old and (was := old[key][1]) != now:
            yield Consequence(key[0], figure, was, now)


def _playoff_figures(season: SeasonResult) -> dict[tuple[str, int], tuple[str, str]]:
    """By subject and a number that tells its figures apart: what each figure is, and its value."""

    def names(teams: Iterable[TeamFacts]) -> str:
        return ", ".join(team.name for team in teams) or "undecided"

    found = {}
    plan, is_seeded = season.facts.playoffs, season.is_seeded
    if plan and (is_seeded or are_standings_final(season)):
        stays = ". The seeds stay as set, until you change them" if is_seeded else ""
        teams = (each.team for each in qualifiers(season, plan))
        found["Qualifiers", 0] = (f"by the standings, in seed order{stays}", names(teams))
    elif not plan and (
        bowling := {
            side.team.id for week in season.playoff_weeks for each in week.matches for side in each.sides
        }
    ):
        # With no plan, who qualified is not known, but it is most often these.
        top = (each.team for each in qualifiers(season, Plan(ROLL_OFF, len(bowling))))
        found["Qualifiers", 0] = (
            f"if they are the year’s top {len(bowling)}. The playoffs stay as paired",
            names(top),
        )
    for each in draw(season):
        for number, bout in enumerate(each.bouts):
            stays = ". It has been bowled, so it stays as it was drawn" if bout.has_begun else ""
            subject = f"{each.name}, week {each.week.number}"
            found[subject, 2 * number] = (f"teams due{stays}", names(bout.due))
            found[subject, 2 * number + 1] = ("winner", names(filter(None, [bout.team_at(0)])))
    if season.playoff_weeks:
        found["Champion", 0] = ("final place 1", "".join(champions(season)) or "undecided")
    return found


def _places(before: SeasonResult, after: SeasonResult, week: int) -> Iterator[Consequence]:
    def text(line: Standing) -> str:
        bonus = f", {format_points(line.bonus)} bonus" if line.bonus else ""
        division = f", {ordinal(line.division_place)} in division" if line.division_place else ""
        return f"{ordinal(line.place)}{division} ({format_points(line.won)} won{bonus})"

    def moves(figure: str, through: int, *, segment: bool) -> Iterator[Consequence]:
        old = {line.team.id: text(line) for line in before.standings(through, segment=segment)}
        for line in after.standings(through, segment=segment):
            if (was := old.get(line.team.id, _NOTHING)) != text(line):
                yield Consequence(line.team.name, figure, was, text(line))

    yield from moves("place", week, segment=False)
    reached = {each.facts.segment: each.number for each in after.weeks.values() if each.number <= week}
    for segment, last in ({after.first_segment: 0} | reached).items() if after.shows_segment(week) else ():
        yield from moves(f"place, {after.segment_name(segment).lower()}", last, segment=True)


def _results(before: SeasonResult, after: SeasonResult) -> Iterator[Consequence]:
    def text(match: MatchResult | None) -> str:
        if match is None or match.state == NOT_BEGUN:
            return "not bowled"
        won = "–".join(side.result_text for side in match.sides)
        unearned = sum(side.points.unearned for side in match.sides)
        return won + (f" ({format_points(unearned)} unearned)" if unearned else "")

    old, new = meetings(before), meetings(after)
    for meeting, match in (old | new).items():
        was, now = text(old.get(meeting)), text(new.get(meeting))
        if was != now:
            yield Consequence(match.title, f"points, week {meeting.week}", was, now)


def _awards(before: SeasonResult, after: SeasonResult, minimum_games: int) -> Iterator[Consequence]:
    """The places on the award lists that change hands."""

    def holders(season: SeasonResult) -> dict[tuple[str, int], dict[int, str]]:
        found: dict[tuple[str, int], dict[int, str]] = {}
        for each in award_lists(season, minimum_games):
            for entry in each.winners:
                own = found.setdefault((each.title, entry.place), {})
                own[entry.holder] = f"{entry.name} ({each.figure(entry)})"
        return found

    old, new = holders(before), holders(after)
    titles = [title for title, _ in old | new]
    for title, place in sorted(old | new, key=lambda key: (titles.index(key[0]), key[1])):
        was, now = old.get((title, place), {}), new.get((title, place), {})
        if was.keys() != now.keys():
            texts = (", ".join(each.values()) or "nobody" for each in (was, now))
            yield Consequence(title, f"{ordinal(place)} place", *texts)


def _averages(before: SeasonResult, after: SeasonResult, player: int, week: int) -> Iterator[Consequence]:
    old, new = before.bowler(player, week), after.bowler(player, week)
    if old.average != new.average:
        yield Consequence(new.bowler.name, "average", figure_text(old.average), figure_text(new.average))
    if old.next_average != new.next_average and (old.next_average, new.next_average) != (
        old.average,
        new.average,
    ):
        yield Consequence(
            new.bowler.name, "average next week", figure_text(old.next_average), figure_text(new.next_average)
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
        yield Consequence(new.bowler.name, f"handicap, {named_weeks(numbers)}", str(was), str(now))
    if old.next_handicap != new.next_handicap:
        yield Consequence(
            new.bowler.name,
            "handicap next week",
            figure_text(old.next_handicap),
            figure_text(new.next_handicap),
        )


def figure_text(figure: int | None) -> str:
    return _NOTHING if figure is None else str(figure)
