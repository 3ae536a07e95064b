"""The books as text, JSON and rows for a spreadsheet."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from leagues.exchange.xlsx import Cell
from leagues.reports.formats.text_tables import table_text
from leagues.rules.money.amounts import Currency
from leagues.rules.money.books import Books
from leagues.rules.money.facts import MoneyLine, Named
from leagues.rules.money.wording import over_the_fund
from leagues.rules.money.workings import Working, fund_working, statement_workings
from leagues.rules.wording.dates import format_date
from scoring.text import terminal_safe, terminal_safe_json


class _Figures(NamedTuple):
    charged: int
    paid: int
    balance: int
    prize: int
    net: int
    paid_out: int
    due: int


BALANCE_WIDTHS = {"id": 14, "name": 26, "team": 22} | dict.fromkeys(_Figures._fields, 11)
OWING_WIDTHS = BALANCE_WIDTHS | {"owes": 11, "postponed": 11}
LEDGER_WIDTHS = {
    **{"line": 7, "date": 12, "kind": 15, "bowler": 26, "amount": 11, "cash": 11},
    **{"note": 36, "reverses": 9, "by": 16, "entered": 24, "week": 7},
}


def treasury_json(books: Books) -> str:
    plain, payout = books.currency.plain, books.payout
    totals = {"fund": books.fund, "lineage": books.lineage, "secretary": books.secretary}
    totals |= {"cash": books.cash, "over": payout.over}
    data: dict[str, Any] = {
        "week": books.week or None,
        "currency": books.currency.code,
        **{key: plain(amount) for key, amount in totals.items()},
        "teams": [
            {"number": books.season.teams[team.team].number, "name": books.season.teams[team.team].name}
            | {
                key: plain(getattr(team, key))
                for key in ("place_money", "point_money", "special_money", "prize")
            }
            for team in sorted(payout.teams.values(), key=lambda team: books.season.teams[team.team].number)
        ],
        "bowlers": [
            {"id": account.bowler.code, "name": account.bowler.name}
            | {key: plain(amount) for key, amount in _figures(books, player)._asdict().items()}
            for player, account in books.accounts.items()
        ],
    }
    return terminal_safe_json(json.dumps(data, indent=2, ensure_ascii=False)) + "\n"


def treasury_text(books: Books, *, title: str) -> str:
    show, payout = books.currency.show, books.payout
    totals = {"Lineage": books.lineage, "Secretary": books.secretary, "Cash in hand": books.cash}
    teams = [(books.season.teams[team.team].name, *map(show, team.amounts)) for team in payout.teams.values()]
    bowlers = [
        (account.bowler.name, *map(show, _figures(books, player)))
        for player, account in books.accounts.items()
    ]
    parts = [
        f"{terminal_safe(title)}: the books {_when(books)}",
        _working_text(books, fund_working(books)),
        table_text([(label, show(amount)) for label, amount in totals.items()], flush_left={0}),
        *over_the_fund(payout, books.currency),
        table_text([("Team", "Place money", "Point money", "Specials", "Prize"), *teams], flush_left={0}),
        table_text(
            [("Bowler", *(key.replace("_", " ").capitalize() for key in _Figures._fields)), *bowlers],
            flush_left={0},
        ),
    ]
    return "\n\n".join(parts) + "\n"


def statement_text(books: Books, player: int, *, title: str) -> str:
    heading = f"{title}\nStatement for {books.accounts[player].bowler.name}, {_when(books)}"
    workings = (_working_text(books, each) for each in statement_workings(books, player))
    due = f"Due now: {books.currency.show(books.owing(player).amount)}"
    return "\n\n".join([heading, due, *workings]) + "\n"


def balance_rows(books: Books) -> Iterator[Sequence[Cell]]:
    for player, account in books.accounts.items():
        bowler = account.bowler
        team = books.season.teams[bowler.team].name if bowler.team else ""
        yield (
            terminal_safe(bowler.code),
            bowler.name,
            team,
            *map(books.currency.number, _figures(books, player)),
        )


def owing_rows(books: Books) -> Iterator[Sequence[Cell]]:
    for row, owing in zip(balance_rows(books), map(books.owing, books.accounts), strict=True):
        yield *row, *map(books.currency.number, (owing.amount, owing.postponed))


def ledger_rows(
    ledger: Sequence[MoneyLine], bowlers: Mapping[int, Named], currency: Currency, time_zone: str
) -> Iterator[Sequence[Cell]]:
    for line in ledger:
        name = bowlers[line.player].name if line.player else ""
        entered = f"{line.at.astimezone(ZoneInfo(time_zone)):%Y-%m-%d %H:%M %Z}" if line.at else ""
        amount, cash = map(currency.number, (line.amount, line.cash))
        yield (
            line.number,
            line.date,
            line.kind,
            name,
            amount,
            cash,
            line.note,
            line.reverses,
            line.by,
            entered,
            line.week,
        )


def _figures(books: Books, player: int) -> _Figures:
    account = books.accounts[player]
    return _Figures(
        charged=account.charged,
        paid=account.paid,
        balance=account.balance,
        prize=books.prizes[player],
        net=books.net(player),
        paid_out=account.paid_out,
        due=books.due(player),
    )


def _when(books: Books) -> str:
    return f"through week {books.week}" if books.week else "before the first night"


def _working_text(books: Books, working: Working) -> str:
    show = books.currency.show
    rows = [
        (f"{format_date(row.date)}  {row.label}" if row.date else row.label, show(row.amount), row.how)
        for row in working.rows
    ]
    return table_text([*rows, (working.total_label, show(working.total), "")], flush_left={0, 2})
