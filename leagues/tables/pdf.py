"""A PDF as a table for each page, with a word in each cell."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise
from statistics import median

from leagues.rules.names import one_line
from leagues.tables.capped import capped
from leagues.tables.faults import refusal
from leagues.tables.pdf_words import Word, read_pages
from leagues.tables.rows import Edges, Row, Table

MAX_PAGES = 40
MAX_WORDS = 40_000
_SECONDS = 20
_SCAN = (
    "this PDF is a scan or a picture, with no text in it: "
    "ask for the PDF that the old program saved, or paste the sheet"
)
_PASSWORD = "this PDF has a password: open it, and save or print it again as a PDF with none"
_DAMAGED = "this PDF is damaged: download or save it again"
_TOO_COMPLEX = "this PDF takes too long or too much memory to read: save only the pages that are needed"


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def read_pdf(data: bytes) -> list[Table]:
    """Raises InvalidSheet."""
    pages: list[list[Word]] = []
    try:
        with closing(capped(partial(read_pages, data), at_once=1, seconds=_SECONDS)) as read:
            for page in read:
                pages.append(page.words)
                if page.pages_in_all > MAX_PAGES:
                    raise refusal(f"this PDF has {page.pages_in_all:,} pages: the limit is {MAX_PAGES}")
                if sum(map(len, pages)) > MAX_WORDS:
                    raise refusal(f"this PDF holds too much: the limit is {MAX_WORDS:,} words")
    except (MemoryError, TimeoutError):
        raise refusal(_TOO_COMPLEX) from None
    except ValueError as error:
        raise refusal(_PASSWORD if "password" in str(error) else _DAMAGED) from None
    return tables_of(pages)


def tables_of(pages: Sequence[Sequence[Word]]) -> list[Table]:
    widths = [(word.right - word.left) / len(word.text) for words in pages for word in words]
    if not any(widths):
        raise refusal(_SCAN)
    letter = median(filter(None, widths))
    return [
        Table(f"page {number}", list(_rows(words, letter))) for number, words in enumerate(pages, 1) if words
    ]


def _rows(words: Sequence[Word], letter: float) -> Iterator[Row]:
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.base):
        if not lines or word.base - lines[-1][0].base > min(word.height, lines[-1][0].height) / 3:
            lines.append([])
        lines[-1].append(word)
    for number, line in enumerate(lines, 1):
        line.sort(key=lambda word: word.left)
        rights = [_right(word, following, letter) for word, following in pairwise(line)] + [line[-1].right]
        edges = [
            Edges(round(word.left / letter, 2), round(right / letter, 2))
            for word, right in zip(line, rights, strict=True)
        ]
        yield Row(number, [one_line(word.text) for word in line], edges)


def _right(word: Word, following: Word, letter: float) -> float:
    """A space in a title's big type is cut to a letter, or it would part two columns."""
    is_a_space = following.left - word.right < word.height / 3
    return max(word.right, following.left - letter) if is_a_space else word.right
