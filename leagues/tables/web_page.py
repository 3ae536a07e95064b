"""A saved web page as rows: those of its tables, and one for each other line of its text."""

import re
from html.parser import HTMLParser

from leagues.rules.names import one_line
from leagues.tables.rows import HEADING_ROWS, MAX_COLUMNS, Cells, Row, Table, too_many_rows, too_wide

_MARKUP = re.compile(r"<(?:!doctype html|html|table)\b", re.IGNORECASE)
_UNSEEN = frozenset(("script", "style", "title", "select", "template", "noscript", "nav", "svg"))
_LINES = frozenset(("p", "div", "br", "li", "caption", "section", "h1", "h2", "h3", "h4", "h5", "h6"))


def is_web_page(text: str) -> bool:
    return text.lstrip().startswith("<") and _MARKUP.search(text) is not None


def read_web_page(text: str, *, max_rows: int) -> Table:
    page = _Page(max_rows)
    page.feed(text)
    page.close()
    page.end_row()
    return Table("", page.rows)


class _Page(HTMLParser):
    """A cell that spans columns or rows is followed by empty ones, so the others keep their columns."""

    def __init__(self, max_rows: int) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._max_rows, self._held = max_rows, Cells()
        self._cells = [""]
        self._is_in_cell, self._unseen, self._column = False, "", 0
        self._rows_to_span: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag in ("td", "th"):
            self._start_cell(
                {name: int(size) for name, size in attrs if size and re.fullmatch(r"\d{1,4}", size)}
            )
        elif tag in ("tr", "table"):
            self.end_row()
            self._rows_to_span = {at: left - 1 for at, left in self._rows_to_span.items() if tag == "tr"}
        elif tag in _LINES:
            self._break()

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        elif tag in ("tr", "table"):
            self.end_row()
        elif tag in _LINES:
            self._break()

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._cells[self._column] += data

    def _break(self) -> None:
        if self._is_in_cell:
            self.handle_data(" ")
        else:
            self.end_row()

    def _start_cell(self, sizes: dict[str, int]) -> None:
        if not self._is_in_cell:
            self.end_row()
            self._cells, self._is_in_cell = [], True
        while self._rows_to_span.get(len(self._cells), 0) > 0:
            self._cells.append("")
        self._column = len(self._cells)
        self._cells += [""] * max(sizes.get("colspan", 1), 1)
        if len(self._cells) > 4 * MAX_COLUMNS:
            raise too_wide()
        self._rows_to_span |= dict.fromkeys(range(self._column, len(self._cells)), sizes.get("rowspan", 1))

    def end_row(self) -> None:
        if cells := self._held.tidy(map(one_line, self._cells)):
            self.rows.append(Row(len(self.rows) + 1, cells))
        if len(self.rows) > self._max_rows + HEADING_ROWS:
            raise too_many_rows(self._max_rows)
        self._cells, self._is_in_cell, self._column = [""], False, 0
