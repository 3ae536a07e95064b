"""Read rosters, standings or a whole sheet, and stop at whatever is wrong or in doubt."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low
from types import MappingProxyType

from leagues.rules.settings import MAX_TEAMS
from leagues.setup.sheets.builder import TOO_MANY_TEAMS, Builder, sentence
from leagues.setup.sheets.head import head_of, lane_assignments, page_heads
from leagues.setup.sheets.leaders import leader_lines, take_highs
from leagues.setup.sheets.leftovers import Leftovers
from leagues.setup.sheets.lists import read_list
from leagues.setup.sheets.names import team_in
from leagues.setup.sheets.roster_kind import ROSTER
from leagues.setup.sheets.rosters import RosterRows
from leagues.setup.sheets.standings import read_standings, settle_periods
from leagues.setup.sheets.standings_kind import STANDINGS
from leagues.setup.sheets.tables import HEADINGS, SheetTable, ask_about_columns, table_of
from leagues.setup.sheets.team_checks import check_teams
from leagues.setup.sheets.values import MAX_CHARACTERS, MAX_SHEET_ROWS, Sheet
from leagues.tables.blocks import find_blocks
from leagues.tables.faults import InvalidSheet, refusal
from leagues.tables.pasted import lines_of, read_pasted
from leagues.tables.printed import Block, Printed, printed_lines
from leagues.tables.reading import Reading
from leagues.tables.rows import Table

_MOST_COLUMNS, _MOST_ENTRIES = 250, 2500


def read_sheet(
    source: str | Sequence[Table], *, singles: bool = False, answers: Mapping[str, str] = MappingProxyType({})
) -> Sheet:
    """Read pasted text, or the tables of a file. `answers` holds the user's corrections too."""
    builder = Builder(singles=singles, answers=answers)
    try:
        _read(source, builder)
    except InvalidSheet as error:
        return Sheet(faults=[sentence(fault.place, fault.message) for fault in error.faults])
    sheet = builder.sheet
    sheet.questions = list(builder.questions)
    if sum(not team.is_substitutes for team in sheet.teams) > MAX_TEAMS:
        sheet.faults.append(sentence(None, TOO_MANY_TEAMS))
    if sheet.is_ready and not sheet.teams:
        sheet.faults.append("No teams or bowlers were found.")
    return sheet


def _read(source: str | Sequence[Table], builder: Builder) -> None:
    if isinstance(source, str) and len(source) > MAX_CHARACTERS:
        raise refusal(f"this is over {MAX_CHARACTERS:,} characters: paste it in parts, or upload the file")
    tables = [read_pasted(source, _known, max_rows=MAX_SHEET_ROWS)] if isinstance(source, str) else source
    lines = printed_lines(tables)
    if len(lines) > MAX_SHEET_ROWS:
        raise refusal(f"this sheet has too many lines: the limit is {MAX_SHEET_ROWS:,}")
    titles = {team_in(line.text)[0] for line in lines if line.is_numbered}
    names = [name for name in titles if name[-1:].isdigit() and not name.isdigit()][:MAX_TEAMS]
    lines = [line.with_whole(names) for line in lines]
    schedule, heads = lane_assignments(lines), page_heads(lines)
    apart = dict.fromkeys(heads, "a page’s header or footer") | dict.fromkeys(schedule, "lane assignments")
    leaders = leader_lines([line for line in lines if line not in apart])
    apart |= dict.fromkeys(leaders, "a list of leaders")
    blocks = find_blocks([line for line in lines if line not in apart], HEADINGS)
    widths = [median_low([len(line.cells) for line in block.entries] or [1]) for block in blocks]
    # Each column of text is tried in several ways, and a PDF's in one.
    most_columns = _MOST_COLUMNS * (5 if any(line.is_exact for line in lines) else 1)
    if sum(widths) > most_columns or sum(len(block.entries) for block in blocks) > _MOST_ENTRIES:
        limits = f"{_MOST_ENTRIES:,} lines of figures, in tables of {most_columns:,} different columns"
        raise refusal(f"this sheet holds too much: the limit is {limits}")
    found = [table_of(block, singles=builder.singles) for block in blocks]
    if _is_a_list(found):
        texts = lines_of(source) if isinstance(source, str) else _as_text(tables)
        return read_list(texts, builder)
    outside = _read_tables(found, builder, Counter(line.text for line in lines))
    order = {line.place: at for at, line in enumerate(lines)}
    builder.sheet.schedule = "\n".join(line.text for line in schedule)
    for line, reason in apart.items():
        builder.set_aside(line, reason)
    take_highs(sorted([*outside, *leaders], key=lambda line: order[line.place]), builder.sheet)
    outside = sorted([*outside, *heads], key=lambda line: order[line.place])
    builder.sheet.head = head_of(outside, builder.sheet)
    builder.sheet.asides.sort(key=lambda aside: order[aside.place])
    return check_teams(builder)


