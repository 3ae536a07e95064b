"""Dates as people write them. Whether the day or the month comes first is settled from the whole file."""

import datetime
import re
from collections.abc import Iterable, Mapping
from functools import cache

from babel.dates import get_day_names, get_month_names

from leagues.rules.names import fold
from leagues.tables.faults import Fault, Place
from scoring.errors import quoted

ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
YEARS = range(1900, 2101)

Readings = Mapping[str, datetime.date]

_LANGUAGES = ("en", "de", "fr", "es", "nl")
_SMALL_WORDS = {"st", "nd", "rd", "th", "er", "of", "the", "de", "at"}
_TIME = re.compile(
    r"(?:(?<=\d)t|\b)(?:\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)?|\d\d? ?[ap]m)"
    r" ?(?:z|utc|gmt|uhr|[a-z]{1,2}[sd]?t)? ?(?:[+-]\d\d:?(?:\d\d)?)?(?![\w])"
)
_TOKEN = re.compile(r"[0-9]+|[a-z]+")
_SERIAL = re.compile(r"([2-7][0-9]{4})(?:[.,][0-9]+)?")
_COMPACT = re.compile(r"([0-9]{8})(?:\.0+)?")
_SERIAL_ZERO = datetime.date(1899, 12, 30)
_DAYS_TO_1904 = 1462
_TIMESTAMP = re.compile(r"(1[0-9]{9})(?:[0-9]{3})?(?:\.[0-9]+)?")
_SECONDS_A_DAY = 86_400
_LAST_SHORT_YEAR = 68
_LONGEST = 60
_DAY = r"\d\d?(?:st|nd|rd|th|er)?"
_IN_FIGURES = r"\d{1,4}([-./])\d\d?\1\d{1,4}|\d\d?[./]\d\d?|[45]\d{4}|\d{8}"
_INSIDE_TITLE = re.compile(
    r"\b(?:\d{1,4}[-./]\d\d?[-./]\d{2,4}|[^\W\d]{3,9}\.? \d\d?(?:\w\w)?,? \d{4}"
    r"|\d\d?\S{0,2} [^\W\d]{3,9},? \d{4})\b"
)


def readings(text: str) -> Readings:
    """The date that `text` is in each order in which it is one."""
    if len(text) > _LONGEST:
        return {}
    if serial := _SERIAL.fullmatch(text):
        return _in_any_order(_SERIAL_ZERO + datetime.timedelta(days=int(serial[1])))
    if stamp := _TIMESTAMP.fullmatch(text):
        # Programs write a bare date as midnight in UTC. Any other moment falls on a date in our own zone.
        zone = None if int(stamp[1]) % _SECONDS_A_DAY else datetime.UTC
        return _in_any_order(datetime.datetime.fromtimestamp(int(stamp[1]), zone).date())
    if compact := _COMPACT.fullmatch(text):
        digits = compact[1]
        year_first = _from_numbers(digits[:4], digits[4:6], digits[6:])
        return year_first or _from_numbers(digits[:2], digits[2:4], digits[4:])
    tokens = [token for token in _TOKEN.findall(_TIME.sub(" ", fold(text))) if token not in _fillers()]
    numbers = [token for token in tokens if token.isdigit()]
    months = [_months()[token] for token in tokens if token in _months()]
    if len(tokens) == len(numbers) == 3:
        return _from_numbers(*numbers)
    if (len(tokens), len(numbers), len(months)) != (3, 2, 1):
        return {}
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _in_any_order(_date(year, str(months[0]), day))


def counted_from_1904(text: str) -> str:
    """A date in a workbook that numbers its days from 1904, as any other workbook would have it."""
    serial = _SERIAL.fullmatch(text)
    return str(int(serial[1]) + _DAYS_TO_1904) if serial else text


def readings_from(text: str, earliest: datetime.date) -> Readings:
    """As `readings`. A date with no year is the first such from `earliest` on."""
    found = (readings(f"{text} {year}") for year in (earliest.year + 1, earliest.year))
    return readings(text) or {order: day for each in found for order, day in each.items() if day >= earliest}


