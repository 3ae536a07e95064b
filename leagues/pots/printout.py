"""The pots on paper, to tape to the wall. What is not bowled yet is left blank, to be written in."""

from collections.abc import Iterator
from math import ceil

from leagues.pots.rules.board import HOW_WAITING_ENDS, Board, Panel
from leagues.pots.rules.rankings import Ranking
from leagues.pots.rules.trees import Round
from leagues.reports.printout.playoffs import small_bracket
from leagues.reports.printout.value import (
    BOX,
    LABEL,
    MATCHES,
    NAME,
    RECAP,
    SMALL_BRACKETS,
    Cell,
    Column,
    Note,
    Section,
    Table,
)
from leagues.rules.playoffs import bracket

_LISTS_ACROSS = 2
BRACKETS_IN_A_PART = 300
"""50 pages. PDFs are made one at a time, so a longer one would keep everyone else's waiting."""


def parts_of(board: Board) -> range:
    """The numbers of the PDFs that it takes."""
    return range(1, max(ceil(len(board.brackets()) / BRACKETS_IN_A_PART), 1) + 1)


def wall_sections(board: Board, part: int) -> list[Section]:
    """The first part has the tables too."""
    brackets = board.brackets()[(part - 1) * BRACKETS_IN_A_PART : part * BRACKETS_IN_A_PART]
    # Each bracket names its pot, as pages are taped up one by one.
    tables = [
        small_bracket(f"{tree.pot}: {tree.number}", [_column(each) for each in tree.rounds])
        for tree in board.trees(brackets)
    ]
    parts = len(parts_of(board))
    title = f"The brackets, part {part} of {parts}" if parts > 1 else "The brackets"
    drawn = [Section(SMALL_BRACKETS, title, tables, across=2)] if tables else []
    return [*map(_table_section, board.panels()), *drawn] if part == 1 else drawn


def waiting_notes(board: Board) -> list[Note]:
    return [Note("What is waiting", [HOW_WAITING_ENDS])] if board.is_waiting else []


def _table_section(panel: Panel) -> Section:
    ranking, words = panel.ranking, " ".join(_words(panel))
    if ranking.has_places:
        return Section(RECAP, panel.name, [_field(ranking)], footnote=words)
    columns = [Column("Bowler", NAME), *map(Column, ranking.figures)]
    table = Table("", columns, [[row.name, *row.figures] for row in ranking.rows])
    return Section(MATCHES, f"{panel.name}: {ranking.title.lower()}", [table], _LISTS_ACROSS, words)


def _words(panel: Panel) -> Iterator[str]:
    yield from filter(None, [panel.about, panel.waits])
    yield from (f"{fact.label}: {fact.text.removesuffix('.')}. {fact.detail}" for fact in panel.draw)


def _field(ranking: Ranking) -> Table:
    boxes = [Column(label, BOX) for label in (*ranking.games, *ranking.figures)]
    rows: list[list[Cell]] = [
        [row.place, row.name, *row.games, *row.figures, row.note or "In the prizes so far" * row.is_paid]
        for row in ranking.rows
    ]
    if ranking.lines:
        rows.insert(0, [None, "The line", *ranking.lines, *[None] * len(ranking.figures), ""])
    return Table("", [Column("Place", BOX), Column("Bowler", NAME), *boxes, Column("Result", LABEL)], rows)


def _column(each: Round) -> bracket.Column:
    boxes = [
        [
            bracket.BracketTeam(
                None,
                line.name if line.outcome in ("", bracket.WON) else f"{line.name} ({line.outcome})",
                "" if line.score is None else str(line.score),
                bracket.WON * line.has_won,
            )
            for line in box
        ]
        for box in each.boxes
    ]
    return bracket.Column(each.title, boxes)
