"""Recognise a file and read its games."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from leagues.exchange.spreadsheets import worksheets
from leagues.exchange.spreadsheets.checks import ask_about_totals
from leagues.exchange.spreadsheets.findings import BowlerScores, Findings, Who, some_of
from leagues.exchange.spreadsheets.frame_rows import fold_frames
from leagues.exchange.spreadsheets.headings import role_of
from leagues.exchange.spreadsheets.layout import Layout, assigned_roles
from leagues.exchange.spreadsheets.meanings import SKIP, settle_zeros
from leagues.exchange.spreadsheets.numbering import add_games
from leagues.exchange.spreadsheets.pages import in_columns
from leagues.exchange.spreadsheets.recap import Recap
from leagues.exchange.spreadsheets.rows import RowReader
from leagues.exchange.spreadsheets.sections import (
    NO_NAMES,
    UNDATED,
    Section,
    is_summary,
    lack_of,
    may_hold_games,
    sections_of,
)
from leagues.exchange.spreadsheets.values import ReadOptions, Score, ScoreFile
from leagues.rules.facts import BOWLED
from leagues.tables.delimited import read_delimited
from leagues.tables.faults import Fault, InvalidSheet, Place, refusal
from leagues.tables.figures import whole_number
from leagues.tables.pasted import read_pasted
from leagues.tables.questions import Questions
from leagues.tables.rows import MAX_BOWLERS_IN_A_FILE, Table, too_many_rows
from leagues.tables.sources import read_file
from scoring.errors import quoted
from scoring.readers import InvalidFile
from scoring.readers.decoding import as_utf8
from scoring.readers.files import scan_games
from scoring.readers.players import Progress, reporting

_MOST_NAMES_LISTED, _MOST_ROWS_LISTED = 20, 3
_NOT_A_CARD = (
    "No heading is known, so this was read as marks for each ball. If it is not, say what its columns hold."
)
_SEASON_FILE = "this is a season file, not a sheet of scores: a secretary can import it as a whole season"
_LEAVE_OUT = {SKIP: "Leave that table out"}
_MOST_RECAP_CELLS, _LONGEST_RECAP = 100_000, 400_000
# A table with any other role says more than a recap's sums can find.
_OF_A_RECAP = re.compile(r"|bowler|game-\d+|series|average|handicap|games|position")


def is_season_file(data: bytes) -> bool:
    """Whether it begins as a JSON object does, in any of the UTFs."""
    return re.match(rb'[\s\0\xef\xbb\xbf\xfe\xff]*\{[\s\0]*"', data[:1000]) is not None


def holds_scores(data: bytes) -> bool:
    """Whether a file that was given as a season file is a sheet of scores instead."""
    if is_season_file(data):
        return False
    file = read_scores(data, ReadOptions(bowler="Bowler", date=datetime.date.min, max_rows=_MOST_RECAP_CELLS))
    return bool(file.games) or sum(bool(column.role) for column in file.columns) > 1


def read_scores(data: bytes, options: ReadOptions, progress: Progress | None = None) -> ScoreFile:
    """Read a spreadsheet, or anything that score_file reads. Whatever is wrong is in the result's faults."""
    file = ScoreFile()
    findings = Findings(Questions(options.answers), faults=file.faults)
    try:
        _read(file, findings, data, options, progress)
    except InvalidSheet as error:
        file.faults += error.faults
    except InvalidFile as error:
        file.faults += map(Fault, str(error).split("\n"))
    file.questions = list(findings.questions)
    if not (
        file.games
        or file.baker_games
        or file.faults
        or any(not question.answer for question in file.questions)
    ):
        file.faults.append(Fault("there are no games in this file"))
    file.faults.sort(key=lambda fault: fault.place or Place("", 0))
    return file


