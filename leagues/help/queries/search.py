"""Finds the sections of the manual that best match the words asked for."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from math import log
from textwrap import shorten

from leagues.help.queries.files import manual_files
from leagues.help.queries.pages import Section, page_at
from leagues.help.queries.words import words_of

MOST_HITS = 20
_EXCERPT_LENGTH = 260
# These mention everything, and are seldom what a secretary is after.
_FOR_PROGRAMMERS = {"architecture", "changes", "engine", "performance", "season-file", "tournament-file"}


@dataclass(frozen=True)
class Hit:
    page: str
    is_guide: bool
    section: Section
    excerpt: str


@dataclass(frozen=True)
class _Entry:
    """A section, with the words of each of its parts."""

    name: str
    page: str
    section: Section
    title: set[str]
    heading: set[str]
    paragraphs: list[set[str]]

    @property
    def is_guide(self) -> bool:
        return self.name.startswith("guides/")

    @cached_property
    def words(self) -> set[str]:
        return self.heading.union(*self.paragraphs)


def search_manual(typed: str) -> list[Hit]:
    """The best first. A section need not have every word."""
    words = words_of(typed)
    found = [entry for entry in _entries() if words & entry.words]
    found.sort(key=lambda entry: -_weight(words, entry))
    return [_hit(words, entry) for entry in found[:MOST_HITS]]


def _weight(words: set[str], entry: _Entry) -> float:
    """Most for having the words together, then for having them in the heading, then for repeating them."""
    named = entry.title | entry.heading
    together = max(_worth(words & (named | each)) for each in [set(), *entry.paragraphs])
    mentions = sum(words <= entry.heading | each for each in entry.paragraphs)
    weight = 4 * together + 2 * _worth(words & entry.heading) + _worth(words & entry.title) / 2
    weight += _worth(words) * min(mentions, 4) / 4
    return weight * (1.2 if entry.is_guide else 0.5 if entry.name in _FOR_PROGRAMMERS else 1)


def _worth(words: set[str]) -> float:
    """A word that few sections have says more about what is wanted."""
    return sum(log(1 + len(_entries()) / _sections_with()[word]) for word in words & _sections_with().keys())


def _hit(words: set[str], entry: _Entry) -> Hit:
    paragraphs = zip(entry.paragraphs, entry.section.paragraphs, strict=True)
    _, best = max(paragraphs, key=lambda each: _worth(words & each[0]), default=(set(), ""))
    return Hit(entry.page, entry.is_guide, entry.section, shorten(best, _EXCERPT_LENGTH, placeholder=" …"))


@cache
def _entries() -> list[_Entry]:
    pages = {name: page_at(file) for name, file in manual_files().items()}
    return [
        _Entry(
            name,
            page.title,
            section,
            words_of(page.title),
            words_of(section.heading),
            [words_of(each) for each in section.paragraphs],
        )
        for name, page in pages.items()
        for section in page.sections
    ]


@cache
def _sections_with() -> Counter[str]:
    return Counter(word for entry in _entries() for word in entry.words)
