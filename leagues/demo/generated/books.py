"""Generate a believable ledger for a season, the same for the same seed."""

import datetime
from decimal import Decimal
from random import Random

from leagues.rules.money import facts as kinds
from leagues.rules.money.books import Books, keep_books
from leagues.rules.money.facts import MoneyFacts, MoneyLine, PlacePrize, PrizeList, Rate, Special
from leagues.rules.season.replay import SeasonResult

_RATE = Rate(lineage=1150, prize=800, secretary=50, absent_fee=800)
_PRIZES = PrizeList(
    [PlacePrize(percent=Decimal(percent)) for percent in (15, 10, 5)],
    [Special(award, [4000, 2000]) for award in ("high_game", "high_series", "high_average", "most_improved")],
)
_PAYS_ON_THE_NIGHT = 0.88
_TEAMS_TO_COLLECT = 2
"""On a night that is under way."""


def generate_money(season: SeasonResult, *, minimum_games: int, seed: int = 0) -> MoneyFacts:
    """Most bowlers pay each night. A season that is decided is paid out."""
    chance, ledger = Random(seed), list[MoneyLine]()
    money = MoneyFacts("USD", [_RATE], _PRIZES, ledger)
    weeks = kinds.weeks_by_date(season.facts.weeks)

    def enter(date: datetime.date, kind: str, amount: int, player: int | None = None, note: str = "") -> None:
        if amount > 0:
            ledger.append(MoneyLine(len(ledger) + 1, date, kind, amount, player, note, week=weeks.get(date)))

    def books_through(week: int) -> Books:
        return keep_books(season, money, minimum_games=minimum_games, week=week)

    bowled = [week for week in season.weeks.values() if week.number <= season.last_week]
    for week in bowled:
        books = books_through(week.number)
        for player, account in books.accounts.items():
            is_collected = week.is_complete or (account.bowler.team or 0) > _TEAMS_TO_COLLECT
            if is_collected and chance.random() < _PAYS_ON_THE_NIGHT:
                enter(week.date, kinds.PAYMENT, account.debt, player)
        if week.is_complete:
            enter(week.date, kinds.LINEAGE_PAID, books.owed_to_centre)
    if bowled:
        end = bowled[-1].date
        enter(end, kinds.INCOME, 15000, note="Sponsor")
        enter(end, kinds.EXPENSE, 8450, note="Trophies")
        if (books := books_through(season.last_week)).is_final:
            for player, due in {player: books.due(player) for player in books.accounts}.items():
                enter(end, kinds.PAYOUT if due > 0 else kinds.PAYMENT, abs(due), player)
            enter(end, kinds.SECRETARY_PAID, books.owed_to_secretary)
    return money
