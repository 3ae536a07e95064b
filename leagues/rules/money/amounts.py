"""Amounts as people type and read them."""

import re
import unicodedata
from decimal import Decimal
from functools import cached_property

from babel import Locale, localedata, numbers

from leagues.rules.money.facts import MoneyFacts, PlacePrize

USUAL_CURRENCY = "USD"
"""A file that names no currency is read in it, so it must never change."""
MAX_CENTS = 99_999_999
MAX_DECIMALS = 4
# These must never change: season files and log lines that give no decimals are read with them.
_DECIMALS = {
    code: decimals
    for decimals, codes in {
        0: "ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP LUF MGA "
        "MGF MMK MRO PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD",
        3: "BHD JOD KWD LYD OMR TND",
        4: "CLF UYW",
    }.items()
    for code in codes.split()
}
_LONGEST = 40
_AMOUNT = re.compile(r"([^\d.,]*?) ?([\d.,' ]*\d[.,]?) ?([^\d.,]*\.?)", re.ASCII)
_WHOLE = re.compile(r"\d*|[1-9]\d{0,2}([.,' ])(?:\d{2,3}\1)*\d{3}", re.ASCII)
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d{1,2})?) ?%", re.ASCII)


class InvalidAmount(ValueError):
    """Its message says what to type instead, or asks which of two amounts was meant."""


def is_currency(code: str) -> bool:
    return bool(numbers.is_currency(code))


class Currency:
    """`digits` is its number of decimals: a season's own, or else the usual. Babel gives only its looks."""

    def __init__(self, code: str, digits: int | None = None) -> None:
        self.code = code
        self.digits = _DECIMALS.get(code, 2) if digits is None else digits

    @cached_property
    def _locale(self) -> str:
        """The site is in English. A country's own English writes its dollar as $."""
        own = f"en_{self.code[:2]}"
        return own if localedata.exists(own) else "en"

    @cached_property
    def _pattern(self) -> numbers.NumberPattern:
        usual = Locale.parse(self._locale).currency_formats["standard"].pattern
        return numbers.parse_pattern(usual.replace("0.00", f"{0:.{self.digits}f}"))

    def number(self, cents: int) -> Decimal:
        return Decimal(cents).scaleb(-self.digits)

    def plain(self, cents: int) -> str:
        """As files hold it: 1234.50."""
        return f"{self.number(cents):f}"

    def show(self, cents: int) -> str:
        """As people read it: $1,234.50."""
        return numbers.format_currency(
            self.number(cents), self.code, self._pattern, self._locale, currency_digits=False
        )

    def read(self, typed: str) -> int:
        """The cents in 21, 21.5, $21.50, 21,50 or 1,234.50. Raises InvalidAmount."""
        text = _tidy(typed)
        if len(text) > _LONGEST:
            raise InvalidAmount(f"That is too long to be an amount. Type one such as {self._example}.")
        found = _AMOUNT.fullmatch(text)
        if found and set(found[1]) & set("-−("):
            raise InvalidAmount("An amount cannot be below zero.")
        if not found or (found[1] and found[3]):
            raise self._not_an_amount(text)
        if (sign := found[1] or found[3]) and sign.casefold().removesuffix(".") not in self._signs:
            raise InvalidAmount(
                f"“{text}” is not an amount in {self.code}. Type one such as {self._example}."
            )
        cents = self._cents(found[2].strip())
        if cents > MAX_CENTS:
            raise InvalidAmount(f"{text} is too large. An amount can be at most {self.show(MAX_CENTS)}.")
        return cents

    def read_place(self, typed: str) -> PlacePrize:
        if "%" not in (text := _tidy(typed)):
            return PlacePrize(self.read(text))
        found = _PERCENT.fullmatch(text)
        if not found or (percent := Decimal(found[1].replace(",", "."))) > 100:
            raise InvalidAmount("A percentage is from 0% to 100%, with at most two decimals.")
        return PlacePrize(percent=percent)

    def plain_place(self, place: PlacePrize) -> str:
        return self.plain(place.amount) if place.percent is None else f"{place.percent:f}%"

    def _cents(self, text: str) -> int:
        point = max(text.rfind("."), text.rfind(","))
        is_grouping = point < 0 or text.count(text[point]) > 1
        whole, decimals = (text, "") if is_grouping else (text[:point], text[point + 1 :])
        if not _WHOLE.fullmatch(whole) or (decimals and not decimals.isdecimal()):
            raise self._not_an_amount(text)
        if decimals and _WHOLE.fullmatch(text) and self._is_thousands(text, text[point]):
            whole, decimals = text, ""
        if decimals[self.digits :].strip("0"):
            most = f"at most {self.digits}" if self.digits else "none"
            raise InvalidAmount(f"{text} has too many decimals: an amount in {self.code} has {most}.")
        return int("0" + re.sub(r"\D", "", whole) + decimals.ljust(self.digits, "0")[: self.digits])

    def _is_thousands(self, text: str, mark: str) -> bool:
        """For one mark and then three digits, which some people mean as thousands and some as decimals."""
        if not self.digits and mark == ",":
            return True
        whole, decimals = text.split(mark)
        is_decimal = not decimals[self.digits :].strip("0")
        if mark == "." and (self.digits > 2 or not is_decimal):
            return False
        large = int(whole + decimals) * 10**self.digits
        question = f"Does {text} mean {self.show(large)}? If so, type {whole}{decimals}."
        small = large // 1000
        raise InvalidAmount(
            f"{question} For {self.show(small)}, type {self.plain(small)}." if is_decimal else question
        )

    @cached_property
    def _signs(self) -> set[str]:
        symbols = {
            numbers.get_currency_symbol(self.code, locale) for locale in ("en", "en_001", self._locale)
        }
        # The $ of CA$ will do alone.
        bare = {symbol[-1] for symbol in symbols if not symbol[-1].isalpha()}
        return {_tidy(sign).casefold().removesuffix(".") for sign in (self.code, *symbols, *bare)}

    @property
    def _example(self) -> str:
        return self.plain(2150)

    def _not_an_amount(self, text: str) -> InvalidAmount:
        return InvalidAmount(f"“{text}” is not an amount. Type one such as {self._example}.")


def currency_of(money: MoneyFacts, code: str = "") -> Currency:
    """The books' currency, or the one that they would have with this code."""
    return Currency(code) if code and code != money.currency else Currency(money.currency, money.decimals)


def _tidy(typed: str) -> str:
    # Not NFKC alone, which would read 2² as 22.
    narrow = (
        unicodedata.normalize("NFKC", each) if unicodedata.east_asian_width(each) == "F" else each
        for each in typed[: 10 * _LONGEST]
    )
    return " ".join("".join(narrow).replace("’", "'").split())
