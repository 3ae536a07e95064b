"""What must hold of a ledger, and of the books that are kept from it."""

from collections.abc import Collection, Iterator, Sequence

from leagues.rules.money.books import Books
from leagues.rules.money.facts import DUES_KINDS, OF_BOWLERS, MoneyLine
from leagues.rules.money.workings import settlement_working


def ledger_faults(ledger: Sequence[MoneyLine], kinds: Collection[str]) -> Iterator[tuple[MoneyLine, str]]:
    """`kinds` are those that its fund can hold."""
    open_lines: dict[int, MoneyLine] = {}
    last = 0
    for line in ledger:
        if line.number != last + 1:
            yield line, f"line {last + 1}, before it, is missing"
        last = line.number
        if line.kind not in kinds:
            yield line, f"there is no kind {line.kind} in this ledger"
        elif (line.kind in OF_BOWLERS) != (line.player is not None):
            yield line, f"a line of {line.kind} names {'no' if line.player else 'a'} bowler"
        elif not line.reverses:
            open_lines[line.number] = line
            if line.amount < 0:
                yield line, "only a line that reverses another is below zero"
        elif not (original := open_lines.pop(line.reverses, None)):
            yield line, f"line {line.reverses} is not an earlier line that can be reversed"
        elif original.reversed_as(line.number).substance != line.substance:
            yield line, f"it must repeat line {line.reverses}’s date, kind and bowler, and negate its amount"
        elif original.week != line.week:
            yield line, f"it must belong to the same week as line {line.reverses}"


def books_faults(books: Books) -> Iterator[str]:
    faults = list(ledger_faults(books.money.ledger, DUES_KINDS))
    faults += [
        (line, "its bowler is not in the season")
        for line in books.money.ledger
        if line.player and line.player not in books.accounts
    ]
    yield from (f"ledger line {line.number}: {fault}" for line, fault in faults)
    if faults:
        return
    show = books.currency.show
    if (shared := sum(books.prizes.values()) + books.unshared) != books.fund:
        yield f"the fund is {show(books.fund)}, but {show(shared)} is shared out"
    if (settled := settlement_working(books).total) != books.cash:
        yield f"the ledger leaves {show(books.cash)} in hand, but settling everyone takes {show(settled)}"
