"""A draw as anyone can check it: all that went into dealing it, and what came out."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from leagues.pots.rules.entrants import Entrants
from leagues.rules.pots.dealing import deal_brackets, deal_pairs
from leagues.rules.pots.facts import BRACKETS, Draw, PotFacts
from leagues.rules.pots.repeats import repeats_in
from leagues.rules.pots.results import PotResult
from leagues.rules.wording.phrases import listed

Places = tuple[int | None, ...]


class Deal(NamedTuple):
    """Entrants are numbered from 1, in the order of `bought`."""

    kind: str
    bought: tuple[int, ...]
    seed: int
    byes: bool
    draw: tuple[Places, ...]


class Difference(NamedTuple):
    """A bracket or pair that is not as the seed deals it. One that is not there at all has no places."""

    number: int
    given: Places
    dealt: Places


def deal_of(pot: PotFacts) -> Deal | None:
    """None unless it has a draw and a seed. A file can give a draw alone."""
    if not pot.draw or pot.seed is None:
        return None
    numbers = {player: number for number, player in enumerate(pot.entries, 1)}
    draw = tuple(tuple(player and numbers[player] for player in places) for places in pot.draw)
    return Deal(pot.terms.kind, tuple(pot.entries.values()), pot.seed, pot.terms.byes, draw)


@lru_cache(maxsize=64)
def first_difference(deal: Deal) -> Difference | None:
    """Deal it again. None means that the same draw came out."""
    if deal.kind == BRACKETS:
        again = deal_brackets(deal.bought, deal.seed, byes=deal.byes)
    else:
        again = deal_pairs(len(deal.bought), deal.seed)
    numbered = (tuple(None if index is None else index + 1 for index in places) for places in again)
    for number, (given, dealt) in enumerate(zip_longest(deal.draw, numbered, fillvalue=()), 1):
        if given != dealt:
            return Difference(number, given, dealt)
    return None


class DrawFact(NamedTuple):
    """`detail` can be long, so a summary leaves it out."""

    label: str
    text: str
    is_warning: bool = False
    detail: str = ""


def draw_facts(pot: PotResult, entrants: Entrants) -> Iterator[DrawFact]:
    """What is published with a draw. There is nothing until a bracket or pair has been dealt."""
    facts = pot.facts
    if not facts.draw:
        return
    yield DrawFact("Seed", "None: the draw came from a file." if facts.seed is None else str(facts.seed))
    if deal := deal_of(facts):
        yield _check(deal)
    if pot.terms.kind == BRACKETS:
        yield DrawFact("Rematches", repeats_words(facts.draw))
    yield _dealings(facts)
    if facts.is_selling:
        reopened = "Reopened, so this draw may change. It stands if a score comes in first."
        yield DrawFact("Sales", reopened, is_warning=True)
    else:
        yield _refunds(pot, entrants)


def repeats_words(draw: Draw) -> str:
    worst, least = repeats_in(draw)
    return (
        f"No two bowlers meet more than {_times(worst)} in the first round. "
        f"The least possible is {_times(least)}."
    )


def _check(deal: Deal) -> DrawFact:
    if not first_difference(deal):
        return DrawFact("Check", "These entries and this seed give this draw.")
    why = "It came from a file, or the entrants changed after it was drawn."
    return DrawFact("Check", f"These entries and this seed do not give this draw. {why}", is_warning=True)


def _dealings(pot: PotFacts) -> DrawFact:
    times = _times(pot.times_dealt).capitalize() if pot.times_dealt else "Elsewhere"
    late = ", and late: a score was already in" if pot.was_dealt_late else ""
    return DrawFact("Drawn", f"{times}{late}.", is_warning=pot.was_dealt_late or pot.times_dealt > 1)


def _refunds(pot: PotResult, entrants: Entrants) -> DrawFact:
    counts = {who: stake.refunded for who in entrants if (stake := pot.stakes.get(who)) and stake.refunded}
    if not counts:
        return DrawFact("Refunded", "None. Every entry is in the draw.")
    each = listed([f"{entrants[player].name} ({count})" for player, count in counts.items()])
    in_all = f"{sum(counts.values()):,} of {sum(pot.facts.entries.values()):,} entries."
    return DrawFact("Refunded", in_all, detail=f"{each}.")


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
