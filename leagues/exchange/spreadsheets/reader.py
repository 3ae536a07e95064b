"""Recognise a file and read its games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from leagues.exchange.spreadsheets import workbook
from leagues.exchange.spreadsheets.cells import whole_number
from leagues.exchange.spreadsheets.dates import date_in_title
from leagues.exchange.spreadsheets.delimited import read_delimited
from leagues.exchange.spreadsheets.faults import Fault, InvalidSheet, Place, refusal
from leagues.exchange.spreadsheets.games import GameReader
from leagues.exchange.spreadsheets.layout import (
    Layout,
    assigned_roles,
    find_heading,
    is_heading,
    is_subheading,
    read_layout,
)
from leagues.exchange.spreadsheets.numbering import add_games
from leagues.exchange.spreadsheets.rows import Findings, Line, RowReader, Who
from leagues.exchange.spreadsheets.table import MAX_BOWLERS, MAX_BYTES, Row, Table, too_many_rows
from leagues.exchange.spreadsheets.values import ReadOptions, Score, ScoreFile, spaceless_key
from leagues.rules.facts import BOWLED
from scoring.errors import quoted
from scoring.readers import InvalidFile, decode
from scoring.readers.files import scan_games
from scoring.readers.players import Progress, reporting

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_NO_SCORES = (
    "no column of scores was found: expected headings such as Date, Bowler and Score, or Game 1, Game 2... "
    "Say what the columns hold (such as --column C=score)"
)
_NO_DATES = "there is no date column: give the date of these games (--date)"
_NO_NAMES = "there is no column of names: say whose games these are (--bowler)"
_MOST_LAYOUTS = 500
_MOST_NAMES_LISTED = 20


class _Section(NamedTuple):
    """The rows under one row of headings, and the titles above it."""

    worksheet: str
    titles: Sequence[Row]
    layout: Layout
    rows: list[Row]


def read_scores(data: bytes, options: ReadOptions, progress: Progress | None = None) -> ScoreFile:
    """Read CSV, TSV, XLSX or anything that score_file reads. Whatever is wrong is in the result's faults."""
    file = ScoreFile()
    try:
        _read(file, data, options, progress)
    except InvalidSheet as error:
        file.faults += error.faults
    except InvalidFile as error:
        file.faults += map(Fault, str(error).split("\n"))
    if not file.games and not file.faults:
        file.faults.append(Fault("there are no games in this file"))
    file.faults.sort(key=lambda fault: fault.place or Place("", 0))
    return file


def _read(file: ScoreFile, data: bytes, options: ReadOptions, progress: Progress | None) -> None:
    if len(data) > MAX_BYTES:
        raise refusal(f"this file is too big: the limit is {MAX_BYTES >> 20} MB")
    if data.startswith(_OLD_EXCEL):
        raise refusal("this is an old XLS file, or has a password: save it as XLSX or CSV, with no password")
    is_workbook = data.startswith(workbook.SIGNATURE)
    if is_workbook:
        tables = _chosen(
            file, workbook.read_workbook(data, max_rows=options.max_rows, progress=progress), options
        )
    else:
        tables = [read_delimited(decode(data), max_rows=options.max_rows)]
    sections = [each for table in tables if table.rows for each in _sections(table, options, len(tables) > 1)]
    if not sections:
        raise refusal("the file is empty: there are no games in it")
    if sum(len(section.rows) for section in sections) > options.max_rows:
        raise too_many_rows(options.max_rows)
    layout = sections[0].layout
    may_be_plain = not (is_workbook or options.columns or layout.has_dates or "game" in layout.at)
    # `Name, Pins` can head a ball on each line, which must not be taken for games of seven pins.
    if may_be_plain and (layout.at.keys() <= {"bowler", "score"} or "score" not in layout.at):
        try:
            return _read_plain(file, data, options)
        except InvalidFile:
            if _is_plain(layout):
                file.columns = layout.columns() if len(layout.roles) > 1 else []
                raise
    return _read_sections(file, sections, options, progress)


def _is_plain(layout: Layout) -> bool:
    """Whether a file that score_file refuses was meant for it, so that its faults are the ones to list."""
    if "score" in layout.at:
        numbers = [whole_number(cell) or 0 for cell in layout.samples[layout.at["score"]]]
        return len(numbers) > 10 and sum(number <= 10 for number in numbers) > 0.9 * len(numbers)
    return not layout.has_scores and len(layout.at) < 2


def _read_plain(file: ScoreFile, data: bytes, options: ReadOptions) -> None:
    read = scan_games(data, order=options.card_order or None, scoring=options.scoring or None)
    games = list(islice(read, MAX_BOWLERS + 1))  # One too many is enough to be refused.
    if not options.date:
        raise refusal("this file has no dates: give the date of its games (--date)")
    lines = [
        Line(
            Place("", row),
            Who(name),
            "",
            None,
            [(1, Score(BOWLED, game.result, game.rolls))],
            1,
            game.scoring,
        )
        for row, (name, game) in enumerate(games, 1)
    ]
    add_games(file, lines, options)


