"""What a TV shows, one screenful after another: the latest part of each division."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.tournaments.rules.drawing import screenfuls
from leagues.tournaments.rules.standings import Part, Standings

ROWS_ON_A_SCREEN = 12


class Screen(NamedTuple):
    standings: Standings
    part: Part


def screens_of(every: Sequence[Standings]) -> list[Screen]:
    """Until anyone has bowled, they list the entries with their lanes."""
    shown = [each for each in every if each.has_begun] or [each for each in every if each.event]
    return [
        Screen(standings, part)
        for standings in shown
        for division in standings.divisions
        for part in _screenfuls(division.parts[-1])
    ]


def _screenfuls(part: Part) -> Iterator[Part]:
    if part.is_bouts and part.columns:
        yield from (part._replace(columns=columns) for columns in screenfuls(part.columns))
        return
    rows = [row for row in part.table.rows if row.place] or part.table.rows
    for start in range(0, len(rows), ROWS_ON_A_SCREEN):
        yield part._replace(
            table=part.table._replace(rows=rows[start : start + ROWS_ON_A_SCREEN]), columns=()
        )
