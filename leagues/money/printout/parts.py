"""What the treasurer's printouts share."""

from collections.abc import Sequence

from leagues.models import Season
from leagues.reports.printout.value import NAME, Cell, Column, Printout, Section, Table
from leagues.rules.money.amounts import Currency
from leagues.rules.money.books import Books
from leagues.rules.money.workings import Working


def headed(season: Season, books: Books, title: str, sections: Sequence[Section]) -> Printout:
    """It is dated the day that it is made."""
    weeks, today = books.season.final_week, books.season.facts.today
    return Printout(season.league.name, season.name, title, books.week, weeks, today, sections)


def working_table(currency: Currency, working: Working, title: str = "") -> Table:
    show = currency.show
    rows: list[list[Cell]] = [
        [
            f"{row.label} · {row.how}" if row.how else row.label,
            "Waiting" if row.is_waiting else show(row.amount),
        ]
        for row in working.rows
    ]
    rows.append([working.total_label, show(working.total)])
    return Table(title or working.title, [Column("", NAME), Column("Amount")], rows)
