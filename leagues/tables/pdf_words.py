"""A PDF's words and where they stand. This runs in the capped process, and so imports the library late."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

# In points. A smaller gap between two letters is kerning.
_GAP = 1.5
_SAME_SPOT = 2.0


class Word(NamedTuple):
    """`base` is its baseline, measured down the page."""

    text: str
    left: float
    right: float
    base: float
    height: float


class Page(NamedTuple):
    pages_in_all: int
    words: list[Word]


def read_pages(data: bytes) -> Iterator[Page]:
    import pypdfium2

    document = pypdfium2.PdfDocument(data)
    for page in document:
        yield Page(len(document), _once_each(_words(_letters(page))))
        page.close()


def _letters(page: Any) -> Iterator[Word]:
    from pypdfium2 import raw

    text, turns = page.get_textpage(), page.get_rotation() // 90
    x, y = ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        left, bottom, right, top = text.get_charbox(index, loose=True)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        base = (-y.value, x.value, y.value, -x.value)[turns]
        for _ in range(turns):
            left, bottom, right, top = bottom, -right, top, -left
        # The library marks a hyphen at the end of a line with a code of its own.
        letter = "-" if raw.FPDFText_IsHyphen(text, index) else chr(raw.FPDFText_GetUnicode(text, index))
        yield Word(letter, left, right, base, top - bottom)


def _words(letters: Iterator[Word]) -> Iterator[Word]:
    word = None
    for letter in letters:
        is_space = letter.text.isspace()
        if word and not is_space and _follows(letter, word):
            word = word._replace(text=word.text + letter.text, right=letter.right)
            continue
        if word:
            yield word
        word = None if is_space else letter
    if word:
        yield word


def _follows(letter: Word, word: Word) -> bool:
    is_level = abs(letter.base - word.base) < word.height / 3
    return is_level and word.right - word.height / 2 < letter.left < word.right + _GAP


def _once_each(words: Iterator[Word]) -> list[Word]:
    """Some programs make text bold by printing it again and again, a little to the side."""
    kept: list[Word] = []
    seen: dict[str, list[Word]] = {}
    for word in words:
        same = seen.setdefault(word.text, [])
        if not any(abs(word.left - it.left) + abs(word.base - it.base) < _SAME_SPOT for it in same[-40:]):
            kept.append(word)
        same.append(word)
    return kept
