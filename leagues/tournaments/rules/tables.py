"""A table of standings as it is shown: its rows, the lines between them, and what those below need."""

from collections.abc import Collection, Iterator, Sequence
from typing import Final, NamedTuple

from leagues.tournaments.rules.chasing import Chaser, need_in_words, need_of
from leagues.tournaments.rules.events import Placing
from leagues.tournaments.rules.facts import Cell, EntryFacts

CUT: Final = "cut"
CASH: Final = "cash line"
WITHDRAWN: Final = "Withdrawn"
RE_ENTRY: Final = "Re-entry, not their best"
_IN_SHORT = {CUT: "Cut", CASH: "Cash"}
_MOST_GAME_COLUMNS = 8
_MOST_HEADING_LETTERS = 48


class Line(NamedTuple):
    kind: str
    total: int
    about: str


class Member(NamedTuple):
    """One bowler of a team. They have no `games` of their own in a Baker event or a stage."""

    player: int
    name: str
    games: Sequence[Cell] = ()
    handicap_pins: int = 0
    total: int = 0


class Row(NamedTuple):
    """An entry, or a bowler in all-events, in one table.

    It has no `place` there until it has bowled, nor if it is a lesser re-entry. Its `standing` is
    in the whole event, and its `prize` is here only if it goes no further.
    """

    name: str
    players: Sequence[int]
    place: int | None
    games: Sequence[Cell]
    figures: Sequence[int | str]
    chaser: Chaser
    standing: Placing
    has_bowled: bool
    entry: EntryFacts | None = None
    members: Sequence[Member] = ()
    start: str = ""
    """Its squad and lane."""
    handicap: int = 0
    """For one game."""
    prize: int = 0
    marks: Sequence[str] = ()
    needs: Sequence[str] = ()
    inside: Sequence[str] = ()
    """The kinds of line that it is above."""
    lines_below: Sequence[Line] = ()

    @property
    def total(self) -> int | None:
        return self.chaser.total if self.has_bowled or (self.place and self.games) else None

    @property
    def is_aside(self) -> bool:
        return WITHDRAWN in self.marks or RE_ENTRY in self.marks


class Table(NamedTuple):
    """`games` and `figures` are the headings of its rows' own."""

    games: Sequence[str]
    figures: Sequence[str]
    rows: Sequence[Row]
    lines: Sequence[Line] = ()

    @property
    def has_game_columns(self) -> bool:
        """Games that would be too wide with a column each are listed together."""
        return len(self.games) <= _MOST_GAME_COLUMNS and sum(map(len, self.games)) <= _MOST_HEADING_LETTERS

    def with_line(self, kind: str, inside: Collection[int], about: str, scores_in_a_game: int = 1) -> "Table":
        """Drawn under the last of the rows at these indexes. There is none until that one has bowled."""
        at = max(inside, default=len(self.rows))
        if at >= len(self.rows) - 1 or self.rows[at].place is None:
            return self
        last = self.rows[at]
        line = Line(kind, last.chaser.total, about)
        level = (self.rows[each].chaser for each in inside if self.rows[each].chaser.total == line.total)
        holder = min(level, key=lambda chaser: len(chaser.to_come))

        def chasing(row: Row) -> Row:
            # A lesser re-entry is listed last, whatever its total.
            if not (row.chaser.to_come or row.chaser.bonus) or row.chaser.total > line.total:
                return row
            need = need_in_words(need_of(row.chaser, holder), scores_in_a_game)
            return row._replace(needs=[*row.needs, f"{_IN_SHORT[kind]}: {need}"])

        rows = [*self.rows[: at + 1], *map(chasing, self.rows[at + 1 :])]
        rows[at] = last._replace(lines_below=[*last.lines_below, line])
        for each in inside:
            rows[each] = rows[each]._replace(inside=[*rows[each].inside, kind])
        return self._replace(rows=rows, lines=[*self.lines, line])


def in_pages(lengths: Sequence[int], size: int) -> list[dict[int, slice]]:
    """Lists of these lengths, run on from page to page. A page has a slice of each, by its index."""

    def page(start: int) -> Iterator[tuple[int, slice]]:
        for index, length in enumerate(lengths):
            if start < length and start + size > 0:
                yield index, slice(max(start, 0), start + size)
            start -= length

    return [dict(page(start)) for start in range(0, max(sum(lengths), 1), size)]
