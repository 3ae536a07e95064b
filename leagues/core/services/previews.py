"""What someone must see before a write is made."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from leagues.core.queries.next_season import Carry
from leagues.models import Competition
from leagues.rules.season.compare import Comparison


@dataclass
class Preview:
    """A write's line for the log, what follows from it in each competition, and its likely slips."""

    summary: Sequence[str]
    work_out: Callable[[], Mapping[Competition, Comparison]]
    doubts: Sequence[str]
    needs_reason: bool
    is_reason_public: bool
    carries: Sequence[Carry] = ()

    @cached_property
    def consequences(self) -> Mapping[Competition, Comparison]:
        return self.work_out()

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
