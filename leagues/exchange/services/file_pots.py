"""A file's pots, beside any that are stored. Nothing that was sold or drawn is replaced unseen."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.exchange.season_file.pots import needs_dealing
from leagues.models.tokens import new_seed
from leagues.rules.pots.dealing import dealt
from leagues.rules.pots.facts import PotFacts
from leagues.rules.wording.phrases import entries_counted


def what_is_replaced(where: str, stored: Sequence[PotFacts], kept: Sequence[PotFacts]) -> Iterator[str]:
    """Questions, each of which begins with `where`."""
    coming = {pot.terms.key: pot for pot in kept}
    for old in (pot for pot in stored if pot.entries):
        what, sold = f"{where}{old.terms.name}", entries_counted(sum(old.entries.values()))
        if not (new := coming.get(old.terms.key)):
            yield f"{what}: it is not in the file, so it goes, with its {sold}."
            continue
        if new.entries != old.entries:
            now = entries_counted(sum(new.entries.values()))
            yield f"{what}: who is entered changes, from the {sold} stored to the file’s {now}."
        if new.terms != old.terms:
            yield f"{what}: the file’s fee, prizes or other terms replace those that it was sold on."
        if old.draw and new.draw != old.draw:
            yield f"{what}: its published draw {'is replaced' if new.draw else 'goes'}."
        elif new.is_selling != old.is_selling:
            yield f"{what}: its sales {'open again' if new.is_selling else 'close'}."


class Dealer(NamedTuple):
    """Gives a file's pots their draws. Its messages begin with `where`, and its seeds come from `subject`."""

    write: Write
    where: str
    subject: str
    codes: Mapping[int, str]
    has_score: Callable[[PotFacts], bool]

    def fit_to_store(self, pot: PotFacts, stored: PotFacts | None) -> PotFacts:
        old = stored or PotFacts(pot.terms)
        if not pot.terms.is_drawn:
            return pot
        if pot.draw is None:
            if _keeps_its_draw(old, pot):
                return old._replace(terms=pot.terms, is_selling=pot.is_selling)
            pot = self._dealt(old, pot)
        return self._with_history(old, pot)

    def _dealt(self, old: PotFacts, pot: PotFacts) -> PotFacts:
        """For one that the file gives no draw. If it is still selling, it stays without."""
        if (old.draw or (old.was_dealt and needs_dealing(pot))) and self.has_score(old):
            raise Refused(
                Code.CLOSED,
                f"{self.where}{pot.terms.name}: a score is in, so its stored draw is never dealt again. "
                "Give the pot its stored entries and seed in the file, or give it a draw.",
            )
        seed = old.seed if pot.seed is None else pot.seed
        if pot.is_selling or not pot.entries:
            return pot._replace(seed=seed, draw=None if pot.is_selling else [])
        if seed is not None:
            return dealt(pot, seed, self.codes)
        # The same on each try, so that a preview shows what is then stored.
        pot = dealt(pot, new_seed(f"{self.subject}:{pot.terms.key}"), self.codes)
        return pot._replace(was_dealt_late=bool(pot.draw) and self.has_score(pot))

    def _with_history(self, old: PotFacts, pot: PotFacts) -> PotFacts:
        """A file cannot hide how often the pot was dealt here, or how late."""
        is_new = bool(pot.draw) and pot.draw != old.draw
        if is_new and old.was_dealt:
            self.write.note(f"{self.where}{pot.terms.name}: replaced the draw")
            is_late = self.has_score(pot)
        else:
            is_late = bool(pot.draw) and old.was_dealt_late
        return pot._replace(
            times_dealt=max(pot.times_dealt, old.times_dealt + is_new),
            was_dealt_late=pot.was_dealt_late or is_late,
        )


def _keeps_its_draw(old: PotFacts, pot: PotFacts) -> bool:
    """Whether a file's pot has all that the stored draw was dealt from."""
    return (
        bool(old.draw)
        and (old.entries, old.terms.kind, old.terms.byes) == (pot.entries, pot.terms.kind, pot.terms.byes)
        and pot.seed in (None, old.seed)
    )
