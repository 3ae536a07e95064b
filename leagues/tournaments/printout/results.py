"""A tournament's results on paper: each division's final places, then its stages, the latest first."""

from collections.abc import Iterator, Sequence

from leagues.reports.printout.playoffs import bracket_section
from leagues.reports.printout.value import (
    LABEL,
    NAME,
    POINTS,
    STANDINGS,
    Cell,
    Column,
    Note,
    Printout,
    Section,
    Table,
)
from leagues.rules.money.amounts import Currency
from leagues.tournaments.rules import tables
from leagues.tournaments.rules.facts import MISSED
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.rules.standings import Division, Part, Standings, standings_in
from leagues.tournaments.rules.tables import Row, in_pages

_PROVISIONAL = "Provisional: places and prizes are as things stand."


def results_printout(result: TournamentResult, currency: Currency, centre: str = "") -> Printout:
    every = standings_in(result)
    sections = [
        section
        for standings in every
        for division in standings.divisions
        for section in _sections(standings, division, currency)
    ]
    undecided = [each.name for each in every if not each.is_decided]
    return Printout(
        result.facts.name,
        centre or "Tournament",
        "Results",
        0,
        0,
        result.facts.date,
        sections,
        notes=[Note("Not yet decided", undecided)] if undecided else [],
        provisional=bool(undecided),
        occasion="So far" if undecided else "Final",
    )


def pages_of(printout: Printout, rows: int) -> list[Printout]:
    """With so many rows on each. A bracket is never divided."""
    sections = printout.sections
    lengths = [len(each.tables[0].rows) if each.kind == STANDINGS else 1 for each in sections]

    def part(section: Section, kept: slice) -> Section:
        if section.kind != STANDINGS:
            return section
        return section._replace(tables=[table._replace(rows=table.rows[kept]) for table in section.tables])

    return [
        printout._replace(sections=[part(sections[at], kept) for at, kept in page.items()])
        for page in in_pages(lengths, rows)
    ]


def _sections(standings: Standings, division: Division, currency: Currency) -> Iterator[Section]:
    title = ", ".join(filter(None, [standings.name, division.title]))
    first, *stages = division.parts
    words = [_PROVISIONAL] * (not standings.is_decided) + [*first.notices]
    words += ["The games and totals are those of qualifying."] * bool(stages)
    yield Section(STANDINGS, title, [_final(division, currency)], footnote=" ".join(words))
    for part in reversed(stages):
        heading, footnote = (
            f"{title}: {part.title}",
            " ".join([*part.notices, *(f"{each}." for each in part.series)]),
        )
        if not part.is_bouts:
            table = _table(part, part.table.rows, [row.place for row in part.table.rows])
            yield Section(STANDINGS, heading, [table], footnote=footnote)
        elif part.columns:
            yield bracket_section(heading, part.columns, footnote)


def _final(division: Division, currency: Currency) -> Table:
    rows = division.rows
    table = _table(division.parts[0], rows, [row.standing.place for row in rows])
    more: dict[Column, list[Cell]] = {
        Column("Reached", LABEL): [
            path[-1][1].title if (path := division.path_of(row))[1:] else "" for row in rows
        ],
        Column("Prize"): [currency.show(row.standing.prize) if row.standing.prize else "" for row in rows],
    }
    more = {column: cells for column, cells in more.items() if any(cells)}
    return table._replace(
        columns=[*table.columns, *more],
        rows=[[*own, *rest] for own, *rest in zip(table.rows, *more.values(), strict=True)],
    )


def _table(part: Part, rows: Sequence[Row], places: Sequence[int | None]) -> Table:
    shown = part.table
    games = [*map(Column, shown.games)] if shown.has_game_columns else [Column("Games", LABEL)]
    columns = [
        Column("Place"),
        Column("Name", NAME),
        *games,
        *map(Column, shown.figures),
        Column("Total", POINTS),
    ]
    lines: list[list[Cell]] = [
        [
            place,
            _named(row),
            *_games(shown, row),
            *(each if row.has_bowled else None for each in row.figures),
            row.total,
        ]
        for place, row in zip(places, rows, strict=True)
    ]
    return Table("", columns, lines)


def _games(table: tables.Table, row: Row) -> Sequence[Cell]:
    cells = ["–" if cell == MISSED else cell for cell in row.games]
    return cells if table.has_game_columns else [" ".join(str(cell) for cell in cells if cell is not None)]


def _named(row: Row) -> str:
    bowlers = ", ".join(each.name for each in row.members) if row.entry and row.entry.name else ""
    return row.name + f": {bowlers}" * bool(bowlers) + "".join(f" ({mark.lower()})" for mark in row.marks)
