"""Whom a mailing reached, in words."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from leagues.rules.wording.phrases import counted, listed

_MOST_NAMED = 12


class Reach(NamedTuple):
    """`missed` has each one's name, and why."""

    bowlers: int
    missed: Sequence[tuple[str, str]]
    subscribers: int = 0

    @property
    def reached_text(self) -> str:
        counts = {"bowler": self.bowlers, "other subscriber": self.subscribers}
        whom = listed([counted(count, noun) for noun, count in counts.items() if count])
        return f"Mail is on its way to {whom}." if whom else ""

    @property
    def missed_text(self) -> str:
        by_reason = defaultdict(list)
        for name, why in self.missed:
            by_reason[why].append(name)
        parts = [f"{_some_of(names)} ({why})" for why, names in by_reason.items()]
        return f"Not reached: {'; '.join(parts)}." if parts else ""


def _some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 1 else names)
