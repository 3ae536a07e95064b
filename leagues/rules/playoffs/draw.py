"""The rounds of the playoffs: who is due in each bout, who bowled it, and who won."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from leagues.rules.facts import TeamFacts
from leagues.rules.match.results import MatchResult, SideResult
from leagues.rules.playoffs.plan import KNOCKOUT, ROLL_OFF, THIRD, Plan, knockout_order
from leagues.rules.playoffs.qualifying import qualifiers, seeded
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult
from leagues.rules.wording.phrases import listed


class Slot(NamedTuple):
    """A place in a bout: its `team` once that is known, and the ids of all that could ever reach it."""

    label: str
    team: TeamFacts | None = None
    pool: frozenset[int] = frozenset()


BYE = Slot("Bye")


class Bout(NamedTuple):
    """One match, or all those of a field. It has no `slots` where the season has no plan."""

    slots: Sequence[Slot]
    matches: Sequence[MatchResult]
    for_place: int | None = None

    @property
    def sides(self) -> list[SideResult]:
        return [side for match in self.matches for side in match.sides]

    @property
    def due(self) -> list[TeamFacts]:
        """The teams that the results send here, once they are all known."""
        teams = [slot.team for slot in self.slots if slot.team]
        return teams if len(teams) == len(self.slots) else []

    @property
    def has_begun(self) -> bool:
        return any(match.has_entries for match in self.matches)

    @property
    def is_as_due(self) -> bool:
        return not self.slots or {side.team.id for side in self.sides} == {team.id for team in self.due}

    @property
    def is_over(self) -> bool:
        """Whether it waits for no more scores."""
        # Points that are awarded against a forfeit finish a match, but in a field its team still has to bowl.
        is_field = len(self.matches) > 1
        return bool(self.matches) and all(
            match.is_over and (match.facts.closed or not is_field or all(s.is_final for s in match.sides))
            for match in self.matches
        )

    @property
    def missing(self) -> list[str]:
        """The scores that comparing its teams needs. A game that none of them began is not needed."""
        bowling = [side for side in self.sides if side.facts.has_bowled and not side.facts.forfeit]
        is_even = all(
            all(game.counts or game.forfeited for game in games)
            or not any(score.game.total or score.game.progress for game in games for score in game.scores)
            for games in zip(*(side.games for side in bowling), strict=True)
        )
        return [] if is_even or len(bowling) < 2 else [line for each in self.matches for line in each.missing]

    @property
    def by_score(self) -> list[list[SideResult]]:
        """Once all is bowled, the sides from best to worst before any tie-break, level ones together."""
        if not self.is_over or self.missing:
            return []
        return [list(level) for _, level in groupby(sorted(self.sides, key=_score, reverse=True), _score)]

    @property
    def order(self) -> list[list[SideResult]]:
        return [level for tied in self.by_score for level in _after_tie_break(tied)]

    def awaits(self, team: TeamFacts) -> bool:
        """Whether this team is due here, and its match is not made yet."""
        return not self.matches and BYE not in self.slots and any(slot.team == team for slot in self.slots)

    def team_at(self, index: int) -> TeamFacts | None:
        """With 0 the winner, and with 1 the runner-up, if that is decided."""
        level = self.order[index : index + 1]
        return level[0][0].team if level and len(level[0]) == 1 else None


class Round(NamedTuple):
    week: WeekResult
    bouts: Sequence[Bout]

    @property
    def name(self) -> str:
        return self.week.playoff.name if self.week.playoff else ""

    @property
    def is_bowled(self) -> bool:
        """Whether every bout has its result, which may be a tie."""
        return bool(self.bouts) and all(bout.order or BYE in bout.slots for bout in self.bouts)


def draw(season: SeasonResult) -> list[Round]:
    """A bout that has been bowled sends on its real winner, even if other teams are now due in it."""
    plan, weeks = season.facts.playoffs, season.playoff_weeks
    if plan is None or len(weeks) != plan.rounds:
        return [Round(week, _as_paired(week)) for week in weeks]
    teams: Sequence[TeamFacts | None] = seeded(season) or [None] * plan.teams
    seeds = [
        Slot(f"Seed {at}", team, frozenset([team.id] if team else [])) for at, team in enumerate(teams, 1)
    ]
    if plan.kind == ROLL_OFF:
        return [Round(weeks[0], [Bout(seeds, weeks[0].matches)])]
    return list(_knockout(plan, seeds, weeks) if plan.kind == KNOCKOUT else _stepladder(seeds, weeks))


def still_in(season: SeasonResult) -> set[int]:
    """The ids of the teams that are due in a bout which is not decided yet."""
    return {
        slot.team.id
        for each in draw(season)
        for bout in each.bouts
        for slot in bout.slots
        if slot.team and BYE not in bout.slots and not bout.order
    }


def ties(season: SeasonResult) -> list[tuple[Round, list[SideResult]]]:
    """The teams that wait for a tie-break."""
    return [
        (each, level) for each in draw(season) for bout in each.bouts for level in bout.order if level[1:]
    ]


def departures(season: SeasonResult) -> list[str]:
    """Where the playoffs as they are drawn no longer follow from the results, or are stuck, in sentences."""
    plan, seeds, found = season.facts.playoffs, seeded(season), []
    if plan and seeds and seeds != (proposed := [each.team for each in qualifiers(season, plan)]):
        names = listed([team.name for team in proposed])
        found.append(
            f"The seeds stay as the secretary set them. The standings now give {names}, in that order."
        )
    for each in draw(season):
        for bout in each.bouts:
            if bout.matches and not bout.is_as_due:
                due = (
                    f"now send {listed([team.name for team in bout.due])}"
                    if bout.due
                    else "no longer say who is in it"
                )
                found.append(f"{each.name}: it stays as it was bowled, though the earlier results {due}.")
            if bout.is_over and bout.missing:
                found.append(
                    f"{each.name} is closed, but cannot be decided without these scores: "
                    f"{'; '.join(bout.missing)}. Enter them, or record a forfeit."
                )
    return found


def _score(side: SideResult) -> tuple[Decimal | int, bool, bool]:
    """With nothing to show, a team that bowled is above one that did not, and a forfeit is last."""
    figure = side.handicap_pins if side.rules.terms.is_on_pins else side.points.won
    return figure, side.facts.has_bowled and not side.facts.forfeit, not side.facts.forfeit


def _after_tie_break(tied: list[SideResult]) -> list[list[SideResult]]:
    """A tie-break holds only if all of these teams took part in it."""

    def place(side: SideResult) -> int:
        return side.facts.tie_break or 0

    return (
        [list(level) for _, level in groupby(sorted(tied, key=place), place)]
        if all(map(place, tied))
        else [tied]
    )


def _as_paired(week: WeekResult) -> list[Bout]:
    if week.facts.terms.is_field:
        return [Bout((), week.matches)] if week.matches else []
    return [Bout((), [match], match.facts.for_place) for match in week.matches]


def _pool(slots: Sequence[Slot]) -> frozenset[int]:
    return frozenset(team for slot in slots for team in slot.pool)


def _bout(week: WeekResult, slots: Sequence[Slot], for_place: int | None = None) -> Bout:
    pool = _pool(slots)
    matches = [
        match
        for match in week.matches
        if (match.facts.for_place == THIRD) == (for_place == THIRD)
        and all(side.team.id in pool for side in match.sides)
    ]
    return Bout(slots, matches[:1], for_place)


def _out_of(bout: Bout, index: int = 0) -> Slot:
    """The slot that a bout's winner fills, or with 1 its loser."""
    if BYE in bout.slots:
        return bout.slots[0]
    return Slot("To be decided", bout.team_at(index), _pool(bout.slots))


def _knockout(plan: Plan, seeds: Sequence[Slot], weeks: Sequence[WeekResult]) -> Iterator[Round]:
    slots = [seeds[at] if at < len(seeds) else BYE for at in knockout_order(len(weeks))]
    bouts: list[Bout] = []
    for week in weeks:
        if plan.third_place and week is weeks[-1]:
            bouts = [_bout(week, slots, 1), _bout(week, [_out_of(bout, 1) for bout in bouts], THIRD)]
        else:
            bouts = [_bout(week, slots[at : at + 2]) for at in range(0, len(slots), 2)]
        yield Round(week, bouts)
        slots = [_out_of(bout) for bout in bouts]


def _stepladder(seeds: Sequence[Slot], weeks: Sequence[WeekResult]) -> Iterator[Round]:
    climber = seeds[-1]
    for week, seed in zip(weeks, reversed(seeds[:-1]), strict=True):
        bout = _bout(week, [seed, climber])
        yield Round(week, [bout])
        climber = _out_of(bout)
