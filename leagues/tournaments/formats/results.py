"""A tournament's results as text for a terminal, and as one table for a spreadsheet."""

from collections.abc import Iterator
from decimal import Decimal

from leagues.reports.formats.text_tables import table_text
from leagues.rules.money.amounts import Currency
from leagues.tournaments.printout.results import results_printout
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.rules.standings import Division, Standings, standings_in
from leagues.tournaments.rules.tables import Row
from scoring.text import terminal_safe

_Value = str | int | Decimal | None


def results_text(result: TournamentResult, currency: Currency) -> str:
    printout = results_printout(result, currency)
    heading = [printout.league, printout.date_text, printout.status]
    blocks = [terminal_safe(" · ".join(filter(None, heading)))]
    for section in printout.sections:
        blocks.append("\n".join(map(terminal_safe, filter(None, [section.title, section.footnote]))))
        for table in section.tables:
            flush_left = [at for at, column in enumerate(table.columns) if column.is_text]
            blocks.append(table_text([table.headings, *table.shown], flush_left=flush_left))
    return "\n\n".join(blocks)


def results_rows(result: TournamentResult, currency: Currency) -> list[list[_Value]]:
    """The headings, then a row for each entry and each bowler in all-events. Write them with `csv_text`."""
    events = result.facts.events
    games = range(1, max((event.game_count for event in events), default=0) + 1)
    stages = range(1, max((len(event.stages) for event in events), default=0) + 1)
    headings = [
        *("event", "division", "place", "name", "bowlers"),
        *(f"game_{number}" for number in games),
        *("scratch", "handicap", "total"),
        *(f"stage_{number}{part}" for number in stages for part in ("", "_games", "_total")),
        *("prize", "status", "note"),
    ]
    records = (
        dict(_values(result, standings, division, row, currency))
        for standings in standings_in(result)
        for division in standings.divisions
        for row in division.rows
    )
    return [[*headings], *([*map(record.get, headings)] for record in records)]


def _values(
    result: TournamentResult, standings: Standings, division: Division, row: Row, currency: Currency
) -> Iterator[tuple[str, _Value]]:
    yield from {
        "event": standings.name,
        "division": division.title,
        "place": row.standing.place,
        "name": row.name,
        "bowlers": "; ".join(result.facts.bowlers[player].name for player in row.players),
        "total": row.total,
        "prize": currency.number(row.standing.prize) if row.standing.prize else None,
        "status": "decided" if row.standing.is_decided else "provisional",
        "note": "; ".join(row.marks),
    }.items()
    if not (standings.event and row.entry):
        return
    yield from ((f"game_{number}", cell) for number, cell in enumerate(row.games, 1))
    if row.total is not None:
        scratch = result.event(standings.event.key).entries[row.entry.code].scratch
        yield from (("scratch", scratch), ("handicap", row.total - scratch))
    for own, part in division.path_of(row)[1:]:
        games = standings.event.stages[part.number - 1].games.get(row.entry.code, {})
        yield f"stage_{part.number}", part.title
        yield (
            f"stage_{part.number}_games",
            " ".join(str(games[at]) for at in sorted(games) if games[at] is not None),
        )
        yield f"stage_{part.number}_total", own.total
