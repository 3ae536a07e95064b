"""One bracket as it is drawn: a column for each round, and in it a box for each match."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.pots.rules.entrants import Entrants
from leagues.pots.rules.waiting import bracket_waits
from leagues.rules.playoffs.bracket import TIED, WON, WON_TIE_BREAK
from leagues.rules.pots.brackets import Bracket, Duel
from leagues.rules.pots.facts import ROUNDS
from leagues.rules.pots.prizes import place_of_each
from leagues.rules.pots.results import PotResult
from leagues.rules.wording.phrases import ordinal


class Line(NamedTuple):
    """With no `player`, it is a bye or a place that nobody has reached yet."""

    player: int | None = None
    name: str = ""
    score: int | None = None
    outcome: str = ""
    has_won: bool = False


class Round(NamedTuple):
    title: str
    boxes: Sequence[Sequence[Line]]


class Tree(NamedTuple):
    pot: str
    number: int
    rounds: Sequence[Round]
    waits: str


def final_places(pot: PotResult, bracket: Bracket) -> dict[int, int]:
    """By player, once the final is decided. A place need not have a prize."""
    finalists = bracket.final.players if bracket.final.is_decided else ()
    last = {player: pins for player in finalists if (pins := pot.scores[player][-1]) is not None}
    return place_of_each(last)


def tree_of(pot: PotResult, bracket: Bracket, entrants: Entrants) -> Tree:
    def line(player: int | None, duel: Duel, game: int) -> Line:
        if player is None:
            return Line(name="Bye" if game == 0 else "")
        outcome = _placing(pot, bracket, player) if game == ROUNDS - 1 else _outcome(pot, duel, player, game)
        has_won = duel.is_decided and player in duel.unbeaten
        return Line(player, entrants[player].name, pot.scores[player][game], outcome, has_won)

    rounds = [
        Round(
            f"Game {pot.games[game]}",
            [[line(who, duel, game) for who in _seats(bracket, game, at)] for at, duel in enumerate(duels)],
        )
        for game, duels in enumerate(bracket.rounds)
    ]
    return Tree(pot.terms.name, bracket.number, rounds, bracket_waits(pot, bracket, entrants))


def _seats(bracket: Bracket, game: int, match: int) -> Sequence[int | None]:
    """Each stands on the side of the match that they came from."""
    pair = slice(2 * match, 2 * match + 2)
    if game == 0:
        return bracket.places[pair]
    seats: list[int | None] = []
    for feeder in bracket.rounds[game - 1][pair]:
        seats += feeder.unbeaten if feeder.is_decided else [None]
    return seats


def _outcome(pot: PotResult, duel: Duel, player: int, game: int) -> str:
    pins = pot.scores[player][game]
    is_level = pins is not None and sum(pot.scores[each][game] == pins for each in duel.players) > 1
    if player not in duel.unbeaten:
        return ""
    if duel.is_decided and len(duel.unbeaten) == 1:
        return WON_TIE_BREAK if is_level else WON
    return TIED if is_level else ""


def _placing(pot: PotResult, bracket: Bracket, player: int) -> str:
    places = final_places(pot, bracket)
    if player not in places:
        return ""
    is_shared = [*places.values()].count(places[player]) > 1
    return f"{TIED} {ordinal(places[player])}" if is_shared else ordinal(places[player])
