from collections.abc import Mapping

from django import template
from django.urls import reverse

from leagues.rules.playoffs.bracket import Column
from leagues.rules.wording.phrases import ordinal
from leagues.tournaments.rules.facts import MISSED, Cell
from leagues.tournaments.rules.standings import Standings
from leagues.tournaments.rules.tables import Row, Table
from scoring import VARIANTS

register = template.Library()
register.filter("as_place", ordinal)


@register.filter
def pins(cell: Cell) -> str:
    return "…" if cell is None else "–" if cell == MISSED else str(cell)


@register.filter
def games_of(table: Table, row: Row) -> list[tuple[str, Cell]]:
    return list(zip(table.games, row.games, strict=True))


@register.filter
def figures_of(table: Table, row: Row) -> list[tuple[str, int | str]]:
    return list(zip(table.figures, row.figures, strict=True))


@register.filter
def alone(column: Column) -> list[Column]:
    return [column]


@register.filter
def scoring_label(scoring: str) -> str:
    return VARIANTS[scoring].label


@register.filter
def sheet_of(sheets: Mapping[int, str], row: Row) -> str:
    return sheets.get(row.entry.id, "") if sheets and row.entry else ""


@register.filter
def address_in(standings: Standings, slug: str) -> str:
    if standings.event:
        return reverse("event_standings", args=[slug, standings.event.key])
    return reverse("tournament_all_events", args=[slug])
