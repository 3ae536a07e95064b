"""Tie a heading's words to the columns below it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from leagues.tables.columns import Grid
from leagues.tables.headings import Spellings
from leagues.tables.printed import SPACE, Block, Cell, Printed, joined

_LONGEST_PHRASE = 4
# What it costs to leave a word or a column without the other. A known heading that suits gains 1.
_UNTIED = 0.6
_LETTERS_PER_POINT = 4


class Heading(NamedTuple):
    """`maybe` are the roles that it names with an upper word whose place is not known."""

    text: str = ""
    roles: tuple[str, ...] = ()
    maybe: frozenset[str] = frozenset()


def headings_of(
    block: Block, grid: Grid, spellings: Spellings, suits: Callable[[str, int], float]
) -> list[Heading]:
    """One for each column. `suits` says how well a column's cells suit a role: 0, 1 or more."""
    main = block.main
    if not main:
        return [Heading()] * grid.width
    others = [line for line in block.heading if line.place != main.place]
    words = [cell.text for line in others for cell in line.cells]
    upper = {*words, *map(" ".join, pairwise(words))}

    @cache
    def guesses(text: str) -> frozenset[str]:
        return frozenset(role for word in upper for role in spellings.roles_of(f"{word} {text}"))

    def worth(phrase: Cell, column: int) -> float:
        roles = {*spellings.roles_of(phrase.text), *guesses(phrase.text)}
        words = len(phrase.text.split())
        fit = max((suits(role, column) for role in roles), default=0)
        value = fit + words / 10 if fit else -_UNTIED * (words - 1)
        if not grid.edges:
            return value
        return (
            value / 2
            + bool(fit) * (words - 1) / 2
            + min(phrase.overlap(grid.edges[column]), 1) / _LETTERS_PER_POINT
        )

    if main.is_grid:
        tied = {at: cell for at, it in enumerate(grid.edges) for cell in main.cells if cell.left == it.left}
    else:
        cells = [cell for line in others for cell in line.cells if main.is_placed]
        headed = {at for at, it in enumerate(grid.edges) if any(cell.overlap(it) > 0 for cell in cells)}
        tied = _tied(main.cells, grid.width, worth, headed)
    if not (grid.edges and main.is_placed):
        texts = [tied[at].text if at in tied else "" for at in range(grid.width)]
        return [
            Heading(text, spellings.roles_of(text), guesses(text) if text else frozenset()) for text in texts
        ]
    spans = [tied.get(at, Cell("", *it)) for at, it in enumerate(grid.edges)]
    return [_stacked(block.heading, main, at, spans, spellings) for at in range(len(spans))]


def _tied(
    words: Sequence[Cell], columns: int, worth: Callable[[Cell, int], float], headed: Collection[int]
) -> dict[int, Cell]:
    """Give each column some words, in order, so that they are worth most. One that is `headed` needs none."""
    best: dict[tuple[int, int], tuple[float, dict[int, Cell]]] = {(0, 0): (0, {})}

    def offer(at: tuple[int, int], value: float, tied: dict[int, Cell]) -> None:
        if at not in best or value > best[at][0]:
            best[at] = value, tied

    for word in range(len(words) + 1):
        for column in range(columns + 1):
            value, tied = best[word, column]
            for end in range(
                word + 1, min(word + _LONGEST_PHRASE, len(words)) + 1 if column < columns else 0
            ):
                if end > word + 1 and words[end - 1].left - words[end - 2].right > SPACE:
                    break
                phrase = joined(words[word:end])
                offer((end, column + 1), value + worth(phrase, column), tied | {column: phrase})
            offer((word + 1, column), value - _UNTIED, tied)
            offer((word, column + 1), value - _UNTIED * (column not in headed), tied)
    return best[len(words), columns][1]


def _stacked(
    lines: Sequence[Printed], main: Printed, at: int, spans: Sequence[Cell], spellings: Spellings
) -> Heading:
    """Read down the heading's lines. `High Scratch` can stand over two columns, or each word over one."""
    span = spans[at]
    beside = [spans[other] for other in (at - 1, at + 1) if 0 <= other < len(spans)]

    def is_shared(cell: Cell) -> bool:
        """Whether it is centred between this column and the next."""
        return any(
            abs(2 * cell.middle - span.middle - other.middle) < abs(span.middle - other.middle) / 2
            for other in beside
        )

    def over(line: Printed, cells: Sequence[Cell]) -> list[str]:
        if line.place == main.place:
            return [span.text]
        if line.is_grid:
            return [cell.text for cell in cells if cell.left <= span.left][-1:]
        above = [cell for cell in cells if cell.overlap(span) > 0]
        return [cell.text for cell in above or filter(is_shared, cells)]

    phrases = " ".join(text for line in lines for text in over(line, line.phrases)).strip()
    words = " ".join(text for line in lines for text in over(line, line.cells)).strip()
    text = next((each for each in (phrases, words, span.text) if spellings.roles_of(each)), words)
    return Heading(text, spellings.roles_of(text))
