"""The PDF's typeface, which covers the Latin, Vietnamese, Greek and Cyrillic alphabets.

Other characters come from the spare font, if it has them.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from itertools import groupby
from typing import Final

from font_source_sans_pro import font_files_ttf
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from leagues.reports.printout.value import Printout

REGULAR: Final = "SourceSansPro"
BOLD: Final = "SourceSansProSemibold"
_SPARE: Final = "SpareSans"
# These choose between forms of the character before them.
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


@cache
def _widths(font: str) -> Mapping[int, float]:
    """Register the font, and give each character's width in thousandths of its size."""
    loaded = TTFont(font, font_files_ttf[font])
    registerFont(loaded)
    return dict(loaded.face.charWidths)


def _visible(text: str) -> str:
    # ReportLab places no combining marks, so accents must be joined to their letters first.
    joined = unicodedata.normalize("NFC", " ".join(text.split()))
    joined = joined if joined.isascii() else _SELECTORS.sub("", joined)
    return joined if joined.isprintable() else "".join(c for c in joined if unicodedata.category(c) != "Cf")


def _in_font(character: str) -> bool:
    return character.isprintable() and not (_is_spare(character) and _spare_width(character) is None)


def _is_spare(character: str) -> bool:
    return ord(character) not in _widths(REGULAR)


def _spare_width(character: str) -> float | None:
    from leagues.reports.formats.pdf.spare_font import spare_width

    return spare_width(character)


def runs(text: str, font: str) -> list[tuple[str, str]]:
    """Printable text in parts, each with the font that has it."""
    if text.isascii():
        return [(font, text)]
    return [(_SPARE if is_spare else font, "".join(run)) for is_spare, run in groupby(text, _is_spare)]


def fonts_for(texts: Iterable[str]) -> AbstractContextManager[None]:
    """Within this, ReportLab has every font that these printable texts need."""
    if not (needed := set(filter(_is_spare, set("".join(texts))))):
        return nullcontext()
    from leagues.reports.formats.pdf.spare_font import spare_font

    return spare_font(_SPARE, needed)


def printable(text: str) -> str:
    """Text on one line, with a question mark for each character that ReportLab would silently drop."""
    return "".join(character if _in_font(character) else "?" for character in _visible(text))


def width(text: str, font: str, size: float) -> float:
    widths = _widths(font)
    return sum(widths.get(ord(each)) or _spare_width(each) or 0 for each in printable(text)) * size / 1000


def wrap(text: str, font: str, size: float, room: float) -> list[str]:
    """Lines that fit the room, broken after a space or a hyphen where there is a choice."""
    if width(text, font, size) <= room:
        return [printable(text)]
    lines, line = [], ""
    for word in re.split(r"(?<=[ -])", printable(text)):
        if line and width(line + word, font, size) <= room:
            line += word
            continue
        lines += [line.rstrip()] if line.strip() else []
        line = word
        while len(line) > 1 and width(line, font, size) > room:
            cut = next(end for end in range(2, len(line) + 1) if width(line[:end], font, size) > room) - 1
            lines.append(line[:cut])
            line = line[cut:]
    return [*lines, line]


def lacks_characters(printout: Printout) -> bool:
    """Whether the PDF has to print a question mark in place of some character."""
    return any(printable(text) != _visible(text) for text in set(_texts(printout)))


def _texts(printout: Printout) -> Iterator[str]:
    yield from (printout.league, printout.season, printout.particulars, printout.message)
    yield from (line for note in printout.notes for line in note.lines)
    for section in printout.sections:
        yield section.title
        for table in section.tables:
            yield table.title
            yield from (cell for row in table.rows for cell in row if isinstance(cell, str))
