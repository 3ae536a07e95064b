"""Look a heading up among the spellings that a kind of sheet declares."""

import re
from collections.abc import Iterable
from functools import lru_cache

from leagues.rules.names import fold

_LONGEST = 60


class Spellings:
    """Each role comes with a regular expression, which a heading's whole key must match."""

    def __init__(self, spellings: Iterable[tuple[str, str]]) -> None:
        self._patterns = [(role, re.compile(spelling)) for role, spelling in spellings]
        self.roles_of = lru_cache(maxsize=4096)(self._roles_of)

    def _roles_of(self, heading: str) -> tuple[str, ...]:
        """Every role that the heading could name, in the order in which they were declared."""
        key = heading_key(heading) if len(heading) <= _LONGEST else ""
        return tuple(role for role, pattern in self._patterns if key and pattern.fullmatch(key))


def heading_key(heading: str) -> str:
    """A heading without case, accents, spaces or punctuation, but for `#`, `%` and `+`."""
    return re.sub(r"[^\w#%+]|_", "", fold(heading))
