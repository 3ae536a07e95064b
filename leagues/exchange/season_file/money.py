"""A season file's `money`, read and written."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from leagues.exchange.season_file import schema
from leagues.exchange.season_file.faults import Place
from leagues.exchange.season_file.lineups import LineupReader
from leagues.exchange.season_file.validating import validated
from leagues.rules.facts import RegistrationFacts
from leagues.rules.money.amounts import Currency, InvalidAmount
from leagues.rules.money.checks import ledger_faults
from leagues.rules.money.facts import Line, MoneyFacts, PlacePrize, PrizeList, Rate, Special

_Value = TypeVar("_Value")
_PARTS = ("lineage", "prize", "secretary")


def read_money(value: Any, place: Place, lineups: LineupReader) -> MoneyFacts | None:
    """None if it has a fault, which is noted."""
    if not (money := validated(schema.Money, value, place)):
        return None
    reader = _MoneyReader(Currency(money.currency), lineups)
    rates = [reader.rate(money, 1, place)]
    for index, change in enumerate(money.fee_changes):
        if change.week <= rates[-1].week:
            (place / "fee_changes" / index / "week").fault("must be later than the change before it")
        rates.append(reader.rate(change, change.week, place / "fee_changes" / index, rates[-1]))
    prizes = reader.prizes(money.prizes, place / "prizes")
    ledger = list(reader.lines(money.ledger, place / "ledger"))
    for line, fault in () if place.faults else ledger_faults(ledger):
        (place / "ledger" / (line.number - 1)).fault(fault)
    return MoneyFacts(money.currency, rates, prizes, ledger)


class _MoneyReader:
    def __init__(self, currency: Currency, lineups: LineupReader) -> None:
        self.currency = currency
        self.lineups = lineups

    def amount(self, text: str, place: Place) -> int:
        return _read(self.currency.read, text, place) or 0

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
            _read(self.currency.read_place, text, place / "places" / index) or PlacePrize()
            for index, text in enumerate(given.places)
        ]
        specials = []
        for index, each in enumerate(given.specials):
            at = place / "specials" / index / "amounts"
            amounts = [self.amount(text, at / number) for number, text in enumerate(each.amounts)]
            specials.append(Special(each.award, amounts, each.division))
        return PrizeList(places, specials)

    def lines(self, given: list[Any], place: Place) -> Iterator[Line]:
        for index, value in enumerate(given):
            if not (line := validated(schema.LedgerLine, value, at := place / index)):
                continue
            bowler = self.lineups.bowler(line.bowler, at / "bowler") if line.bowler else None
            size = line.amount.strip().removeprefix("-") if line.reverses else line.amount.strip()
            yield Line(
                number=index + 1,
                amount=self.amount(size, at / "amount") * (1 if size == line.amount.strip() else -1),
                player=bowler.player if bowler else None,
                **line.model_dump(exclude={"amount", "bowler"}),
            )


def _read(read: Callable[[str], _Value], text: str, place: Place) -> _Value | None:
    try:
        return read(text)
    except InvalidAmount as error:
        place.fault(str(error))
        return None


def write_money(money: MoneyFacts, bowlers: Mapping[int, RegistrationFacts]) -> dict[str, Any]:
    currency = Currency(money.currency)
    first, *changes = money.rates
    specials = [
        {"award": each.award, "amounts": list(map(currency.plain, each.amounts))}
        | ({"division": each.division} if each.division else {})
        for each in money.prizes.specials
    ]
    later = [{"week": rate.week} | _rate(rate, currency) for rate in changes]
    return {
        "currency": money.currency,
        **_rate(first, currency),
        **({"fee_changes": later} if later else {}),
        "prizes": {"places": list(map(currency.plain_place, money.prizes.places)), "specials": specials},
        "ledger": [_line(line, currency, bowlers) for line in money.ledger],
    }


def _rate(rate: Rate, currency: Currency) -> dict[str, Any]:
    return {
        "fee": {part: currency.plain(getattr(rate, part)) for part in _PARTS},
        "absent_fee": None if rate.absent_fee is None else currency.plain(rate.absent_fee),
        "substitutes_pay": rate.substitutes_pay,
    }


def _line(line: Line, currency: Currency, bowlers: Mapping[int, RegistrationFacts]) -> dict[str, Any]:
    entry = {
        "date": line.date.isoformat(),
        "kind": line.kind,
        "bowler": line.player and bowlers[line.player].code,
        "amount": currency.plain(line.amount),
        "note": line.note,
        "reverses": line.reverses,
        "by": line.by,
        "at": line.at and line.at.isoformat(),
    }
    return {key: value for key, value in entry.items() if value}
