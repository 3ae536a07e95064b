"""A printout as HTML: the tables of its page, or a file that needs no site."""

from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from leagues.reports.printout.playoffs import bracket_of
from leagues.reports.printout.value import BRACKET, MOVE, NAME, ROSTERS, Column, Printout, Section, Table
from leagues.rules.playoffs import bracket

_STYLESHEETS = ("css/site.css", "css/report.css", "css/bracket.css")


def page_context(printout: Printout) -> dict[str, Any]:
    """What `reports/printout.html` needs."""
    return {"printout": printout, "sections": [_with_markup(section) for section in printout.sections]}


def render_html(printout: Printout) -> bytes:
    styles = "".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in _STYLESHEETS)
    context = page_context(printout) | {"styles": mark_safe(styles)}
    return render_to_string("reports/standalone.html", context).encode()


def _with_markup(section: Section) -> tuple[Section, list[tuple[Table, SafeString]], list[bracket.Column]]:
    """A section with its tables, or else its bracket."""
    if section.kind == BRACKET:
        return section, [], bracket_of(section)
    # Only the PDF has type small enough for rosters two across.
    section = section._replace(across=1) if section.kind == ROSTERS else section
    return section, [(table, table_markup(table)) for table in section.tables], []


def table_markup(table: Table) -> SafeString:
    """A table's HTML, built here because a template loop is slow over thousands of cells."""
    headings = "".join(
        f'<th scope="col" class="{column.kind}">{escape(text)}</th>'
        for column, text in zip(table.columns, table.headings, strict=True)
    )
    rows = [
        f"<tr{' class=same' if number % table.band else ''}>{''.join(map(_cell, table.columns, row))}</tr>"
        for number, row in enumerate(table.shown)
    ]
    return mark_safe(f"<thead><tr>{headings}</tr></thead><tbody>{''.join(rows)}</tbody>")


def _cell(column: Column, text: str) -> str:
    if column.kind == NAME and text and column.label != "Opponent":
        return f'<th scope="row" class="name"><bdi>{escape(text)}</bdi></th>'
    direction = {"▲": " up", "▼": " down"}.get(text[:1], "") if column.kind == MOVE else ""
    return f'<td class="{column.kind}{direction}">{escape(text)}</td>'
