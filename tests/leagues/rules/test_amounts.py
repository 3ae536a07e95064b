from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.rules.money.amounts import MAX_CENTS, Currency, InvalidAmount
from leagues.rules.money.facts import PlacePrize
from tests.books import USD


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        *[(text, 2100) for text in ("21", "21.", " $ 21 ", "21.00", "21 usd", "２１", "021")],
        *[(text, 2150) for text in ("21.5", "$21.50", "21,50", "21,5", "21.50$", "US$21.50", "21.5000")],
        *[(text, 123450) for text in ("1,234.50", "1.234,50", "1 234,50", "1\u202f234.5", "1’234.50")],
        (".5", 50),
        ("0.500", 50),
        ("1234", 123400),
        ("1 234", 123400),
        ("999,999.99", MAX_CENTS),
    ],
)
def test_an_amount_is_read_as_people_type_it(typed, cents):
    assert USD.read(typed) == cents


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1,500", r"Does 1,500 mean \$1,500.00\? If so, type 1500. For \$1.50, type 1.50."),
        ("1.500", r"Does 1.500 mean \$1,500.00\?"),
        ("21,505", r"Does 21,505 mean \$21,505.00\? If so, type 21505.$"),
        *[(text, "too many decimals") for text in ("21.505", "0.001", "1,234.567", "21,5055")],
        *[(text, r"too large.*\$999,999.99") for text in ("1000000", "1,000,000", "9" * 30)],
        ("9" * 5000, "too long"),
        *[(text, "below zero") for text in ("-21", "−21", "-$21", "$-21", "(21.00)")],
        ("€21", "not an amount in USD"),
        *[
            (text, "not an amount")
            for text in ("", "abc", "1e3", "NaN", "2²", "21 50", "1,2,3", "21..5", "20+1")
        ],
        *[(text, "not an amount") for text in ("1,23.45", "21 21 21", "$21$", "21\0")],
    ],
)
def test_what_cannot_be_read_gets_a_question_or_a_reason(typed, message):
    with pytest.raises(InvalidAmount, match=message):
        USD.read(typed)


@pytest.mark.parametrize(
    ("code", "typed", "cents", "shown"),
    [
        ("EUR", "21,50 €", 2150, "€21.50"),
        ("CAD", "$21.50", 2150, "$21.50"),
        ("GBP", "£1,234.5", 123450, "£1,234.50"),
        ("SEK", "215 kr", 21500, "215,00\xa0kr"),
        ("JPY", "¥1,500", 1500, "¥1,500"),
        ("KWD", "1.234", 1234, "KWD1.234"),
    ],
)
def test_each_currency_has_its_own_sign_and_decimals(code, typed, cents, shown):
    currency = Currency(code)
    assert (currency.read(typed), currency.show(cents)) == (cents, shown)


@given(st.sampled_from(["USD", "EUR", "JPY", "KWD", "CHF", "SEK"]), st.integers(0, MAX_CENTS))
def test_what_a_file_holds_reads_back(code, cents):
    assert Currency(code).read(Currency(code).plain(cents)) == cents


@given(st.text("0123456789.,' $-", max_size=9))
def test_any_typing_is_an_amount_or_is_refused(typed):
    try:
        cents = USD.read(typed)
    except InvalidAmount:
        return
    assert str(cents).strip("0") == "".join(filter(str.isdigit, typed)).strip("0")


def test_a_place_is_an_amount_or_a_percentage():
    assert USD.read_place("300") == PlacePrize(30000)
    assert USD.read_place("12,5 %") == PlacePrize(percent=Decimal("12.5"))
    with pytest.raises(InvalidAmount, match="from 0% to 100%"):
        USD.read_place("101%")
