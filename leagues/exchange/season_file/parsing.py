"""From a season file's bytes to its JSON, within the limits on size."""

import json
from typing import Any

from leagues.exchange.season_file.contents import MAX_BYTES
from leagues.exchange.season_file.faults import GIVEN_TWICE, FaultyFile
from scoring.readers import InvalidFile, decode

# More than the largest season has, even with every leave. Parsed, each takes thirty times its size.
_MOST_OBJECTS, _MOST_LISTS, _MOST_KEYS = 1_000_000, 4_500_000, 200
_TOO_MUCH = "the file holds more than any season can"


def parse(data: bytes) -> Any:
    """The file's JSON. `3.0` is read as 3, and a repeated key's value as GIVEN_TWICE."""
    if len(data) > MAX_BYTES:
        raise FaultyFile([f"a season file is at most {MAX_BYTES // 1_000_000} MB"])
    try:
        text = decode(data)
    except InvalidFile as error:
        raise FaultyFile([str(error)]) from None
    if not text.strip():
        raise FaultyFile(["the file is empty"])
    if text.count("{") > _MOST_OBJECTS or text.count("[") > _MOST_LISTS:
        raise FaultyFile([_TOO_MUCH])
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})"
    except RecursionError:
        fault = "the JSON is nested too deeply"
    except ValueError:
        fault = "the JSON holds a number with too many digits"
    raise FaultyFile([fault])


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > _MOST_KEYS:
        raise FaultyFile([_TOO_MUCH])
    members: dict[str, Any] = {}
    for key, value in pairs:
        members[key] = GIVEN_TWICE if key in members else value
    return members


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number
