"""Money that changes hands for a night's pots. It goes in a fund of its own, which is its own log."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from leagues.core.queries.books import read_ledger
from leagues.core.queries.pots import pot_books, pot_currency
from leagues.core.services.ledger import enter_lines
from leagues.core.services.writing import Actor, Kind, Write
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.models.money import SIDE_ACTION
from leagues.money.services.ledger import follow_side_action, reversal_of
from leagues.pots.services.storing import changing_pots
from leagues.rules.money.facts import HOUSE_IN, PAYMENT, TO_PRIZE_FUND, MoneyLine
from leagues.rules.pots.accounts import PotAccount, PotBooks
from leagues.rules.pots.nights import PotNight

EVERYONES_FEES = "With everyone’s fees"
"""The note on the lines of that one tap, by which they are undone together."""


class _Table:
    """A night's money, as it is under the lock."""

    def __init__(self, write: Write, night: PotNight) -> None:
        self.write, self.night = write, night
        self.books: PotBooks = pot_books(write.season, night)
        self.show = pot_currency(write.season).show

    def line(self, kind: str, amount: int, player: int | None = None, note: str = "") -> MoneyLine:
        today = self.write.season.league.today()
        return MoneyLine(0, today, kind, amount, player, note, week=self.night.week.number)

    def account(self, player: int) -> PotAccount:
        if player not in self.night.season.registrations:
            raise Refused(Code.GONE, "That bowler is not in this season. Nothing was recorded.")
        return self.books.account(player)

    def stale(self, player: int) -> Refused:
        due = self.books.account(player).due
        state = (
            f"is due {self.show(due)}" if due > 0 else f"owes {self.show(-due)}" if due else "is all square"
        )
        now = f"{self.night.name(player)} {state} now"
        return Refused(Code.STALE, f"Nothing was recorded, as {now}. Check it, then try again.")


@contextmanager
def _at_table(season: Season, week: int, actor: Actor) -> Iterator[_Table]:
    with changing_pots(season, week, actor, Kind.ROUTINE) as (write, night):
        yield _Table(write, night)


def settle(*, season: Season, week: int, shown: Mapping[int, int], actor: Actor) -> None:
    """Take what these bowlers owe, or hand over what they are due. `shown` has each `due` on the page."""
    with _at_table(season, week, actor) as table:
        lines = []
        for player, due in shown.items():
            account = table.account(player)
            if account.due != due:
                raise table.stale(player)
            if due:
                lines.append(table.line(account.kind_for(due), abs(due), player))
        enter(table.write, lines)


def settle_part(
    *, season: Season, week: int, player: int, amount: int, is_taken: bool, shown: int, actor: Actor
) -> None:
    """Take or hand over some other amount. `shown` is their `due` on the page."""
    with _at_table(season, week, actor) as table:
        account, name = table.account(player), table.night.name(player)
        if account.due != shown:
            raise table.stale(player)
        check_amount(amount)
        if is_taken and amount > (most := account.most_to_take):
            raise Refused(
                Code.INVALID, f"{name} has only {table.show(most)} to pay. Give the rest as change."
            )
        if not is_taken and amount > account.due:
            waiting = " A prize that is not decided yet cannot be paid." * account.is_waiting
            raise Refused(Code.INVALID, f"{name} is due only {table.show(max(account.due, 0))}.{waiting}")
        enter(table.write, [table.line(account.kind_for(-amount if is_taken else amount), amount, player)])


def take_fees(*, season: Season, week: int, shown: Mapping[int, int], actor: Actor) -> None:
    """These bowlers paid as they bought. `shown` has each one's `unpaid_fees` on the page."""
    with _at_table(season, week, actor) as table:
        for player, fees in shown.items():
            if table.account(player).unpaid_fees != fees:
                raise table.stale(player)
        lines = [table.line(PAYMENT, fees, player, EVERYONES_FEES) for player, fees in shown.items() if fees]
        enter(table.write, lines)


def can_pass_on(season: Season) -> bool:
    """Whether it keeps books in the side action's currency."""
    return (season.currency, season.decimals) == (season.pot_currency, season.pot_decimals)


def move_house_part(*, season: Season, week: int, kind: str, amount: int, shown: int, actor: Actor) -> None:
    """`kind` is one of OF_THE_HOUSE, and `shown` is the `house_left` on the page."""
    with _at_table(season, week, actor) as table:
        write, books, show = table.write, table.books, table.show
        if books.house_left != shown:
            now = f"the house’s share is {show(books.house_left)} now"
            raise Refused(Code.STALE, f"Nothing was recorded, as {now}. Check it, then try again.")
        check_amount(amount)
        if kind == HOUSE_IN:
            if amount > -books.house_left:
                raise Refused(
                    Code.INVALID, f"The house has only {show(max(-books.house_left, 0))} to put in."
                )
        else:
            _check_taking_out(table, amount)
        line = table.line(kind, amount)
        write.note(f"{line.label}, {show(amount)}")
        if kind == TO_PRIZE_FUND:
            if not can_pass_on(write.season):
                raise Refused(Code.INVALID, f"The season has no prize fund in {write.season.pot_currency}.")
            follow_side_action(write, line)
        enter(write, [line])


def _check_taking_out(table: _Table, amount: int) -> None:
    books, show = table.books, table.show
    if amount > books.house_left:
        waiting = " Money in a pot that is not decided yet cannot be taken." * books.is_waiting
        raise Refused(Code.INVALID, f"The house’s share is only {show(max(books.house_left, 0))}.{waiting}")
    if amount > books.cash:
        raise Refused(
            Code.INVALID, f"The box holds only {show(max(books.cash, 0))}. Take what is owed first."
        )
    if (short := books.to_pay + books.held + amount - books.cash) > 0:
        table.write.ask(
            f"That leaves the box {show(short)} short of the prizes, until what is owed comes in."
        )


def reverse(*, season: Season, week: int, numbers: Collection[int], reason: str, actor: Actor) -> None:
    """Cancel some of a night's lines. What was passed to the prize fund is taken back from that too."""
    with changing_pots(season, week, actor, Kind.ROUTINE) as (write, _):
        ledger = read_ledger(write.season, SIDE_ACTION, weeks=[week])
        lines = [reversal_of(ledger, number, reason) for number in sorted(set(numbers))]
        for line in (line for line in lines if line.kind == TO_PRIZE_FUND and write.season.currency):
            follow_side_action(write, line)
        enter(write, lines)


def enter(write: Write, lines: Sequence[MoneyLine], season: Season | None = None) -> None:
    """Number these lines, sign them and add them, by default to the write's own season."""
    season = season or write.season
    enter_lines(season, lines, pot_currency(season), by=write.actor.name, fund=SIDE_ACTION)


def check_amount(amount: int) -> None:
    if amount <= 0:
        raise Refused(Code.INVALID, "An amount must be more than zero.")
