"""The pay list, the financial statement, and everyone's account as rows."""

from collections.abc import Collection, Iterator, Sequence

from leagues.exchange import xlsx
from leagues.models import Tournament
from leagues.money.printout.parts import working_table
from leagues.reports.printout.value import (
    NAME,
    RECAP,
    ROSTERS,
    SUMS,
    Cell,
    Column,
    Note,
    Printout,
    Section,
    Table,
    long_date,
)
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.workings import mispaid_words
from leagues.rules.wording.phrases import listed
from leagues.tournaments.queries.results import currency_of
from leagues.tournaments.rules.books import Account, TournamentBooks
from leagues.tournaments.rules.desk import is_payee
from leagues.tournaments.rules.workings import left_words, statement_workings

_AMOUNTS = ("fees", "refunds", "winnings", "paid_in", "written_off", "paid_out", "due")
ACCOUNT_WIDTHS = {"id": 14, "name": 26} | dict.fromkeys((*_AMOUNTS, "waiting", "junior"), 11)
_MARKS = {
    "*": "More may come, which cannot be paid yet.",
    "†": "Their fees are not marked as paid, so they come off this amount. Ask before you settle.",
    "(junior)": "A prize in cash can cost a junior their standing. Ask your association how to pay it.",
}


def pay_list(tournament: Tournament, books: TournamentBooks, juniors: Collection[int]) -> Printout:
    currency, payees = currency_of(tournament), list(filter(is_payee, books.by_name))
    marks = [_marks(each, juniors) for each in payees]
    figures = ("Won", "Refund", "Unpaid fees", "Paid out", "To pay", "Owes")
    columns = [Column("Bowler", NAME), *map(Column, figures), Column("Signature", NAME)]
    rows = [_pay_row(each, own, currency) for each, own in zip(payees, marks, strict=True)]
    footnote = " ".join(
        f"{mark} {words}" for mark, words in _MARKS.items() if any(mark in own for own in marks)
    )
    sections = [Section(RECAP, "Bowlers", [Table("", columns, rows)], footnote=footnote)] if rows else []
    mispaid = [f"{it.bowler.name}: {mispaid_words(it.mispaid, currency)}." for it in payees if it.mispaid]
    notes = [
        Note("Bowlers", [] if rows else ["Nobody has anything to collect yet."]),
        Note("Since they were paid", mispaid),
    ]
    return _headed(tournament, books, "Pay list", sections, notes)


def _marks(account: Account, juniors: Collection[int]) -> list[str]:
    applies = (account.is_waiting, account.fees_in_doubt, account.bowler.player in juniors)
    return [mark for mark, does in zip(_MARKS, applies, strict=True) if does]


def _pay_row(it: Account, marks: Sequence[str], currency: Currency) -> list[Cell]:
    amounts = (it.winnings, -it.fees_left, it.unpaid_fees, it.paid_out, it.due, -it.due)
    return [
        " ".join([it.bowler.name, *marks]),
        *(currency.show(each) if each > 0 else None for each in amounts),
        None,
    ]


def financial_statement(tournament: Tournament, books: TournamentBooks) -> Printout:
    currency, funds = currency_of(tournament), books.funds.values()
    amounts = [
        (
            it.lineage,
            it.expenses,
            it.amount - it.added,
            it.added,
            it.won,
            it.held,
            it.unspent + it.rounded_off,
        )
        for it in funds
    ]
    figures = ("Entries", "Lineage", "Expenses", "Prize fees", "Added", "Won", "Held", "Left")
    rows: list[list[Cell]] = [
        [fund.title, len(fund.placings), *map(currency.show, own)]
        for fund, own in zip(funds, amounts, strict=True)
    ]
    by_event = Table("", [Column("Event", NAME), *map(Column, figures)], rows)
    workings = [working_table(currency, each) for each in statement_workings(books)]
    sections = [Section(ROSTERS, "By event", [by_event])] * bool(rows)
    sections += [
        Section(SUMS, "The accounts", workings[:-2], across=2),
        Section(SUMS, "The cash", workings[-2:], across=2),
    ]
    return _headed(tournament, books, "Financial statement", sections, [])


def _headed(
    tournament: Tournament,
    books: TournamentBooks,
    title: str,
    sections: Sequence[Section],
    notes: Sequence[Note],
) -> Printout:
    """It is dated the day that it is made."""
    currency, unlisted = currency_of(tournament), listed([fund.title for fund in books.without_list])
    lines = [f"No prize list is saved for {unlisted}, so nothing is paid there."] * bool(unlisted)
    lines += [f"{fund.title}: {left_words(fund, currency)}" for fund in books.over_the_fund]
    lines += ["Some prizes are not decided yet."] * books.is_waiting
    return Printout(
        tournament.name,
        tournament.centre or f"Tournament of {long_date(tournament.date)}",
        title,
        week=0,
        weeks=0,
        date=tournament.today(),
        sections=sections,
        notes=[note for note in (*notes, Note("Prizes", lines)) if note.lines],
        provisional=books.is_waiting,
        occasion="The books",
    )


def account_rows(
    books: TournamentBooks, currency: Currency, juniors: Collection[int]
) -> Iterator[Sequence[xlsx.Cell]]:
    for it in books.by_name:
        amounts = (it.fees, it.pots.refunds, it.winnings, it.paid_in, it.written_off, it.paid_out, it.due)
        marks = ("yes" * it.is_waiting, "yes" * (it.bowler.player in juniors))
        yield it.bowler.code, it.bowler.name, *map(currency.number, amounts), *marks
