"""One event: its entries' totals, its divisions' places through every stage, and their prizes."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from leagues.rules.divisions import by_division
from leagues.rules.pots.facts import Run
from leagues.rules.pots.prizes import Win
from leagues.rules.tournaments import line_handicaps, with_handicap
from leagues.tournaments.rules.bouts import StageScores
from leagues.tournaments.rules.facts import MISSED, Cell, EntryFacts, EventFacts, StageFacts
from leagues.tournaments.rules.purses import funds_of, wins_by_place
from leagues.tournaments.rules.rankings import Cut, Ranking, cut, left_behind
from leagues.tournaments.rules.stages import StageResult, play_stage


class EntryResult(NamedTuple):
    """An entry's qualifying. It has a run for each line of its games. `handicap` is for one game."""

    facts: EntryFacts
    runs: Sequence[Run]
    handicap: int
    scratch: int
    total: int

    @property
    def games_left(self) -> int:
        """Counting each bowler's."""
        return sum(run.games.count(None) - len(run.missed) for run in self.runs)


class DivisionResult(NamedTuple):
    """`entries` are all that paid into its `fund`. `places` are final, and leave out a lesser re-entry.

    `places` and `wins` are as things stand. Only those who are `decided` can be paid.
    """

    name: str
    entries: Sequence[str]
    fund: int
    qualifying: Ranking
    stages: Sequence[StageResult]
    places: Mapping[str, int]
    decided: Collection[str]
    wins: Mapping[str, Win]

    @property
    def is_decided(self) -> bool:
        return self.qualifying.is_over and len(self.decided) == len(self.places)


class Placing(NamedTuple):
    """Where an entry, or a bowler in all-events, stands."""

    place: int | None
    win: Win | None
    is_decided: bool

    @property
    def prize(self) -> int:
        return self.win.amount if self.win else 0


class EventResult(NamedTuple):
    """`entries` are by code, in the order of entering."""

    facts: EventFacts
    entries: Mapping[str, EntryResult]
    divisions: Sequence[DivisionResult]
    placings: Mapping[str, Placing]

    @property
    def is_decided(self) -> bool:
        return self.facts.is_closed and all(division.is_decided for division in self.divisions)

    @property
    def games_left(self) -> int:
        """In qualifying."""
        return sum(entry.games_left for entry in self.entries.values())


def event_result(event: EventFacts, handicaps: Mapping[int, int]) -> EventResult:
    """`handicaps` has each bowler's, for one game."""
    entries = {entry.code: _entry(event, entry, handicaps) for entry in event.entries}
    groups = by_division(entries.values(), lambda entry: entry.facts.division)
    funds = funds_of(event.purse, [len(own) * event.team_size for own in groups.values()])
    divisions = [_division(event, *each, fund) for each, fund in zip(groups.items(), funds, strict=True)]
    placings = {
        code: Placing(
            division.places.get(code),
            division.wins.get(code),
            code in division.decided or (event.is_closed and code not in division.places),
        )
        for division in divisions
        for code in division.entries
    }
    return EventResult(event, entries, divisions, placings)


def results_of(event: EventResult, stage: StageFacts) -> dict[str, StageResult]:
    """A stored stage in each division, by the division's name."""
    index = [each.id for each in event.facts.stages].index(stage.id)
    return {division.name: division.stages[index] for division in event.divisions}


def open_games(event: EventResult, stage: StageFacts) -> set[tuple[str, int]]:
    """Each entry and number that can take a score now, in any division."""
    return {game for each in results_of(event, stage).values() for game in each.open_games}


def _entry(event: EventFacts, entry: EntryFacts, handicaps: Mapping[int, int]) -> EntryResult:
    bowlers = [handicaps[player] for player in entry.bowlers]
    own = line_handicaps(bowlers, has_handicap=event.has_handicap, is_baker=event.is_baker)
    lines = entry.games or [[None] * event.game_count] * len(own)
    is_over = event.is_closed or entry.is_withdrawn
    runs = [_run(cells, handicap, is_over=is_over) for cells, handicap in zip(lines, own, strict=True)]
    return EntryResult(entry, runs, sum(own), sum(map(scratch_of, runs)), sum(map(total_of, runs)))


