"""Read rosters, standings or a whole sheet, and stop at whatever is wrong or in doubt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median
from types import MappingProxyType

from leagues.rules.names import name_key
from leagues.rules.settings import MAX_LINEUP, MAX_TEAMS
from leagues.setup.sheets.builder import AS_PRINTED, Builder, sentence
from leagues.setup.sheets.head import head_of, lane_assignments, page_heads
from leagues.setup.sheets.leftovers import Leftovers
from leagues.setup.sheets.lists import read_list
from leagues.setup.sheets.names import team_in
from leagues.setup.sheets.roster_kind import ROSTER
from leagues.setup.sheets.rosters import RosterRows
from leagues.setup.sheets.standings import read_standings, settle_periods
from leagues.setup.sheets.standings_kind import STANDINGS
from leagues.setup.sheets.tables import HEADINGS, SheetTable, ask_about_columns, table_of
from leagues.setup.sheets.team_pins import settle_pins
from leagues.setup.sheets.values import MAX_CHARACTERS, MAX_PASTED, MAX_SHEET_ROWS, Sheet
from leagues.tables.blocks import Block, find_blocks
from leagues.tables.faults import InvalidSheet, refusal
from leagues.tables.pasted import lines_of, read_pasted
from leagues.tables.printed import Printed, printed_lines
from leagues.tables.reading import Reading
from leagues.tables.rows import Table

_MOST_TABLES = 80
_MOST_ON_A_TEAM = 3 * MAX_LINEUP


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
        sheet.faults.append(f"A season can have at most {MAX_TEAMS} teams.")
    if len(sheet.bowlers) > MAX_PASTED:
        sheet.faults.append(f"A sheet can have at most {MAX_PASTED} bowlers.")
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
    names = [name for name in titles if name[-1:].isdigit()][:MAX_TEAMS]
    lines = [line.with_whole(names) for line in lines]
    schedule = lane_assignments(lines)
    apart = {*schedule, *page_heads(lines)}
    blocks = find_blocks([line for line in lines if line not in apart], HEADINGS)
    if len(blocks) > _MOST_TABLES:
        raise refusal(f"this sheet has too many different tables: the limit is {_MOST_TABLES}")
    found = [table_of(block, singles=builder.singles) for block in blocks]
    if _is_a_list(found):
        texts = lines_of(source) if isinstance(source, str) else _as_text(tables)
        return read_list(texts, builder)
    outside = _read_tables(found, builder, Counter(line.text for line in lines))
    order = {line.place: at for at, line in enumerate(lines)}
    builder.sheet.schedule = "\n".join(line.text for line in schedule)
    for line in apart:
        builder.set_aside(line, "lane assignments" if line in schedule else "the head or foot of a page")
    outside = sorted([*outside, *(apart - set(schedule))], key=lambda line: order[line.place])
    builder.sheet.head = head_of(outside, builder.sheet)
    builder.sheet.asides.sort(key=lambda aside: order[aside.place])
    return _check_teams(builder)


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
    """Names with at most an average each, under no headings or a team to a line, are read as people type them."""
    for main in (table.block.main for table in tables if table.block.main and table.reading):
        roles = [role for cell in main.cells for role in ROSTER.spellings.roles_of(cell.text)]
        return main.is_grid and roles[:1] == ["team"] and max(map(roles.count, ("name", "average"))) > 1
    return not any(table.reading and {"games", "won"} & table.reading.at.keys() for table in tables)


def _read_tables(tables: Sequence[SheetTable], builder: Builder, repeated: Counter[str]) -> list[Printed]:
    """The standings come first, as their teams' names tell a roster's titles. Gives the lines of no table."""
    leftovers: dict[Printed, bool] = {}
    for table in sorted(tables, key=_rank):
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
    settle_pins(builder)
    rest = Leftovers(builder)
    for line, is_in_a_night in leftovers.items():
        rest.account_for(line, is_in_a_night=is_in_a_night)
    rest.take_highs(sorted(leftovers, key=lambda line: (len(line.place.worksheet), line.place)))
    return list(leftovers)


def _rank(table: SheetTable) -> tuple[bool, ...]:
    """Standings, then rosters that have pins and teams, then any list that may only repeat them."""
    roles = table.reading.at if table.reading else {}
    titles = len(table.block.lines) - len(table.block.entries)
    is_standings = bool(table.reading and table.reading.kind is STANDINGS)
    if is_standings:
        return False, not {"place", "lost"} & set(roles)
    return True, "games" not in roles, titles < 2 and "team" not in roles


def _adds_nothing(block: Block, reading: Reading, builder: Builder) -> bool:
    """A lesser table, such as a list of leaders or captains, beside the true standings or rosters."""
    roles = reading.at.keys()
    if reading.kind is STANDINGS:
        return bool(builder.ranked) and not roles & {"place", "lost"}
    if "games" in roles or not any(bowler.carried_games for bowler in builder.sheet.bowlers):
        return False
    lists = sum(map(Leftovers(builder).is_a_list, block.entries))
    return not roles & {"average", "entering"} or not block.main or lists * 2 > len(block.entries)


def _check_teams(builder: Builder) -> None:
    sheet = builder.sheet
    sheet.teams = [
        team
        for team in sheet.teams
        if team.bowlers or not (team.is_substitutes or name_key(team.name) == "bye")
    ]
    teams = [team for team in sheet.teams if not team.is_substitutes]
    if not builder.ranked:
        return
    if not sheet.bowlers:
        builder.questions.ask(
            "no-bowlers", "No bowlers were found on this sheet.", {"keep": "Go on with the teams alone"}
        )
        return
    usual = median(len(team.bowlers) for team in teams)
    names = Counter(name_key(team.name) for team in teams)
    for team in teams:
        size, line = len(team.bowlers), builder.team_lines.get(id(team))
        faults = [f"another team has the name {team.name}"] * (names[name_key(team.name)] > 1)
        doubts = [f"{team.name} has no bowlers"] * (not size)
        doubts += [f"{team.name} has {size} bowlers, and most teams {usual:.0f}"] * (
            size > min(2 * usual + 2, _MOST_ON_A_TEAM)
        )
        doubts += [f"{team.name} has no row in the standings"] * (not team.standing and not line)
        if faults or doubts:
            text = sentence(line.place if line else None, ", and ".join(faults + doubts))
            if faults:
                sheet.faults.append(text)
            else:
                builder.questions.ask(
                    f"team:{team.name}:{size}", text, AS_PRINTED, hint=line.text if line else ""
                )
