"""The season replay: every figure of a season, from its facts."""

import datetime
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar, cast

from leagues.errors import Missing
from leagues.rules.averages import NO_GAMES, InForce, Pinfall, in_force, tally
from leagues.rules.facts import (
    MatchFacts,
    RegistrationFacts,
    SeasonFacts,
    WeekFacts,
    carried_totals,
    night_of,
    rosters_of,
)
from leagues.rules.match.byes import against_drawn, draw_for
from leagues.rules.match.results import MatchResult
from leagues.rules.match.scoring import score_match
from leagues.rules.rulebook import Rulebook
from leagues.rules.season.bonus import bonuses
from leagues.rules.season.bowlers import BowlerFigures, BowlerNight, figures, nights_in, pinfall_of
from leagues.rules.season.standings import Standing, rank
from leagues.rules.season.weeks import WeekResult, week_reached
from leagues.rules.settings import Rules

_Row = TypeVar("_Row")
_HALVES = ("First half", "Second half")


class When(NamedTuple):
    date: datetime.date
    week: int


class Sitting(NamedTuple):
    """One week's matches that count for one date, and each player's `pins` in them."""

    rules: Rules
    matches: Sequence[MatchFacts]
    pins: Mapping[int, Pinfall]


class _Rows(dict[int, _Row]):
    def __missing__(self, key: int) -> _Row:
        raise Missing(key)