def _run(cells: Sequence[Cell], handicap: int, *, is_over: bool) -> Run:
    games = [cell if isinstance(cell, int) else None for cell in cells]
    if None not in games:
        return Run(games, handicap)
    missed = {number for number, cell in enumerate(cells, 1) if cell == MISSED or (is_over and cell is None)}
    return Run(games, handicap, missed)


def scratch_of(run: Run) -> int:
    return sum(filter(None, run.games))


def total_of(run: Run) -> int:
    """With handicap, for each game that was bowled."""
    return with_handicap(run.games, run.handicap)


def _division(event: EventFacts, name: str, entries: Sequence[EntryResult], fund: int) -> DivisionResult:
    placed = _best_entries(entries, set(event.stages[0].seeds) if event.stages else ())
    qualifying = Ranking.by_total({each.facts.code: each.total for each in placed}, is_over=event.is_closed)
    stages: list[StageResult] = []
    for stage in event.stages:
        handicaps = {each.facts.code: each.handicap for each in placed}
        withdrawn = {each.facts.code for each in placed if each.facts.is_withdrawn}
        before = stages[-1].ranking if stages else qualifying
        stages.append(play_stage(StageScores(stage, handicaps, withdrawn), before))
    places, decided = _final_places(qualifying, stages)
    wins = wins_by_place(event.purse, name, fund, places)
    codes = [each.facts.code for each in entries]
    return DivisionResult(name, codes, fund, qualifying, stages, places, decided, wins)


def first_cut(event: EventResult, division: DivisionResult) -> Cut:
    """By the totals alone. A stage's own `cut` lets a confirmed entry stand against a better re-entry."""
    stage, placed = event.facts.stages[0], _best_entries([event.entries[it] for it in division.entries], ())
    ranking = Ranking.by_total({each.facts.code: each.total for each in placed}, is_over=True)
    withdrawn = {each.facts.code for each in placed if each.facts.is_withdrawn}
    return cut(ranking, stage.keep, stage.roll_off, withdrawn.difference(stage.seeds))


def _best_entries(entries: Sequence[EntryResult], gone_on: Collection[str]) -> list[EntryResult]:
    """Of those with just the same bowlers, the first of the best, unless another has already gone on."""

    def merit(entry: EntryResult) -> tuple[bool, int]:
        return entry.facts.code in gone_on, entry.total

    best: dict[frozenset[int], EntryResult] = {}
    for entry in entries:
        rival = best.setdefault(bowlers := frozenset(entry.facts.bowlers), entry)
        if rival is not entry and merit(entry) > merit(rival):
            best[bowlers] = entry
    codes = {entry.facts.code for entry in best.values()}
    return [entry for entry in entries if entry.facts.code in codes]


def _final_places(qualifying: Ranking, stages: Sequence[StageResult]) -> tuple[dict[str, int], set[str]]:
    """The places from the best down, and whose are decided."""
    last, behind, decided, is_sure = qualifying, dict[str, int](), set[str](), True
    for stage in stages:
        is_sure = is_sure and last.is_over
        if not stage.ranking:
            # A division in which nobody can go on has nothing to wait for.
            is_ended = is_sure and stage.cut is not None and not stage.cut.due
            if stage.cut and stage.cut.level and not stage.cut.needs_roll_off:
                kept = {code: last.places[code] for code in stage.cut.due}
                return kept | left_behind(last, kept) | behind, decided
            return {**last.places, **behind}, decided.union(last.places if is_ended else ())
        out = left_behind(last, set(stage.seeds))
        behind, last = out | behind, stage.ranking
        decided.update(out if is_sure else ())
    return {**last.places, **behind}, decided.union(last.decided if is_sure else ())
