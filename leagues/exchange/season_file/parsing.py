"""From a season or tournament file's bytes to its JSON, within the limits on size."""

import json
import re
from functools import partial
from typing import Any

from leagues.exchange.season_file.contents import MAX_BYTES, as_list
from leagues.exchange.season_file.faults import GIVEN_TWICE, FaultyFile
from leagues.rules.settings import MAX_BOWLERS
from scoring.readers import InvalidFile, decode

# More than the largest season has, apart from its leaves. Parsed, each takes up to 100 bytes.
_MOST_SIGNS, _MOST_KEYS = 2_000_000, 200
_BY_BOWLER = ("entries", "earned", "games")
"""The only objects that can have more keys: one for each bowler or entry."""
_PIN = r"\s*+(?:10|[1-9])\s*+"
_LEAVE = rf"\s*+(?:null|\[(?:{_PIN}(?:,{_PIN}){{0,9}}+|\s*+)\])\s*+"
_LEAVES = re.compile(rf'"leaves"\s*+:\s*+\[{_LEAVE}(?:,{_LEAVE}){{0,20}}+\]')
_RACK = frozenset(range(1, 11))
_TOO_MUCH = "the file holds more than any season or tournament can"


def text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise FaultyFile([f"the file can be at most {MAX_BYTES // 1_000_000} MB"])
    try:
        text = decode(data)
    except InvalidFile as error:
        raise FaultyFile([str(error)]) from None
    if not text or text.isspace():
        raise FaultyFile(["the file is empty"])
    if _signs(text) - sum(_signs(leaves[0]) - 2 for leaves in _LEAVES.finditer(text)) > _MOST_SIGNS:
        raise FaultyFile([_TOO_MUCH])
    return text


def parse(text: str) -> Any:
    """The file's JSON. `3.0` is read as 3, and a repeated key's value as GIVEN_TWICE."""
    crowded: set[int] = set()
    try:
        document = json.loads(text, object_pairs_hook=partial(_object, crowded), parse_float=_number)
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})"
    except RecursionError:
        fault = "the JSON is nested too deeply"
    except ValueError:
        fault = "the JSON holds a number with too many digits"
    else:
        if not crowded:
            return document
        fault = _TOO_MUCH
    raise FaultyFile([fault])


def _object(crowded: set[int], pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`crowded` gathers the objects that have too many keys, unless they turn out to be by bowler."""
    if len(pairs) > MAX_BOWLERS:
        raise FaultyFile([_TOO_MUCH])
    members: dict[str, Any] = {}
    for key, value in pairs:
        members[key] = GIVEN_TWICE if key in members else value
    if crowded:
        crowded -= {id(value) for key, value in pairs if key in _BY_BOWLER}
    if len(pairs) > _MOST_KEYS:
        crowded.add(id(members))
    if isinstance(leaves := members.get("leaves"), list):
        members["leaves"] = [as_list(frozenset(each)) if _is_leave(each) else each for each in leaves]
    return members


def _signs(text: str) -> int:
    return sum(map(text.count, "{[,:"))


def _is_leave(value: object) -> bool:
    return (
        isinstance(value, list)
        and len(value) <= 10
        and all(type(pin) is int and pin in _RACK for pin in value)
    )


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number
