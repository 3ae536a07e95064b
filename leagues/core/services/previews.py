"""What someone must see before a write is made."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.core.queries.next_season import Carry
from leagues.models import Season
from leagues.rules.season.compare import Comparison


class Preview(NamedTuple):
    """A write's line for the log, what follows from it in each season, and its likely slips."""

    summary: Sequence[str]
    consequences: Mapping[Season, Comparison]
    doubts: Sequence[str]
    needs_reason: bool
    is_reason_public: bool
    carries: Sequence[Carry] = ()

    @property
    def mark(self) -> str:
        """Differs if anything that it shows does. Agreeing to one preview is not agreeing to another."""
        carried = [[*each.averages, *each.consequences] for each in self.carries]
        shown = (self.summary, [list(each) for each in self.consequences.values()], self.doubts, carried)
        return hashlib.sha256(repr(shown).encode(errors="replace")).hexdigest()[:16]


class Unconfirmed(Exception):
    """A write was taken back, until its preview is agreed to. `web/middleware.py` shows it."""

    def __init__(self, preview: Preview) -> None:
        super().__init__("; ".join(preview.summary))
        self.preview = preview