class SeasonResult:
    """A replayed season. Wherever `week` is left out, it is `last_week`.

    `weeks` is by number, in order; `matches`, `teams` and `registrations` are by id (the player's).
    A week and its matches carry their own rules.
    """

    def __init__(
        self,
        facts: SeasonFacts,
        matches: Mapping[int, MatchResult],
        sittings: Mapping[When, Sitting] | None = None,
    ) -> None:
        self.facts = facts
        self.sittings = sittings or {}
        self.rulebook = facts.rulebook
        self.matches = _Rows(matches)
        self.teams = _Rows({team.id: team for team in facts.teams})
        self.registrations = _Rows({bowler.player: bowler for bowler in facts.registrations})
        self.earlier_segments = facts.earlier_segments
        """How many segments ended before the league moved here. The weeks' segments are numbered on."""
        self.first_segment = max(facts.first_segment, self.earlier_segments + 1)
        self.weeks = _Rows(
            (week.number, self._week(week)) for week in sorted(facts.weeks, key=lambda week: week.number)
        )
        self.last_week = week_reached(list(self.weeks.values()), facts.today)
        """The week that the season has reached, or 0 before it has begun."""
        self.rules = self.rules_in()
        """Those of the week that the season has reached."""
        self._standings: dict[tuple[int, bool], list[Standing]] = {}
        self._by_player: _Rows[dict[Hashable, object]] = _Rows((player, {}) for player in self.registrations)
        self._nights_by_match: dict[int, list[tuple[int, BowlerNight]]] = {}

    def _week(self, week: WeekFacts) -> WeekResult:
        matches = [self.matches[match.id] for match in week.matches]
        if skipped := self.earlier_segments and self.first_segment - self.facts.first_segment:
            week = week._replace(segment=week.segment + skipped)
        return WeekResult(week, self.rulebook.in_week(week.number).on(week.terms), matches, bonuses(matches))

    def rules_in(self, week: int | None = None) -> Rules:
        """The rules of that week, without its own terms."""
        return self.rulebook.in_week(self._through(week) or min(self.weeks, default=0))

    def rules_after(self, week: int | None = None) -> Rules:
        """The rules of the next week, which the next handicaps follow."""
        following = self.next_week(week)
        return self.rulebook.in_week(following.number if following else self._through(week) + 1)

    def ranking_rules(self, week: int | None = None) -> Rules:
        """Those that order the standings after that week. A change during the playoffs reorders nothing."""
        through = self._through(week)
        return self.rules_in(
            max((each.number for each in self.regular_weeks if each.number <= through), default=0)
        )

    def take_over(self, previous: "SeasonResult", shared: Collection[int]) -> None:
        """Keep what `previous` has worked out for these matches, and for bowlers who are in no other."""
        known = previous._nights_by_match
        self._nights_by_match |= {match_id: known[match_id] for match_id in shared if match_id in known}
        others = (
            match for each in (self, previous) for pk, match in each.matches.items() if pk not in shared
        )
        affected = {game.player for match in others for game in match.facts.games}
        self._by_player |= {
            player: own for player, own in previous._by_player.items() if player not in affected
        }

    def once_for(self, player: int, question: Hashable, work_out: Callable[[], _Row]) -> _Row:
        """Something that depends only on the question, the rules, and this bowler's own nights."""
        answers = self._by_player[player]
        if question not in answers:
            answers[question] = work_out()
        return cast(_Row, answers[question])

    @property
    def split(self) -> bool:
        """Whether the season has more than one segment."""
        return len(self._segments) > 1

    @property
    def final_week(self) -> int:
        """The number of the last week. A league that moved here in mid-season has no week 1."""
        return max(self.weeks, default=0)

    @property
    def has_divisions(self) -> bool:
        return any(team.division for team in self.facts.teams)

    @property
    def is_seeded(self) -> bool:
        return any(team.seed for team in self.facts.teams)

    @cached_property
    def bowler_names(self) -> Mapping[int, str]:
        return {player: bowler.name for player, bowler in self.registrations.items()}

    @cached_property
    def rosters(self) -> Mapping[int, Sequence[int]]:
        return rosters_of(self.facts)

    @cached_property
    def regular_weeks(self) -> list[WeekResult]:
        return [week for week in self.weeks.values() if not week.playoff]

    @cached_property
    def playoff_weeks(self) -> list[WeekResult]:
        return [week for week in self.weeks.values() if week.playoff]

    @property
    def is_complete(self) -> bool:
        return all(week.is_complete for week in self.weeks.values())

    def segment_name(self, segment: int) -> str:
        """Every page, report and message takes a segment's name from here."""
        return _HALVES[segment - 1] if self.is_halved and segment <= len(_HALVES) else f"Segment {segment}"

    def segment_phrase(self, segment: int) -> str:
        """Its name inside a sentence: `the first half`, or `segment 3`."""
        return "the " * self.is_halved + self.segment_name(segment).lower()

    @property
    def is_halved(self) -> bool:
        return self._segments == {1, 2}

    @property
    def segment_word(self) -> str:
        return "half" if self.is_halved else "segment"

    def segment_of(self, week: int | None = None) -> int:
        """The segment that the standings after that week show."""
        through = self._through(week)
        return self.weeks[through].facts.segment if through else self.first_segment

    def shows_segment(self, week: int | None = None) -> bool:
        """Whether the standings after that week have a table for the segment, beside the year's."""
        return self.split and bool(self._through(week) or self.earlier_segments)

    def week_of(self, match_id: int) -> WeekResult:
        return self._week_by_match[match_id]

    def next_week(self, week: int | None = None) -> WeekResult | None:
        through = self._through(week)
        return next((later for later in self.weeks.values() if later.number > through), None)

    def standings(self, week: int | None = None, *, segment: bool = False) -> Sequence[Standing]:
        """The teams in order after that week: for the year to date, or for that week's segment."""
        through, by_segment = self._through(week), segment and self.split
        if (through, by_segment) not in self._standings:
            lines = self._segment_lines if by_segment else self._year_lines
            self._standings[through, by_segment] = rank(self.ranking_rules(through), lines[through].values())
        return self._standings[through, by_segment]

    @cached_property
    def earlier_standings(self) -> Sequence[Standing]:
        """The teams in order, by their totals of the segments that ended before the league moved here."""
        lines = (Standing(team, **carried_totals(team, earlier=True)) for team in self.facts.teams)
        return rank(self.facts.rules, lines)

    def bowlers(self, week: int | None = None) -> Sequence[BowlerFigures]:
        """Every registered bowler's figures after that week."""
        return [self.bowler(player, week) for player in self.registrations]

    def bowler(self, player: int, week: int | None = None) -> BowlerFigures:
        through = self._through(week)
        next_week = self.next_week(through)
        next_date = next_week.date if next_week else datetime.date.max

        def work_out() -> BowlerFigures:
            nights = [night for night in self.nights[player] if night.week <= through]
            return figures(self.rules_after(through), self.registrations[player], nights, next_date)

        return self.once_for(player, (figures, through, next_date, next_week and next_week.number), work_out)

    def brought_to(self, player: int, week: WeekResult, date: datetime.date | None = None) -> InForce:
        """The average and handicap that a bowler would bring to a match of that week, if moved to `date`."""
        night = night_of(week.date, date)
        earlier = pinfall_of([each for each in self.nights[player] if each.date < night])
        return in_force(week.rules, self.registrations[player], earlier)

    def final_averages(self) -> dict[int, int | None]:
        """By player id, what each would enter the next season with. With no games, it is what they had."""
        return {
            each.bowler.player: each.average if each.games else each.bowler.entering_average
            for each in self.bowlers(self.final_week)
        }

    @cached_property
    def nights(self) -> Mapping[int, Sequence[BowlerNight]]:
        """Each player's nights in a lineup, by week."""
        nights: dict[int, list[BowlerNight]] = _Rows((player, []) for player in self.registrations)
        for week in self.weeks.values():
            for match in week.matches:
                if match.facts.id not in self._nights_by_match:
                    self._nights_by_match[match.facts.id] = list(nights_in(week.number, week.date, match))
                for player, night in self._nights_by_match[match.facts.id]:
                    nights[player].append(night)
        return nights

    def _through(self, week: int | None) -> int:
        if week is None or week in self.weeks:
            return self.last_week if week is None else week
        return max((number for number in self.weeks if number < week), default=0)

    @cached_property
    def _segments(self) -> set[int]:
        kept = (week.facts.segment for week in self.weeks.values())
        return {*range(1, self.earlier_segments + 1), self.first_segment, *kept}

    @cached_property
    def _week_by_match(self) -> dict[int, WeekResult]:
        return _Rows((match.facts.id, week) for week in self.weeks.values() for match in week.matches)

    @cached_property
    def _year_lines(self) -> dict[int, dict[int, Standing]]:
        return self._lines_by_week(restart=False)

    @cached_property
    def _segment_lines(self) -> dict[int, dict[int, Standing]]:
        return self._lines_by_week(restart=True)

    def _lines_by_week(self, *, restart: bool) -> dict[int, dict[int, Standing]]:
        lines = {team.id: Standing.carried_in(team, segment=restart) for team in self.facts.teams}
        by_week = {0: lines}
        segment = None
        for week in self.weeks.values():
            if restart and segment not in (None, week.facts.segment):
                lines = {team.id: Standing(team) for team in self.facts.teams}
            segment = week.facts.segment
            by_week[week.number] = lines = dict(lines)
            for match in week.matches:
                for side in match.sides:
                    lines[side.team.id] = lines[side.team.id].after(side, week.bonus(side).points)
        return by_week


