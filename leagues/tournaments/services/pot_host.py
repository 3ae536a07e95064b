"""A tournament as the host of its pots."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Self

from django.db.models import Max

from leagues.core.queries.books import read_ledger
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Missing, Refused
from leagues.models import Tournament
from leagues.pots.services.hosts import Bowler, Host
from leagues.pots.services.storing import check_currency, outdate_pots, store_pot
from leagues.rules.money.facts import MoneyLine
from leagues.rules.pots.facts import PotFacts, PotTerms, Run
from leagues.rules.pots.results import PotResult
from leagues.tournaments.queries.books import juniors_in
from leagues.tournaments.queries.pots import has_score
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.checks import faults_of_pot
from leagues.tournaments.rules.pot_groups import PotGroup, Seats, grouped_pots
from leagues.tournaments.rules.results import TournamentResult, pot_runs
from leagues.tournaments.services.watching import tell_what_moved


class TournamentHost(Host):
    """Of one group's pots. With no group's key it has them all, for selling and setting up."""

    competition: Tournament
    within = "tournament"
    how_waiting_ends = (
        "A game that will not be bowled counts 0 once the director marks it as missed, "
        "withdraws its entry or closes its event."
    )

    def __init__(self, tournament: Tournament, key: str = "") -> None:
        self.competition, self.key = tournament, key

    @cached_property
    def result(self) -> TournamentResult:
        return result_of(self.competition)

    @cached_property
    def groups(self) -> Mapping[str, tuple[PotGroup, Sequence[PotResult]]]:
        return grouped_pots(self.result)

    @cached_property
    def seats(self) -> Seats:
        return Seats(self.result.facts)

    @property
    def _own(self) -> tuple[PotGroup, Sequence[PotResult]]:
        """Raises Missing."""
        if self.key not in self.groups:
            raise Missing(self.key)
        return self.groups[self.key]

    @property
    def group(self) -> PotGroup:
        return self._own[0]

    @property
    def title(self) -> str:
        return self.group.title if self.key else self.competition.name

    @property
    def pots(self) -> Sequence[PotResult]:
        return self._own[1] if self.key else self.result.pots

    @property
    def bowlers(self) -> Mapping[int, Bowler]:
        return self.result.facts.bowlers

    @cached_property
    def entrants(self) -> set[int]:
        return {player for pot in self.pots for player in pot.stakes}

    @cached_property
    def runs(self) -> Mapping[int, Run]:
        events = [self.result.events[event.key] for event in self.group.events]
        return pot_runs(events, self.group.squad, self.result.handicaps, self.entrants)

    def anew(self) -> Self:
        return type(self)(self.competition, self.key)

    def on_offer(self) -> Mapping[str, PotFacts]:
        return {pot.terms.key: pot.facts for pot in self.pots}

    def customers(self) -> Mapping[int, str]:
        found = dict.fromkeys(self.entrants, "")
        for event in reversed(self.group.events):
            for player, entry in self.seats.of(event, self.group.squad).items():
                found[player] = f"Lane {entry.lane}" if entry.lane else entry.name
        return found

    def juniors(self) -> Collection[int]:
        return juniors_in(self.competition)

    def barred_from(self, terms: PotTerms, player: int, *, is_junior: bool) -> str:
        seats = self.seats
        return seats.why_absent(terms, player) or seats.why_limited(terms, player, is_junior=is_junior)

    def has_score(self, terms: PotTerms, players: Collection[int]) -> bool:
        return has_score(self.seats, terms, players)

    def lines(self) -> Sequence[MoneyLine]:
        return [line for line in read_ledger(self.competition) if line.player in self.entrants]

    @contextmanager
    def changing(self, actor: Actor, *, is_running: bool = False) -> Iterator[tuple[Write, Self]]:
        result_of(self.competition)  # Before the lock, so that balls do not wait for it.
        scope = Scope(competition=self.competition.pk, subject=f"pots:{self.key}" if is_running else "")
        with changing(scope, actor=actor, action="side action", kind=Kind.EVENT) as write:
            locked = type(self)(write.current(self.competition), self.key)
            check_currency(locked.competition, self.competition)
            yield write, locked

    def store(self, write: Write, *pots: PotFacts) -> None:
        if not pots:
            return
        names = {player: bowler.name for player, bowler in self.bowlers.items()}
        last = self.competition.pots.aggregate(last=Max("position"))["last"] or 0
        for position, pot in enumerate(pots, last + 1):
            for fault in faults_of_pot(self.result.facts, pot, names):
                raise Refused(Code.INVALID, f"{pot.terms.name}: {fault.text}.")
            store_pot(self.competition, None, pot, position)
        outdate_pots(self.competition)

    def compare(self, write: Write) -> bool:
        tell_what_moved(write, self.competition, self.result, result_of(self.competition))
        if write.replayed.has_more_settled_moved:
            write.require_reason()
        return write.replayed.has_more_settled_moved
