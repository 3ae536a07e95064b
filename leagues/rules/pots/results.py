"""A pot's result: the one function from its facts and its entrants' games to what each is owed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from leagues.rules.pots.brackets import Bracket, play_bracket
from leagues.rules.pots.facts import BRACKETS, DOUBLES, ELIMINATOR, PotFacts, PotTerms, Run, Scores
from leagues.rules.pots.fields import Field, doubles_field, eliminator_field, high_field
from leagues.rules.pots.prizes import Win, exact_prizes, share_prizes


class Stake(NamedTuple):
    """One entrant's part in a pot. `refund` and `wins` are decided. If it `is_waiting`, more may come."""

    bought: int
    refunded: int
    refund: int
    wins: Sequence[Win]
    is_waiting: bool

    @property
    def prize(self) -> int:
        return sum(win.amount for win in self.wins)


class PotResult(NamedTuple):
    """`games` are the numbers of those in `scores`. It has `brackets` or a `field`, once it has any draw."""

    facts: PotFacts
    games: Sequence[int]
    scores: Scores
    stakes: Mapping[int, Stake]
    brackets: Sequence[Bracket] = ()
    field: Field | None = None

    @property
    def terms(self) -> PotTerms:
        return self.facts.terms

    @property
    def is_waiting(self) -> bool:
        return any(stake.is_waiting for stake in self.stakes.values())

    @property
    def taken(self) -> int:
        """Fees less refunds."""
        return sum(stake.bought * self.terms.fee - stake.refund for stake in self.stakes.values())

    @property
    def paid(self) -> int:
        """The prizes that are decided, handed over or not."""
        return sum(stake.prize for stake in self.stakes.values())

    @property
    def house(self) -> int | None:
        """What the prizes leave, which can be below zero. None until they are all decided."""
        return None if self.is_waiting else self.taken - self.paid


def placed_in(pot: PotFacts) -> Mapping[int, int]:
    """How many of each player's entries have a place. All do, where there is no draw."""
    if pot.draw is None:
        return pot.entries
    return Counter(player for places in pot.draw for player in places if player is not None)


def work_out(pot: PotFacts, runs: Mapping[int, Run], run_length: int) -> PotResult:
    """`runs` has every entrant's, each of `run_length` games."""
    terms, games, placed = pot.terms, pot.terms.games_of(run_length), placed_in(pot)
    scores = {
        player: [runs[player].score(number, handicap=terms.handicap) for number in games]
        for player in pot.entries
    }
    brackets: list[Bracket] = []
    field = None
    wins: defaultdict[int, list[Win]] = defaultdict(list)
    waiting: Collection[int] = pot.entries
    if terms.kind == BRACKETS and pot.draw is not None:
        brackets = [play_bracket(terms, number, each, scores) for number, each in enumerate(pot.draw, 1)]
        waiting = {player for bracket in brackets for player in bracket.alive}
        for bracket in brackets:
            for player, win in bracket.wins.items():
                wins[player].append(win)
    elif pot.draw is not None or not terms.is_drawn:
        field = _field(pot, scores, len(games))
        waiting = () if field.is_decided else {player for side in field.totals for player in side}
        if field.is_decided:
            wins |= _field_wins(terms, field, terms.fee * sum(placed.values()))

    def stake(player: int, bought: int) -> Stake:
        if pot.is_selling:
            return Stake(bought, refunded=0, refund=0, wins=(), is_waiting=True)
        refunded = bought - placed[player]
        return Stake(bought, refunded, refunded * terms.fee, wins[player], player in waiting)

    stakes = {player: stake(player, bought) for player, bought in pot.entries.items()}
    return PotResult(pot, games, scores, stakes, brackets, field)


def _field(pot: PotFacts, scores: Scores, games: int) -> Field:
    if pot.terms.kind == DOUBLES:
        return doubles_field(pot.draw or (), scores)
    if pot.terms.kind == ELIMINATOR:
        return eliminator_field(pot.terms, scores, games)
    return high_field(pot.terms, scores)


def _field_wins(terms: PotTerms, field: Field, taken: int) -> dict[int, list[Win]]:
    prizes, among = exact_prizes(terms.prizes, taken), 2 if terms.kind == DOUBLES else 1
    wins = share_prizes(field.totals, prizes, unit=terms.unit, rounding=terms.rounding, among=among)
    return {
        player: [win._replace(partner=next((other for other in side if other != player), None))]
        for side, win in wins.items()
        for player in side
    }
