"""Turn a table whose games are repeated under each date, or week, into one that has a row for each night."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from leagues.exchange.spreadsheets.cells import week_in_title
from leagues.exchange.spreadsheets.headings import role_of
from leagues.tables.dates import date_in_title, readings
from leagues.tables.rows import HEADING_ROWS, Row

_NIGHTS = {"Date": lambda cell: readings(cell) or date_in_title(cell), "Week": week_in_title}


def with_nights_above(rows: list[Row]) -> list[Row]:
    """Part headings that share a line with their nights into a row of nights, and a row of headings below."""
    for index, (row, below) in enumerate(pairwise(rows[:HEADING_ROWS])):
        dates = [date_in_title(cell) for cell in row.cells]
        nights = [at for at, cell in enumerate(row.cells) if dates[at] or week_in_title(cell)]
        if len(nights) < 2 or not any(role_of(cell).name for cell in row.cells[: nights[0]]):
            continue
        own = [cell.replace(date, "").strip(" -:,") for cell, date in zip(row.cells, dates, strict=True)]
        if len(_first_games(own)) > 1:
            return [*rows[:index], Row(row.number, dates), Row(row.number, own), *rows[index + 1 :]]
        if len(_first_games(below.cells)) > 1:
            lead = [below.cell(at) or row.cells[at] for at in range(nights[0])]
            return [
                *rows[: index + 1],
                Row(below.number, [*lead, *below.cells[nights[0] :]]),
                *rows[index + 2 :],
            ]
    return rows


def _first_games(headings: Sequence[str]) -> list[int]:
    return [at for at, cell in enumerate(headings) if cell == "1" or role_of(cell).name == "game-1"]


def one_night_a_row(rows: list[Row], first: int) -> list[Row]:
    """`first` is the index of the row of headings. Any other kind of table is returned as it is."""
    heading = rows[first]
    roles = [role_of(cell).name or cell for cell in heading.cells]
    starts = _first_games(heading.cells)
    for kind, fits in _NIGHTS.items() if len(starts) > 1 else ():
        for above in reversed(rows[max(first - 2, 0) : first]):
            nights = [at for at, cell in enumerate(above.cells) if fits(cell)]
            # A night's columns can begin before its games, with a handicap for example.
            lead = max(starts[0] - nights[0], 0) if nights else 0
            if len(nights) > 1 or (nights and nights[0] >= starts[0]):
                groups = list(_groups(roles, [start - lead for start in starts]))
                return rows[:first] + list(_unfolded(rows[first:], groups, kind, above, nights))
    return rows


def _groups(roles: Sequence[str], starts: Sequence[int]) -> Iterator[range]:
    """The last night ends where the season's own columns begin."""
    yield from map(range, starts, starts[1:])
    end = starts[-1] + starts[-1] - starts[-2]
    while end < len(roles) and roles[end].startswith("game-"):
        end += 1
    yield range(starts[-1], end)


def _unfolded(
    rows: Sequence[Row], groups: Sequence[range], kind: str, above: Row, nights: list[int]
) -> Iterator[Row]:
    for group in groups:
        columns = [*range(groups[0].start), *group]
        night = next((above.cells[at] for at in nights if at in group), "?")
        night = week_in_title(night) or night if kind == "Week" else night
        yield Row(rows[0].number, [*map(rows[0].cell, columns), kind])
        for row in rows[1:]:
            if any(row.cells[group.start : group.stop]):
                yield Row(row.number, [*map(row.cell, columns), night])
