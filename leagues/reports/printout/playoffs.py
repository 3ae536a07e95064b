"""The report's bracket and final places. A bracket is stored as a table for each of its columns."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from leagues.reports.printout.value import (
    BRACKET,
    LABEL,
    NAME,
    POINTS,
    STANDINGS,
    Cell,
    Column,
    Section,
    Table,
)
from leagues.rules.playoffs import bracket
from leagues.rules.playoffs.draw import departures
from leagues.rules.playoffs.places import final_standings, is_all_bowled, is_decided
from leagues.rules.points import points_number
from leagues.rules.season.replay import SeasonResult

_COLUMNS = [Column("Team", NAME), Column("Seed"), Column("Score"), Column("Result", LABEL)]
_SMALL_COLUMNS = [Column("Round", LABEL), Column("Match"), Column("Name", NAME), *_COLUMNS[2:]]


def bracket_section(title: str, columns: Sequence[bracket.Column], footnote: str) -> Section:
    tables = [
        Table(
            column.title,
            _COLUMNS,
            [[line.name, line.seed, line.score, line.outcome] for box in column.boxes for line in box],
            band=len(column.boxes[0]),
        )
        for column in columns
    ]
    joined = 1 + sum(column.joins for column in columns)
    return Section(BRACKET, title, tables, across=joined, footnote=footnote)


def playoff_sections(season: SeasonResult) -> Iterator[Section]:
    """The playoffs as they are now."""
    yield bracket_section("Playoffs", bracket.bracket(season), " ".join(departures(season)))
    if is_all_bowled(season):
        rows: list[list[Cell]] = [
            [place, line.team.name, line.place, points_number(line.points)]
            for place, line in final_standings(season)
        ]
        headings = [Column("Place"), Column("Team", NAME), Column("For the year"), Column("Points", POINTS)]
        footnote = "" if is_decided(season) else "A tie-break is to come."
        yield Section(STANDINGS, "Final places", [Table("", headings, rows)], across=2, footnote=footnote)


def bracket_of(section: Section) -> list[bracket.Column]:
    """A stored bracket, ready to draw."""
    columns = []
    for at, table in enumerate(section.tables, 1):
        lines = [
            bracket.BracketTeam(int(seed) if seed else None, name, score, outcome)
            for name, seed, score, outcome in table.shown
        ]
        boxes = [lines[start : start + table.band] for start in range(0, len(lines), table.band)]
        columns.append(bracket.Column(table.title, boxes, joins=at < section.across))
    return columns


def small_bracket(title: str, columns: Sequence[bracket.Column]) -> Table:
    """A whole bracket as one table. Each row says which box it is in, as boxes can differ in size."""
    rows: list[list[Cell]] = [
        [column.title, number, line.name, line.score, line.outcome]
        for column in columns
        for number, box in enumerate(column.boxes, 1)
        for line in box
    ]
    return Table(title, _SMALL_COLUMNS, rows)


def small_bracket_of(table: Table) -> list[bracket.Column]:
    """A `small_bracket`, ready to draw."""
    columns = []
    for title, rows in groupby(table.shown, itemgetter(0)):
        boxes = [
            [bracket.BracketTeam(None, name, score, outcome) for *_, name, score, outcome in box]
            for _, box in groupby(rows, itemgetter(1))
        ]
        columns.append(bracket.Column(title, boxes, joins=True))
    return columns
