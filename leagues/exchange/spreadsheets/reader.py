"""Recognise a file and read its games."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from leagues.exchange.spreadsheets.cells import whole_number
from leagues.exchange.spreadsheets.findings import Findings, Line, Who, some_of
from leagues.exchange.spreadsheets.frame_rows import fold_frames
from leagues.exchange.spreadsheets.headings import role_of
from leagues.exchange.spreadsheets.layout import Layout, assigned_roles
from leagues.exchange.spreadsheets.meanings import settle_zeros
from leagues.exchange.spreadsheets.numbering import add_games
from leagues.exchange.spreadsheets.rows import RowReader
from leagues.exchange.spreadsheets.sections import NO_NAMES, Section, is_summary, lack_of, sections_of
from leagues.exchange.spreadsheets.values import ReadOptions, Score, ScoreFile
from leagues.rules.facts import BOWLED
from leagues.rules.names import one_line, spaceless_key
from leagues.tables import workbook
from leagues.tables.delimited import read_delimited
from leagues.tables.faults import Fault, InvalidSheet, Place, refusal
from leagues.tables.questions import Questions
from leagues.tables.rows import MAX_BOWLERS, MAX_BYTES, Table, too_many_rows
from scoring.errors import quoted
from scoring.readers import InvalidFile, decode
from scoring.readers.decoding import UnknownEncoding, as_utf8
from scoring.readers.files import scan_games
from scoring.readers.players import Progress, reporting

_MOST_NAMES_LISTED = 20
_NOT_A_CARD = (
    "No heading is known, so this was read as marks for each ball. If it is not, say what its columns hold."
)
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html|table|\?xml)", re.IGNORECASE)


def read_scores(data: bytes, options: ReadOptions, progress: Progress | None = None) -> ScoreFile:
    """Read a spreadsheet, or anything that score_file reads. Whatever is wrong is in the result's faults."""
    file = ScoreFile()
    findings = Findings(Questions(options.answers), faults=file.faults, notes=file.notes)
    try:
        _read(file, findings, data, options, progress)
    except InvalidSheet as error:
        file.faults += error.faults
    except InvalidFile as error:
        file.faults += map(Fault, str(error).split("\n"))
        file.needs_encoding = isinstance(error, UnknownEncoding)
    file.questions = sorted(findings.questions, key=lambda question: bool(question.usual))
    if not (file.games or file.faults or any(not question.reading for question in file.questions)):
        file.faults.append(Fault("there are no games in this file"))
    file.faults.sort(key=lambda fault: fault.place or Place("", 0))
    return file


def _read(
    file: ScoreFile, findings: Findings, data: bytes, options: ReadOptions, progress: Progress | None
) -> None:
    if len(data) > MAX_BYTES:
        raise refusal(f"this file is too big: the limit is {MAX_BYTES >> 20} MB")
    is_workbook = data.startswith(workbook.SIGNATURES)
    if is_workbook:
        tables = _chosen(
            file, workbook.read_workbook(data, max_rows=options.max_rows, progress=progress), options
        )
    else:
        data = as_utf8(data, options.encoding)
        if _WEB_PAGE.match(text := decode(data)):
            raise refusal("this is a web page or XML, whatever its name: open it, and save it as XLSX or CSV")
        tables = [
            read_delimited(
                text, lambda row: len({role_of(cell).name for cell in row} - {""}), max_rows=options.max_rows
            )
        ]
        del text
    sections = [
        each for table in tables if table.rows for each in sections_of(table, options, len(tables) > 1)
    ]
    if not sections:
        raise refusal("the file is empty: there are no games in it")
    if sum(len(section.rows) for section in sections) > options.max_rows:
        raise too_many_rows(options.max_rows)
    layout = sections[0].layout
    roles = layout.main_roles
    may_be_plain = not (is_workbook or options.columns or layout.has_dates or "game" in roles)
    # `Name, Pins` can head a ball on each line, which must not be taken for games of seven pins.
    if may_be_plain and (roles <= {"bowler", "score"} or "score" not in roles):
        try:
            return _read_plain(file, findings, data, options)
        except InvalidFile:
            if _is_plain(layout) and not is_summary(layout):
                file.columns = layout.columns() if len(layout.roles) > 1 else []
                file.notes += [_NOT_A_CARD] * bool(file.columns)
                raise
    _read_sections(file, findings, sections, options, progress)
    return _account_for_rows(file, findings, sections, every=sum(len(table.rows) for table in tables))


def _is_plain(layout: Layout) -> bool:
    """Whether a file that score_file refuses was meant for it, so that its faults are the ones to list."""
    if "score" in layout.at:
        numbers = [whole_number(cell) or 0 for cell in layout.samples[layout.at["score"]]]
        return len(numbers) > 10 and sum(number <= 10 for number in numbers) > 0.9 * len(numbers)
    return not layout.has_scores and len(layout.main_roles) < 2