def replay(facts: SeasonFacts, previous: SeasonResult | None = None) -> SeasonResult:
    """Score every match, night by night, each with the averages that the earlier nights left.

    `previous` only saves time. A match is taken from it if its facts and its bowlers' pins are the same.
    """
    if previous and facts == previous.facts:
        return previous
    if previous and _groundwork(facts) != _groundwork(previous.facts):
        previous = None
    rulebook = facts.rulebook
    registrations = {bowler.player: bowler for bowler in facts.registrations}
    before = previous.sittings if previous else {}
    sittings = _sittings(facts, rulebook, registrations, before)
    kept = _still_true(_unchanged_matches(sittings, previous), facts, previous) if previous else {}
    earlier: dict[int, Pinfall] = {}
    results = {}
    # A make-up on the date of a league night is a night of its own: neither counts toward the other.
    for _, whens in groupby(sorted(sittings), attrgetter("date")):
        tonight = [sittings[when] for when in whens]
        for sitting in tonight:
            for match in sitting.matches:
                results[match.id] = kept.get(match.id) or score_match(
                    sitting.rules, match, registrations, earlier, sitting.pins
                )
        for sitting in tonight:
            for player, pinfall in sitting.pins.items() if sitting.rules.terms.in_averages else ():
                earlier[player] = earlier.get(player, NO_GAMES).plus(pinfall)
    # Last of all, as a drawn team's match may be made up on a later night.
    for week in facts.weeks:
        own = [results[match.id] for match in week.matches]
        for bye in (
            each for each in own if each.rules.draws_for_byes and each.bye and each.facts.id not in kept
        ):
            results[bye.facts.id] = against_drawn(bye, draw_for(week.number, bye, own))
    result = SeasonResult(facts, results, sittings)
    if previous:
        result.take_over(previous, kept)
    return result


def _groundwork(facts: SeasonFacts) -> object:
    """What any match may depend on."""
    return facts.rules, facts.rule_changes, facts.registrations


def _sittings(
    facts: SeasonFacts,
    rulebook: Rulebook,
    registrations: Mapping[int, RegistrationFacts],
    before: Mapping[When, Sitting],
) -> dict[When, Sitting]:
    sittings = {}
    for week in facts.weeks:
        nights: dict[When, list[MatchFacts]] = {}
        for match in week.matches:
            nights.setdefault(When(night_of(week.date, match.date), week.number), []).append(match)
        rules = rulebook.in_week(week.number).on(week.terms)
        for when, matches in nights.items():
            if (old := before.get(when)) and (old.rules.terms, old.matches) == (rules.terms, matches):
                sittings[when] = old
            else:
                games = (game for match in matches for game in match.games)
                sittings[when] = Sitting(rules, matches, tally(games, rules, registrations))
    return sittings


def _still_true(
    unchanged: dict[int, MatchResult], facts: SeasonFacts, previous: SeasonResult
) -> dict[int, MatchResult]:
    """Without the matches that rest on more than their own games: a drawn team's, or a roster's averages."""
    kept = dict(unchanged)
    for week in facts.weeks:
        for match in (unchanged[each.id] for each in week.matches if each.id in unchanged):
            if match.rules.draws_for_byes and match.bye:
                was = previous.weeks[week.number].facts.matches
                if was != week.matches or any(each.id not in unchanged for each in was):
                    del kept[match.facts.id]
            if match.rules.credits_forfeits and any(
                side.forfeit and not side.games for side in match.facts.sides
            ):
                kept.pop(match.facts.id, None)
    return kept


def _unchanged_matches(sittings: Mapping[When, Sitting], previous: SeasonResult) -> dict[int, MatchResult]:
    kept = {}
    moved: set[int | None] = set()
    for when in sorted(sittings.keys() | previous.sittings.keys()):
        now, then = sittings.get(when), previous.sittings.get(when)
        if not (now and then and now.rules.terms == then.rules.terms):
            moved.update(*(each.pins for each in (now, then) if each))
            continue
        if now is not then:
            moved.update(player for player, _ in now.pins.items() ^ then.pins.items())
        old = {match.id: match for match in then.matches}
        for match in now.matches:
            if old.get(match.id) == match and not (moved and any(g.player in moved for g in match.games)):
                kept[match.id] = previous.matches[match.id]
    return kept
