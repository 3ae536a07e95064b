"""The kinds of value that a setting can hold, as pydantic types with the words for what each allows."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from types import GenericAlias
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainSerializer, Strict, TypeAdapter, ValidationError

from leagues.rules.points import checked_points, points_number

_MIXED_NUMBER = re.compile(r" *([0-9]{1,3}) +([0-9]{1,3})/([0-9]{1,3}) *")


class SettingKind:
    def __init__(self, base: Any, *checks: Any, wanted: str) -> None:
        """`wanted` says what is allowed, in words that follow "must be"."""
        self.type: Any = Annotated[base, *checks, Field(description=wanted)]
        self.wanted = wanted

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.type)

    def allows(self, value: Any) -> bool:
        try:
            self._adapter.validate_python(value)
        except ValidationError:
            return False
        return True

    def to_json(self, value: Any) -> Any:
        return self._adapter.dump_python(value, mode="json")


class Whole(SettingKind):
    def __init__(self, least: int, most: int) -> None:
        super().__init__(
            int, Strict(), Field(ge=least, le=most), wanted=f"a whole number from {least} to {most}"
        )
        self.least, self.most = least, most


class Percent(SettingKind):
    """A whole number, or a mixed number as text, which is held exactly."""

    def __init__(self, most: int) -> None:
        wanted = f'a whole number from 0 to {most}, or a mixed number such as "66 2/3"'
        as_json = PlainSerializer(lambda value: mixed_number(value) if value % 1 else int(value))
        super().__init__(Any, AfterValidator(_exact), Field(ge=0, le=most), as_json, wanted=wanted)


class Hundredths(SettingKind):
    def __init__(self, most: int) -> None:
        check = AfterValidator(lambda value: checked_points(value, most=most, places=2))
        wanted = f"a number from 0 to {most}, with at most two decimals"
        super().__init__(Any, check, PlainSerializer(points_number), wanted=wanted)
        self.most = most


class Flag(SettingKind):
    def __init__(self) -> None:
        super().__init__(bool, Strict(), wanted="true or false")


class Choice(SettingKind):
    """One of the keys of `labels`."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__(Literal[*labels], wanted=f"one of {', '.join(labels)}")
        self.labels = labels


class Ordering(SettingKind):
    """Any of the keys of `labels`, in order. The form offers none, or at least `fewest_offered`."""

    def __init__(self, labels: Mapping[str, str], fewest_offered: int = 1) -> None:
        wanted = f"a list of {', '.join(labels)}, each at most once"
        super().__init__(_tuple_of(Choice(labels), len(labels)), AfterValidator(_distinct), wanted=wanted)
        self.labels, self.fewest_offered = labels, fewest_offered


class ListOf(SettingKind):
    def __init__(self, each: SettingKind, longest: int) -> None:
        super().__init__(_tuple_of(each, longest), wanted=f"a list of up to {longest}, each {each.wanted}")
        self.each = each


class ByDivision(SettingKind):
    """For each division, its own values of any of the settings in `names`. They are checked as settings."""

    def __init__(self, names: tuple[str, ...], most: int) -> None:
        tidy = AfterValidator(lambda value: {division: own for division, own in sorted(value.items()) if own})
        wanted = f"an object that gives up to {most} divisions any of {', '.join(names)}"
        super().__init__(dict[str, dict[str, Any]], Field(max_length=most), tidy, wanted=wanted)


def mixed_number(value: Fraction | int) -> str:
    whole, part = divmod(value, 1)
    return f"{whole} {part}" if part else str(whole)


def _exact(value: Any) -> Any:
    if isinstance(value, str) and (found := _MIXED_NUMBER.fullmatch(value)) and int(found[2]) < int(found[3]):
        return sum(map(Fraction, value.split()))
    if type(value) not in (int, Fraction):
        raise ValueError
    return value


def _tuple_of(each: SettingKind, longest: int) -> Any:
    return Annotated[GenericAlias(tuple, (each.type, ...)), Field(max_length=longest, fail_fast=True)]


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(names)) < len(names):
        raise ValueError
    return names
