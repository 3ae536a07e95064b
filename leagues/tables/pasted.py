"""Pasted text as rows: of cells where a separator parts them, and otherwise of words with their places."""

import re

from leagues.tables.delimited import Known, read_delimited, separator_of
from leagues.tables.faults import Place, refusal
from leagues.tables.figures import is_figure
from leagues.tables.rows import Edges, Row, Table
from scoring.text import from_cell

# Invisible marks, and the fence that a chat program puts round a table.
_NOISE = re.compile(r"[\ufeff\u200b]|```\w*")
_WORD = re.compile(r"[^\s\x00-\x1f\x7f-\x9f]+")
_SPACED_FIGURES = re.compile(r"\d +(?!1/2)[\d.,½]+ *$")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_LONGEST_LINE = 2000
_CELL_ON_A_LINE = (
    "this text has about one cell on each line, so its columns are lost: upload the PDF itself instead"
)


def lines_of(text: str) -> list[str]:
    """Raises InvalidSheet."""
    lines = re.split(r"\r*\n|[\r\u2028]", _NOISE.sub("", text))
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise refusal(
                f"this line is too long: the limit is {_LONGEST_LINE:,} characters", Place("", number)
            )
    return lines


def read_pasted(text: str, known: Known, *, max_rows: int) -> Table:
    """Raises InvalidSheet."""
    lines = lines_of(text)
    filled = [line.strip() for line in lines if line.strip()]
    if 20 < len(filled) < 3 * sum(line[0].isdigit() and is_figure(line) for line in filled):
        raise refusal(_CELL_ON_A_LINE)
    text = "\n".join(lines)
    separator = separator_of(text, known)
    # In a PDF's text, the only commas are those of thousands, or of `Lee, Ann`.
    spaced = sum(_SPACED_FIGURES.search(line) is not None for line in filled)
    is_parted = (
        sum(separator in _THOUSANDS.sub("", line) for line in filled) > 2 * spaced or separator in ";|"
    )
    if separator in (",", ";", "|", "\t") and is_parted and separator in text:
        return read_delimited(text, known, max_rows=max_rows)
    return Table("", [_row(number, line) for number, line in enumerate(lines, 1) if line.strip()])


def _row(number: int, line: str) -> Row:
    if "\t" in line:
        return Row(number, list(map(from_cell, line.split("\t"))))
    words = list(_WORD.finditer(line))
    return Row(number, [word[0] for word in words], [Edges(*word.span()) for word in words])