def _chosen(file: ScoreFile, tables: list[Table], options: ReadOptions) -> list[Table]:
    file.worksheets = [table.name for table in tables]
    if not options.worksheet:
        return tables
    if chosen := [table for table in tables if spaceless_key(table.name) == spaceless_key(options.worksheet)]:
        return chosen
    raise refusal(
        f"there is no worksheet {quoted(options.worksheet)}: use one of {', '.join(file.worksheets)}"
    )


def _sections(table: Table, options: ReadOptions, is_one_of_several: bool) -> Iterator[_Section]:
    first = find_heading(table.rows, options.columns)
    start = 0 if first is None else first + 1
    titles = table.rows[: first or 0]
    heading = Row(0, ()) if first is None else table.rows[first]
    rows: list[Row] = []
    groups, current = [(heading, rows)], _spelling(heading)
    for row in table.rows[start:]:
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
        name = table.name if is_one_of_several else ""
        yield _Section(name, titles, read_layout(heading, rows, options.columns), rows)
        titles = rows[-1:] if rows and sum(map(bool, rows[-1].cells)) == 1 else []


def _spelling(row: Row) -> list[str]:
    return [cell.lower() for cell in row.cells]


def _read_sections(
    file: ScoreFile, sections: Sequence[_Section], options: ReadOptions, progress: Progress | None
) -> None:
    findings = Findings(faults=file.faults)
    # Beside a table with dates, one without is a summary, which a date for undated rows must not bring in.
    is_dated = any(section.layout.has_dates and section.layout.has_scores for section in sections)
    lacks = [_lack(section, replace(options, date=None) if is_dated else options) for section in sections]
    usable = [section for section, lack in zip(sections, lacks, strict=True) if not lack]
    file.columns = (usable or sections)[0].layout.columns()
    _check_assignments(sections, options)
    for section, lack in zip(sections, lacks, strict=True):
        place = Place(section.worksheet, section.layout.heading.number or 1)
        # A summary beside the scores has no dates, or no games. A table that lacks only names has games.
        if lack and usable and lack != _NO_NAMES:
            file.notes.append(f"The table at {place} was left out: {lack.partition(':')[0]}.")
        elif lack or section.layout.problems:
            file.faults += [Fault(problem, place) for problem in section.layout.problems or [lack]]
        else:
            reader = RowReader(
                section.layout, section.rows, worksheet=section.worksheet, options=options, findings=findings
            )
            if not section.layout.has_dates:
                for title in section.titles:
                    reader.read_title(title)
            for row in reporting(section.rows, len(section.rows), progress):
                reader.read(row)
    add_games(file, findings.lines, options)
    numbers = Counter((game.person.key, game.date, game.week, game.number) for game in file.games)
    findings.remarks["Games that repeat a bowler's date and game number, kept as games of their own"] = len(
        file.games
    ) - len(numbers)
    findings.remarks["Games with a score of 0, taken as bowled"] = sum(
        game.score.total == 0 for game in file.games
    )
    file.notes += [f"{remark}: {count:,}." for remark, count in findings.remarks.items() if count]
    # Listed, so that a bowler called Joe Average is not left out unseen.
    if names := list(dict.fromkeys(findings.not_bowlers)):
        listed = ", ".join(map(quoted, names[:_MOST_NAMES_LISTED]))
        more = f" and {len(names) - _MOST_NAMES_LISTED:,} more" if len(names) > _MOST_NAMES_LISTED else ""
        file.notes.append(f"Names taken for totals or vacancies: {listed}{more}.")


def _check_assignments(sections: Sequence[_Section], options: ReadOptions) -> None:
    headings = [[each.layout.heading.cell(at) for at in range(len(each.layout.roles))] for each in sections]
    for key, role in options.columns.items():
        if not any(assigned_roles(each, {key: role}) for each in headings):
            raise refusal(f"there is no column {quoted(key)}: name it by its heading or its letter")


def _lack(section: _Section, options: ReadOptions) -> str:
    layout = section.layout
    if not GameReader(layout).columns:
        return _NO_SCORES
    if not (
        layout.has_dates
        or options.date
        or (options.weeks_are_dates and "week" in layout.at)
        or any(
            date_in_title(" ".join(row.cells))
            for row in (*section.titles, *section.rows[:1])
            if _is_title(row)
        )
    ):
        return _NO_DATES
    return "" if layout.has_names or options.bowler else _NO_NAMES


def _is_title(row: Row) -> bool:
    return sum(map(bool, row.cells)) <= 2