def _known(cells: Sequence[str]) -> int:
    return sum(bool(HEADINGS.roles_of(cell)) and not cell.isdecimal() for cell in cells)


def _as_text(tables: Sequence[Table]) -> list[str]:
    """With an empty line for each empty row, as those part the teams of a list."""
    pages = [
        {row.number: (" " if row.edges else "\t").join(row.cells) for row in table.rows} for table in tables
    ]
    return [
        page.get(number, "")
        for page in pages
        for number in range(1, min(max(page, default=0), MAX_SHEET_ROWS) + 2)
    ]


def _is_a_list(tables: Sequence[SheetTable]) -> bool:
    """People type names with at most an average each, under no headings or with a team to a line."""
    for main in (table.block.main for table in tables if table.block.main and table.reading):
        roles = [role for cell in main.cells for role in ROSTER.spellings.roles_of(cell.text)]
        return main.is_grid and roles[:1] == ["team"] and max(map(roles.count, ("name", "average"))) > 1
    return not any(table.reading and {"games", "won"} & table.reading.at.keys() for table in tables)


def _read_tables(tables: Sequence[SheetTable], builder: Builder, repeated: Counter[str]) -> list[Printed]:
    """The standings come first, as their teams' names tell a roster's titles. Gives the lines of no table."""
    leftovers: dict[Printed, bool] = {}
    for table in _in_order(tables, builder):
        block, reading = table.block, table.reading
        if not reading or _adds_nothing(block, reading, builder):
            leftovers |= dict.fromkeys(block.lines, table.is_a_night)
            continue
        ask_about_columns(reading, builder)
        if reading.kind is STANDINGS:
            leftovers |= dict.fromkeys(read_standings(block, reading, builder), False)
        else:
            rows = RosterRows(block, reading, builder, repeated)
            rows.read()
            leftovers |= dict.fromkeys(rows.leftovers, False)
    settle_periods(builder.ranked)
    rest = Leftovers(builder)
    for line, is_in_a_night in leftovers.items():
        rest.account_for(line, is_in_a_night=is_in_a_night)
    return list(leftovers)


def _in_order(tables: Sequence[SheetTable], builder: Builder) -> Iterator[SheetTable]:
    """Standings, then rosters that have pins and teams, then any list that may only repeat them."""

    def lacks(table: SheetTable) -> tuple[bool, ...]:
        roles = table.reading.at if table.reading else {}
        if table.reading and table.is_standings:
            return (not _ranks(table.block, table.reading),)
        titles = [line for line in table.block.lines if not line.has_figures]
        has_teams = any(line.is_numbered or builder.known_team(*team_in(line.text)) for line in titles)
        return "games" not in roles, "pins" not in roles, not has_teams, "team" not in roles, len(titles) < 2

    yield from sorted((table for table in tables if table.is_standings), key=lacks)
    # By now those are read, so the builder knows the teams.
    yield from sorted((table for table in tables if not table.is_standings), key=lacks)


def _ranks(block: Block, reading: Reading) -> bool:
    return "lost" in reading.at or ("place" in reading.at and bool(block.main))


def _adds_nothing(block: Block, reading: Reading, builder: Builder) -> bool:
    """A lesser table, such as a list of leaders or captains, beside the true standings or rosters."""
    roles = reading.at.keys()
    if reading.kind is STANDINGS:
        return bool(builder.ranked) and not _ranks(block, reading)
    if {"pins", "games"} <= roles or not any(bowler.carried_games for bowler in builder.sheet.bowlers):
        return False
    lists = sum(map(Leftovers(builder).is_a_list, block.entries))
    is_bare = not roles & {"average", "entering", "games"} or not (block.main or "games" in roles)
    return is_bare or lists * 2 > len(block.entries)
