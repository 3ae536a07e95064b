"""A season file's `money`, read and written."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from leagues.exchange.season_file import schema
from leagues.exchange.season_file.contents import unless_empty
from leagues.exchange.season_file.faults import Place
from leagues.exchange.season_file.validating import validated
from leagues.rules.facts import SeasonFacts, WeekFacts
from leagues.rules.money.amounts import Currency, InvalidAmount, currency_of
from leagues.rules.money.checks import ledger_faults
from leagues.rules.money.facts import (
    DUES_KINDS,
    Basis,
    MoneyFacts,
    MoneyLine,
    PlacePrize,
    PrizeList,
    Rate,
    Special,
    weeks_by_date,
)

PlayerOf = Callable[[str, Place], int | None]
"""Finds a bowler by their id, or notes that there is none."""
_Value = TypeVar("_Value")
_PARTS = ("lineage", "prize", "secretary")


def read_money(
    value: Any, place: Place, player_of: PlayerOf, weeks: Sequence[WeekFacts], *, is_early_export: bool
) -> MoneyFacts | None:
    """None if it has a fault, which is noted."""
    if not (money := validated(schema.Money, value, place)):
        return None
    reader = _MoneyReader(Currency(money.currency, money.decimals), player_of)
    rates = [reader.rate(money, 1, place)]
    for index, change in enumerate(money.fee_changes):
        if change.week <= rates[-1].week:
            (place / "fee_changes" / index / "week").fault("must be later than the change before it")
        rates.append(reader.rate(change, change.week, place / "fee_changes" / index, rates[-1]))
    prizes = reader.prizes(money.prizes, place / "prizes")
    ledger = read_lines(money.ledger, place / "ledger", reader.currency, player_of, weeks)
    if is_early_export:
        ledger = _with_reversals_mended(ledger)
    at = place / "before_corrections"
    bases = [reader.basis(each, at / index) for index, each in enumerate(money.before_corrections)]
    check_ledger(ledger, DUES_KINDS, place / "ledger")
    return MoneyFacts(money.currency, rates, prizes, ledger, reader.currency.digits, bases)


def read_lines(
    given: list[Any], place: Place, currency: Currency, player_of: PlayerOf, weeks: Sequence[WeekFacts]
) -> list[MoneyLine]:
    return list(_MoneyReader(currency, player_of).lines(given, place, weeks))


def check_ledger(ledger: Sequence[MoneyLine], kinds: Collection[str], place: Place) -> None:
    for line, fault in () if place.faults else ledger_faults(ledger, kinds):
        (place / (line.number - 1)).fault(fault)


def _with_reversals_mended(ledger: Sequence[MoneyLine]) -> list[MoneyLine]:
    """Reverting a merge could leave a reversal with the other bowler."""
    players: dict[int | None, int | None] = {line.number: line.player for line in ledger}
    return [line._replace(player=players.get(line.reverses, line.player)) for line in ledger]


class _MoneyReader:
    def __init__(self, currency: Currency, player_of: PlayerOf) -> None:
        self.currency = currency
        self.player_of = player_of

    def amount(self, text: str, place: Place) -> int:
        return read_amount(self.currency.read, text, place) or 0

    def rate(self, given: schema.Rate, week: int, place: Place, earlier: Rate | None = None) -> Rate:
        """What a change leaves out stays as it was."""
        rate = (earlier or Rate())._replace(week=week)
        values: dict[str, Any] = {
            part: self.amount(getattr(given.fee, part), place / "fee" / part)
            for part in _PARTS
            if part in given.fee.model_fields_set
        }
        if "absent_fee" in given.model_fields_set:
            text = given.absent_fee
            values["absent_fee"] = None if text is None else self.amount(text, place / "absent_fee")
        if "substitutes_pay" in given.model_fields_set:
            values["substitutes_pay"] = given.substitutes_pay
        return rate._replace(**values)

    def prizes(self, given: schema.Prizes, place: Place) -> PrizeList:
        places = [
            read_amount(self.currency.read_place, text, place / "places" / index) or PlacePrize()
            for index, text in enumerate(given.places)
        ]
        specials = []
        for index, each in enumerate(given.specials):
            at = place / "specials" / index / "amounts"
            amounts = [self.amount(text, at / number) for number, text in enumerate(each.amounts)]
            specials.append(Special(each.award, amounts, each.division))
        return PrizeList(places, specials)

    def basis(self, given: schema.Basis, place: Place) -> Basis:
        earned = {}
        for code, text in given.earned.items():
            if player := self.player_of(code, at := place / "earned" / code):
                earned[player] = self.signed(text, at)
        return Basis(given.lines, earned)

    def signed(self, text: str, place: Place) -> int:
        size = text.strip().removeprefix("-")
        return self.amount(size, place) * (1 if size == text.strip() else -1)

    def lines(self, given: list[Any], place: Place, weeks: Sequence[WeekFacts]) -> Iterator[MoneyLine]:
        by_date, numbers = weeks_by_date(weeks), {week.number for week in weeks}
        week_of_line: dict[int | None, int | None] = {}
        for number, value in enumerate(given, 1):
            if not (line := validated(schema.LedgerLine, value, at := place / (number - 1))):
                continue
            player = self.player_of(line.bowler, at / "bowler") if line.bowler else None
            if line.week and line.week not in numbers:
                (at / "week").fault(f"no week {line.week}")
            usual = week_of_line.get(line.reverses, by_date.get(line.date))
            week_of_line[number] = line.week if "week" in line.model_fields_set else usual
            yield MoneyLine(
                number=number,
                amount=(self.signed if line.reverses else self.amount)(line.amount, at / "amount"),
                player=player,
                week=week_of_line[number],
                **line.model_dump(exclude={"amount", "bowler", "week"}),
            )


def read_amount(read: Callable[[str], _Value], text: str, place: Place) -> _Value | None:
    try:
        return read(text)
    except InvalidAmount as error:
        place.fault(str(error))
        return None


def write_money(money: MoneyFacts, season: SeasonFacts) -> dict[str, Any]:
    currency, codes = currency_of(money), {each.player: each.code for each in season.registrations}
    first, *changes = money.rates
    specials = [
        {"award": each.award, "amounts": list(map(currency.plain, each.amounts))}
        | unless_empty(division=each.division)
        for each in money.prizes.specials
    ]
    return {
        "currency": money.currency,
        "decimals": currency.digits,
        **_rate(first, currency),
        **unless_empty(fee_changes=[{"week": rate.week} | _rate(rate, currency) for rate in changes]),
        "prizes": {"places": list(map(currency.plain_place, money.prizes.places)), "specials": specials},
        "ledger": write_lines(money.ledger, currency, codes, season.weeks),
        **unless_empty(before_corrections=[_basis(each, currency, codes) for each in money.bases]),
    }


def write_lines(
    ledger: Sequence[MoneyLine], currency: Currency, codes: Mapping[int, str], weeks: Sequence[WeekFacts]
) -> list[dict[str, Any]]:
    numbers = {each.number for each in weeks}
    return [
        write_line(line, currency, codes) | {"week": line.week if line.week in numbers else None}
        for line in ledger
    ]


def _basis(basis: Basis, currency: Currency, codes: Mapping[int, str]) -> dict[str, Any]:
    earned = {codes[each]: currency.plain(amount) for each, amount in basis.earned.items() if each in codes}
    return {"lines": basis.lines, "earned": earned}


def _rate(rate: Rate, currency: Currency) -> dict[str, Any]:
    return {
        "fee": {part: currency.plain(getattr(rate, part)) for part in _PARTS},
        "absent_fee": None if rate.absent_fee is None else currency.plain(rate.absent_fee),
        "substitutes_pay": rate.substitutes_pay,
    }


def write_line(line: MoneyLine, currency: Currency, codes: Mapping[int, str]) -> dict[str, Any]:
    return unless_empty(
        date=line.date.isoformat(),
        kind=line.kind,
        bowler=line.player and codes[line.player],
        amount=currency.plain(line.amount),
        note=line.note,
        reverses=line.reverses,
        by=line.by,
        at=line.at and line.at.isoformat(),
    )
