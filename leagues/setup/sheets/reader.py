"""Recognise the form of a pasted text, and read it."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from leagues.rules.names import one_line
from leagues.rules.settings import MAX_TEAMS
from leagues.setup.sheets.builder import Builder
from leagues.setup.sheets.columns import settle_columns
from leagues.setup.sheets.headings import NAMES
from leagues.setup.sheets.lists import read_lines
from leagues.setup.sheets.roster_rows import RosterRows
from leagues.setup.sheets.standings_rows import read_standings
from leagues.setup.sheets.tables import find_tables
from leagues.setup.sheets.unheaded import find_unheaded
from leagues.setup.sheets.values import MAX_CHARACTERS, MAX_PASTED, Sheet
from leagues.tables.questions import Questions
from leagues.tables.rows import Table

# Invisible marks, and the fence that a chat program puts round a table.
_NOISE = re.compile(r"[\ufeff\u200b]|```\w*")
_HALF = re.compile(r"(?<=\d) 1/2\b")
_LONGEST_LINE = 2000


def read_sheet(
    text: str | Sequence[Table], *, singles: bool = False, answers: Mapping[str, str] = MappingProxyType({})
) -> Sheet:
    """Read pasted rosters, standings or both. Whatever is wrong or in doubt is in the result."""
    if not isinstance(text, str):
        text = "\n".join((" " if row.edges else "\t").join(row.cells) for each in text for row in each.rows)
    if len(text) > MAX_CHARACTERS:
        return Sheet(faults=[f"This is over {MAX_CHARACTERS:,} characters. Paste it in parts."])
    builder, questions = Builder(singles=singles), Questions(answers)
    _read(re.split(r"\r\n|[\r\n\f\u2028]", _HALF.sub("½", _NOISE.sub("", text))), builder, questions)
    sheet = builder.sheet
    sheet.teams = [team for team in builder.teams.values() if team.bowlers or team.name.lower() != "bye"]
    sheet.questions = list(questions)
    sheet.unread.sort()
    if sum(not team.is_substitutes for team in sheet.teams) > MAX_TEAMS:
        sheet.faults.append(f"A season can have at most {MAX_TEAMS} teams.")
    if len(sheet.bowlers) > MAX_PASTED:
        sheet.faults.append(f"Paste at most {MAX_PASTED} bowlers at a time.")
    if sheet.is_ready and not sheet.teams:
        sheet.faults.append("There are no teams or bowlers in this text.")
    return sheet


def _read(lines: Sequence[str], builder: Builder, questions: Questions) -> None:
    for builder.line, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            return builder.fault("this line is too long. Put each bowler on a line of their own")
    tables, titles = find_tables(lines)
    if not tables and (unheaded := find_unheaded(titles, questions, singles=builder.singles)):
        tables, titles = [unheaded], []
    if not tables:
        return read_lines(lines, builder)
    builder.sheet.unread += [(row.line, one_line(row.text)) for row in titles]
    settled = [(table, settle_columns(table, questions, singles=builder.singles)) for table in tables]
    # The standings come first, as their teams' names tell a team's row from a bowler's.
    for table, columns in sorted(settled, key=lambda pair: not pair[1].is_standings):
        if columns.is_open:
            continue
        if columns.twice:
            builder.sheet.faults.append(f"Two columns are marked {columns.twice}. Choose Ignore for one.")
        elif columns.is_standings:
            read_standings(table, columns, builder, questions)
        elif NAMES & columns.at.keys():
            RosterRows(table, columns, builder, questions).read()
        elif table.rows:
            builder.line = table.rows[0].line
            builder.fault("no column holds the bowlers' names: say which does")
    return None
