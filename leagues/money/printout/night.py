"""Pay envelopes and the collection sheet, for the week that the books run through."""

from leagues.models import Season
from leagues.money.printout.parts import headed
from leagues.reports.printout.value import BOX, NAME, RECAP, Cell, Column, Printout, Section, Table
from leagues.rules.money.books import Books
from leagues.rules.money.night import OTHERS, Due, Envelope, envelopes
from leagues.rules.money.workings import night_lineage

_FIGURES = [Column("Earlier"), Column("Tonight"), Column("Due"), Column("Received", BOX)]
_EARLIER = "Earlier is what was owed before tonight. Below zero, it was paid ahead."


def pay_envelopes(season: Season, books: Books) -> Printout:
    """A slip for each team's envelope. Each shows that team's dues alone."""
    columns = [Column("Bowler", NAME), *_FIGURES, Column("Initials", BOX)]
    sections = []
    for envelope in envelopes(books):
        if envelope.number != OTHERS:
            rows = [[*_row(books, due), None] for due in envelope.dues]
            rows += [["Sub:", *[None] * 5], [*_total(books, "In the envelope", [envelope]), None]]
            title = f"Week {books.week}, team {envelope.title}"
            sections.append(Section(RECAP, title, [Table("", columns, rows)]))
    return _dated(season, books, "Pay envelopes", sections)


def collection_sheet(season: Season, books: Books) -> Printout:
    found = envelopes(books)
    tables = [
        Table(envelope.title, [Column("Bowler", NAME), *_FIGURES], [_row(books, due) for due in dues])
        for envelope in found
        if (dues := [due for due in envelope.dues if envelope.number != OTHERS or due.owes or due.paid])
    ]
    totals: list[list[Cell]] = [
        _total(books, "All teams", found),
        ["Lineage, for the centre", None, books.currency.show(night_lineage(books).amount), None, None],
    ]
    sections = [
        Section(RECAP, "Teams", tables, across=2, footnote=_EARLIER),
        Section(RECAP, "The night", [Table("", [Column("Totals", NAME), *_FIGURES], totals)]),
    ]
    return _dated(season, books, "Collection sheet", sections)


def _row(books: Books, due: Due) -> list[Cell]:
    show = books.currency.show
    earlier, paid = (show(amount) if amount else None for amount in (due.earlier, due.paid))
    return [due.bowler.name, earlier, show(due.tonight), show(_before_paying(due)), paid]


def _total(books: Books, label: str, of: list[Envelope]) -> list[Cell]:
    dues = {due.bowler.player: due for envelope in of for due in envelope.dues}.values()
    tonight, due = sum(each.tonight for each in dues), sum(map(_before_paying, dues))
    return [label, None, books.currency.show(tonight), books.currency.show(due), None]


def _before_paying(due: Due) -> int:
    return max(due.earlier + due.tonight, 0)


def _dated(season: Season, books: Books, title: str, sections: list[Section]) -> Printout:
    return headed(season, books, title, sections)._replace(date=books.season.weeks[books.week].date)