def _read_plain(file: ScoreFile, findings: Findings, data: bytes, options: ReadOptions) -> None:
    read = scan_games(data, order=options.card_order or None, scoring=options.scoring or None)
    games = list(islice(read, MAX_BOWLERS + 1))  # One too many is enough to be refused.
    if not options.date:
        raise refusal("this file has no dates: give the date of its games (--date)")
    findings.lines = [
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
    add_games(file, findings, options)


def _chosen(file: ScoreFile, tables: list[Table], options: ReadOptions) -> list[Table]:
    file.worksheets = [table.name for table in tables]
    if not options.worksheet:
        file.notes += [
            f"The worksheet {quoted(each.name)} is hidden, but is read too."
            for each in tables
            if each.is_hidden
        ]
        return tables
    if chosen := [table for table in tables if spaceless_key(table.name) == spaceless_key(options.worksheet)]:
        return chosen
    raise refusal(
        f"there is no worksheet {quoted(options.worksheet)}: use one of {', '.join(file.worksheets)}"
    )


def _read_sections(
    file: ScoreFile,
    findings: Findings,
    sections: Sequence[Section],
    options: ReadOptions,
    progress: Progress | None,
) -> None:
    # Beside a table with dates, one without is a summary, which a date for undated rows must not bring in.
    is_dated = any(section.layout.has_dates and section.layout.has_scores for section in sections)
    lacks = [lack_of(section, replace(options, date=None) if is_dated else options) for section in sections]
    usable = [section for section, lack in zip(sections, lacks, strict=True) if not lack]
    file.columns = (usable or sections)[0].layout.columns()
    ignored = (column for section in usable for column in section.layout.columns() if not column.role)
    file.ignored = list(dict.fromkeys(column.heading or column.letter for column in ignored))
    _check_assignments(sections, options)
    for section, lack in zip(sections, lacks, strict=True):
        place = Place(section.worksheet, section.layout.heading.number or 1)
        # A summary beside the scores has no dates, or no games. A table that lacks only names has games.
        if lack and usable and lack != NO_NAMES:
            file.notes.append(f"The table at {place} was left out: {lack.partition(':')[0]}.")
            findings.left_out["in tables left out"] += [
                Place(section.worksheet, row.number) for row in section.rows
            ]
        elif lack or section.layout.problems:
            file.faults += [Fault(problem, place) for problem in section.layout.problems or [lack]]
        else:
            _read_section(section, findings, options, progress)
    settle_zeros(findings)
    add_games(file, findings, options)
    _remark(file, findings)


def _read_section(
    section: Section, findings: Findings, options: ReadOptions, progress: Progress | None
) -> None:
    layout, rows = section.layout, section.rows
    if "frame-number" in layout.at:
        layout, rows = fold_frames(layout, rows)
    reader = RowReader(
        layout, rows, titles=section.titles, worksheet=section.worksheet, options=options, findings=findings
    )
    for row in reporting(rows, len(rows), progress):
        reader.read(row)
    reader.finish()


def _remark(file: ScoreFile, findings: Findings) -> None:
    numbers = Counter((game.person.key, game.date, game.week, game.number) for game in file.games)
    repeats = sum(times - 1 for (key, *_), times in numbers.items() if key)
    findings.remarks["Games that repeat a bowler's date and game number, kept as games of their own"] = (
        repeats
    )
    file.notes += [f"{remark}: {count:,}." for remark, count in findings.remarks.items() if count]
    statuses = Counter(game.score.status for game in file.games if game.score.status != BOWLED)
    if statuses:
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
        file.notes.append(f"Scores that are not ordinary games: {counts}.")
    # Listed, so that a bowler called Joe Average is not left out unseen.
    if names := list(map(quoted, dict.fromkeys(findings.not_bowlers))):
        file.notes.append(f"Names taken for totals or vacancies: {some_of(names, _MOST_NAMES_LISTED)}.")
    if findings.odd_totals:
        file.notes.append(
            f"Totals that are not the sum of the games above them: {some_of(findings.odd_totals)}."
        )


def _account_for_rows(
    file: ScoreFile, findings: Findings, sections: Sequence[Section], *, every: int
) -> None:
    """Say what became of each row that is not empty."""
    under_headings = sum(len(section.rows) for section in sections)
    scored = under_headings - sum(map(len, findings.left_out.values()))
    file.rows = [f"{scored:,} with scores"]
    file.rows += [f"{every - under_headings:,} of titles or headings"] * (every > under_headings)
    file.rows += [
        f"{len(places):,} {what} ({some_of(places)})" for what, places in findings.left_out.items() if places
    ]


def _check_assignments(sections: Sequence[Section], options: ReadOptions) -> None:
    headings = [[each.layout.heading.cell(at) for at in range(len(each.layout.roles))] for each in sections]
    for key, role in options.columns.items():
        if not any(assigned_roles(each, {key: role}) for each in headings):
            raise refusal(f"there is no column {quoted(key)}: name it by its heading or its letter")


def text_in(data: bytes, *, encoding: str, max_rows: int) -> str:
    """A file as if it were pasted, with tabs between a workbook's cells. Raises InvalidSheet."""
    if data.startswith(b"%PDF-"):
        raise refusal("this is a PDF: open it, select all its text, and paste that")
    if data.startswith(workbook.SIGNATURES):
        tables = workbook.read_workbook(data, max_rows=max_rows)
        return "\n\n".join(
            "\n".join("\t".join(map(one_line, row.cells)) for row in table.rows) for table in tables
        )
    try:
        return decode(as_utf8(data, encoding))
    except InvalidFile as error:
        raise refusal(str(error)) from None
