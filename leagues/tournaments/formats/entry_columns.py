"""The columns of a list of entries, told by their headings or else by what they hold."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from leagues.rules.settings import MAX_SCORE
from leagues.setup.sheets import both_kinds as both
from leagues.setup.sheets.names import is_name
from leagues.setup.sheets.roster_kind import ROSTER
from leagues.tables.figures import is_blank, is_figure, number_in, whole_number
from leagues.tables.headings import heading_key
from leagues.tables.kinds import IGNORE, Column, Kind
from leagues.tables.pasted import read_pasted
from leagues.tables.questions import Questions
from leagues.tables.rows import HEADING_ROWS, Row, letter_of, too_much
from leagues.tournaments.rules.facts import MAX_BOWLERS, MAX_LANE, EventFacts, SquadFacts

MAX_ROWS = MAX_BOWLERS
NAME, FIRST, LAST, AVERAGE = "name", "first", "last", "average"
TEAM, DIVISION, SQUAD, LANE, EVENT = "team", "division", "squad", "lane", "event"
OF_A_BOWLER = (NAME, FIRST, LAST, AVERAGE)
_LEAST_LIKELY_AVERAGE = 50
_NAME_AND_AVERAGE = re.compile(r"(\D+) (\d{2,3})")
_NUMBERING = re.compile(r"#?\d{1,4}[.):]?|[-•*–]")


def _of_a_bowler(role: str, label: str, more: str, most: int | None = None) -> Column:
    """A row with a whole team numbers them, as in `Bowler 2 average`."""
    spelling = rf"(?:(?:bowler|player)#?\d?)?(?:{ROSTER.by_role[role].spelling}|{more})#?\d?"
    return Column(role, label, spelling, most, is_whole=False)


ENTRIES = Kind(
    [
        _of_a_bowler(NAME, "Bowler", "partner(?:name)?|entrant|captain"),
        _of_a_bowler(FIRST, "First name", "fname"),
        _of_a_bowler(LAST, "Last name", "lname"),
        _of_a_bowler(
            AVERAGE,
            "Average",
            f"{ROSTER.by_role['entering'].spelling}|(?:entry|partner){both.AVERAGE}",
            MAX_SCORE,
        ),
        Column(TEAM, "Team", f"{both.TEAM}|pair"),
        both.DIVISION,
        Column(SQUAD, "Squad", "squad(?:name)?|shift"),
        Column(LANE, "Lane", "(?:start|starting)?lanes?(?:#|no)?", MAX_LANE, 1),
        Column(EVENT, "Event", "events?(?:name)?"),
    ],
    sums=[],
    trends=[],
    ignored=f"{ROSTER.ignored}|{both.HANDICAP}|paid|fee|amount|timestamp|emailaddress|phonenumber|address",
)
_CHOICES = {column.role: column.label for column in ENTRIES.columns} | {IGNORE: "Not needed"}


class Columns(NamedTuple):
    """`roles` has each column's, or nothing while it is asked about. `titles` stood above the headings."""

    roles: Sequence[str]
    rows: Sequence[Row]
    titles: Sequence[Row] = ()


def read_columns(text: str, events: Sequence[EventFacts], questions: Questions) -> Columns:
    """Raises InvalidSheet."""
    rows = read_pasted(text, _known, max_rows=MAX_ROWS + 1).rows
    if len(rows) > MAX_ROWS + HEADING_ROWS:
        raise too_much(f"{MAX_ROWS:,} rows")
    at = next((at for at, row in enumerate(rows[:HEADING_ROWS]) if _headings(row)), None)
    if at is None:
        rows = [_phrases(_spaced(row)) for row in rows]
        return Columns(_unheaded(rows, events, questions), rows)
    headings = _headings(rows[at])
    body = [_phrases(row) for row in rows[at + 1 :] if list(row.cells) != list(rows[at].cells)]
    roles = [next(iter(ENTRIES.spellings.roles_of(heading)), "") for heading in headings]
    if NAME in roles and LAST not in roles and FIRST in roles:
        roles = [LAST if role == NAME else role for role in roles]
    elif NAME in roles and FIRST not in roles and LAST in roles:
        roles = [FIRST if role == NAME else role for role in roles]
    bowlers = max(roles.count(NAME), roles.count(FIRST), 1)
    settled = []
    for column in range(max([len(roles), *(len(row.cells) for row in body)])):
        role, heading = (roles[column], headings[column]) if column < len(roles) else ("", "")
        cells = _cells(body, column)
        if not role and cells:
            role = _ask(questions, column, heading, cells, IGNORE if heading else "")
        elif role not in ("", IGNORE) and roles.count(role) > (bowlers if role in OF_A_BOWLER else 1):
            role = _ask(questions, column, heading, cells, "")
        elif not role:
            role = IGNORE
        settled.append(role)
    return Columns(settled, body, rows[:at])


def squad_named(event: EventFacts, text: str) -> SquadFacts | None:
    def key(name: str) -> str:
        return heading_key(name).removeprefix(SQUAD).removesuffix(SQUAD)

    found = [squad for squad in event.squads if key(squad.name) == key(text)]
    return found[0] if len(found) == 1 else None


def event_named(events: Sequence[EventFacts], text: str) -> EventFacts | None:
    found = [each for each in events if heading_key(text) in (heading_key(each.name), heading_key(each.key))]
    return found[0] if len(found) == 1 else None


