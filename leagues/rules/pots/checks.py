"""What must hold of a pot, and what to ask about one. Pages, files and `verify` all check with these."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from leagues.rules.money.amounts import Currency
from leagues.rules.pots.brackets import bracket_prizes
from leagues.rules.pots.dealing import brackets_filled
from leagues.rules.pots.facts import (
    BRACKETS,
    MAX_BRACKETS,
    MAX_ENTRANTS,
    MAX_PRIZES,
    PLACES,
    ROUNDS,
    PotFacts,
    PotTerms,
)
from leagues.rules.pots.prizes import exact_prizes
from leagues.rules.pots.results import placed_in
from leagues.rules.wording.phrases import counted, entries_counted


class Fault(NamedTuple):
    """`path` is the key that is wrong, then any indexes into it or the id of a player among its entries."""

    path: tuple[str | int, ...]
    text: str


def terms_faults(terms: PotTerms, run_length: int, run: str = "night") -> Iterator[Fault]:
    """`run` is what its games are called together."""
    games = terms.games_of(run_length)
    for number in (number for number in games if not 1 <= number <= run_length):
        yield Fault(("games",), f"there is no game {number} in a {run} of {counted(run_length, 'game')}")
    for number in (number for number, times in Counter(games).items() if times > 1):
        yield Fault(("games",), f"game {number} is listed twice")
    if terms.kind == BRACKETS and len(games) != ROUNDS:
        yield Fault(("games",), f"brackets take {ROUNDS} games, not {len(games)}")
    if terms.best is not None and not 1 <= terms.best <= len(games):
        yield Fault(("best",), f"the best {terms.best} cannot be taken from {counted(len(games), 'game')}")
    if terms.unit < 1:
        yield Fault(("unit",), "prizes cannot be rounded to nothing")
    if len(terms.prizes) > MAX_PRIZES:
        yield Fault(("prizes",), f"a pot can have at most {MAX_PRIZES} prizes")
    if terms.highest_average is not None and (terms.lowest_average or 0) > terms.highest_average:
        yield Fault(("highest_average",), "the highest average is below the lowest")


def entry_faults(pot: PotFacts, names: Mapping[int, str]) -> Iterator[Fault]:
    terms, bought = pot.terms, pot.entries
    for player in (player for player in bought if bought[player] > terms.most_each):
        yield Fault(
            ("entries", player), f"{names[player]} can have at most {entries_counted(terms.most_each)}"
        )
    if len(bought) > MAX_ENTRANTS:
        yield Fault(("entries",), f"a pot can have at most {MAX_ENTRANTS:,} entrants")
    elif terms.kind == BRACKETS and brackets_filled(bought.values(), byes=terms.byes) > MAX_BRACKETS:
        yield Fault(("entries",), f"a set can have at most {MAX_BRACKETS:,} brackets")


def draw_faults(pot: PotFacts, names: Mapping[int, str]) -> Iterator[Fault]:
    """A draw need only be possible, not the best."""
    terms = pot.terms
    if pot.draw is None:
        return
    if not terms.is_drawn:
        yield Fault(("draw",), "only brackets and mystery doubles have a draw")
        return
    what, size = ("bracket", PLACES) if terms.kind == BRACKETS else ("pair", 2)
    most_byes = int(terms.byes and terms.kind == BRACKETS)
    for index, places in enumerate(pot.draw):
        if len(places) != size:
            yield Fault(("draw", index), f"a {what} has {size} places, not {len(places)}")
        if places.count(None) > most_byes:
            yield Fault(
                ("draw", index), "a bracket has one bye at most" if most_byes else "this pot has no byes"
            )
        for player, times in Counter(filter(None, places)).items():
            if times > 1:
                yield Fault(("draw", index), f"{names[player]} is in this {what} twice")
    for player, places_held in placed_in(pot).items():
        if places_held > (bought := pot.entries.get(player, 0)):
            held = counted(places_held, "place")
            yield Fault(("draw",), f"{names[player]} has {held}, but bought {entries_counted(bought)}")


def pot_faults(
    pot: PotFacts, run_length: int, names: Mapping[int, str], run: str = "night"
) -> Iterator[Fault]:
    """`names` has every player whom it mentions."""
    yield from terms_faults(pot.terms, run_length, run)
    yield from entry_faults(pot, names)
    yield from draw_faults(pot, names)


def prize_doubt(terms: PotTerms, entrants: int, currency: Currency) -> str:
    """A question if the prizes are above what so many entrants pay, or for brackets one bracket."""
    is_brackets = terms.kind == BRACKETS
    taken = terms.fee * (PLACES if is_brackets else entrants)
    prizes = sum(bracket_prizes(terms, PLACES) if is_brackets else exact_prizes(terms.prizes, taken))
    if prizes <= taken:
        return ""
    source = "each bracket takes" if is_brackets else f"{counted(entrants, 'bowler')} would pay"
    return (
        f"The prizes of {terms.name} come to {currency.show(round(prizes))}, but {source} only "
        f"{currency.show(taken)}. The house pays the difference."
    )


def why_barred(terms: PotTerms, *, is_junior: bool, division: str, average: int | None) -> str:
    """Why a bowler may not enter, or nothing. `average` is the one that they bring to the night."""
    lowest, highest = terms.lowest_average, terms.highest_average
    if is_junior and terms.is_for_money:
        return "a junior cannot be entered in a pot for money"
    if terms.division and terms.division.casefold() != division.casefold():
        return f"it is only for the {terms.division} division"
    if lowest is None and highest is None:
        return ""
    if average is None:
        return "it is limited by average, and they have none yet"
    if lowest is not None and average < lowest:
        return f"it is for averages of {lowest} and up, and theirs is {average}"
    if highest is not None and average > highest:
        return f"it is for averages up to {highest}, and theirs is {average}"
    return ""
