"""Cut a worksheet into its tables, and say what one lacks to be read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.exchange.spreadsheets.cells import LOWEST_USUAL_SCORE, pins_in, week_in_title
from leagues.exchange.spreadsheets.dates_across import one_night_a_row, with_nights_above
from leagues.exchange.spreadsheets.games import GameReader
from leagues.exchange.spreadsheets.headings import role_of
from leagues.exchange.spreadsheets.layout import Layout, find_heading, is_heading, is_subheading, read_layout
from leagues.exchange.spreadsheets.values import ReadOptions
from leagues.rules.settings import MAX_SCORE
from leagues.tables.dates import counted_from_1904, date_in_title, readings
from leagues.tables.faults import refusal
from leagues.tables.rows import Row, Table

SEASON_TOTALS = (
    "these are season totals or series, not single games: "
    "to carry in each bowler’s pins and games, open the season’s "
    "Manage page, and paste them into “Move a league here” or “Add teams”"
)
_NO_SCORES = (
    "no column of scores was found: expected headings such as Date, Bowler and Score, or Game 1, Game 2... "
    "Say what the columns hold (such as --column C=score)"
)
UNDATED = "there is no date: give the date of these games (--date)"
_NO_DATES = "there is no date column: give the date of these games (--date)"
NO_NAMES = "there is no column of names: say whose games these are (--bowler)"
_MOST_LAYOUTS = 500
_PINS_OR_TOTAL = 3


class Section(NamedTuple):
    """The rows under one row of headings, and the titles above it."""

    worksheet: str
    titles: Sequence[Row]
    layout: Layout
    rows: list[Row]


def sections_of(table: Table, options: ReadOptions, is_one_of_several: bool) -> Iterator[Section]:
    every = with_nights_above(table.rows)
    first = find_heading(every, options.columns)
    every = every if first is None else one_night_a_row(every, first)
    start = 0 if first is None else first + 1
    titles = every[: first or 0]
    heading = Row(0, ()) if first is None else every[first]
    rows: list[Row] = []
    groups, current = [(heading, rows)], _spelling(heading)
    for row in every[start:]:
        # Nearly every row of scores has a cell that is all digits, and a heading seldom does.
        if not any(map(str.isdigit, row.cells)) or row.cells == heading.cells:
            if _spelling(row) == current:
                continue
            if first is not None and is_heading(row):
                heading, rows, current = row, [], _spelling(row)
                groups.append((heading, rows))
                continue
        if rows or not is_subheading(row):
            rows.append(row)
    if len(groups) > _MOST_LAYOUTS:
        raise refusal(f"the headings change more than {_MOST_LAYOUTS} times: use the same ones throughout")
    for heading, rows in groups:
        name, layout = table.name if is_one_of_several else "", read_layout(heading, rows, options.columns)
        if table.counts_from_1904 and "date" in layout.at:
            rows = [_dated_from_1904(row, layout.at["date"]) for row in rows]
        yield Section(name, [Row(0, [title_of(table.name)]), *titles], layout, rows)
        titles = rows[-1:] if rows and sum(map(bool, rows[-1].cells)) == 1 else []


def title_of(worksheet: str) -> str:
    """A worksheet's name, if it is that of a date or a week."""
    worksheet = re.sub(r"(?i)^w(?= ?\d+\b)", "Week ", worksheet)
    return worksheet if readings(worksheet) or week_in_title(worksheet) else ""


def _dated_from_1904(row: Row, at: int) -> Row:
    return Row(
        row.number, [*row.cells[:at], *map(counted_from_1904, row.cells[at : at + 1]), *row.cells[at + 1 :]]
    )


def _spelling(row: Row) -> list[str]:
    return [cell.lower() for cell in row.cells]


def lack_of(section: Section, options: ReadOptions) -> str:
    layout = section.layout
    if is_summary(layout):
        return SEASON_TOTALS
    if not (GameReader(layout).columns or ("frame-number" in layout.at and layout.has_scores)):
        return _NO_SCORES
    titles = [" ".join(row.cells) for row in (*section.titles, *filter(_is_title, section.rows[:1]))]
    has_weeks = options.is_for_season and ("week" in layout.at or any(map(week_in_title, titles)))
    if not (layout.has_dates or options.date or has_weeks or any(map(date_in_title, titles))):
        # Under `Total` or `Pins`, they may be no games, but a summary of those in other tables.
        is_total = "score" in layout.at and role_of(layout.name_of(layout.at["score"])).rank >= _PINS_OR_TOTAL
        return _NO_DATES if is_total else UNDATED
    return "" if layout.has_names or options.bowler else NO_NAMES


def may_hold_games(section: Section) -> bool:
    """Whether a table with no known heading of scores is named for a night, or has figures as games do."""
    counts = [
        sum(LOWEST_USUAL_SCORE <= (pins_in(it) or 0) <= MAX_SCORE for it in row.cells) for row in section.rows
    ]
    is_a_night = section.layout.has_dates or title_of(section.worksheet)
    is_like_games = any(counts) if is_a_night else sum(count > 2 for count in counts) * 2 > len(counts)
    return is_like_games and lack_of(section, ReadOptions()) == _NO_SCORES


def _is_title(row: Row) -> bool:
    return sum(map(bool, row.cells)) <= 2


def is_summary(layout: Layout) -> bool:
    """Whether each row adds up many games, and gives none of them."""
    at = layout.at
    if set(GameReader(layout).columns) - {at.get("score")} or not layout.has_names or "game" in at:
        return False
    is_counted = "games" in at and any((pins_in(cell) or 0) > 1 for cell in layout.samples[at["games"]])
    if "score" not in at:
        return (is_counted or "average" in at) and not layout.has_dates
    if role_of(layout.heading.cell(at["score"])).rank >= _PINS_OR_TOTAL and is_counted:
        return True
    pins = [pins_in(cell) or 0 for cell in layout.samples[at["score"]]]
    is_big = sum(each > MAX_SCORE for each in pins) * 2 > len(pins)
    return is_big and (is_counted or ("average" in at and not layout.has_dates))
