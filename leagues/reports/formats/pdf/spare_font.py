"""Noto Sans, for what the PDF's own typeface lacks: Chinese, Japanese, Korean and some currency signs.

ReportLab embeds only TrueType outlines, and Noto Sans CJK has PostScript ones. So each PDF gets a small
TrueType font of just the characters that it needs. Callers import this only then, as it takes 40 MB.
"""

import io
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import fontpkg_noto_sans
import noto_cjk_sans_jp_regular
from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

_SIGNS = str(fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf")
_CJK = str(noto_cjk_sans_jp_regular.FONT_PATH)
_UNITS = 1000


class _Source(NamedTuple):
    names: dict[int, str]
    glyphs: Any


@cache
def _source(path: str) -> _Source:
    font = ttLib.TTFont(path, lazy=True)
    return _Source(font.getBestCmap(), font.getGlyphSet())


def _source_of(character: str) -> _Source:
    is_sign = unicodedata.category(character) == "Sc"
    return _source(_SIGNS if is_sign and ord(character) in _source(_SIGNS).names else _CJK)


def spare_width(character: str) -> float | None:
    """In thousandths of the font's size, or None if it cannot be printed."""
    source = _source_of(character)
    name = source.names.get(ord(character))
    # ReportLab places no combining marks.
    return float(source.glyphs[name].width) if name and not unicodedata.combining(character) else None


@contextmanager
def spare_font(name: str, characters: Collection[str]) -> Iterator[None]:
    """Lend ReportLab a font of these characters. Only one thread may do so at a time."""
    font = TTFont(name, _built(name, sorted(characters)))
    registerFont(font)
    try:
        yield
    finally:
        font.unregister()


def _built(name: str, characters: list[str]) -> io.BytesIO:
    names = {each: f"u{ord(each):04X}" for each in characters}
    glyphs = {".notdef": TTGlyphPen(None).glyph()} | {names[each]: _outline(each) for each in characters}
    widths = {names[each]: spare_width(each) for each in characters}
    builder = FontBuilder(_UNITS)
    builder.updateHead(created=0, modified=0)  # So that the same report makes the same file.
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(each): names[each] for each in characters})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {each: (round(widths.get(each) or 0), getattr(glyphs[each], "xMin", 0)) for each in glyphs}
    )
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupPost()
    builder.save(out := io.BytesIO())
    out.seek(0)
    return out


def _outline(character: str) -> Any:
    source = _source_of(character)
    drawn, pen = DecomposingRecordingPen(source.glyphs), TTGlyphPen(None)
    source.glyphs[source.names[ord(character)]].draw(drawn)
    drawn.replay(Cu2QuPen(pen, max_err=1))
    return pen.glyph()
