"""The pots on paper, to tape to the wall. What is not bowled yet is left blank, to be written in."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil

from leagues.pots.rules.board import Board, Panel
from leagues.pots.rules.entrants import Entrants
from leagues.pots.rules.rankings import Ranking
from leagues.pots.rules.trees import Round, Tree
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
from leagues.rules.pots.results import PotResult

_HANDICAPS = "The number after a name is the handicap, or ? until it is known. Each score includes it."
_LISTS_ACROSS = 2
BRACKETS_IN_A_PART = 300
"""50 pages. PDFs are made one at a time, so a longer one would keep everyone else's waiting."""

_Handicaps = Mapping[int | None, str]
"""By player. A scratch pot has none."""


def parts_of(board: Board) -> range:
    """The numbers of the PDFs that it takes."""
    return range(1, max(ceil(len(board.brackets()) / BRACKETS_IN_A_PART), 1) + 1)


def wall_sections(board: Board, part: int) -> list[Section]:
    """The first part has the tables too."""
    brackets = board.brackets()[(part - 1) * BRACKETS_IN_A_PART : part * BRACKETS_IN_A_PART]
    handicaps = {pot.terms.key: _handicaps(pot, board.entrants) for pot in board.pots}
    # Each bracket names its pot, as pages are taped up one by one.
    tables = [
        small_bracket(f"{tree.pot}: {tree.number}", _columns(tree, handicaps[pot.terms.key]))
        for (pot, _), tree in zip(brackets, board.trees(brackets), strict=True)
    ]
    parts = len(parts_of(board))
    title = f"The brackets, part {part} of {parts}" if parts > 1 else "The brackets"
    drawn = [Section(SMALL_BRACKETS, title, tables, across=2)] if tables else []
    panels = board.panels() if part == 1 else []
    return [*(_table_section(panel, handicaps[panel.key]) for panel in panels), *drawn]


def wall_notes(board: Board, how_waiting_ends: str) -> list[Note]:
    has_handicaps = any(pot.terms.handicap for pot in board.pots)
    notes = [
        Note("Handicaps", [_HANDICAPS] * has_handicaps),
        Note("Still to be decided", [how_waiting_ends] * board.is_waiting),
    ]
    return [note for note in notes if note.lines]


def _handicaps(pot: PotResult, entrants: Entrants) -> _Handicaps:
    runs = {player: entrants[player].run for player in pot.stakes if pot.terms.handicap}
    return {player: "?" if run.is_provisional else str(run.handicap) for player, run in runs.items()}


def _named(name: str, players: Iterable[int | None], handicaps: _Handicaps) -> str:
    """As in "Ann +32", so that bowlers can work out what to write in."""
    return " ".join(
        [name, *(f"+{handicaps[each]}".replace("+-", "-") for each in players if each in handicaps)]
    )


def _table_section(panel: Panel, handicaps: _Handicaps) -> Section:
    ranking, words = panel.ranking, " ".join(_words(panel))
    rows = [row._replace(name=_named(row.name, row.players, handicaps)) for row in ranking.rows]
    ranking = ranking._replace(rows=rows)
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
        rows.insert(0, [None, "The cut", *ranking.lines, *[None] * len(ranking.figures), ""])
    return Table("", [Column("Place", BOX), Column("Bowler", NAME), *boxes, Column("Result", LABEL)], rows)


def _columns(tree: Tree, handicaps: _Handicaps) -> list[bracket.Column]:
    first, *later = tree.rounds
    boxes = [[it._replace(name=_named(it.name, [it.player], handicaps)) for it in box] for box in first.boxes]
    return [*map(_column, [first._replace(boxes=boxes), *later])]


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
