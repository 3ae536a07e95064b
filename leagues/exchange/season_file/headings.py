"""What season and tournament files begin with: their format, their version and their rules."""

from functools import reduce
from operator import truediv
from typing import Any

from leagues.exchange.season_file.faults import GIVEN_TWICE, MISSING, FaultyFile, Place, shown
from leagues.rules.settings import InvalidRules, Rules


def check_format(document: Any, top: Place, kind: str, newest: int) -> None:
    """Refuse another kind of file, or a newer one, with one message and not a fault for every key."""
    if not isinstance(document, dict):
        top.expected(f"a JSON object that holds a {kind.removeprefix('bowling-')}", document)
    elif document.get("format") != kind:
        (top / "format").expected(f'"{kind}"', document.get("format", MISSING))
    elif type(version := document.get("version", MISSING)) is not int or version < 1:
        (top / "version").expected(str(newest), version)
    elif version > newest:
        (top / "version").fault(
            f"{shown(version)} is newer than this program reads ({newest}): upgrade it first"
        )
    top.raise_faults()


def read_rules(values: Any, place: Place) -> Rules:
    """The file's rules. A fault in them ends the reading, as games cannot be judged without them."""
    if values is None:
        return Rules()
    if isinstance(values, dict):
        try:
            return Rules.from_dict(values)
        except InvalidRules as error:
            report_rules(error, values, place)
    else:
        place.expected("an object", values)
    raise FaultyFile(place.faults)


def report_rules(error: InvalidRules, values: dict[str, Any], place: Place) -> None:
    for name, fault in error.faults.items():
        path = [name] if name in values else name.split(".")
        reduce(truediv, path, place).fault("given twice" if values.get(name) is GIVEN_TWICE else fault)
