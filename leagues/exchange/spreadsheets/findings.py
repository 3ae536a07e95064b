"""What reading a file's rows has turned up so far."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from leagues.exchange.spreadsheets.values import Score
from leagues.tables.faults import Fault, Place
from leagues.tables.questions import Questions
from leagues.tables.rows import MAX_GAMES_IN_A_FILE, too_much

Scores = list[tuple[int, Score]]
"""Each score, with its game's number in the row."""
_MOST_LISTED = 10


class Who(NamedTuple):
    """A bowler as one row writes them. A vacancy has no name."""

    name: str
    identifier: str = ""
    is_guest: bool = False
    team: str = ""
    """Set only where it tells namesakes apart."""


class BowlerScores(NamedTuple):
    """One bowler's part of a row. An empty `date` is left to the options or the week.

    `scores` take up `width` numbers of the night, unless the row gives its own `number`.
    """

    place: Place
    who: Who
    scores: Scores
    scoring: str = ""
    date: str = ""
    number: int | None = None
    width: int = 1
    week: int | None = None
    team: str = ""
    position: int | None = None
    in_place_of: str = ""
    thrown_by: tuple[Who, ...] = ()
    """Who threw each ball of a Baker game. `who` is then its team."""


@dataclass
class Findings:
    questions: Questions
    lines: list[BowlerScores] = field(default_factory=list)
    baker_lines: list[BowlerScores] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    remarks: Counter[str] = field(default_factory=Counter)
    """How many rows each remark applies to."""
    left_out: defaultdict[str, list[Place]] = field(default_factory=lambda: defaultdict(list))
    """The rows that gave no game, by what they are instead."""
    not_bowlers: list[str] = field(default_factory=list)
    """What stood in place of a name in the rows left out as totals or vacancies."""
    odd_totals: list[Place] = field(default_factory=list)
    games: int = 0

    @property
    def appearances(self) -> list[BowlerScores]:
        """The bowlers' own lines, and one for each bowler in a Baker game."""
        return self.lines + [
            line._replace(who=who) for line in self.baker_lines for who in dict.fromkeys(line.thrown_by)
        ]

    def add(self, line: BowlerScores) -> None:
        (self.baker_lines if line.thrown_by else self.lines).append(line)
        self.games += max(len(line.scores), 1)
        if self.games > MAX_GAMES_IN_A_FILE:
            raise too_much(f"{MAX_GAMES_IN_A_FILE:,} games")


def some_of(items: Sequence[object], most: int = _MOST_LISTED, between: str = ", ") -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return between.join(map(str, items[:most])) + more
