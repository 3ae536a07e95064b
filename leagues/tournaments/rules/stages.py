"""One division's stage: who is due in it, who is in it, and how they stand."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from leagues.rules.playoffs.plan import Plan
from leagues.tournaments.rules.bouts import Bout, Round, StageScores
from leagues.tournaments.rules.elimination import elimination_ranking, elimination_rounds
from leagues.tournaments.rules.facts import BLOCK, StageFacts
from leagues.tournaments.rules.match_play import (
    StageLine,
    block,
    by_total_then_seed,
    pairings_of,
    round_robin,
)
from leagues.tournaments.rules.rankings import Cut, Ranking, cut


class StageResult(NamedTuple):
    """It has no `before` or `cut` until the stage before it has seeds, and no more until it has its own.

    A block has `lines`, a stepladder or knockout has `rounds`, and a round robin has both.
    """

    facts: StageFacts
    before: Ranking | None = None
    cut: Cut | None = None
    seeds: Sequence[str] = ()
    ranking: Ranking | None = None
    lines: Mapping[str, StageLine] = MappingProxyType({})
    rounds: Sequence[Round] = ()

    @property
    def bouts(self) -> list[Bout]:
        return [bout for each in self.rounds for bout in each.bouts]

    @property
    def last_round_order(self) -> list[str]:
        """What a position round stores as its `position_order`."""
        return [entry for each in self.rounds[-1:] for bout in each.bouts for entry in bout.entries if entry]

    @property
    def has_begun(self) -> bool:
        return any(self.facts.games.get(entry) for entry in self.seeds)

    @property
    def is_as_due(self) -> bool:
        """False once a correction has the results send on others than those who were confirmed."""
        return not (self.seeds and self.cut) or list(self.seeds) == list(self.cut.due)

    @property
    def open_games(self) -> set[tuple[str, int]]:
        """Each entry and number that can take a score now."""
        if not self.rounds:
            return {(entry, number) for entry, line in self.lines.items() for number in line.cells}
        return {(it, game.number) for bout in self.bouts for it in bout.entries if it for game in bout.games}


def last_number(stage: StageFacts) -> int:
    """Of the last game that a stage can have."""
    if stage.is_bouts:
        return Plan(stage.kind, stage.keep).rounds * stage.best_of
    if stage.kind == BLOCK:
        return stage.game_count
    return len(pairings_of(stage, stage.keep)) + stage.position_round


def play_stage(scores: StageScores, before: Ranking | None) -> StageResult:
    stage = scores.stage
    if before is None:
        return StageResult(stage)
    seeds = [entry for entry in stage.seeds if entry in before.places]
    passed_over = set(scores.withdrawn).difference(seeds)
    found = StageResult(stage, before, cut(before, stage.keep, stage.roll_off, passed_over), seeds)
    if not seeds:
        return found
    if stage.is_bouts:
        rounds = elimination_rounds(scores, seeds)
        return found._replace(ranking=elimination_ranking(rounds, seeds, before.totals), rounds=rounds)
    carried = before.totals if stage.carry else dict.fromkeys(seeds, 0)
    lines, rounds = (
        (block(scores, seeds, carried), []) if stage.kind == BLOCK else round_robin(scores, seeds, carried)
    )
    totals = {entry: lines[entry].total for entry in scores.handicaps if entry in lines}
    is_over = not any(line.games_left for line in lines.values())
    if stage.kind == BLOCK and found.has_begun:
        ranking = Ranking.by_total(totals, is_over=is_over)
    else:
        ranking = Ranking.in_order(by_total_then_seed(lines), totals, is_over=is_over)
    return found._replace(ranking=ranking, lines=lines, rounds=rounds)
