"""Who has clinched a race or a playoff place, and who is out. It says only what it can prove."""

from collections.abc import Mapping
from functools import cached_property
from typing import Final, NamedTuple

from leagues.rules.playoffs.plan import Plan
from leagues.rules.season.decided import is_over
from leagues.rules.season.races import Race, Span, qualifying_races, races_of, year_of
from leagues.rules.season.reach import Reaches, reaches
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Merit

CLINCHED: Final = "clinched"
OUT: Final = "out"
OPEN: Final = "open"
_RUN_IN = 4


class Mark(NamedTuple):
    label: str
    is_good: bool


_PLAYOFF_MARKS = {CLINCHED: Mark("In playoffs", True), OUT: Mark("Out of playoffs", False)}


class Outlook:
    """What can still happen in a season. `assumed` stands in for the real reaches of some spans."""

    def __init__(self, season: SeasonResult, assumed: Mapping[Span, Reaches] | None = None) -> None:
        self.season = season
        self._reaches = dict(assumed or {})
        self._bounds: dict[Span, dict[int, tuple[Merit, Merit]]] = {}
        self._contenders: dict[Race, frozenset[int]] = {}

    def reaches(self, span: Span) -> Reaches:
        if span not in self._reaches:
            self._reaches[span] = reaches(self.season, span)
        return self._reaches[span]

    def bounds(self, span: Span) -> dict[int, tuple[Merit, Merit]]:
        if span not in self._bounds:
            rankings = span.rankings(self.season)
            self._bounds[span] = {team: each.bounds(rankings) for team, each in self.reaches(span).items()}
        return self._bounds[span]

    @cached_property
    def races(self) -> list[Race]:
        """Those that the standings show now: this segment's, and the year's if it is a title."""
        season = self.season
        if not (season.last_week and season.regular_weeks):
            return []
        found = []
        if season.split:
            every = races_of(season, segments=True, divisions=season.has_divisions)
            begun = [race for race in every if race.span.has_begun(season)]
            found += [race for race in begun if race.span == begun[-1].span]
        if season.has_divisions or not (season.split or season.facts.playoffs):
            found += races_of(season, segments=False, divisions=season.has_divisions)
        return found

    def contenders(self, race: Race) -> frozenset[int]:
        """The teams that no other is sure to finish above."""
        if race not in self._contenders:
            bounds = self.bounds(race.span)
            floor = max(bounds[team][0] for team in race.teams)
            self._contenders[race] = frozenset(team for team in race.teams if bounds[team][1] >= floor)
        return self._contenders[race]

    def in_race(self, race: Race, team: int) -> str:
        contenders = self.contenders(race)
        return OUT if team not in contenders else CLINCHED if len(contenders) == 1 else OPEN

    def is_over(self, race: Race) -> bool:
        return is_over(self.season, race, self.reaches(race.span))

    @property
    def is_run_in(self) -> bool:
        """Whether a race is open, and near enough its end for teams to ask what they need."""
        spans = {
            race.span for race in self.races if len(self.contenders(race)) > 1 and not self.is_over(race)
        }
        if self.season.facts.playoffs and not any(week.matches for week in self.season.playoff_weeks):
            spans.add(year_of(self.season))
        last_week = self.season.last_week
        return bool(last_week) and any(
            sum(week > last_week for week in span.weeks) <= _RUN_IN for span in spans
        )

    @cached_property
    def qualifying(self) -> list[Race]:
        plan = self.season.facts.playoffs
        return qualifying_races(self.season, plan) if plan else []

    def rivals(self, team: int) -> tuple[set[int], set[int]]:
        """For the year, the teams that may finish level with it or above, and those sure to be above."""
        bounds = self.bounds(year_of(self.season))
        worst, best = bounds[team]
        others = [each.id for each in self.season.facts.teams if each.id != team and not each.withdrawn_week]
        return {each for each in others if bounds[each][1] >= worst}, {
            each for each in others if bounds[each][0] > best
        }

    def _in_playoffs(self, plan: Plan, team: int) -> str:
        if self.season.teams[team].withdrawn_week:
            return OUT
        own = [self.in_race(race, team) for race in self.qualifying if team in race.teams]
        if CLINCHED in own:
            return CLINCHED
        may_be_above, are_above = self.rivals(team)
        # A winner from below it takes a place too.
        upsets = sum(bool(self.contenders(race) - may_be_above - {team}) for race in self.qualifying)
        if len(may_be_above) + upsets < plan.teams:
            return CLINCHED
        ahead = are_above.union(*(each for each in map(self.contenders, self.qualifying) if len(each) == 1))
        # No team is in two divisions, so each of these adds a winner of its own.
        unfilled = {race.division for race in self.qualifying if not self.contenders(race) & ahead}
        return OUT if OPEN not in own and len(ahead) + len(unfilled) >= plan.teams else OPEN

    def state(self, race: Race | None, team: int) -> str:
        """How a team stands in a race, or with None for a place in the playoffs."""
        plan = self.season.facts.playoffs
        return self.in_race(race, team) if race else self._in_playoffs(plan, team) if plan else OUT

    def marks(self, *, segment: bool) -> dict[int, list[Mark]]:
        """The marks for the segment's table or the year's, by team id."""
        found: dict[int, list[Mark]] = {}
        for race in self.races:
            if (race.span.segment is not None) == segment and len(race.teams) > 1:
                marks = _race_marks(self.season, race, is_over=self.is_over(race))
                found |= {
                    team: [marks[state]]
                    for team in race.teams
                    if (state := self.in_race(race, team)) in marks
                }
        if self.season.facts.playoffs and self.season.last_week and not segment:
            for each in self.season.facts.teams:
                state = (
                    (CLINCHED if each.seed else OPEN) if self.season.is_seeded else self.state(None, each.id)
                )
                if state != OPEN:
                    won = [mark for mark in found.get(each.id, []) if mark.is_good]
                    found[each.id] = [*won, _PLAYOFF_MARKS[state]]
        return found


def _race_marks(season: SeasonResult, race: Race, *, is_over: bool) -> dict[str, Mark]:
    """By a team's state. Once a race is over, only its winner is marked."""
    segment = race.span.segment
    prize = season.segment_name(segment).lower() if segment else "division" if race.division else ""
    if is_over:
        return {CLINCHED: Mark(f"Won {prize}" if prize else "Finished first", True)}
    return {
        CLINCHED: Mark(f"Clinched {prize or 'first'}", True),
        OUT: Mark(f"Cannot win {prize}".strip(), False),
    }
