"""A season or tournament file's JSON as text that a person can read."""

import json
from typing import Any

from scoring.text import terminal_safe_json


def laid_out(document: dict[str, Any]) -> str:
    return terminal_safe_json(_lay_out(document)) + "\n"


def _is_one_line(part: dict[str, Any]) -> bool:
    keys = {"id", "roster", "games", "reason", "amount", "amounts", "lineage", "earned", "key"}
    return bool(keys & part.keys()) and not {"matches", "team", "team_size"} & part.keys()


def _lay_out(value: object, indent: str = "") -> str:
    """JSON with one bowler, team, entry, lineup position, pot or ledger line to a line."""
    inner = indent + "  "
    if isinstance(value, list) and value and isinstance(value[0], dict):
        lines = [inner + _lay_out(item, inner) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    if isinstance(value, dict) and value and not _is_one_line(value):
        lines = [f"{inner}{_lay_out(key)}: {_lay_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)
