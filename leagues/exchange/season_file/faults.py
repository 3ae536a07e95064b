"""What is wrong with a season file: each fault, with its path."""

import json
from dataclasses import dataclass, field

from leagues.errors import Code, Refused
from scoring.text import terminal_safe

MAX_FAULTS = 50

MISSING = object()
GIVEN_TWICE = object()
"""Stands for the value of a repeated key, of which JSON readers silently keep the last."""


class FaultyFile(Refused):
    """`faults` are lines such as `weeks[2].matches[0].sides[1].team: no team 9`."""

    def __init__(self, faults: list[str]) -> None:
        self.faults = [terminal_safe(fault) for fault in faults]
        super().__init__(Code.INVALID, "\n".join(self.faults))


@dataclass(frozen=True)
class Place:
    """A path in the file, such as `top / "weeks" / 2`. All the places of one file share its `faults`."""

    path: str = ""
    faults: list[str] = field(default_factory=list)

    def __truediv__(self, step: str | int) -> "Place":
        path = f"{self.path}[{step}]" if isinstance(step, int) else f"{self.path}.{_brief(step)}"
        return Place(path.removeprefix("."), self.faults)

    def fault(self, message: str) -> None:
        if len(self.faults) == MAX_FAULTS:
            raise FaultyFile([*self.faults, f"stopped after {MAX_FAULTS} faults"])
        self.faults.append(f"{self.path or 'the file'}: {message}")

    def expected(self, wanted: str, found: object) -> None:
        if found is MISSING:
            self.fault(f"missing: give {wanted}")
        elif found is GIVEN_TWICE:
            self.fault("given twice")
        else:
            self.fault(f"must be {wanted}, not {shown(found)}")

    def raise_faults(self) -> None:
        if self.faults:
            raise FaultyFile(self.faults)


def shown(value: object) -> str:
    """A wrong value, briefly."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return _brief(json.dumps(value, ensure_ascii=False))


def _brief(text: str) -> str:
    return text if len(text) <= 50 else f"{text[:47]}..."
