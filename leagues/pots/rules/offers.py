"""Which pots a night offers: the usual ones, and those that it has stored. `usual` is by key."""

from collections.abc import Collection, Mapping

from leagues.rules.pots.facts import PotFacts, PotTerms


def on_offer(usual: Mapping[str, PotTerms], stored: Collection[PotFacts]) -> dict[str, PotFacts]:
    """By key. A usual pot follows the usual terms for as long as nobody is in it."""
    pots = {key: PotFacts(terms, is_selling=_is_open(stored)) for key, terms in usual.items()}
    for pot in stored:
        terms = pot.terms if pot.entries else usual.get(pot.terms.key, pot.terms)
        if terms.kind == pot.terms.kind:
            pots[terms.key] = pot._replace(terms=terms)
    return pots


def worth_storing(usual: Mapping[str, PotTerms], pots: Collection[PotFacts]) -> set[str]:
    """The keys of those that the night would not offer just the same without them.

    One that was dealt keeps its seed and its count of deals, lest emptying it be a way to deal unseen.
    """
    kept = [pot for pot in pots if pot.entries or pot.was_dealt or pot.terms.key not in usual]
    if not _is_open(kept):
        kept += [pot for pot in pots if pot.is_selling]
    return {pot.terms.key for pot in kept}


def _is_open(stored: Collection[PotFacts]) -> bool:
    """Whether a pot that is not stored is on sale beside these."""
    return not stored or any(pot.is_selling for pot in stored)
