"""Add to the ledger. It says who did what and why, so its lines are not in the season's history too."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.utils import timezone

from leagues.core.queries.books import books_of
from leagues.core.services.ledger import add_lines, keep_bases
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.money.services.terms import check_same_books
from leagues.rules.money.books import Books
from leagues.rules.money.corrections import basis_of, is_paid_out
from leagues.rules.money.facts import (
    EXPENSE,
    FROM_SIDE_ACTION,
    INCOME,
    KINDS,
    OF_BOWLERS,
    OF_THE_FUND,
    PAYMENT,
    PAYOUT,
    PAYOUT_RETURNED,
    TYPED_KINDS,
    WRITE_OFF,
    MoneyLine,
    standing_lines,
    weeks_by_date,
)


class Item(NamedTuple):
    """A line that is yet to be entered."""

    kind: str
    amount: int
    player: int | None = None
    note: str = ""


def record(
    *,
    season: Season,
    items: Sequence[Item],
    date: datetime.date,
    week: int | None = None,
    known: int,
    actor: Actor,
) -> None:
    """`known` is how many lines the ledger had when the page was made. Money entered since is not doubled.

    With no `week`, the lines belong to any that is on their date.
    """
    with _changing_ledger(season, actor) as write:
        books = books_of(write.season)
        week = week or weeks_by_date(books.season.facts.weeks).get(date)
        lines = [
            MoneyLine(number, date, **item._asdict(), week=week)
            for number, item in enumerate(items, len(books.money.ledger) + 1)
        ]
        _enter(write, books, lines, known)


def write_off(*, season: Season, player: int, due: int, known: int, actor: Actor) -> None:
    """Clear what is due from a bowler, at the prize fund's cost. `due` is what the page showed."""
    with _changing_ledger(season, actor) as write:
        books = books_of(write.season)
        line = MoneyLine(len(books.money.ledger) + 1, write.season.league.today(), WRITE_OFF, due, player)
        _check(books, line, books.money.ledger[known:])
        if due != (now := books.owing(player).amount):
            raise Refused(Code.STALE, f"Nothing was written off, as {books.currency.show(now)} is due now.")
        _enter(write, books, [line._replace(amount=books.to_write_off(player))], known)


def _enter(write: Write, books: Books, lines: Sequence[MoneyLine], known: int) -> None:
    for line in lines:
        _check(books, line, books.money.ledger[known:])
        write.note(describe(books, line))
    for question in dict.fromkeys(doubt for line in lines for doubt in _doubts(books, line)):
        write.ask(question)
    paid_out = sum(line.amount for line in lines if line.kind == PAYOUT)
    if paid_out and paid_out > books.cash:
        write.ask(f"That is more than the cash in hand, which is {books.currency.show(books.cash)}.")
    _add(write, books, lines)


def reverse(*, season: Season, number: int, reason: str, actor: Actor) -> None:
    with _changing_ledger(season, actor) as write:
        books = books_of(write.season)
        line = reversal_of(books.money.ledger, number, reason)
        if line.kind == FROM_SIDE_ACTION:
            where = f"Side action → Pay, in week {line.week}" if line.week else "Side action → Pay"
            raise Refused(Code.INVALID, f"Reverse this under {where}. That takes it back from both funds.")
        _add(write, books, [line])


def reversal_of(ledger: Sequence[MoneyLine], number: int, reason: str) -> MoneyLine:
    """The next line of a ledger, which cancels the one with this number."""
    line = next((each for each in ledger if each.number == number), None)
    if line is None or not line.is_reversible:
        raise Refused(Code.INVALID, "That line cannot be reversed. Enter the right one as a new line.")
    if earlier := next((each for each in ledger if each.reverses == number), None):
        raise Refused(Code.STALE, f"{earlier.by or 'Someone'} has already reversed that line.")
    return line.reversed_as(len(ledger) + 1)._replace(note=reason)


