"""Tell what kind of table a block is, and let the user say otherwise of any column."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from leagues.setup.sheets.both_kinds import BOWLER, TEAM
from leagues.setup.sheets.builder import Builder
from leagues.setup.sheets.roster_kind import NAMES, ROSTER
from leagues.setup.sheets.standings_kind import STANDINGS
from leagues.setup.sheets.values import COLUMN, digest
from leagues.tables.figures import number_in
from leagues.tables.grids import grids_of
from leagues.tables.heading_lines import NAMING
from leagues.tables.headings import Spellings
from leagues.tables.kinds import IGNORE
from leagues.tables.printed import Block, Printed
from leagues.tables.reading import Reading, read_as

_SAMPLES = 3
_LEAST_GAME = 40
_MOST_DIVISIONS = 4
_UPPER_WORDS = r"high|hi|to|bowling|previous|points|scratch|\+"
HEADINGS = Spellings(
    [
        (NAMING, f"{BOWLER}|{TEAM}|(?:first|last)name"),
        *(
            (each.role, each.spelling)
            for kind in (ROSTER, STANDINGS)
            for each in kind.columns
            if each.role != NAMING
        ),
        (IGNORE, f"{ROSTER.ignored}|{STANDINGS.ignored}|{_UPPER_WORDS}"),
    ]
)


class SheetTable(NamedTuple):
    """With no `reading`, it is neither a roster nor standings."""

    block: Block
    reading: Reading | None
    is_a_night: bool

    @property
    def is_standings(self) -> bool:
        return self.reading is not None and self.reading.kind is STANDINGS


def table_of(block: Block, *, singles: bool) -> SheetTable:
    entries = block.entries
    is_a_night = sum(map(_adds_up_a_night, entries)) * 2 > len(entries)
    grids = grids_of(block)
    rosters = [read_as(ROSTER, block, grid) for grid in grids]
    rosters = [each for each in rosters if _is_roster(each, is_a_night=is_a_night)]
    # In singles, the bowlers' own table is the standings.
    is_settled = any(
        {"pins", "games", "average"} <= each.at.keys()
        and each.is_borne_out("average")
        and (singles or "lost" not in each.at)
        for each in rosters
    )
    standings = [] if is_settled else [read_as(STANDINGS, block, grid) for grid in grids]
    standings = [each for each in standings if _is_standings(each, is_a_night=is_a_night)]
    if standings and not singles and not any({"team", "average"} <= each.at.keys() for each in rosters):
        rosters = [each for each in rosters if each.is_borne_out("average")]
    best = max([*rosters, *standings], key=lambda each: each.score, default=None)
    if best and {"average", "handicap"} <= best.at.keys() and (at := _explains_handicaps(best)) is not None:
        best.at.setdefault("division", at)
    return SheetTable(block, best, is_a_night)


def _explains_handicaps(reading: Reading) -> int | None:
    """The first unused column, such as `M/F`, within whose groups the handicaps follow the averages."""
    figures = {
        line: (average, handicap)
        for line, row in reading.grid.rows.items()
        if (average := number_in(row[reading.at["average"]]))
        and (handicap := number_in(row[reading.at["handicap"]])) is not None
    }
    in_all = _rises(figures.values())
    for at in (at for at in range(reading.grid.width) if at not in reading.at.values()):
        groups = defaultdict(list)
        for line, own in figures.items():
            groups[reading.grid.rows[line][at]].append(own)
        if 1 < len(groups) <= _MOST_DIVISIONS and 4 * (sum(map(_rises, groups.values())) + 1) <= in_all:
            return at
    return None


def _rises(figures: Iterable[tuple[Decimal, Decimal]]) -> int:
    """How often the handicap goes up, in order of average."""
    return sum(one < two for one, two in pairwise(handicap for _, handicap in sorted(figures)))


def _is_roster(reading: Reading, *, is_a_night: bool) -> bool:
    roles = reading.at.keys()
    named = {role for role, at in reading.at.items() if role in reading.headings[at].roles}
    if not roles & set(NAMES):
        return False
    if {"pins", "games"} <= roles and reading.is_borne_out("games"):
        return True
    if is_a_night:
        return bool(named & {"average", "entering"})
    return bool(named & {*NAMES, "average", "entering"} or "team" in roles or reading.unsure)


def _is_standings(reading: Reading, *, is_a_night: bool) -> bool:
    roles = reading.at.keys()
    if "won" not in roles:
        # Before a segment's first night, its own columns can be empty.
        return {"team", "place", "other_won", "other_lost"} <= roles
    if "team" not in roles:
        return False
    is_named = "won" in reading.headings[reading.at["won"]].roles
    # Lane assignments have teams and small figures too, and so have lists of leaders side by side.
    headings = " ".join(heading.text.lower() for heading in reading.headings)
    if "most improved" in headings or ("opponent" in headings and not is_named):
        return False
    if not is_named and len(set(filter(None, reading.grid.column(reading.at["won"])))) < 2:
        return False
    return "place" in roles or (not is_a_night and (is_named or "lost" in roles))


def _adds_up_a_night(line: Printed) -> bool:
    """Whether a figure is the sum of the games just before it."""
    figures = [number_in(cell.text.lstrip("abiv"), may_be_grouped=True) or 0 for cell in line.cells]
    before = (
        takewhile(lambda game: game >= _LEAST_GAME, reversed(figures[:at])) for at in range(len(figures))
    )
    return any(total in list(accumulate(games))[1:] for total, games in zip(figures, before, strict=True))


def ask_about_columns(reading: Reading, builder: Builder) -> None:
    """Each column is a question, which must be answered only where the figures leave it open."""
    kind, grid = reading.kind, reading.grid
    title = "Standings" if kind is STANDINGS else "Roster"
    choices = {IGNORE: "Ignore"} | {column.role: column.label for column in kind.columns}
    roles = {at: role for role, at in reading.at.items()}
    table = digest((title, [heading.text for heading in reading.headings]))
    for at, heading in enumerate(reading.headings):
        if samples := [cell for cell in grid.column(at) if cell][:_SAMPLES]:
            label = f"{title}, column {at + 1}" + f": {heading.text[:30]}" * bool(heading.text)
            usual = "" if at in reading.unsure else roles.get(at, IGNORE)
            if answer := builder.questions.ask(
                f"{COLUMN}{table}:{at}", label, choices, usual, " · ".join(samples)
            ):
                roles[at] = answer
    given = [role for at, role in roles.items() if role != IGNORE and any(grid.column(at))]
    builder.sheet.faults += [
        f"Two columns are marked {choices[role]}. Choose Ignore for one."
        for role in set(given)
        if given.count(role) > 1
    ]
    by_fullness = sorted(roles.items(), key=lambda pair: any(grid.column(pair[0])))
    reading.at = {role: at for at, role in by_fullness if role != IGNORE}
