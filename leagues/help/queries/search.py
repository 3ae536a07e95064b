"""Finds the sections of the manual that have all the words asked for."""

import re
from dataclasses import dataclass
from textwrap import shorten

from leagues.help.queries.files import manual_files
from leagues.help.queries.pages import Section, page_at
from leagues.rules.searching import is_found, search_words

MOST_HITS = 30
_EXCERPT_LENGTH = 260
# People ask in sentences.
_SMALL_WORD = re.compile("an?|and|are|can|do|does|for|how|i[nst]?|m[ey]|o[fnr]|the|to|up|we|wh(at|en|ere|y)")
_ENDINGS = ("ing", "ed", "es", "s", "e")
_SHORTEST_STEM = 4


@dataclass(frozen=True)
class Hit:
    page: str
    is_guide: bool
    section: Section
    excerpt: str
    weight: int


def search_manual(typed: str) -> list[Hit]:
    """The best first. If no section has every word, those that have the most."""
    asked = [word.strip('?!."“”') for word in search_words(typed)]
    words = [_stem(word) for word in asked if word and not _SMALL_WORD.fullmatch(word)]
    by_words_found: dict[int, list[Hit]] = {}
    for name, file in manual_files().items():
        page = page_at(file)
        for section in page.sections:
            if found := _count(words, " ".join([section.heading, *section.paragraphs])):
                hit = _hit(words, page.title, section, is_guide=name.startswith("guides/"))
                by_words_found.setdefault(found, []).append(hit)
    best = by_words_found[max(by_words_found)] if by_words_found else []
    return sorted(best, key=lambda hit: -hit.weight)[:MOST_HITS]


def _hit(words: list[str], page: str, section: Section, *, is_guide: bool) -> Hit:
    paragraph = max(section.paragraphs, key=lambda each: _count(words, each), default="")
    mentions = sum(_count(words, each) == len(words) for each in section.paragraphs)
    weight = 6 * _count(words, section.heading) + 2 * _count(words, page) + min(mentions, 3) + 3 * is_guide
    return Hit(page, is_guide, section, shorten(paragraph, _EXCERPT_LENGTH, placeholder=" …"), weight)


def _count(words: list[str], text: str) -> int:
    return sum(is_found([word], text) for word in words)


def _stem(word: str) -> str:
    """So that "closing" finds "close", and "brackets" finds "bracket"."""
    stems = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
    return next((stem for stem in stems if len(stem) >= _SHORTEST_STEM), word)
