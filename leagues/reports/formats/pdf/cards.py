"""A card to cut out: a title, a table, and a link with its QR code."""

from itertools import groupby

import segno

from leagues.reports.formats.pdf.blocks import RULE, SOFT, Block, Fill, Style, lines_of, overlay, stack
from leagues.reports.formats.pdf.fonts import BOLD, REGULAR
from leagues.reports.formats.pdf.tables import table_blocks
from leagues.reports.printout.value import Section

_CODE = 92
_PAD = 14
_BLACK = "#000000"
_DASH = 4


def card_block(section: Section, whose: str, room: float, height: float) -> Block:
    """`whose` is repeated on each, as it leaves the page that says so."""
    left = room - _CODE - 2 * _PAD
    title, *remarks = section.title.splitlines()
    words = stack(
        [
            *lines_of(title, Style(BOLD, 20), left),
            *lines_of(whose, Style(REGULAR, 9, SOFT), left),
            *(line for remark in remarks for line in lines_of(remark, Style(BOLD, 10), left)),
            Block(5),
            *table_blocks(section, left, height, ()),
            Block(5),
            *lines_of(f"Scan to score, or open {section.footnote}", Style(REGULAR, 8, SOFT), left),
        ]
    )
    card = overlay([(0, 0, words), (room - _CODE - _PAD, 0, _qr_code(section.footnote))])
    dashes = [Fill(x, 0, _DASH, 0.5, RULE) for x in range(0, int(room), 2 * _DASH)]
    return stack([Block(_PAD), card, Block(_PAD), Block(0.5, fills=dashes)])


def _qr_code(url: str) -> Block:
    matrix = segno.make(url, error="m").matrix
    side, fills = _CODE / len(matrix), []
    for y, row in enumerate(matrix):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:  # The slight overlap leaves no seam between rows.
                fills.append(Fill(x * side, y * side, length * side, side + 0.1, _BLACK))
            x += length
    return Block(_CODE, fills=fills)
