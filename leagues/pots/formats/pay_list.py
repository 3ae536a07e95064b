"""A night's pay list, with a place for each bowler to sign."""

from leagues.models import Season
from leagues.money.printout.parts import working_table
from leagues.pots.rules.pay_list import Payee, PayList
from leagues.reports.printout.value import NAME, RECAP, SUMS, Cell, Column, Note, Printout, Section, Table
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.workings import mispaid_words

_FIGURES = ("Fees", "Refunds", "Winnings", "Paid in", "Paid out", "To pay", "Owes")
_WAITING = "* More is waiting for a score or a handicap, and cannot be paid yet."
_IN_DOUBT = "† Their fees are not marked as paid, so they come off this amount. Ask before you settle."


def pay_list_printout(season: Season, night: PayList) -> Printout:
    currency, is_waiting = night.currency, night.books.is_waiting
    columns = [Column("Bowler", NAME), *map(Column, _FIGURES), Column("Signature", NAME)]
    bowlers = Table("", columns, [_row(payee, currency) for payee in night.payees])
    cash = [working_table(currency, each) for each in (*night.cash_workings, night.house_working)]
    footnote = f"{_WAITING * is_waiting} {_IN_DOUBT * bool(night.in_doubt)}".strip()
    sections = [
        Section(RECAP, "Bowlers", [bowlers], footnote=footnote),
        Section(SUMS, "The cash", cash, across=2),
    ]
    mispaid = [f"{each.name}: {mispaid_words(each.account.mispaid, currency)}." for each in night.mispaid]
    earlier = [
        f"Week {each.week}: {name} {'is due' if due > 0 else 'owes'} {currency.show(abs(due))}."
        for each in night.left_over
        for name, due in each.due
    ]
    notes = [
        Note("Bowlers", [] if night.payees else ["Nothing is sold for this night."]),
        Note("After a correction", mispaid),
        Note("Left from earlier nights", earlier),
    ]
    return Printout(
        season.league.name,
        season.name,
        "Side action pay list",
        night.week.number,
        night.season.final_week,
        night.week.date,
        sections if night.payees else [],
        notes=[note for note in notes if note.lines],
        provisional=is_waiting,
    )


def _row(payee: Payee, currency: Currency) -> list[Cell]:
    it = payee.account
    amounts = (it.fees, it.refunds, it.winnings, it.paid_in, it.paid_out, max(it.due, 0), it.owes)
    return [
        payee.name + " *" * it.is_waiting + " †" * bool(it.fees_in_doubt),
        *(currency.show(each) if each else None for each in amounts),
        None,
    ]