def _read(
    file: ScoreFile, findings: Findings, data: bytes, options: ReadOptions, progress: Progress | None
) -> None:
    if is_season_file(data):
        raise refusal(_SEASON_FILE)
    tables = read_file(data, encoding=options.encoding, max_rows=options.max_rows)
    text = ""
    if isinstance(tables, str):
        text, tables = tables, [read_delimited(tables, _known_headings, max_rows=options.max_rows)]
    file.worksheets = [table.name for table in tables]
    tables = worksheets.named(tables, options.worksheet) if options.worksheet and not text else tables
    tables = [table for table in worksheets.wanted_cells(tables, findings.questions) if table.rows]
    if not tables:
        raise refusal("the file is empty: there are no games in it")
    grids = in_columns(tables) if tables[0].rows[0].edges else tables
    sections = [each for grid in grids if grid.rows for each in sections_of(grid, options, len(tables) > 1)]
    if sum(len(section.rows) for section in sections) > options.max_rows:
        raise too_many_rows(options.max_rows)
    card_fault = None
    if text and _may_be_plain(layout := sections[0].layout, options):
        try:
            return _read_plain(file, findings, as_utf8(data, options.encoding), options)
        except InvalidFile as error:
            card_fault = error if _is_plain(layout) and not is_summary(layout) else None
    if recap := _recap_in(tables, text, sections, options):
        headed = {section.worksheet for section in _headed(sections)}
        _read_sections(file, findings, list(recap.sections(options, findings, headed)), options, progress)
        file.columns, file.ignored = [], []
    elif card_fault:
        file.columns = layout.columns() if len(layout.roles) > 1 else []
        file.notes += [_NOT_A_CARD] * bool(file.columns)
        raise card_fault
    else:
        _read_sections(file, findings, sections, options, progress)
    return _account_for_rows(file, findings, every=sum(len(table.rows) for table in tables))


def _known_headings(row: Sequence[str]) -> int:
    return len({role_of(cell).name for cell in row} - {""})


def _headed(sections: Sequence[Section]) -> list[Section]:
    return [it for it in sections if it.rows and it.layout.has_scores and it.layout.has_names]


def _recap_in(
    tables: list[Table], text: str, sections: Sequence[Section], options: ReadOptions
) -> Recap | None:
    """The file as a recap, unless its headings tell more."""
    layouts = [section.layout for section in _headed(sections) if not section.layout.problems]
    is_plain = all(_OF_A_RECAP.fullmatch(role) for layout in layouts for role in layout.roles)
    cells = sum(len(row.cells) for table in tables for row in table.rows)
    if options.columns or not is_plain or cells > _MOST_RECAP_CELLS or len(text) > _LONGEST_RECAP:
        return None
    with suppress(InvalidSheet):
        recap = Recap([read_pasted(text, _known_headings, max_rows=options.max_rows)] if text else tables)
        if recap.blocks and (recap.has_several_blocks_on_a_page or not layouts):
            return recap
    return None


def _may_be_plain(layout: Layout, options: ReadOptions) -> bool:
    """`Name, Pins` can head a ball on each line, which must not be taken for games of seven pins."""
    roles = layout.main_roles
    if options.columns or layout.has_dates or "game" in roles:
        return False
    return roles <= {"bowler", "score"} or "score" not in roles


def _is_plain(layout: Layout) -> bool:
    """Whether a file that score_file refuses was meant for it, so that its faults are the ones to list."""
    if "score" in layout.at:
        numbers = [whole_number(cell) or 0 for cell in layout.samples[layout.at["score"]]]
        return len(numbers) > 10 and sum(number <= 10 for number in numbers) > 0.9 * len(numbers)
    return not layout.has_scores and len(layout.main_roles) < 2


