"""A season's money, as the facts that the books are kept from. None of it is cached, or for the public."""

import datetime
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from leagues.core.queries.replays import season_result
from leagues.models import LedgerLine, Season
from leagues.rules.money.books import Books, keep_books
from leagues.rules.money.facts import Line, MoneyFacts, PrizeList, Rate


def ledger_lines() -> QuerySet[Any]:
    """Each has the id of its `bowler`: its player, or whoever that has been merged into."""
    return LedgerLine.objects.annotate(bowler=Coalesce("player__merged_into", "player"))


def read_ledger(season: Season) -> list[Line]:
    columns = ("bowler" if name == "player" else name for name in Line._fields)
    return list(map(Line._make, ledger_lines().filter(season=season).values_list(*columns)))


def money_of(season: Season, ledger: Sequence[Line] = ()) -> MoneyFacts:
    rates = [Rate(**rate) for rate in season.rates]
    return MoneyFacts(season.currency, rates, PrizeList.from_json(season.prizes), ledger)


def money_columns(money: MoneyFacts) -> dict[str, Any]:
    """The season's columns that `money_of` reads."""
    rates = [rate._asdict() for rate in money.rates]
    return {"currency": money.currency, "rates": rates, "prizes": money.prizes.to_json()}


def books_of(season: Season, week: int | None = None, *, until: datetime.date | None = None) -> Books:
    """For a season that has a currency. Fees run through `week`, and the ledger through `until`, if given."""
    money = money_of(season, [line for line in read_ledger(season) if not until or line.date <= until])
    return keep_books(season_result(season), money, minimum_games=season.award_minimum_games, week=week)
