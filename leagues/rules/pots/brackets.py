"""Play one bracket, as far as its scores go."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from leagues.rules.pots.facts import NEXT_GAME, PLACES, ROUNDS, PotTerms, Scores
from leagues.rules.pots.prizes import Win, exact_prizes, share_prizes


class Duel(NamedTuple):
    """One match of a bracket, with the `players` who have reached it so far. A tie can bring three or more.

    It `is_full` once nobody else can reach it. The `unbeaten` have won it once it `is_decided`.
    """

    players: Sequence[int]
    unbeaten: Sequence[int]
    is_full: bool
    is_decided: bool
    awaits: int | None = None
    """Which of the bracket's games, from 0, one of the unbeaten has yet to finish."""


class Bracket(NamedTuple):
    """`rounds` has four matches, then two, then the final. `wins` is by player, and waits for the final."""

    number: int
    places: Sequence[int | None]
    rounds: Sequence[Sequence[Duel]]
    wins: Mapping[int, Win]

    @property
    def final(self) -> Duel:
        return self.rounds[-1][0]

    @property
    def alive(self) -> list[int]:
        """Those who may yet win something in it. A finalist is alive until the final is decided."""
        if self.final.is_decided:
            return []
        earlier = (duel for duels in self.rounds[:-1] for duel in duels if not duel.is_decided)
        return [*self.final.players, *(player for duel in earlier for player in duel.unbeaten)]


def bracket_prizes(terms: PotTerms, bowlers: int) -> list[Fraction]:
    """A bye takes one fee off the first prize."""
    prizes = exact_prizes(terms.prizes, terms.fee * bowlers)
    if prizes and bowlers < PLACES:
        prizes[0] = max(prizes[0] - terms.fee, Fraction())
    return prizes


def play_bracket(terms: PotTerms, number: int, places: Sequence[int | None], scores: Scores) -> Bracket:
    seated = [[] if player is None else [player] for player in places]
    duels = [Duel(players, players, is_full=True, is_decided=True) for players in seated]
    rounds = []
    for index in range(ROUNDS):
        deciding = slice(index, ROUNDS if terms.ties == NEXT_GAME else index + 1)
        duels = [_duel(duels[at : at + 2], scores, deciding) for at in range(0, len(duels), 2)]
        rounds.append(duels)
    [final] = duels
    last = {player: pins for player in final.players if (pins := scores[player][-1]) is not None}
    if not final.is_decided:
        return Bracket(number, places, rounds, {})
    prizes = bracket_prizes(terms, sum(map(len, seated)))
    wins = share_prizes(last, prizes, unit=terms.unit, rounding=terms.rounding)
    return Bracket(number, places, rounds, {who: win._replace(bracket=number) for who, win in wins.items()})


def _duel(feeders: Sequence[Duel], scores: Scores, deciding: slice) -> Duel:
    players = [player for feeder in feeders if feeder.is_decided for player in feeder.unbeaten]
    is_full = all(feeder.is_decided for feeder in feeders)
    unbeaten = players
    # Each deciding game in turn thins out those who are level, until one of them has yet to bowl it.
    for game in range(deciding.start, deciding.stop):
        if len(unbeaten) < 2:
            break
        known = {player: pins for player in unbeaten if (pins := scores[player][game]) is not None}
        best, is_waiting = max(known.values(), default=0), len(known) < len(unbeaten)
        unbeaten = [player for player in unbeaten if known.get(player, best) == best]
        if is_waiting:
            return Duel(players, unbeaten, is_full, is_decided=False, awaits=game)
    return Duel(players, unbeaten, is_full, is_decided=is_full)