def _known(cells: Sequence[str]) -> int:
    return sum(bool(ENTRIES.spellings.roles_of(cell)) for cell in cells)


def _headings(row: Row) -> list[str]:
    """Its cells, if they are headings. `Bowler 1` beside a figure or alone is somebody's name."""
    cells = _joined_headings(row.cells) if row.edges else list(row.cells)
    roles = {role for cell in cells for role in ENTRIES.spellings.roles_of(cell)}
    filled = list(filter(None, cells))
    if any(map(is_figure, filled)) or (len(filled) == 1 and filled[0][-1].isdigit()):
        return []
    is_enough = _known(cells) == len(filled) or (_known(cells) > 1 and not row.edges)
    return cells if is_enough and (not roles.isdisjoint((NAME, FIRST, LAST)) or len(roles) > 1) else []


def _joined_headings(words: Sequence[str]) -> list[str]:
    cells: list[str] = []
    for word in words:
        if cells and word.casefold() == NAME and _known([f"{cells[-1]} {word}"]):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


def _spaced(row: Row) -> Row:
    """Among lines with commas, one may have only a space before its average."""
    found = None if row.edges or len(row.cells) > 1 else _NAME_AND_AVERAGE.fullmatch(row.cell(0))
    return Row(row.number, found.groups()) if found else row


def _phrases(row: Row) -> Row:
    """A typed line as cells, which part at figures, slashes and wide gaps. It loses its number or bullet."""
    if not row.edges:
        return row
    cells: list[str] = []
    is_open, end = False, 0.0
    for at, (word, edges) in enumerate(zip(row.cells, row.edges, strict=True)):
        figure = number_in(word.strip("(),"))
        is_of_the_name = is_open and 0 < (figure or 0) < _LEAST_LIKELY_AVERAGE and at + 1 < len(row.cells)
        if (at == 0 and len(row.cells) > 1 and _NUMBERING.fullmatch(word)) or word in ("/", "-", "–"):
            is_open = False
        elif figure is not None and not (is_of_the_name and is_figure(row.cells[at + 1])):
            cells.append(word.strip("(),"))
            is_open = False
        elif is_open and edges.left - end < 3:
            cells[-1] += f" {word}"
        else:
            cells.append(word)
            is_open = True
        end = edges.right
    return Row(row.number, [cell.strip(",:") for cell in cells])


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if not is_blank(cell := row.cell(column))]


def _unheaded(rows: Sequence[Row], events: Sequence[EventFacts], questions: Questions) -> list[str]:
    """Only names, each with an average after it, need no question."""
    columns = [_cells(rows, column) for column in range(max((len(row.cells) for row in rows), default=0))]
    roles = [_by_contents(cells, events) for cells in columns]
    size, named = max(event.team_size for event in events), [at for at, it in enumerate(roles) if it == NAME]
    is_plain = len(named) == 1 or (len(named) == size and all(" " in columns[at][0] for at in named))
    if named and not is_plain:
        guess = _guess_names([columns[at] for at in named], size)
        roles = [guess[named.index(at)] if at in named else role for at, role in enumerate(roles)]
    if is_plain and "" not in roles and roles.count(AVERAGE) <= len(named):
        return roles
    if roles.count(AVERAGE) > max(roles.count(NAME), roles.count(FIRST), 1):
        roles = ["" if role == AVERAGE else role for role in roles]
    return [
        _ask(questions, at, "", cells, role) if cells else IGNORE
        for at, (cells, role) in enumerate(zip(columns, roles, strict=True))
    ]


def _by_contents(cells: Sequence[str], events: Sequence[EventFacts]) -> str:
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    if not cells or all("@" in cell for cell in cells):
        return IGNORE
    if len(cells) > 2 and list(map(whole_number, cells)) == list(range(1, len(cells) + 1)):
        return (
            IGNORE if len(cells) > max((it.last_lane for e in events for it in e.squads), default=0) else ""
        )
    if len(numbers) * 2 >= len(cells):
        return (
            AVERAGE
            if sum(_LEAST_LIKELY_AVERAGE <= it <= MAX_SCORE for it in numbers) * 2 >= len(numbers)
            else ""
        )
    if all(any(squad_named(event, cell) for event in events) for cell in set(cells)):
        return SQUAD
    if all(event_named(events, cell) for cell in set(cells)):
        return EVENT
    return NAME if sum(is_name(cell) and len(cell) > 1 for cell in cells) * 2 > len(cells) else ""


def _guess_names(columns: Sequence[Sequence[str]], size: int) -> list[str]:
    """What several columns of words are likely to be. A first name and a last cannot be told apart."""
    if size > 1 and len(columns) == size + 1 and all(" " in cells[0] for cells in columns[1:]):
        return [TEAM, *[NAME] * size]
    are_teams = [size > 1 and len(list(groupby(cells))) * size == len(cells) for cells in columns]
    if len(columns) == 2 and sum(are_teams) == 1:
        return [TEAM if is_team else NAME for is_team in are_teams]
    return [""] * len(columns)


def _ask(questions: Questions, column: int, heading: str, cells: Sequence[str], usual: str) -> str:
    text = f"What is in column {letter_of(column)}" + (f", “{heading[:40]}”?" if heading else "?")
    hint = f"It has {', '.join(f'“{cell[:30]}”' for cell in cells[:3])}." if cells else ""
    return questions.ask(f"column {column} {heading} {cells[:1]}", text, _CHOICES, usual, hint)
