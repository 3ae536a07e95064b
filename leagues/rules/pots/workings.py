"""The working of each bowler's amount and of the night's cash, as the rows that add up to them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import (
    ADDED_MONEY,
    EXPENSE,
    INCOME,
    KINDS,
    LINEAGE_PAID,
    OF_THE_HOUSE,
    PAYMENT,
    PAYOUT,
    PAYOUT_RETURNED,
    REFUND,
    MoneyLine,
    PlacePrize,
)
from leagues.rules.money.workings import Working, WorkingRow, about_line
from leagues.rules.pots.accounts import PotAccount, PotBooks
from leagues.rules.pots.facts import BRACKETS, PLACES
from leagues.rules.pots.prizes import Win
from leagues.rules.pots.results import PotResult, Stake
from leagues.rules.wording.phrases import counted, entries_counted, number_ranges, ordinal

_CASH_LABELS = {
    PAYMENT: "Taken from bowlers",
    REFUND: "Refunded",
    PAYOUT: "Paid out",
    PAYOUT_RETURNED: "Handed back",
    **{kind: KINDS[kind] for kind in (ADDED_MONEY, INCOME, LINEAGE_PAID, EXPENSE, *OF_THE_HOUSE)},
}


def bowler_working(account: PotAccount, title: str, names: Mapping[int, str], currency: Currency) -> Working:
    """Its total is their `due`. `names` is for their partners."""
    rows = [row for pot, stake in account.stakes for row in stake_rows(pot, stake, names, currency)]
    rows += (WorkingRow(line.label, line.cash, about_line(line), line.date) for line in account.cash_lines)
    return Working(title, rows, due_label(account.due, is_waiting=account.is_waiting))


def due_label(due: int, *, is_waiting: bool) -> str:
    label = "To be paid" if due > 0 else "The bowler owes" if due else "All square"
    return label + ", so far" * is_waiting


def cash_working(lines: Sequence[MoneyLine]) -> Working:
    """What has gone into the box and come out."""
    totals = dict.fromkeys(_CASH_LABELS, 0)
    for line in (line for line in lines if line.kind in totals):
        totals[line.kind] += line.cash
    rows = [WorkingRow(_CASH_LABELS[kind], cash) for kind, cash in totals.items() if cash or kind == PAYMENT]
    return Working("Money in and out", rows, "Cash to count")


def claims_working(books: PotBooks) -> Working:
    """Whose the cash is. Its total is worked out apart from that cash, and must equal it."""
    due = [account.due for account in books.accounts.values()]
    waiting = ", ".join(pot.terms.name for pot in books.pots if pot.is_waiting)
    rows = [
        WorkingRow("Still to pay", books.to_pay, counted(sum(each > 0 for each in due), "bowler")),
        WorkingRow(
            "Less what bowlers still owe", -books.owed, counted(sum(each < 0 for each in due), "bowler")
        ),
        *[WorkingRow("Held for pots still to be decided", books.held, waiting)] * books.is_waiting,
        WorkingRow(
            "The house’s share", books.house_left, "The house has to put this in" * (books.house_left < 0)
        ),
    ]
    return Working("Who it belongs to", rows, "Cash to count")


def house_working(books: PotBooks, currency: Currency) -> Working:
    rows = [
        WorkingRow(
            pot.terms.name,
            pot.house or 0,
            f"{currency.show(pot.taken)} in fees, less {currency.show(pot.paid)} in prizes"
            + " so far" * pot.is_waiting,
            is_waiting=pot.is_waiting,
        )
        for pot in books.pots
        if pot.stakes
    ]
    for kind in OF_THE_HOUSE:
        if cash := sum(line.cash for line in books.lines if line.kind == kind):
            rows.append(WorkingRow(KINDS[kind], cash))
    return Working("The house’s share", rows, "Left to put in" if books.house_left < 0 else "Left to take")


def mispaid_words(amount: int, currency: Currency) -> str:
    return f"{currency.show(abs(amount))} {'underpaid' if amount > 0 else 'overpaid'}" if amount else "right"


def stake_rows(
    pot: PotResult, stake: Stake, names: Mapping[int, str], currency: Currency
) -> Iterator[WorkingRow]:
    name, fee = pot.terms.name, pot.terms.fee
    yield WorkingRow(name, -fee * stake.bought, f"{entries_counted(stake.bought)} at {currency.show(fee)}")
    if stake.refunded:
        yield WorkingRow(
            f"{name}: refund", stake.refund, f"{entries_counted(stake.refunded)} did not fit in the draw"
        )
    # Brackets that were won alike share a row, so forty of them still read as a few.
    alike: defaultdict[tuple[int, int, int, str], list[Win]] = defaultdict(list)
    for win in stake.wins:
        alike[win.place, win.level, win.amount, _how_much(pot, win, currency)].append(win)
    for (place, level, amount, how), wins in sorted(alike.items()):
        parts = filter(None, [_where(wins, names, currency), how])
        label = f"{name}: {'tied ' * (level > 1)}{ordinal(place)}"
        yield WorkingRow(label, amount * len(wins), ". ".join(parts))
    if stake.is_waiting:
        why = "Sales are still open" if pot.facts.is_selling else "A score or a handicap is still to come"
        yield WorkingRow(f"{name}: still in", 0, why, is_waiting=True)


def prizes_words(prizes: Sequence[PlacePrize], fund: int, currency: Currency) -> str:
    show = currency.show
    return " + ".join(
        show(each.amount) if each.percent is None else f"{each.percent:f}% of {show(fund)}" for each in prizes
    )


def _where(wins: Sequence[Win], names: Mapping[int, str], currency: Currency) -> str:
    first = wins[0]
    if first.bracket is None:
        return f"Scored {first.score}" + (f" with {names[first.partner]}" if first.partner else "")
    numbers = number_ranges(win.bracket or 0 for win in wins)
    if len(wins) == 1:
        return f"Bracket {numbers}"
    return f"{len(wins)} × {currency.show(first.amount)}, in brackets {numbers}"


def _how_much(pot: PotResult, win: Win, currency: Currency) -> str:
    """How the prizes of the places that it covers came to this amount."""
    terms, taken, has_bye = pot.terms, pot.taken, False
    if terms.kind == BRACKETS and pot.facts.draw and win.bracket:
        bowlers = sum(player is not None for player in pot.facts.draw[win.bracket - 1])
        taken, has_bye = terms.fee * bowlers, bowlers < PLACES and win.place == 1
    covered = terms.prizes[win.place - 1 : win.place - 1 + win.level]
    prizes = prizes_words(covered, taken, currency)
    share = Fraction(win.pooled) / (win.level * (2 if win.partner else 1))
    steps = [
        f"less {currency.show(terms.fee)} for the bye" * has_bye,
        f"shared by {win.level} {'pairs' if win.partner else 'bowlers'}" * (win.level > 1),
        "halved" * bool(win.partner),
        f"rounded {terms.rounding} to {currency.show(terms.unit)}" * (share != win.amount),
    ]
    is_plain = not any(steps) and all(each.percent is None for each in covered)
    return "" if is_plain else ", ".join(filter(None, [f"Prize: {prizes}", *steps]))
