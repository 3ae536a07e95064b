"""Pieces of a page, measured in points from their top left corner, and how they fill pages.

ReportLab's own tables and paragraphs measure every cell many times over, which a 48-team sheet cannot afford.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from leagues.reports.formats.pdf.fonts import REGULAR, printable, width, wrap

INK: Final = "#16213a"
SOFT: Final = "#555d70"
RED: Final = "#b3251f"
GREEN: Final = "#1a6b42"
RULE: Final = "#9aa1b0"
HEAD: Final = "#dfe3ec"
STRIPE: Final = "#f2f4f8"
CREAM: Final = "#fbf4e2"


class Style(NamedTuple):
    font: str = REGULAR
    size: float = 8.5
    colour: str = INK

    @property
    def leading(self) -> float:
        return self.size * 1.18

    def width(self, text: str) -> float:
        return width(text, self.font, self.size)

    def wrap(self, text: str, room: float) -> list[str]:
        return wrap(text, self.font, self.size, room)


class Text(NamedTuple):
    """Text at a place in a block. `y` is the top of the line."""

    x: float
    y: float
    text: str
    style: Style


class Fill(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Block(NamedTuple):
    """What is never split between pages. `heading` goes before it when it starts a page."""

    height: float
    texts: Sequence[Text] = ()
    fills: Sequence[Fill] = ()
    heading: "Block | None" = None


def right_aligned(right: float, y: float, text: str, style: Style) -> Text:
    return Text(right - style.width(text), y, printable(text), style)


def lines_of(text: str, style: Style, room: float, x: float = 0) -> list[Block]:
    return [Block(style.leading, [Text(x, 0, line, style)]) for line in style.wrap(text, room)]


def overlay(placed: Iterable[tuple[float, float, Block]]) -> Block:
    """One block from several, each at its x and y."""
    height, texts, fills = 0.0, list[Text](), list[Fill]()
    for x, y, block in placed:
        height = max(height, y + block.height)
        texts += [Text(each.x + x, each.y + y, each.text, each.style) for each in block.texts]
        fills += [Fill(each.x + x, each.y + y, each.width, each.height, each.colour) for each in block.fills]
    return Block(height, texts, fills)


def stack(blocks: Iterable[Block]) -> Block:
    placed, y = [], 0.0
    for block in blocks:
        placed.append((0.0, y, block))
        y += block.height
    return overlay(placed)


def paginate(blocks: Iterable[Block], room: float) -> list[Block]:
    pages: list[list[Block]] = [[]]
    used = 0.0
    for block in blocks:
        if used and used + block.height > room:
            if not (block.texts or block.fills):
                used = room
                continue
            pages.append([block.heading] if block.heading else [])
            used = block.heading.height if block.heading else 0
        pages[-1].append(block)
        used += block.height
    return [stack(page) for page in pages]
