"""A PDF's words, put into the columns of an ordinary table."""

import re
from collections.abc import Iterator, Sequence

from leagues.exchange.spreadsheets.layout import is_heading
from leagues.tables.columns import by_position, in_strips
from leagues.tables.figures import is_figure
from leagues.tables.printed import Cell, Printed, joined, printed_lines
from leagues.tables.rows import MAX_COLUMNS, Edges, Row, Table, too_wide

_FOOTER = re.compile(r"(?:.* )?page \d+(?: ?(?:of|/) ?\d+)?", re.IGNORECASE)


def in_columns(pages: Sequence[Table]) -> Iterator[Table]:
    """A page that has no headings goes on under those of the page before."""
    heading = None
    for number, page in enumerate(pages, 1):
        lines = [line.part(_cells(line)) for line in printed_lines([page])]
        if lines[-1].text == str(number) or _FOOTER.fullmatch(lines[-1].text):
            lines.pop()
        own = next((line for line in lines if is_heading(Row(0, [it.text for it in line.cells]))), None)
        lines = [heading, *lines] if heading and not own else lines
        heading = own or heading
        body = lines[lines.index(heading) + 1 :] if heading else lines
        columns = _columns([line for line in body if "n" in line.shape], heading)
        yield Table(page.name, [_row(line, columns) for line in lines])


def _cells(line: Printed) -> list[Cell]:
    """Its phrases, so that a name or a date stays whole. Figures that only stand close stay apart."""
    if len(line.cells) > MAX_COLUMNS:
        raise too_wide()
    parts = [(it, [cell for cell in line.cells if cell.overlap(it) > 0]) for it in line.phrases]
    return [
        cell for it, words in parts for cell in (words if all(is_figure(w.text) for w in words) else [it])
    ]


def _columns(lines: Sequence[Printed], heading: Printed | None) -> list[Edges]:
    """Those that the figures make, and one for each heading that has nothing below it."""
    columns = list(by_position(lines).edges) if lines else []
    cells = heading.cells if heading else ()
    headed = [max(cells, key=lambda cell: cell.overlap(column)) for column in columns if cells]
    return sorted(columns + [Edges(cell.left, cell.right) for cell in cells if cell not in headed])


def _row(line: Printed, columns: Sequence[Edges]) -> Row:
    if not columns or line.shape == "w":
        return Row(line.place.row, [line.text])
    return Row(line.place.row, [joined(own).text if own else "" for own in in_strips(line.cells, columns)])
