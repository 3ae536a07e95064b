"""Each amount's working, as the rows that add up to it. Pages and printouts show the same ones."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from leagues.rules.money import facts as kinds
from leagues.rules.money.books import Books
from leagues.rules.money.corrections import mispaid
from leagues.rules.money.facts import MoneyLine
from leagues.rules.money.fees import Fee
from leagues.rules.money.prizes import Share, SpecialWin, TeamPrize, Win
from leagues.rules.money.projection import Projection
from leagues.rules.money.specials import unwon_specials, why_unwinnable
from leagues.rules.points import points_words
from leagues.rules.wording.phrases import counted, ordinal

_CREDITS = (kinds.PAYMENT, kinds.WRITE_OFF)


class WorkingRow(NamedTuple):
    label: str
    amount: int
    how: str = ""
    date: datetime.date | None = None
    is_waiting: bool = False
    """Its amount is not known yet, and counts for nothing until it is."""


class Working(NamedTuple):
    title: str
    rows: Sequence[WorkingRow]
    total_label: str

    @property
    def total(self) -> int:
        return sum(row.amount for row in self.rows)


def fund_working(books: Books) -> Working:
    full = [fee.to_fund for fee in books.fees if not fee.is_absent_fee]
    absent = [fee.to_fund for fee in books.fees if fee.is_absent_fee]
    rows = [
        WorkingRow("Prize fees", sum(full), _times(books, full)),
        WorkingRow("Absent fees", sum(absent), _times(books, absent)),
        WorkingRow("Charges", books.totals[kinds.CHARGE]),
        WorkingRow("Income", books.totals[kinds.INCOME]),
        WorkingRow("From the side action", books.totals[kinds.FROM_SIDE_ACTION]),
        WorkingRow("Expenses", -books.totals[kinds.EXPENSE]),
        WorkingRow("Write-offs", -books.totals[kinds.WRITE_OFF]),
    ]
    return Working("The prize fund", used_rows(rows), "Prize fund")


def lineage_working(books: Books) -> Working:
    rows = [
        lineage_row(books, books.fees),
        WorkingRow("Postponed", -books.postponed_lineage, "Owed once it is bowled"),
        WorkingRow("Paid", -books.totals[kinds.LINEAGE_PAID]),
    ]
    return Working("The centre", used_rows(rows), "Owed to the centre")


def secretary_working(books: Books) -> Working:
    parts = [fee.secretary for fee in books.fees]
    rows = [
        WorkingRow("Fees", sum(parts), _times(books, parts)),
        WorkingRow("Paid", -books.totals[kinds.SECRETARY_PAID]),
    ]
    return Working("The secretary", used_rows(rows), "Owed to the secretary")


def lineage_row(books: Books, fees: Iterable[Fee]) -> WorkingRow:
    parts = [fee.lineage for fee in fees]
    return WorkingRow("Lineage", sum(parts), _times(books, parts))


def cash_working(books: Books) -> Working:
    totals = {kind: sign * books.totals[kind] for kind, sign in kinds.CASH_SIGNS.items()}
    plurals = {kinds.PAYMENT: "Payments", kinds.REFUND: "Refunds", kinds.EXPENSE: "Expenses"}
    rows = [WorkingRow(plurals.get(kind, label), totals[kind]) for kind, label in kinds.KINDS.items()]
    return Working("Cash", used_rows(rows), "Cash in hand")


def sharing_working(books: Books) -> Working:
    payout = books.payout
    points = f"For {points_words(payout.points)}"
    if payout.points:
        points += f", at about {books.currency.show(round(payout.point_money / payout.points))} each"
    rows = [
        WorkingRow("Point money", payout.point_money, points),
        WorkingRow("Places", payout.place_money),
        WorkingRow("Specials", payout.special_money),
        WorkingRow("Not shared out", books.fund if payout.over or not payout.teams else 0),
    ]
    return Working("How the fund is shared", used_rows(rows), "Prize fund")


def specials_working(books: Books) -> Working:
    rows = []
    for each in books.payout.specials:
        holders = books.season.teams if each.of_team else books.season.registrations
        label = f"{each.special.title}: {holders[each.win.holder].name}"
        rows.append(WorkingRow(label, each.win.amount, _special_how(books, each)))
    return Working("Winners", rows, "Specials")


def unwon_workings(books: Books) -> list[Working]:
    """One working, or none if every special is won."""
    rows = [WorkingRow(each.title, each.amount, each.why) for each in unwon_specials(books)]
    return [Working("Specials that nobody wins", rows, "Stays in the fund")] if rows else []


def mispaid_workings(books: Books) -> list[Working]:
    """Who was overpaid and who underpaid, if anyone. The cash in hand makes the two totals equal."""
    amounts = mispaid(books)
    sides = []
    for title, sign, rest in (
        ("Overpaid", -1, "From the cash in hand"),
        ("Underpaid", 1, "To the cash in hand"),
    ):
        rows = [
            WorkingRow(f"{books.accounts[player].bowler.name} was {title.lower()} by", sign * amount)
            for player, amount in amounts.items()
            if sign * amount > 0
        ]
        if (difference := -sign * sum(amounts.values())) > 0:
            rows.append(WorkingRow(rest, difference))
        sides.append(Working(title, rows, f"{title} in all"))
    return sides if amounts else []


def projection_workings(books: Books, projection: Projection) -> list[Working]:
    show, prizes = books.currency.show, projection.prizes
    fund = [
        WorkingRow("So far", projection.so_far, f"Through week {books.week}" if books.week else ""),
        WorkingRow("Still to come", sum(projection.to_come), _times(books, projection.to_come)),
    ]
    left = show(projection.fund - projection.special_money)
    rows = []
    for special in prizes.specials:
        if why := why_unwinnable(books.season, special):
            rows.append(
                WorkingRow(special.title, 0, f"{why}, so its {show(sum(special.amounts))} stays in the fund")
            )
        else:
            places = enumerate(special.amounts, 1)
            rows += (WorkingRow(f"{special.title}, {ordinal(place)}", amount) for place, amount in places)
    rows += [
        WorkingRow(
            f"{ordinal(place)} place", amount, "" if each.percent is None else f"{each.percent:f}% of {left}"
        )
        for place, (each, amount) in enumerate(zip(prizes.places, projection.places, strict=False), 1)
    ]
    value = projection.point_value
    how = "" if value is None else f"About {show(value)} for each of {points_words(projection.points)}"
    rows.append(WorkingRow("Over the fund" if projection.over else "Point money", projection.left, how))
    return [Working("The fund", fund, "Projected fund"), Working("The prizes", rows, "Projected fund")]


def settlement_working(books: Books) -> Working:
    """Where the cash in hand goes. Its total is worked out apart from that cash, and must equal it."""
    due = [books.due(player) for player in books.accounts]
    to, by = [each for each in due if each > 0], [each for each in due if each < 0]
    rows = [
        WorkingRow("To pay to bowlers, after what they owe", sum(to), counted(len(to), "bowler")),
        WorkingRow("To the centre", books.owed_to_centre),
        WorkingRow("To the centre, for postponed matches", books.postponed_lineage),
        WorkingRow("To the secretary", books.owed_to_secretary),
        WorkingRow("Prize money that no bowler gets", books.unshared),
        WorkingRow(
            "Less what bowlers still owe", sum(by), f"{counted(len(by), 'bowler')}, after their prizes"
        ),
    ]
    return Working("Still to settle", used_rows(rows), "Needed to settle up")


def statement_workings(books: Books, player: int, *, with_prize: bool = False) -> list[Working]:
    """A prize is left out while it is only a guess, unless it is asked for."""
    is_shown = with_prize or books.is_final or books.accounts[player].paid_out
    net = [net_working(books, player)] if is_shown else []
    has_postponed = books.owing(player).postponed
    return [account_working(books, player), *([due_working(books, player)] if has_postponed else []), *net]


def due_working(books: Books, player: int) -> Working:
    owing = books.owing(player)
    rows = [
        WorkingRow("Not paid", -owing.balance),
        WorkingRow("Postponed", -owing.postponed, "Due once it is bowled"),
    ]
    return Working("What is due", rows, "Due now")


def account_working(books: Books, player: int) -> Working:
    account = books.accounts[player]
    rows = [
        WorkingRow(
            f"Week {fee.week} fee" + ", postponed" * fee.is_postponed,
            -fee.amount,
            why_owed(books, fee),
            books.season.weeks[fee.week].date,
        )
        for fee in account.fees
    ]
    rows += [
        WorkingRow(
            line.label, line.amount if line.kind in _CREDITS else -line.amount, about_line(line), line.date
        )
        for line in account.lines
        if line.kind not in kinds.OF_PRIZES
    ]
    return Working(
        "Fees and payments", sorted(rows, key=lambda row: row.date or datetime.date.min), "Balance"
    )


def net_working(books: Books, player: int) -> Working:
    account = books.accounts[player]
    rows = [
        _share_row(books, team, team.shares[player])
        for team in books.payout.teams.values()
        if player in team.shares
    ]
    rows += _special_rows(books, player, of_team=False)
    if account.balance:
        how = f"Paid {books.currency.show(account.paid)} of {books.currency.show(account.charged)}"
        unpaid = "Fees owed" if books.is_final else "Fees not paid"
        rows.append(WorkingRow(unpaid if account.debt else "Paid ahead", account.balance, how))
    if account.paid_out:
        rows.append(WorkingRow("Paid out already", -account.paid_out))
    due = sum(row.amount for row in rows)
    if not books.is_final:
        return Working("If the season ended now", rows, "Would be paid out" if due >= 0 else "Would be short")
    return Working("Prize and payout", rows, "To be paid out" if due >= 0 else "The bowler owes")


def team_working(books: Books, team: TeamPrize) -> Working:
    show, payout, place = books.currency.show, books.payout, team.place
    listed = books.money.prizes.places[place.place - 1 : place.place - 1 + place.level]
    left = show(payout.fund - payout.special_money)
    percents = [
        f"{each.percent:f}% of {left}" for each in listed if each.percent is not None and place.amount
    ]
    how = f"{show(payout.point_money)} × {points_words(team.points.weight)} ÷ {payout.points.normalize():f}"
    rows = [
        WorkingRow(
            f"{ordinal(place.place)} place", place.amount, ". ".join([*percents, *_level(books, place)])
        ),
        WorkingRow(
            "Point money",
            team.point_money,
            (how if payout.points else "Shared equally") + _spare(team.points),
        ),
        *_special_rows(books, team.team, of_team=True),
    ]
    return Working(books.season.teams[team.team].name, rows, "Team prize")


def why_owed(books: Books, fee: Fee) -> str:
    team = books.season.teams[fee.team].name
    absence = "" if not fee.is_absent else "absent fee" if fee.is_absent_fee else "absent, full fee"
    if fee.filled_by is None:
        return f"On the roster of {team}, with no lineup"
    if fee.filled_by != fee.player:
        who = f"{books.season.registrations[fee.filled_by].name} substituted"
    else:
        who = team if fee.is_regular else f"Substitute for {team}"
    return f"{who}: {absence}" if absence else who


def _share_row(books: Books, team: TeamPrize, share: Share) -> WorkingRow:
    weeks = sum(each.weight for each in team.shares.values())
    part = f"× {counted(int(share.weight), 'week')} ÷ {weeks}" if weeks else f"÷ {len(team.shares)}"
    how = f"{books.currency.show(team.prize)} {part}{_spare(share)}"
    return WorkingRow(f"Share of {books.season.teams[team.team].name}", share.amount, how)


def _special_rows(books: Books, holder: int, *, of_team: bool) -> Iterator[WorkingRow]:
    for each in books.payout.specials:
        if (each.win.holder, each.of_team) == (holder, of_team):
            yield WorkingRow(each.special.title, each.win.amount, _special_how(books, each))


def _special_how(books: Books, each: SpecialWin) -> str:
    return ". ".join([f"{ordinal(each.win.place)}, with {each.figure}", *_level(books, each.win)])


def _level(books: Books, win: Win) -> list[str]:
    is_shared = win.level > 1 and win.pooled
    return [f"{win.level} are tied, and share {books.currency.show(win.pooled)}"] if is_shared else []


def _spare(share: Share) -> str:
    return ", rounded up" if share.spare else ""


def about_line(line: MoneyLine) -> str:
    return f"Line {line.number}" + (f": {line.note}" if line.note else "")


def _times(books: Books, amounts: Iterable[int]) -> str:
    times = Counter(filter(None, amounts))
    return " + ".join(f"{count:,} × {books.currency.show(amount)}" for amount, count in times.items())


def used_rows(rows: Sequence[WorkingRow]) -> list[WorkingRow]:
    """Leave out the rows whose amount is zero, except the first."""
    return [rows[0], *(row for row in rows[1:] if row.amount)]
