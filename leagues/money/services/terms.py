"""A season's fees and prize list."""

from collections.abc import Sequence

from leagues.core.queries.books import money_columns, money_of
from leagues.core.queries.replays import season_result
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.models.money import DUES
from leagues.rules.money.amounts import currency_of
from leagues.rules.money.facts import PAYOUT, MoneyFacts, PrizeList, Rate, with_rate
from leagues.rules.money.wording import describe_prizes, describe_rate
from leagues.rules.wording.notes import changed


def set_fees(*, season: Season, currency: str, rate: Rate, actor: Actor) -> None:
    """Start the books, or change the fee from the rate's week on. A change to bowled weeks is previewed."""
    with changing(Scope(season=season.pk), actor=actor, action="money") as write:
        old = money_of(write.season)
        was_in, now_in = currency_of(old), currency_of(old, currency)
        new = old._replace(currency=currency, decimals=now_in.digits, rates=with_rate(old.rates, rate))
        if not old.currency:
            new = new._replace(prizes=PrizeList())
        elif was_in.digits != now_in.digits:
            _check_nothing_kept(new, old.currency)
        if old.currency and old.currency != currency:
            write.note(changed("Currency", old.currency, currency))
            write.ask(
                f"Every amount of the season, past weeks’ too, will be read as {currency}. None is converted."
            )
        if new.rates != old.rates:
            was = describe_rate(old.rate_in(rate.week), was_in) if old.currency else "none"
            write.note(changed(f"Fee from week {rate.week}", was, describe_rate(rate, now_in)))
            bowled = range(1, season_result(season).last_week + 1)
            if old.currency and _fees(old, bowled) != _fees(new, bowled):
                write.require_reason()
        for later in (each for each in old.rates if each.week > rate.week):
            write.ask(f"This replaces the change of fee from week {later.week}.")
        Season.objects.filter(pk=season.pk).update(**money_columns(new))


def set_prizes(*, season: Season, prizes: PrizeList, actor: Actor) -> None:
    """Once anything has been paid out, a change is previewed."""
    with changing(Scope(season=season.pk), actor=actor, action="money") as write:
        check_same_books(write, season)
        old = money_of(write.season)
        if prizes.to_json() != old.prizes.to_json():
            was, now = (describe_prizes(each, currency_of(old)) for each in (old.prizes, prizes))
            write.note(changed("Prize list", was, now))
            if write.season.ledger.filter(fund=DUES, kind=PAYOUT).exists():
                write.require_reason()
            Season.objects.filter(pk=season.pk).update(prizes=prizes.to_json())


def stop_books(*, season: Season, actor: Actor) -> None:
    """The write path refuses this once the ledger has a line."""
    with changing(Scope(season=season.pk), actor=actor, action="money") as write:
        if write.season.currency:
            Season.objects.filter(pk=season.pk).update(**money_columns(MoneyFacts("", [])))
            write.note("Stopped keeping the books")


def check_same_books(write: Write, season: Season) -> None:
    """`season` is as it was when the amounts were read, which was in its currency."""
    now = write.season
    if not season.currency or (now.currency, now.decimals) != (season.currency, season.decimals):
        raise Refused(Code.STALE, "Someone has just changed how the books are kept. Try again.")


def _fees(money: MoneyFacts, weeks: Sequence[int]) -> list[Rate]:
    return [money.rate_in(week)._replace(week=week) for week in weeks]


def _check_nothing_kept(money: MoneyFacts, old_currency: str) -> None:
    if money.rates[1:] or money.prizes.to_json():
        raise Refused(
            Code.IN_USE,
            f"Amounts in {old_currency} would read wrongly in {money.currency}. "
            "Empty the prize list, and set the fee from week 1.",
        )