def _read_plain(file: ScoreFile, findings: Findings, data: bytes, options: ReadOptions) -> None:
    read = scan_games(data, order=options.card_order or None, scoring=options.scoring or None)
    games = list(islice(read, MAX_BOWLERS_IN_A_FILE + 1))  # One too many is enough to be refused.
    if not options.date:
        raise refusal("this file has no dates: give the date of its games (--date)")
    for row, (name, game) in enumerate(games, 1):
        score = Score(BOWLED, game.result, game.rolls)
        findings.lines.append(BowlerScores(Place("", row), Who(name), [(1, score)], game.scoring))
    add_games(file, findings, options)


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
    file.columns = [column for section in (usable or sections)[:1] for column in section.layout.columns()]
    ignored = (column for section in usable for column in section.layout.columns() if not column.role)
    file.ignored = list(dict.fromkeys(column.heading or column.letter for column in ignored))
    _check_assignments(sections, options)
    for section, lack in zip(sections, lacks, strict=True):
        place = Place(section.worksheet, section.layout.heading.number or 1)
        if not (lack or section.layout.problems):
            _read_section(section, findings, options, progress)
            continue
        findings.left_out["in tables left out"] += [place._replace(row=row.number) for row in section.rows]
        # A summary beside the scores has no dates, or no games. A table that lacks only names has games.
        if not (lack and usable) or lack == NO_NAMES:
            file.faults += [Fault(problem, place) for problem in section.layout.problems or [lack]]
        elif lack == UNDATED:
            text = f"The table at {place} has games, but no date."
            findings.questions.ask(
                f"undated:{place.worksheet or place}", text, _LEAVE_OUT, hint="Or date it."
            )
        elif may_hold_games(section):
            text = f"The table at {place} may have games, but their headings are not known."
            hint = "To read it, give it the headings of the others."
            findings.questions.ask(f"unread:{place.worksheet or place}", text, _LEAVE_OUT, hint=hint)
        else:
            file.notes.append(f"The table at {place} was left out: {lack.partition(':')[0]}.")
    settle_zeros(findings)
    ask_about_totals(findings)
    add_games(file, findings, options)
    _remark(file, findings)


def _read_section(
    section: Section, findings: Findings, options: ReadOptions, progress: Progress | None
) -> None:
    if "frame-number" in section.layout.at:
        layout, rows = fold_frames(section.layout, section.rows)
        section = section._replace(layout=layout, rows=rows)
    reader = RowReader(section, options, findings)
    for row in reporting(section.rows, len(section.rows), progress):
        reader.read(row)
    reader.finish()


def _remark(file: ScoreFile, findings: Findings) -> None:
    numbers = Counter((game.person.key, game.date, game.week, game.number) for game in file.games)
    repeats = sum(times - 1 for (key, *_), times in numbers.items() if key)
    findings.remarks["Games that repeat a bowler's date and game number, and are kept too"] = repeats
    file.notes += [f"{remark}: {count:,}." for remark, count in findings.remarks.items() if count]
    statuses = Counter(game.score.status for game in file.games if game.score.status != BOWLED)
    if statuses:
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
        file.notes.append(f"Scores that are not ordinary games: {counts}.")
    if file.baker_games:
        places = some_of([game.place for game in file.baker_games])
        file.notes.append(
            f"Baker games, which are in nobody’s average: {len(file.baker_games):,} ({places})."
        )
    if names := list(map(quoted, dict.fromkeys(findings.not_bowlers))):
        file.notes.append(f"Names taken for totals or vacancies: {some_of(names, _MOST_NAMES_LISTED)}.")


def _account_for_rows(file: ScoreFile, findings: Findings, *, every: int) -> None:
    """Say what became of each row that is not empty. A row of several nights or blocks is counted once."""
    left_out = {what: list(dict.fromkeys(places)) for what, places in findings.left_out.items() if places}
    scored = {line.place for line in (*findings.lines, *findings.baker_lines)}
    scored |= {fault.place for fault in findings.faults if fault.place}
    scored.difference_update(*left_out.values())
    titles = every - len(scored) - sum(map(len, left_out.values()))
    file.rows = [f"{len(scored):,} with scores", *[f"{titles:,} of titles or headings"] * (titles > 0)]
    for what, places in left_out.items():
        worksheets_only = list(dict.fromkeys(place.worksheet for place in places))
        where = worksheets_only if places[_MOST_ROWS_LISTED:] and places[0].worksheet else places
        file.rows.append(f"{len(places):,} {what} ({some_of(where)})")


def _check_assignments(sections: Sequence[Section], options: ReadOptions) -> None:
    headings = [[each.layout.heading.cell(at) for at in range(len(each.layout.roles))] for each in sections]
    for key, role in options.columns.items():
        if not any(assigned_roles(each, {key: role}) for each in headings):
            raise refusal(f"there is no column {quoted(key)}: name it by its heading or its letter")
