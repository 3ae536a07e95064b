"""Change what an event or all-events costs. The prize list stays as it is."""

from typing import NamedTuple

from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.models import Tournament
from leagues.rules.wording.notes import changed
from leagues.tournaments.queries.results import currency_of
from leagues.tournaments.rules.facts import Fee, Purse
from leagues.tournaments.rules.set_up_wording import describe_fee


class Price(NamedTuple):
    fee: Fee
    added: int = 0


def repriced(
    write: Write, tournament: Tournament, name: str, old: Purse, price: Price, *, fees: int
) -> Purse:
    """`fees` is how many have been charged. `tournament` is as it was when the amounts were read."""
    if write.current(tournament).decimals != tournament.decimals:
        raise Refused(Code.STALE, "Someone has just changed the currency. Try again.")
    new, currency = old._replace(fee=price.fee, added=price.added), currency_of(tournament)
    if new != old:
        write.note(changed(f"{name}, fee", describe_fee(old, currency), describe_fee(new, currency)))
    rise = new.fee.total - old.fee.total
    if rise and fees and tournament.ledger.exists():
        outcome = "owe {} more" if rise > 0 else "be owed {} back"
        write.ask(
            f"The new fee for {name} holds for everyone who has entered. "
            f"Whoever has paid will {outcome.format(currency.show(abs(rise)))} for each entry."
        )
    if (
        fees
        and (old.prizes or old.division_prizes)
        and (old.fee.prizes, old.added) != (new.fee.prizes, new.added)
    ):
        write.ask(f"This changes the prize fund of {name}, so check its prize list afterwards.")
    return new
