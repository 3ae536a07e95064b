"""What a bowler bought last time, how much of it they can have again, and how the brackets are filling."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.rules.pots.dealing import brackets_filled, entries_to_next
from leagues.rules.pots.facts import BRACKETS, DOUBLES, PotFacts, PotTerms
from leagues.rules.wording.phrases import counted, entries_counted


class Purchase(NamedTuple):
    """All that one bowler bought on one night: each pot as it then was, and how many."""

    week: int
    entries: list[tuple[PotTerms, int]]


class Repeat(NamedTuple):
    """What Same as last week would sell, and a sentence for each thing that it leaves out."""

    week: int
    entries: Sequence[tuple[PotTerms, int]]
    left_out: Sequence[str]

    @property
    def cost(self) -> int:
        return sum(terms.fee * count for terms, count in self.entries)


def last_purchases(nights: Mapping[int, Sequence[PotFacts]]) -> dict[int, Purchase]:
    """By player, from the pots of each week."""
    latest: dict[int, Purchase] = {}
    for week in sorted(nights, reverse=True):
        for pot in nights[week]:
            for player, count in pot.entries.items():
                if player not in latest:
                    latest[player] = Purchase(week, [])
                if latest[player].week == week:
                    latest[player].entries.append((pot.terms, count))
    return latest


def repeat_of(purchase: Purchase, pots: Mapping[str, PotFacts], why_not: Mapping[str, str]) -> Repeat:
    """`pots` are tonight's, and `why_not` says for each why the bowler cannot enter it, or nothing."""
    entries, left_out = [], []
    for old, count in purchase.entries:
        terms = pots[old.key].terms if old.key in pots else None
        if terms is None or why_not[old.key]:
            left_out.append(
                f"{(terms or old).name} is left out: {why_not.get(old.key, 'it is not on offer')}."
            )
            continue
        entries.append((terms, min(count, terms.most_each)))
        if count > terms.most_each:
            left_out.append(f"{terms.name} is cut to its limit of {entries_counted(terms.most_each)}.")
    return Repeat(purchase.week, entries, left_out)


def how_full(pot: PotFacts) -> str:
    """While it is selling."""
    bought, byes = pot.entries.values(), pot.terms.byes
    sold = entries_counted(sum(bought))
    if pot.terms.kind == BRACKETS:
        filled, more = brackets_filled(bought, byes=byes), entries_to_next(bought, byes=byes)
        # Entries beyond one for each bracket do not count, which would look like a slip if unexplained.
        cap = f", counting at most {filled + 1} a bowler" * any(count > filled + 1 for count in bought)
        fill = f"{more} more would fill the {'next' if filled else 'first'}{cap}."
        return f"{sold}: {counted(filled, 'bracket')}. {fill}" if bought else f"None sold. {fill}"
    if pot.terms.kind == DOUBLES and len(bought) % 2:
        return f"{sold}. 1 more would fill the next pair."
    return f"{sold}." if bought else "None sold."