def follow_side_action(write: Write, passed: MoneyLine) -> None:
    """Enter the prize fund's half of a side-action line that passes money to it, or takes that back.

    It asks and tells nothing, as whoever runs the side action may not see the books.
    """
    books = books_of(write.season)
    ledger = books.money.ledger
    line = passed._replace(number=len(ledger) + 1, kind=FROM_SIDE_ACTION)
    if passed.reverses:
        alike = (FROM_SIDE_ACTION, passed.date, passed.week, -passed.amount)
        halves = [it for it in standing_lines(ledger) if (it.kind, it.date, it.week, it.amount) == alike]
        if not halves:  # `verify` reports a half that stands alone. Taking it back puts the two right.
            return
        line = reversal_of(ledger, halves[-1].number, passed.note)
    _add(write, books, [line])


def describe(books: Books, line: MoneyLine) -> str:
    who = f"{books.accounts[line.player].bowler.name}: " if line.player else ""
    return f"{who}{line.label}, {books.currency.show(line.amount)}"


@contextmanager
def _changing_ledger(season: Season, actor: Actor) -> Iterator[Write]:
    with changing(Scope(competition=season.pk), actor=actor, action="ledger", kind=Kind.ROUTINE) as write:
        check_same_books(write, season)
        yield write


def _add(write: Write, books: Books, lines: Sequence[MoneyLine]) -> None:
    if any(line.kind in OF_THE_FUND for line in lines) and is_paid_out(books):
        keep_bases(write.season, [basis_of(books)])
    add_lines(write.season, [line._replace(by=write.actor.name, at=timezone.now()) for line in lines])


def _check(books: Books, line: MoneyLine, unseen: Sequence[MoneyLine]) -> None:
    if line.kind not in TYPED_KINDS:
        raise Refused(Code.INVALID, f"“{KINDS[line.kind]}” is recorded under Side action → Pay.")
    if line.amount <= 0:
        raise Refused(Code.INVALID, "An amount must be more than zero.")
    if (line.kind in OF_BOWLERS) != (line.player is not None):
        need = "does not belong to a bowler, so choose Nobody" if line.player else "needs a bowler"
        raise Refused(Code.INVALID, f"“{KINDS[line.kind]}” {need}.")
    if line.player is not None and line.player not in books.accounts:
        raise Refused(Code.GONE, "That bowler is no longer in this season. Nothing was recorded.")
    for other in reversed(unseen):
        is_apart = line.kind in (INCOME, EXPENSE) and other.amount != line.amount
        if other.player == line.player and (line.player or (other.kind == line.kind and not is_apart)):
            raise Refused(
                Code.STALE,
                f"Nothing was recorded, as {other.by or 'someone'} entered this after you opened the page. "
                f"{describe(books, other)}. If there is more to record, enter it again.",
            )
    if line.kind == WRITE_OFF and line.player:
        account = books.accounts[line.player]
        if line.amount > (debt := max(account.paid_out - account.balance, account.debt)):
            raise Refused(Code.INVALID, f"{account.bowler.name} owes only {books.currency.show(debt)}.")


def _doubts(books: Books, line: MoneyLine) -> Iterator[str]:
    if not line.player:
        return
    show, account = books.currency.show, books.accounts[line.player]
    if line.kind == PAYOUT:
        if not books.is_final:
            yield "The season is not decided, so prizes may still change."
        if line.amount != (due := books.due(line.player)):
            yield f"{account.bowler.name} is due {show(due)} now, not {show(line.amount)}."
    elif line.kind == PAYOUT_RETURNED:
        if line.amount > account.paid_out:
            yield f"{account.bowler.name} has been paid out only {show(account.paid_out)}."
    elif line.kind == WRITE_OFF:
        if is_paid_out(books):
            yield "A write-off comes out of the prize fund, so it lowers prizes that have been paid out."
        if books.is_final and books.with_line(line).payout.over > books.payout.over:
            yield "That leaves the prize list over the fund, so it would pay nothing."
    elif line.kind == PAYMENT and books.is_final:
        if line.amount > (due := books.owing(line.player).amount):
            yield f"Only {show(due)} is due from {account.bowler.name} now, after their prize."
    else:
        season = sum(books.money.rate_in(week.number).fee for week in books.season.regular_weeks)
        if season and line.amount > season + account.debt:
            yield f"{show(line.amount)} is more than a whole season’s fees, which are {show(season)}."
