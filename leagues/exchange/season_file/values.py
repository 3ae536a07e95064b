"""The kinds of value in a season file. Each `description` ends the sentence "must be ..."."""

import datetime
import re
from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Any
from uuid import UUID
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator
from pydantic_core import PydanticCustomError, PydanticKnownError

from leagues.models.audit import ACTOR_LENGTH
from leagues.models.matches import REASON_LENGTH
from leagues.models.notices import NOTICE_LENGTH
from leagues.models.people import PHONE_LENGTH
from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import ASSOCIATION_NUMBER_LENGTH, DIVISION_LENGTH, ROUND_NAME_LENGTH
from leagues.rules.money.amounts import is_currency
from leagues.rules.names import one_line
from leagues.rules.points import checked_points
from leagues.rules.pots import facts as pots
from leagues.rules.settings import MAX_SCORE
from leagues.rules.terms import MAX_FACTOR
from leagues.rules.wording.dates import PLAUSIBLE_YEARS

OWN_WORDS = "own_words"
"""The type of an error whose message takes the place of the description."""

_MOST_POINTS = 999_999
_ID_LENGTH = 100


def whole(low: int, high: int) -> Any:
    return Field(ge=low, le=high, description=f"a whole number from {low:,} to {high:,}")


def list_of(most: int, what: str, *, fail_fast: bool = False) -> Any:
    return Field(max_length=most, fail_fast=fail_fast, description=f"a list of {what}")


def one_of(choices: Collection[str]) -> Any:
    pattern = "|".join(map(re.escape, choices))
    return Field(pattern=f"^({pattern})$", description=f"one of {', '.join(choices)}")


def _text(longest: int) -> Any:
    return Field(max_length=longest, description="some text")


def _storable(text: str) -> str:
    if "\0" in text:
        raise PydanticKnownError("string_unicode")
    return text


def _not_blank(text: str) -> str:
    if not one_line(text):
        raise ValueError
    return _storable(text)


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError
    return _not_blank(text)


def _id_as_text(value: object) -> object:
    """An id as text. One typed as a bare number can mean nothing else."""
    return str(value)[:_ID_LENGTH] if type(value) is int else value


def _date(value: object) -> datetime.date:
    date = datetime.date.fromisoformat(value.strip() if isinstance(value, str) else "")
    if date.year not in PLAUSIBLE_YEARS:
        raise ValueError
    return date


def _time(value: object) -> datetime.time:
    return datetime.datetime.strptime(value.strip() if isinstance(value, str) else "", "%H:%M").time()


def _moment(value: object) -> datetime.datetime:
    moment = datetime.datetime.fromisoformat(value.strip() if isinstance(value, str) else "")
    if moment.tzinfo is None or moment.year not in PLAUSIBLE_YEARS:
        raise ValueError
    return moment


def _amount_as_text(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


def _currency(code: str) -> str:
    if not is_currency(code := code.strip().upper()):
        raise ValueError
    return code


def _uid(value: object) -> UUID:
    return UUID(value if isinstance(value, str) else "")


def _email(address: str) -> str:
    try:
        if address:
            validate_email(address.strip())
    except ValidationError:
        raise ValueError from None
    return address.strip().lower()


def _time_zone(name: str) -> str:
    if name not in available_timezones():
        raise ValueError
    return name


def checked_score(value: Any) -> Any:
    """A total, some text or null. What the text means depends on the season's rules."""
    if type(value) in (int, float):
        if type(value) is float or not 0 <= value <= MAX_SCORE:
            raise PydanticCustomError(OWN_WORDS, "a whole number from 0 to {most}", {"most": MAX_SCORE})
    elif not (value is None or (isinstance(value, str) and value.strip())):
        raise PydanticCustomError(OWN_WORDS, 'a total, a game in notation, "absent", "vacant" or null')
    return value


Flag = Annotated[bool, Field(description="true or false")]
Name = Annotated[str, _text(NAME_LENGTH), AfterValidator(_not_blank), AfterValidator(one_line)]
OptionalName = Annotated[str, _text(NAME_LENGTH), AfterValidator(_storable), AfterValidator(one_line)]
Division = Annotated[str, _text(DIVISION_LENGTH), AfterValidator(_storable), AfterValidator(one_line)]
RoundName = Annotated[str, _text(ROUND_NAME_LENGTH), AfterValidator(_not_blank), AfterValidator(one_line)]
AssociationNumber = Annotated[
    str,
    _text(ASSOCIATION_NUMBER_LENGTH),
    AfterValidator(_storable),
    AfterValidator(one_line),
    BeforeValidator(_id_as_text),
]
Email = Annotated[str, Field(max_length=254, description="an email address"), AfterValidator(_email)]
Phone = Annotated[
    str,
    _text(PHONE_LENGTH),
    AfterValidator(_storable),
    AfterValidator(one_line),
    BeforeValidator(_id_as_text),
]
Reason = Annotated[str, _text(REASON_LENGTH), AfterValidator(_not_blank)]
NoticeText = Annotated[str, _text(NOTICE_LENGTH), AfterValidator(_not_blank)]
Message = Annotated[str, _text(2000), AfterValidator(_storable)]
BowlerId = Annotated[str, _text(_ID_LENGTH), AfterValidator(_not_blank), BeforeValidator(_id_as_text)]
Slug = Annotated[
    str,
    Field(pattern="^[-_a-zA-Z0-9]{1,80}$", description="up to 80 letters, digits, hyphens and underscores"),
]
PotKey = Annotated[
    str,
    Field(max_length=pots.KEY_LENGTH, description="some text on one line"),
    AfterValidator(_printable),
    BeforeValidator(_id_as_text),
]
PotName = Annotated[str, _text(pots.NAME_LENGTH), AfterValidator(_not_blank), AfterValidator(one_line)]
TimeZone = Annotated[
    str, Field(description="a time zone such as America/Chicago"), AfterValidator(_time_zone)
]
Date = Annotated[datetime.date, BeforeValidator(_date), Field(description="a date such as 2026-09-08")]
Time = Annotated[datetime.time, BeforeValidator(_time), Field(description="a time such as 18:30")]
Uid = Annotated[UUID, BeforeValidator(_uid), Field(description="a UUID")]
Points = Annotated[
    Decimal,
    BeforeValidator(lambda value: checked_points(value, most=_MOST_POINTS, places=3)),
    Field(description=f"a number from 0 to {_MOST_POINTS:,}, with at most three decimals"),
]
Factor = Annotated[
    Decimal,
    BeforeValidator(lambda value: checked_points(value, most=MAX_FACTOR, places=2)),
    Field(description=f"a number from 0 to {MAX_FACTOR}, with at most two decimals"),
]
Score = Annotated[int | str | None, PlainValidator(checked_score)]
Amount = Annotated[str, Field(description='an amount such as "10.75"'), BeforeValidator(_amount_as_text)]
CurrencyCode = Annotated[str, Field(description="a currency’s code, such as USD"), AfterValidator(_currency)]
Note = Annotated[str, _text(REASON_LENGTH), AfterValidator(_storable), AfterValidator(one_line)]
Username = Annotated[str, _text(ACTOR_LENGTH), AfterValidator(_storable), AfterValidator(one_line)]
Moment = Annotated[
    datetime.datetime, BeforeValidator(_moment), Field(description="a moment such as 2026-09-08T23:30:00Z")
]
