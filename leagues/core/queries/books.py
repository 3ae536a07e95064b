"""A season's money, as the facts that the books are kept from. None of it is cached, or for the public."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from leagues.core.queries.absences import as_expected
from leagues.core.queries.replays import season_result
from leagues.core.queries.rosters import merged_into
from leagues.models import Competition, LedgerLine, Season
from leagues.models.money import DUES
from leagues.rules.money.amounts import currency_of
from leagues.rules.money.books import Books, keep_books
from leagues.rules.money.facts import PAYOUT, Basis, MoneyFacts, MoneyLine, PrizeList, Rate


def ledger_lines() -> QuerySet[Any]:
    """Each has the id of its `bowler`: its player, or whoever that has been merged into."""
    return LedgerLine.objects.annotate(bowler=Coalesce("player__merged_into", "player"))


def read_ledger(competition: Competition, fund: str = DUES, *, weeks: Sequence[int] = ()) -> list[MoneyLine]:
    """All of a fund's lines, or only those of some `weeks`."""
    columns = ("bowler" if name == "player" else name for name in MoneyLine._fields)
    lines = ledger_lines().filter(competition=competition, fund=fund)
    lines = lines.filter(week__in=weeks) if weeks else lines
    return list(map(MoneyLine._make, lines.values_list(*columns)))


def read_bases(season: Season) -> list[Basis]:
    rows = list(season.payout_bases.values_list("lines", "earned"))
    kept = merged_into({int(player) for _, earned in rows for player in earned})
    bases = []
    for lines, stored in rows:
        earned: dict[int, int] = defaultdict(int)
        for player, amount in stored.items():
            earned[kept.get(int(player), int(player))] += amount
        bases.append(Basis(lines, dict(earned)))
    return bases


def money_of(season: Season, ledger: Sequence[MoneyLine] = ()) -> MoneyFacts:
    """Its fees and prize list, with this ledger."""
    rates = [Rate(**rate) for rate in season.rates]
    return MoneyFacts(season.currency, rates, PrizeList.from_json(season.prizes), ledger, season.decimals)


def money_columns(money: MoneyFacts) -> dict[str, Any]:
    """The season's columns that `money_of` reads."""
    return {
        "currency": money.currency,
        "decimals": currency_of(money).digits if money.currency else None,
        "rates": [rate._asdict() for rate in money.rates],
        "prizes": money.prizes.to_json(),
    }


def read_money(season: Season) -> MoneyFacts:
    """All that is stored about it."""
    money = money_of(season, read_ledger(season))
    has_payouts = any(line.kind == PAYOUT for line in money.ledger)
    return money._replace(bases=read_bases(season)) if has_payouts else money


def books_of(season: Season, week: int | None = None) -> Books:
    """For a season that has a currency. Fees run through `week`."""
    money, result = read_money(season), as_expected(season, season_result(season))
    return keep_books(result, money, minimum_games=season.award_minimum_games, week=week)
