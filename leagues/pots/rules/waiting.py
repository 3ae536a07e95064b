"""What a pot or one of its brackets is waiting for, in words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from leagues.pots.rules.entrants import Entrants
from leagues.rules.pots.brackets import Bracket
from leagues.rules.pots.facts import ELIMINATOR
from leagues.rules.pots.results import PotResult
from leagues.rules.wording.phrases import listed

_MOST_NAMED = 6

_Awaited = tuple[int, int]
"""A player, and the number of their game."""


def pot_waits(pot: PotResult, entrants: Entrants) -> str:
    """Empty once it is all decided."""
    if pot.facts.is_selling and pot.terms.is_drawn and not pot.facts.draw:
        return "Sales are still open. The draw is made when they close."
    waits = _words(entrants, _in_pot(pot))
    return f"Sales are still open, so nothing is final. {waits}".strip() if pot.facts.is_selling else waits


def bracket_waits(pot: PotResult, bracket: Bracket, entrants: Entrants) -> str:
    return _words(entrants, _in_bracket(pot, bracket))


def night_waits(pots: Iterable[PotResult], entrants: Entrants) -> str:
    """The scores and handicaps that any of these pots is waiting for."""
    return _words(entrants, (each for pot in pots for each in _in_pot(pot)))


def _in_pot(pot: PotResult) -> Iterator[_Awaited]:
    for bracket in pot.brackets:
        yield from _in_bracket(pot, bracket)
    yield from _in_field(pot)


def _in_bracket(pot: PotResult, bracket: Bracket) -> Iterator[_Awaited]:
    for duel in (duel for duels in bracket.rounds for duel in duels):
        if (game := duel.awaits) is not None:
            yield from ((who, pot.games[game]) for who in duel.unbeaten if pot.scores[who][game] is None)


def _in_field(pot: PotResult) -> Iterator[_Awaited]:
    if not pot.field:
        return
    # An eliminator goes no further until the game that it has reached is all in.
    reached = len(pot.field.lines) + 1 if pot.terms.kind == ELIMINATOR else len(pot.games)
    for player in (player for side in pot.field.totals for player in side):
        if None in (scores := pot.scores[player][:reached]):
            yield player, pot.games[scores.index(None)]


def _words(entrants: Entrants, awaited: Iterable[_Awaited]) -> str:
    by_game: defaultdict[int, set[int]] = defaultdict(set)
    provisional: set[int] = set()
    for player, number in awaited:
        run = entrants[player].run
        # A game that has its pins can only be waiting for the handicap.
        (by_game[number] if run.games[number - 1] is None else provisional).add(player)
    parts = [f"game {number} from {_named(by_game[number], entrants)}" for number in sorted(by_game)]
    if provisional:
        parts.append(f"the handicap of {_named(provisional, entrants)}, which is still provisional")
    return f"Waiting for {'; '.join(parts)}." if parts else ""


def _named(players: Collection[int], entrants: Entrants) -> str:
    if len(players) > _MOST_NAMED:
        return f"{len(players):,} bowlers"
    return listed(sorted(entrants[player].name for player in players))
