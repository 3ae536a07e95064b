"""The pots that each week starts with."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from leagues.core.queries.pots import pot_currency, usual_pots
from leagues.core.queries.replays import season_result
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.pots.queries import bowlers_a_night, has_stored_pots
from leagues.pots.rules.describing import describe_terms
from leagues.pots.rules.presets import set_apart
from leagues.pots.services.storing import check_currency
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.checks import prize_doubt, terms_faults
from leagues.rules.pots.facts import MAX_POTS, PotTerms
from leagues.rules.wording.notes import Note, changed
from leagues.rules.wording.phrases import listed


def add_pots(*, season: Season, pots: Sequence[PotTerms], currency: Currency, actor: Actor) -> None:
    """The first ones start the side action, in `currency`."""
    with _changing_usual(season, actor) as (write, usual):
        if not write.season.pot_currency:
            write.season.pot_currency, write.season.pot_decimals = currency.code, currency.digits
            write.season.save(update_fields=["pot_currency", "pot_decimals"])
            write.note(f"Started the side action, in {currency.code}")
        for terms in (set_apart(each, usual.values()) for each in pots):
            if len(usual) >= MAX_POTS:
                raise Refused(Code.LIMIT, f"A night can have at most {MAX_POTS} pots.")
            _check(write, terms)
            usual[terms.key] = terms
            write.note(f"Added {terms.name}: {describe_terms(terms, pot_currency(write.season))}")


def change_pot(*, season: Season, terms: PotTerms, actor: Actor) -> None:
    """It reaches the nights on which that pot has no entries."""
    with _changing_usual(season, actor) as (write, usual):
        old = _usual(usual, terms.key)
        if terms != old:
            check_name(terms, list(usual.values()))
            _check(write, terms)
            usual[terms.key] = terms
            write.note(*notes_of_change(old, terms, pot_currency(write.season)))


def remove_pot(*, season: Season, key: str, actor: Actor) -> None:
    """A night that has sold it keeps it."""
    with _changing_usual(season, actor) as (write, usual):
        terms = _usual(usual, key)
        del usual[key]
        write.note(f"Removed {terms.name}: {describe_terms(terms, pot_currency(write.season))}")


def stop_side_action(*, season: Season, actor: Actor) -> None:
    with _changing_usual(season, actor) as (write, usual):
        if has_stored_pots(write.season):
            raise Refused(
                Code.IN_USE, "Entries have been sold, so the side action stays. Its pots can be removed."
            )
        if write.season.pot_currency:
            if usual:
                write.ask(f"This also removes {listed([terms.name for terms in usual.values()])}.")
            usual.clear()
            write.season.pots.all().delete()
            Season.objects.filter(pk=season.pk).update(pot_currency="", pot_decimals=None)
            write.note("Switched the side action off")


def check_name(terms: PotTerms, others: Sequence[PotTerms]) -> None:
    if any(each.key != terms.key and each.name.casefold() == terms.name.casefold() for each in others):
        raise Refused(Code.TAKEN, f"There is already a pot called {terms.name}.")


def notes_of_change(old: PotTerms, new: PotTerms, currency: Currency, where: str = "") -> Iterator[Note]:
    if new.name != old.name:
        yield changed(f"{where}Name of a pot", old.name, new.name)
    if new._replace(name=old.name) != old:
        yield changed(where + new.name, describe_terms(old, currency), describe_terms(new, currency))


@contextmanager
def _changing_usual(season: Season, actor: Actor) -> Iterator[tuple[Write, dict[str, PotTerms]]]:
    """Gives the usual pots by key, and stores what is left in that."""
    with changing(Scope(season=season.pk, subject="pots:usual"), actor=actor, action="side action") as write:
        check_currency(write.season, season)
        usual = {terms.key: terms for terms in usual_pots(write.season) if season.pot_currency}
        yield write, usual
        Season.objects.filter(pk=season.pk).update(usual_pots=[terms.to_json() for terms in usual.values()])


def _usual(usual: dict[str, PotTerms], key: str) -> PotTerms:
    if key not in usual:
        raise Refused(Code.GONE, "That pot has been removed.")
    return usual[key]


def _check(write: Write, terms: PotTerms) -> None:
    season = season_result(write.season)
    for fault in terms_faults(terms, season.rulebook.last.games_per_night):
        raise Refused(Code.INVALID, f"{terms.name}: {fault.text}.")
    if doubt := prize_doubt(terms, bowlers_a_night(season, terms), pot_currency(write.season)):
        write.ask(doubt)
