"""What a sheet's figures show about a rule."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Finding(NamedTuple):
    """`options` are settings, by their words. `found` is the words of the one that the sheet settles."""

    how: str
    options: Mapping[str, Mapping[str, Any]]
    found: str = ""

    @property
    def settings(self) -> Mapping[str, Any]:
        return self.options.get(self.found, {})


def one_of(how: str, options: Mapping[str, Mapping[str, Any]]) -> Finding:
    """It is settled if the sheet leaves only one option."""
    return Finding(how, options, next(iter(options)) if len(options) == 1 else "")
