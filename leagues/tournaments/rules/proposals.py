"""A stage across its divisions: what the director is asked to confirm, and where it has drifted since."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from leagues.rules.wording.phrases import listed
from leagues.tournaments.rules.bouts import BoutGame
from leagues.tournaments.rules.events import EventResult, open_games, results_of
from leagues.tournaments.rules.facts import ROUND_ROBIN, Pairings, StageFacts
from leagues.tournaments.rules.grids import with_stage
from leagues.tournaments.rules.match_play import proposed_pairings
from leagues.tournaments.rules.rankings import Cut, Ranking
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.rules.stages import StageResult


class Field(NamedTuple):
    """Those from whom one division's seeds are chosen."""

    before: Ranking
    cut: Cut

    @property
    def places_open(self) -> int:
        """How many of those who are level go on."""
        return len(set(self.cut.level).intersection(self.cut.due))


class Proposal(NamedTuple):
    """`fields` are by division. One that had nobody in the stage before has none."""

    stage: StageFacts
    earlier: StageFacts | None
    fields: Mapping[str, Field]

    @property
    def seeds(self) -> list[str]:
        return [code for field in self.fields.values() for code in field.cut.due]

    @property
    def has_scores(self) -> bool:
        return any(self.stage.games.values())

    @property
    def is_earlier_over(self) -> bool:
        return bool(self.fields) and all(field.before.is_over for field in self.fields.values())

    @property
    def obstacle(self) -> str:
        """Why it cannot be confirmed, if it cannot."""
        if not self.is_earlier_over:
            return (
                f"{self.earlier.title} is not over yet." if self.earlier else "Qualifying is not closed yet."
            )
        if any(field.cut.needs_roll_off for field in self.fields.values()):
            return "There is a tie for the last place. Record its roll-off first."
        return "" if self.seeds else "Nobody is left to go on."

    @property
    def is_as_due(self) -> bool:
        """Whether the confirmed seeds are those that the results give. Divisions can come in any order."""
        seeds = self.stage.seeds
        return len(seeds) == len(self.seeds) and all(
            [code for code in seeds if code in field.before.places] == list(field.cut.due)
            and not field.cut.needs_roll_off
            for field in self.fields.values()
        )

    @property
    def has_own_pairings(self) -> bool:
        """As from a file."""
        stored = [[list(pair) for pair in pairs] for pairs in self.stage.pairings]
        return stored != proposed_pairings(self.stage.keep)[: len(stored)]

    @property
    def pairings(self) -> Pairings:
        """With every round that it can have."""
        if self.stage.kind != ROUND_ROBIN:
            return []
        return self.stage.pairings if self.has_own_pairings else proposed_pairings(self.stage.keep)

    @property
    def fewest_rounds(self) -> int:
        """An odd number must bowl every round, or some would have a game more than others."""
        sizes = [len(field.cut.due) for field in self.fields.values()]
        return min(max([1, *(size for size in sizes if size % 2)]), len(self.pairings))

    @property
    def mark(self) -> str:
        """Differs if anything does that confirming it, or taking it back, would store or undo."""
        shown = (self.stage.id, self.stage.kind, self.seeds, self.pairings)
        return hashlib.sha256(repr(shown).encode(errors="replace")).hexdigest()[:16]


class Tie(NamedTuple):
    """A level game of a stepladder or knockout."""

    place: str
    entries: Sequence[str]
    game: BoutGame


def proposal_for(result: TournamentResult, event: EventResult, stage: StageFacts) -> Proposal:
    """Until it has a score, its seeds hold no place against a better re-entry, or after withdrawing."""
    if stage.seeds and not any(stage.games.values()):
        event = with_stage(result, event.facts, stage._replace(seeds=()))
    index = [each.id for each in event.facts.stages].index(stage.id)
    fields = {
        name: Field(each.before, each.cut)
        for name, each in results_of(event, stage).items()
        if each.before and each.cut
    }
    return Proposal(stage, event.facts.stages[index - 1] if index else None, fields)


def ties_in(event: EventResult, stage: StageFacts) -> Iterator[Tie]:
    for own in results_of(event, stage).values() if stage.is_bouts else ():
        for each in own.rounds:
            for bout in each.bouts:
                for at, game in enumerate(bout.games, 1):
                    is_walkover = game.winner and [game.number, game.winner] not in _roll_offs(stage)
                    if game.is_tied and not is_walkover:
                        place = each.name + f", game {at}" * (stage.best_of > 1)
                        yield Tie(place, list(filter(None, bout.entries)), game)


def _roll_offs(stage: StageFacts) -> list[list[object]]:
    return list(map(list, stage.roll_off_winners))


def drifts_in(result: TournamentResult, event: EventResult, stage: StageFacts) -> Iterator[str]:
    """Where a correction has left what was drawn or bowled other than the results now give."""

    def names(codes: Sequence[str | None]) -> str:
        return listed([result.facts.name_of(event.entries[code].facts) for code in codes if code])

    proposal = proposal_for(result, event, stage)
    if not proposal.is_as_due:
        tied = [code for it in proposal.fields.values() if it.cut.needs_roll_off for code in it.cut.level]
        seeded, still_in = set(stage.seeds), {*proposal.seeds, *tied}
        changes = [
            text.format(names(codes))
            for text, codes in (
                ("{} would now go on", [it for it in proposal.seeds if it not in seeded and it not in tied]),
                ("{} would now be out", [it for it in stage.seeds if it not in still_in]),
                ("{} are now tied for the last place", tied),
            )
            if codes
        ]
        outcome = (
            "It has scores, so it stays as it was drawn." if proposal.has_scores else "You can draw it again."
        )
        told = "; ".join(changes) or "the same entries would go on, but in another order"
        yield f"The results have changed since this stage was drawn: {told}. {outcome}"
    divisions = results_of(event, stage)
    for each in (each for own in divisions.values() for each in own.rounds):
        for bout in (bout for bout in each.bouts if bout.goes_on and bout.goes_on != bout.winner):
            now = f"{names([bout.winner])} as the winner" if bout.winner else "no winner"
            yield (
                f"{each.name}: the scores now give {now}, but {names([bout.goes_on])} has bowled the next "
                "round, which stays as it was bowled."
            )
    due = open_games(event, stage)
    if spare := [code for code, own in stage.games.items() if any((code, at) not in due for at in own)]:
        yield f"Some scores of {names(spare)} do not count now, as those games are no longer due."
    if stage.position_round and stage.position_order:
        afresh = results_of(with_stage(result, event.facts, stage._replace(position_order=())), stage)
        if any(_last_pairs(own) != _last_pairs(afresh[name]) for name, own in divisions.items()):
            yield "The scores would now pair the position round differently. It stays as it was bowled."


def _last_pairs(own: StageResult) -> set[frozenset[str | None]]:
    return {frozenset(bout.entries) for each in own.rounds[-1:] for bout in each.bouts}
