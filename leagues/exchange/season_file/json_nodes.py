"""Read JSON one checked value at a time, collecting each fault with its path."""

import datetime
import json
import re
from collections.abc import Collection
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from leagues.errors import Refused
from leagues.rules.points import is_points
from scoring.text import terminal_safe

MAX_FAULTS = 50
# More than the largest season has, even with every leave. Parsed, each takes thirty times its size.
_MOST_OBJECTS, _MOST_LISTS = 1_000_000, 4_500_000

_ABSENT = object()
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class FaultyFile(Refused):
    """`faults` are lines such as `weeks[2].matches[0].sides[1].team: no team 9`."""

    def __init__(self, faults: list[str]) -> None:
        self.faults = [terminal_safe(fault) for fault in faults]
        super().__init__("\n".join(self.faults))


class _Object(dict[str, Any]):
    """Remembers the keys that were given twice, of which JSON readers silently keep the last."""

    repeated: Collection[str] = ()


def _object(pairs: list[tuple[str, Any]]) -> _Object:
    members = _Object(pairs)
    if len(members) < len(pairs):
        seen: set[str] = set()
        repeated: set[str] = set()
        for key, _ in pairs:
            (repeated if key in seen else seen).add(key)
        members.repeated = repeated
    return members


def parse(text: str) -> "Node":
    if not text.strip():
        raise FaultyFile(["the file is empty"])
    if text.count("{") > _MOST_OBJECTS or text.count("[") > _MOST_LISTS:
        raise FaultyFile(["the file holds more than any season can"])
    try:
        return Node(json.loads(text, object_pairs_hook=_object), "", [])
    except json.JSONDecodeError as error:
        raise FaultyFile(
            [f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})"]
        ) from None
    except RecursionError:
        raise FaultyFile(["the JSON is nested too deeply"]) from None
    except ValueError:
        raise FaultyFile(["the JSON holds a number with too many digits"]) from None


def shown(value: object) -> str:
    """A wrong value, briefly."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return _brief(json.dumps(value, ensure_ascii=False))


def _brief(text: str) -> str:
    return text if len(text) <= 50 else f"{text[:47]}..."


class Node:
    """A value and its path. A reader that meets a fault notes it and returns a stand-in, so as to go on."""

    __slots__ = ("faults", "path", "value")

    def __init__(self, value: Any, path: str, faults: list[str]) -> None:
        self.value = value
        self.path = path
        self.faults = faults

    def __getitem__(self, key: str) -> "Node":
        value = self.value.get(key, _ABSENT) if isinstance(self.value, dict) else _ABSENT
        return Node(value, f"{self.path}.{_brief(key)}".removeprefix("."), self.faults)

    @property
    def present(self) -> bool:
        return self.value is not _ABSENT

    @property
    def given(self) -> bool:
        """Present, and not null."""
        return self.present and self.value is not None

    def fault(self, message: str) -> None:
        if len(self.faults) == MAX_FAULTS:
            raise FaultyFile([*self.faults, f"stopped after {MAX_FAULTS} faults"])
        self.faults.append(f"{self.path or 'the file'}: {message}")

    def raise_faults(self) -> None:
        if self.faults:
            raise FaultyFile(self.faults)

    def expected(self, wanted: str) -> None:
        self.fault(
            f"must be {wanted}, not {shown(self.value)}" if self.present else f"missing: give {wanted}"
        )

    def is_object(self, keys: Collection[str] | None = None) -> bool:
        """Whether this is an object. Each key that is repeated, or not among `keys`, is a fault."""
        if not isinstance(self.value, _Object):
            self.expected("an object")
            return False
        for key in self.value:
            if key in self.value.repeated:
                self[key].fault("given twice")
            if keys is not None and key not in keys:
                close = get_close_matches(key[:40], list(keys), n=1)
                self[key].fault("unknown key" + (f" (did you mean {close[0]}?)" if close else ""))
        return True

    def items(self, most: int, what: str, *, required: bool = False) -> list["Node"]:
        if not (self.given or required):
            return []
        if not isinstance(self.value, list):
            self.expected(f"a list of {what}")
            return []
        if len(self.value) > most:
            self.fault(f"at most {most:,} {what}, not {len(self.value):,}")
            self.raise_faults()
        return [Node(item, f"{self.path}[{index}]", self.faults) for index, item in enumerate(self.value)]

    def whole(self, low: int, high: int, default: int | None = None) -> int:
        """Without a `default`, the number is required. The stand-in is below `low`."""
        if default is not None and not self.given:
            return default
        if type(self.value) in (int, float) and low <= self.value <= high and self.value % 1 == 0:
            return int(self.value)
        self.expected(f"a whole number from {low:,} to {high:,}")
        return low - 1

    def points(self, most: Decimal | int) -> Decimal:
        if is_points(self.value, most=most, places=3):
            return Decimal(str(self.value))
        self.expected(f"a number from 0 to {most:,}, with at most three decimals")
        return Decimal(0)

    def flag(self, default: bool = False) -> bool:
        if self.given and not isinstance(self.value, bool):
            self.expected("true or false")
        return self.value if isinstance(self.value, bool) else default

    def text(self, longest: int, *, required: bool = True) -> str:
        if not (self.given or required):
            return ""
        if not isinstance(self.value, str) or (required and not _CONTROLS.sub("", self.value).strip()):
            self.expected("some text")
        elif len(self.value) > longest:
            self.fault(f"at most {longest:,} characters, not {len(self.value):,}")
        elif _UNSTORABLE.search(self.value):
            self.fault("holds a character that is not text")
        else:
            return self.value
        return ""

    def name(self, longest: int, *, required: bool = True) -> str:
        """Text on one line."""
        return " ".join(_CONTROLS.sub(" ", self.text(longest, required=required)).split())

    def choice(self, choices: Collection[str]) -> str:
        if isinstance(self.value, str) and self.value in choices:
            return self.value
        self.expected(f"one of {', '.join(choices)}")
        return next(iter(choices))

    def date(self) -> datetime.date:
        try:
            date = datetime.date.fromisoformat(self.value.strip() if isinstance(self.value, str) else "")
        except ValueError:
            date = datetime.date.min
        if not 1900 <= date.year <= 2999:
            self.expected("a date such as 2026-09-08")
        return date
