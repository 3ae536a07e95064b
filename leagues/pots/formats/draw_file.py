"""A draw as a small JSON file, which `check_draw` deals again. It has no amounts and no ids."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Final, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from leagues.exchange.season_file.faults import MISSING, FaultyFile, Place
from leagues.exchange.season_file.parsing import parse, text_of
from leagues.exchange.season_file.validating import validated
from leagues.exchange.season_file.values import Flag, list_of, one_of, whole
from leagues.pots.rules.draws import Deal
from leagues.rules.pots.dealing import brackets_filled
from leagues.rules.pots.facts import BRACKETS, DOUBLES, MAX_BRACKETS, MAX_ENTRANTS, MAX_SEED, PLACES
from scoring.text import terminal_safe_json

FORMAT: Final = "bowling-draw"
VERSION: Final = 1
MAX_BYTES = 2_000_000


class DrawFile(NamedTuple):
    """`names` are the entrants', in the order of dealing."""

    title: str
    names: Sequence[str]
    deal: Deal


_Text = Annotated[str, Field(max_length=500, description="text")]
_Number = Annotated[int, whole(1, MAX_ENTRANTS)]
_Places = Annotated[list[_Number | None], list_of(PLACES, "places", fail_fast=True)]


class _Entrant(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    number: _Number
    name: _Text
    entries: Annotated[int, whole(1, MAX_BRACKETS)]


class _Document(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    format: str
    version: int
    title: _Text
    kind: Annotated[str, one_of([BRACKETS, DOUBLES])]
    seed: Annotated[int, whole(0, MAX_SEED)]
    byes: Flag
    entrants: Annotated[list[_Entrant], list_of(MAX_ENTRANTS, "entrants")]
    draw: Annotated[list[_Places], list_of(MAX_BRACKETS, "brackets or pairs")]


def write_draw(file: DrawFile) -> str:
    """With a line for each entrant, and for each bracket or pair."""
    deal = file.deal
    entrants = [
        {"number": number, "name": name, "entries": bought}
        for number, (name, bought) in enumerate(zip(file.names, deal.bought, strict=True), 1)
    ]
    head = {"format": FORMAT, "version": VERSION, "title": file.title}
    head |= {"kind": deal.kind, "seed": deal.seed, "byes": deal.byes}
    parts = [f' "{key}": {_json(value)}' for key, value in head.items()]
    for key, items in (("entrants", entrants), ("draw", deal.draw)):
        parts.append(f' "{key}": [\n' + ",\n".join(f"  {_json(each)}" for each in items) + "\n ]")
    return terminal_safe_json("{\n" + ",\n".join(parts) + "\n}\n")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_draw(data: bytes) -> DrawFile:
    """Raises FaultyFile, which gives the place of each fault."""
    if len(data) > MAX_BYTES:
        raise FaultyFile([f"a draw's file is at most {MAX_BYTES // 1_000_000} MB"])
    top, parsed = Place(), parse(text_of(data))
    _check_format(parsed, top)
    document = validated(_Document, parsed, top)
    if document:
        _check_numbers(document, top)
    if top.faults or not document:
        raise FaultyFile(top.faults)
    bought = tuple(each.entries for each in document.entrants)
    deal = Deal(document.kind, bought, document.seed, document.byes, tuple(map(tuple, document.draw)))
    return DrawFile(document.title, [each.name for each in document.entrants], deal)


def _check_format(parsed: Any, top: Place) -> None:
    """Another kind of file, or a newer one, gets one message and not a fault for every key."""
    if not isinstance(parsed, dict):
        top.expected("a JSON object that holds a draw", parsed)
    elif parsed.get("format") != FORMAT:
        (top / "format").expected(f'"{FORMAT}"', parsed.get("format", MISSING))
    elif (version := parsed.get("version", MISSING)) != VERSION or type(version) is not int:
        (top / "version").expected(f"the number {VERSION} (a later one needs a newer program)", version)
    top.raise_faults()


def _check_numbers(document: _Document, top: Place) -> None:
    for index, entrant in enumerate(document.entrants):
        if entrant.number != index + 1:
            (top / "entrants" / index / "number").expected(
                f"{index + 1}, its place in the list", entrant.number
            )
        if document.kind == DOUBLES and entrant.entries != 1:
            (top / "entrants" / index / "entries").expected("1 in mystery doubles", entrant.entries)
    if brackets_filled([each.entries for each in document.entrants], byes=document.byes) > MAX_BRACKETS:
        (top / "entrants").fault(
            f"their entries fill more than {MAX_BRACKETS:,} brackets, which is the limit"
        )
    if not document.draw:
        (top / "draw").fault("is empty, so there is nothing to check")
    for index, places in enumerate(document.draw):
        for at, number in enumerate(places):
            if number and number > len(document.entrants):
                (top / "draw" / index / at).fault(f"there is no entrant {number}")
