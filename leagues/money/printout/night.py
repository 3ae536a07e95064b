"""A night's pay envelopes and its collection sheet."""

from collections.abc import Callable, Iterable, Sequence

from leagues.models import Season
from leagues.money.printout.parts import headed
from leagues.money.rules.night import OTHERS, Due, Envelope, Night
from leagues.reports.printout.value import BOX, NAME, RECAP, Cell, Column, Printout, Section, Table

_ALWAYS = ("Earlier", "Tonight", "Due")
_FIGURES: dict[str, Callable[[Due], int]] = {
    "Earlier": lambda due: due.other,
    "Tonight": lambda due: due.tonight,
    "Paid": lambda due: due.paid,
    "Prize": lambda due: due.owing.prize,
    "Due": lambda due: due.owes,
    "Postponed": lambda due: due.owing.postponed,
}
_EARLIER = "Earlier is what is owed from other weeks. A minus means paid ahead."


class _Figures:
    """A night's columns of amounts. One that nobody has is left out."""

    def __init__(self, night: Night) -> None:
        dues = _everyone(night.envelopes)
        self.show = night.books.currency.show
        self.labels = [name for name, of in _FIGURES.items() if name in _ALWAYS or any(map(of, dues))]

    def columns(self, first: str) -> list[Column]:
        return [Column(first, NAME), *map(Column, self.labels), Column("Received", BOX)]

    def row(self, label: str, dues: Sequence[Due]) -> list[Cell]:
        amounts = {name: sum(map(_FIGURES[name], dues)) for name in self.labels}
        cells = (
            self.show(each) if each or name in ("Tonight", "Due") else None for name, each in amounts.items()
        )
        return [label, *cells, None]


def pay_envelopes(season: Season, night: Night) -> Printout:
    """A slip for each team's envelope. Each shows that team's dues alone."""
    figures = _Figures(night)
    columns = [*figures.columns("Bowler"), Column("Initials", BOX)]
    sections = []
    for envelope in night.envelopes:
        if envelope.number != OTHERS:
            rows = [[*figures.row(due.bowler.name, [due]), None] for due in envelope.dues]
            rows.append(["Sub:", *[None] * (len(columns) - 1)])
            rows.append([*figures.row("In the envelope", envelope.dues), None])
            title = f"Week {night.week.number}, team {envelope.title}"
            sections.append(Section(RECAP, title, [Table("", columns, rows)]))
    return _dated(season, night, "Pay envelopes", sections)


def collection_sheet(season: Season, night: Night) -> Printout:
    figures = _Figures(night)
    tables = [
        Table(
            envelope.title, figures.columns("Bowler"), [figures.row(due.bowler.name, [due]) for due in dues]
        )
        for envelope in night.envelopes
        if (dues := [due for due in envelope.dues if envelope.number != OTHERS or due.owes or due.paid])
    ]
    lineage = [figures.show(night.lineage.amount) if name == "Tonight" else None for name in figures.labels]
    totals: list[list[Cell]] = [
        figures.row("All teams", _everyone(night.envelopes)),
        ["Lineage, for the centre", *lineage, None],
    ]
    across = 2 if len(figures.labels) == len(_ALWAYS) else 1
    sections = [
        Section(RECAP, "Teams", tables, across=across, footnote=_EARLIER),
        Section(RECAP, "The night", [Table("", figures.columns("Totals"), totals)]),
    ]
    return _dated(season, night, "Collection sheet", sections)


def _everyone(envelopes: Iterable[Envelope]) -> list[Due]:
    return list({due.bowler.player: due for envelope in envelopes for due in envelope.dues}.values())


def _dated(season: Season, night: Night, title: str, sections: list[Section]) -> Printout:
    return headed(season, night.books, title, sections)._replace(week=night.week.number, date=night.week.date)
