"""Checking in, and money that changes hands. The ledger is its own log, and none of this outdates a cache."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from leagues.core.services.ledger import enter_lines
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Tournament
from leagues.money.services.ledger import reversal_of
from leagues.pots.services.paying import EVERYONES_FEES, check_amount
from leagues.rules.money.facts import (
    OF_THE_DIRECTOR,
    PAYMENT,
    PAYOUT,
    PAYOUT_RETURNED,
    REFUND,
    WRITE_OFF,
    MoneyLine,
)
from leagues.tournaments.queries.books import books_of, juniors_in
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.rules.books import FOR_A_TEAM, Account

PAY, TAKE = "pay", "take"
_SET_OFF = "Fees kept back from the prize"
_TOGETHER = "Settled as one amount"
_GONE = "That bowler is no longer in this tournament. Nothing was recorded."


class _Desk:
    """The books as they are under the lock."""

    def __init__(self, write: Write, tournament: Tournament) -> None:
        self.write, self.tournament = write, write.current(tournament)
        self.books, self.currency = books_of(tournament), currency_of(self.tournament)
        self.show = self.currency.show
        if (self.tournament.currency, self.tournament.decimals) != (tournament.currency, tournament.decimals):
            raise _stale("the currency has changed")

    def account(self, player: int | None) -> Account:
        if player is None or player not in self.books.accounts:
            raise Refused(Code.GONE, _GONE)
        return self.books.accounts[player]

    def as_shown(self, player: int | None, due: int) -> Account:
        account = self.account(player)
        if (now := account.due) != due:
            state = (
                f"is due {self.show(now)}"
                if now > 0
                else f"owes {self.show(-now)}"
                if now
                else "is all square"
            )
            raise _stale(f"{account.bowler.name} {state} now")
        return account

    def line(self, kind: str, amount: int, player: int | None = None, note: str = "") -> MoneyLine:
        return MoneyLine(0, self.tournament.today(), kind, amount, player, note)

    def enter(self, lines: Sequence[MoneyLine]) -> None:
        enter_lines(self.tournament, lines, self.currency, by=self.write.actor.name)

    def hand_over(self, account: Account, amounts: Mapping[str, int], note: str = "") -> None:
        """`amounts` is by kind of line."""
        bowler, note = account.bowler, note or _TOGETHER * (len(amounts) > 1)
        if PAYOUT in amounts and bowler.player in juniors_in(self.tournament):
            self.write.note(f"{bowler.name}: a prize of {self.show(amounts[PAYOUT])}")
            self.write.ask(
                f"{bowler.name} is a junior, and a prize in cash can cost a junior their standing. "
                "Your association may want it paid to a scholarship account, or signed for by a parent."
            )
        self.enter([self.line(kind, amount, bowler.player, note) for kind, amount in amounts.items()])


def _stale(why: str) -> Refused:
    return Refused(Code.STALE, f"Nothing was recorded, as {why}. Check it, then try again.")


@contextmanager
def _locked(tournament: Tournament, actor: Actor) -> Iterator[Write]:
    with changing(Scope(competition=tournament.pk), actor=actor, action="ledger", kind=Kind.ROUTINE) as write:
        yield write


@contextmanager
def _at_desk(tournament: Tournament, actor: Actor) -> Iterator[_Desk]:
    result_of(tournament)  # Before the lock, so that balls do not wait for it.
    with _locked(tournament, actor) as write:
        yield _Desk(write, tournament)


def check_in(*, tournament: Tournament, player: int, is_in: bool, actor: Actor) -> None:
    with _locked(tournament, actor):
        if not tournament.entrants.filter(player=player).update(is_checked_in=is_in):
            raise Refused(Code.GONE, _GONE)


def take_fees(
    *,
    tournament: Tournament,
    amounts: Mapping[int, int],
    shown: int,
    payer: int | None = None,
    arriving: Collection[int] = (),
    actor: Actor,
) -> None:
    """Take these amounts, by player, and check in those who are `arriving`.

    `shown` is all that the page had them owing. With no `payer`, everyone paid their own.
    """
    with _at_desk(tournament, actor) as desk:
        accounts = {player: desk.account(player) for player in amounts}
        who = desk.account(payer).bowler.name if payer else ""
        is_own = list(amounts) == [payer]
        if (owed := sum(account.unpaid_fees for account in accounts.values())) != shown:
            raise _stale(f"{f'{who} has' if is_own else 'they have'} {desk.show(owed)} to pay now")
        for player, amount in amounts.items():
            check_amount(amount)
            if amount > (most := accounts[player].unpaid_fees):
                raise _too_much(desk, accounts[player], most)
        note = "" if is_own else FOR_A_TEAM if payer else EVERYONES_FEES
        desk.enter([desk.line(PAYMENT, amount, player, note) for player, amount in amounts.items()])
        tournament.entrants.filter(player__in=arriving).update(is_checked_in=True)


def _too_much(desk: _Desk, account: Account, most: int) -> Refused:
    return Refused(
        Code.INVALID, f"{account.bowler.name} has only {desk.show(most)} to pay. Give the rest as change."
    )


def settle(*, tournament: Tournament, player: int, shown: int, keeping_back: int = 0, actor: Actor) -> None:
    """Hand over a bowler's `due`, which the page had as `shown`, or take it.

    `keeping_back` is the unpaid fees that the director has agreed to take from the prize.
    """
    with _at_desk(tournament, actor) as desk:
        account = desk.as_shown(player, shown)
        if account.fees_in_doubt != keeping_back:
            raise _stale(f"{account.bowler.name} has {desk.show(account.unpaid_fees)} in unpaid fees now")
        desk.hand_over(account, account.settling, _SET_OFF * bool(keeping_back))


def settle_part(
    *, tournament: Tournament, player: int | None, way: str, amount: int, shown: int, actor: Actor
) -> None:
    """Some other amount. `way` is PAY, TAKE or WRITE_OFF, and `shown` is their `due` on the page."""
    with _at_desk(tournament, actor) as desk:
        account = desk.as_shown(player, shown)
        name = account.bowler.name
        check_amount(amount)
        if way == PAY:
            if amount > account.most_to_pay:
                waiting = " A prize that is not decided yet cannot be paid." * account.is_waiting
                raise Refused(Code.INVALID, f"{name} is due only {desk.show(account.most_to_pay)}.{waiting}")
            desk.hand_over(account, account.part(amount, (REFUND, PAYOUT)))
        elif way == TAKE:
            if amount > account.most_to_take:
                raise _too_much(desk, account, account.most_to_take)
            desk.hand_over(account, account.part(amount, (PAYMENT, PAYOUT_RETURNED)))
        elif amount > account.unpaid_fees:
            raise Refused(Code.INVALID, f"{name} owes only {desk.show(account.unpaid_fees)} in fees.")
        else:
            desk.hand_over(account, {WRITE_OFF: amount})


def record(*, tournament: Tournament, kind: str, amount: int, note: str, known: int, actor: Actor) -> None:
    """A line that is no bowler's. `known` is how many the ledger had when the page was made."""
    with _at_desk(tournament, actor) as desk:
        if kind not in OF_THE_DIRECTOR:
            raise Refused(Code.INVALID, "A bowler’s money is recorded at check-in or at the payout.")
        check_amount(amount)
        for other in desk.books.ledger[known:]:
            if (other.kind, other.amount) == (kind, amount):
                raise _stale(f"{other.by or 'someone'} has just entered the same, as line {other.number}")
        desk.enter([desk.line(kind, amount, note=note)])


def reverse(*, tournament: Tournament, numbers: Collection[int], reason: str, actor: Actor) -> None:
    with _at_desk(tournament, actor) as desk:
        about = defaultdict(list)  # Everyone's fees can be thousands of lines, so each is not searched for.
        for line in desk.books.ledger:
            about[line.number].append(line)
            about[line.reverses or 0].append(line)
        desk.enter([reversal_of(about[number], number, reason) for number in sorted(set(numbers))])
