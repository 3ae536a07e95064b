"""What the director decides about a stage: its seeds, its roll-offs, and that the rest was missed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from leagues.core.services.outdating import touch_tournament
from leagues.core.services.writing import Actor, Kind, Write
from leagues.errors import Code, Refused
from leagues.exchange.spreadsheets.findings import some_of
from leagues.models import Game, Stage, Tournament
from leagues.rules.wording.phrases import counted, listed
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.events import EventResult, open_games, results_of
from leagues.tournaments.rules.facts import MISSED, StageFacts
from leagues.tournaments.rules.proposals import Proposal, proposal_for, ties_in
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.grids import stage_of
from leagues.tournaments.services.scores import Box, write_stage
from leagues.tournaments.services.seating import drop_games

_MOST_NAMED = 30
_CHANGED = (
    "Nothing was saved, as the results have changed since you opened the page. Check them and try again."
)


class StageRef(NamedTuple):
    """A stage by its id, with its event's key."""

    tournament: Tournament
    key: str
    id: int


class _Locked(NamedTuple):
    write: Write
    result: TournamentResult
    event: EventResult
    stage: StageFacts

    def proposal(self) -> Proposal:
        return proposal_for(self.result, self.event, self.stage)

    def names(self, codes: Sequence[str]) -> list[str]:
        return [self.result.facts.name_of(self.event.entries[code].facts) for code in codes]

    def store(self, note: str, **columns: Any) -> None:
        Stage.objects.filter(pk=self.stage.id).update(**columns)
        self.write.note(f"{self.event.facts.name}, {self.stage.title}: {note}")


@contextmanager
def _changing(ref: StageRef, actor: Actor, kind: Kind = Kind.EDIT) -> Iterator[_Locked]:
    event_id = result_of(ref.tournament).event(ref.key).facts.id
    writing = changing_tournament(ref.tournament, actor=actor, action="stage", event=event_id, kind=kind)
    with writing as (write, now):
        event = now.event(ref.key)
        yield _Locked(write, now, event, stage_of(event, ref.id))


def confirm_stage(ref: StageRef, *, mark: str, rounds: int | None = None, actor: Actor) -> None:
    """Store the proposal that has this `mark`. It draws a stage again if that has no score yet."""
    with _changing(ref, actor, Kind.EVENT) as now:
        proposal = now.proposal()
        if proposal.mark != mark:
            raise Refused(Code.STALE, _CHANGED)
        if proposal.obstacle:
            raise Refused(Code.NOT_READY, proposal.obstacle)
        pairings = proposal.pairings[:rounds]
        if len(pairings) < proposal.fewest_rounds:
            raise Refused(
                Code.INVALID,
                f"With an odd number, each sits out a round, so all {proposal.fewest_rounds} are needed "
                "to give everyone as many games.",
            )
        if now.stage.seeds and proposal.is_as_due:
            if len(now.stage.pairings) not in (0, len(pairings)):
                raise Refused(Code.STALE, "Someone has just confirmed it with another number of rounds.")
            return
        _clear(now)
        seeded = some_of(now.names(proposal.seeds), _MOST_NAMED)
        now.store(f"confirmed {seeded}", seeds=proposal.seeds, pairings=pairings)


def take_back_stage(ref: StageRef, *, actor: Actor) -> None:
    with _changing(ref, actor, Kind.EVENT) as now:
        if now.stage.seeds:
            _clear(now)
            pairings = now.stage.pairings if now.proposal().has_own_pairings else []
            now.store("took back its confirmation", seeds=[], pairings=pairings)


def record_roll_off(ref: StageRef, *, level: Sequence[str], actor: Actor) -> None:
    """`level` are all those of one division who are tied for the last place, best first."""
    with _changing(ref, actor) as now:
        proposal = now.proposal()
        field = next((it for it in proposal.fields.values() if sorted(it.cut.level) == sorted(level)), None)
        if not (level and field and field.before.is_over):
            raise Refused(Code.STALE, _CHANGED)
        _refuse_if_bowled(now.stage)
        if field.cut.needs_roll_off or list(field.cut.level) != list(level):
            others = [code for code in now.stage.roll_off if code not in field.before.places]
            order = some_of(now.names(level), _MOST_NAMED)
            now.store(f"the roll-off for the last place finished {order}", roll_off=[*others, *level])


def record_tie_winner(ref: StageRef, *, number: int, winner: str, loser: str, actor: Actor) -> None:
    """For the tied game of a bout that has this number."""
    with _changing(ref, actor) as now:
        ties = (tie for tie in ties_in(now.event, now.stage) if tie.game.number == number)
        tie = next((tie for tie in ties if set(tie.entries) == {winner, loser}), None)
        if tie is None:
            raise Refused(Code.STALE, _CHANGED)
        if tie.game.winner != winner:
            kept = [[at, code] for at, code in now.stage.roll_off_winners if at != number or code != loser]
            won, lost = now.names([winner, loser])
            winners = [each for each in kept if each != [number, winner]] + [[number, winner]]
            now.store(f"{tie.place}: {won} won the roll-off against {lost}", roll_off_winners=winners)


def miss_the_rest(ref: StageRef, *, actor: Actor) -> None:
    """End a block or match play."""
    with _changing(ref, actor) as now:
        if now.stage.is_bouts:
            raise Refused(Code.INVALID, "Each of these matches needs a winner. Type a for whoever missed it.")
        left = [
            Box(code, number)
            for own in results_of(now.event, now.stage).values()
            for code, line in own.lines.items()
            for number, cell in line.cells.items()
            if cell is None
        ]
        if begun := [box.entry for box in left if box.number in now.stage.games.get(box.entry, ())]:
            raise Refused(
                Code.NOT_READY,
                f"A game is half bowled by {listed(now.names(begun))}. Finish it, or type its total or a "
                "for missed in its box.",
            )
        if left:
            whose = some_of(now.names(list(dict.fromkeys(box.entry for box in left))), _MOST_NAMED)
            now.write.ask(f"{counted(len(left), 'game')} will count 0, with no handicap, for {whose}.")
        # A position round is paired only once the games before it are over.
        for _ in range(1 + now.stage.position_round):
            result = result_of(ref.tournament)
            event = result.event(ref.key)
            stage = stage_of(event, ref.id)
            due = open_games(event, stage)
            if boxes := [box for box in left if (box.entry, box.number) in due]:
                write_stage(now.write, result.facts, event, stage, dict.fromkeys(boxes, MISSED))
                left = [box for box in left if (box.entry, box.number) not in due]
                touch_tournament(ref.tournament.pk)


def _refuse_if_bowled(stage: StageFacts) -> None:
    if any(stage.games.values()):
        raise Refused(
            Code.CLOSED, f"{stage.title} has scores, so it cannot be drawn again. Nothing was changed."
        )


def _clear(now: _Locked) -> None:
    """Drop all that came of its seeds. Its score sheets go with their empty games."""
    _refuse_if_bowled(now.stage)
    stages = list(now.event.facts.stages)
    for later in stages[stages.index(now.stage) + 1 :]:
        if later.seeds:
            raise Refused(
                Code.IN_USE, f"{later.title} has been drawn from this stage, so undo that draw first."
            )
    drop_games(list(Game.objects.filter(stage=now.stage.id).values_list("pk", flat=True)))
    Stage.objects.filter(pk=now.stage.id).update(roll_off_winners=[], position_order=[])