def split_at_date(line: str, order: str, *, near: datetime.date) -> tuple[str, str, str]:
    """What stands before a folded line's first date, the date, and what follows, with no time of day.

    Only `order` tells whether `9 jan 27` is 9 January 2027, or a 9 and then January 27.
    """
    line = _TIME.sub(" ", line)
    month = "|".join(_months())
    short_years = "|".join(f"{(near.year + step) % 100:02}" for step in (-1, 0, 1))
    year = rf"(?:[ ,.-]+(?:de )?(?:\d{{4}}|(?:{short_years})(?! ?[-–v])))?"
    day_first = rf"{_DAY}[ .-]{{0,2}}(?:de |of )?(?:{month}){year}"
    month_first = rf"(?:{month})[ .-]{{0,2}}{_DAY}(?![-–]\d\d?\b){year}"
    for named in (month_first, day_first) if order == "mdy" else (day_first, month_first):
        if found := re.search(rf"\b(?:{_IN_FIGURES}|{named})\b", line):
            return line[: found.start()], found[0], line[found.end() :]
    return "", "", line


def date_in_title(title: str) -> str:
    """The one date in a line such as `Week 3: 6 October 2026`, or nothing."""
    if readings(title.strip()) and not _SERIAL.fullmatch(title.strip()):
        return title.strip()
    found = [text for text in _INSIDE_TITLE.findall(title) if readings(text)]
    return found[0] if len(found) == 1 else ""


def settle_dates(written: Mapping[str, Place], order: str) -> tuple[dict[str, datetime.date], list[Fault]]:
    """The date that each text means. `written` holds the place where each is first found."""
    read = {text: readings(text) for text in written}
    read = {text: each for text, each in read.items() if each}
    if not order:
        fitting = [each for each in ORDERS if all(each in dates for dates in read.values())]
        if not fitting:
            return {}, [_contradiction(read, written)]
        # Year first is rare. It is in the running only if it brings the dates closer together.
        if fitting[1:] and fitting[-1] == "ymd" and _span(read, "ymd") >= _span(read, fitting[0]):
            fitting.pop()
        for text, dates in read.items():
            if len({dates[each] for each in fitting}) > 1:
                return {}, [Fault(_ambiguity(text, dates, fitting), written[text])]
        order = fitting[0]
    faults = [
        Fault(f"{quoted(text)} is not a date with the {ORDERS[order]} (--date-order)", written[text])
        for text, dates in read.items()
        if order not in dates
    ]
    return {text: dates[order] for text, dates in read.items() if order in dates}, faults


@cache
def _months() -> dict[str, int]:
    """Each month by its names and their beginnings. `jui` begins two, and Babel lacks the German `mrz`."""
    names = (each for language in _LANGUAGES for each in get_month_names(locale=language).items())
    return {"mrz": 3} | {word: month for month, name in names for word in _beginnings(name) if word != "jui"}


@cache
def _fillers() -> set[str]:
    english = {"weds", *(word for name in get_day_names(locale="en").values() for word in _beginnings(name))}
    german = (fold(name).rstrip(".") for name in get_day_names("short", locale="de").values())
    return {*_SMALL_WORDS, *german, *english, *(f"{word}day" for word in english)}


def _beginnings(name: str) -> list[str]:
    return [fold(name)[:length] for length in range(3, len(name) + 1)]


def _ambiguity(text: str, dates: Readings, orders: Iterable[str]) -> str:
    meanings = " or ".join(f"{dates[order].day} {dates[order]:%B %Y}" for order in orders)
    flags = " or ".join(f"--date-order {order}" for order in orders)
    return (
        f"{quoted(text)} could be {meanings}, and no other date settles it: choose the date order ({flags})"
    )


def _contradiction(read: Mapping[str, Readings], written: Mapping[str, Place]) -> Fault:
    not_month_first = next(text for text, dates in read.items() if "mdy" not in dates)
    not_day_first = next(text for text, dates in read.items() if "dmy" not in dates)
    return Fault(
        f"{quoted(not_day_first)} is not day first, but {quoted(not_month_first)} in "
        f"{written[not_month_first]} is not month first: write the dates in one order (--date-order)",
        written[not_day_first],
    )


def _span(read: Mapping[str, Readings], order: str) -> datetime.timedelta:
    dates = [each[order] for each in read.values()]
    return max(dates) - min(dates) if dates else datetime.timedelta()


def _from_numbers(first: str, second: str, third: str) -> Readings:
    if len(first) == 4:
        return _in_any_order(_date(first, second, third))
    dates = {
        "dmy": _date(third, second, first),
        "mdy": _date(third, first, second),
        "ymd": _date(first, second, third) if len(second) == 2 else None,
    }
    return {order: date for order, date in dates.items() if date}


def _in_any_order(date: datetime.date | None) -> Readings:
    return dict.fromkeys(ORDERS, date) if date else {}


def _date(year: str, month: str, day: str) -> datetime.date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) <= _LAST_SHORT_YEAR else 1900
    try:
        date = datetime.date(century + int(year), int(month), int(day))
    except ValueError:
        return None
    return date if date.year in YEARS else None
