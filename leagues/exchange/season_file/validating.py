"""Validates one part of a season file, and words pydantic's errors for a secretary."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, reduce
from operator import truediv
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from leagues.exchange.season_file.faults import MISSING, Place
from leagues.exchange.season_file.values import OWN_WORDS

_Model = TypeVar("_Model", bound=BaseModel)


def validated(model: type[_Model], value: Any, place: Place) -> _Model | None:
    """The value as that model. If it is not one, its faults are noted and the result is None."""
    try:
        return model.model_validate(value)
    except ValidationError as invalid:
        for error in invalid.errors():
            _note(error, model, reduce(truediv, error["loc"], place))
        return None


def each_valid(model: type[_Model], values: list[Any], place: Place) -> Iterator[tuple[_Model, Place]]:
    for index, value in enumerate(values):
        if part := validated(model, value, place / index):
            yield part, place / index


def _note(error: ErrorDetails, model: type[BaseModel], place: Place) -> None:
    kind, path, found = error["type"], error["loc"], error["input"]
    if kind == "extra_forbidden":
        close = get_close_matches(str(path[-1])[:40], _schema_at(model, path[:-1])["properties"], n=1)
        place.fault("unknown key" + (f" (did you mean {close[0]}?)" if close else ""))
    elif kind == "string_unicode":
        place.fault("holds a character that is not text")
    elif kind == OWN_WORDS:
        place.expected(error["msg"], found)
    else:
        schema = _schema_at(model, path)
        wanted = "an object" if "properties" in schema else schema["description"]
        if kind in ("too_long", "string_too_long"):
            what = wanted.removeprefix("a list of ") if kind == "too_long" else "characters"
            place.fault(f"at most {error['ctx']['max_length']:,} {what}, not {len(found):,}")
        else:
            place.expected(wanted, MISSING if kind == "missing" else found)


def _schema_at(model: type[BaseModel], path: Iterable[str | int]) -> dict[str, Any]:
    """The part of the model's JSON Schema that describes the value at this path."""
    schema = whole = _json_schema(model)
    for step in path:
        if isinstance(step, int):
            schema = schema["items"]
        elif "properties" in schema:
            schema = schema["properties"][step]
        else:  # An object by bowler id. A fault in one of its keys is a step further than the value.
            schema = schema.get("additionalProperties") or {"description": "a bowler’s id"}
        # Where there is a choice, it is between the value and null, or between ways to write the value.
        schema = schema | schema.get("anyOf", [{}])[0]
        if "$ref" in schema:
            schema = whole["$defs"][schema["$ref"].rpartition("/")[2]]
    return schema


@cache
def _json_schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema()
