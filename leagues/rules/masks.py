"""Puts other words in place of some people's names, wherever they stand.

It works on text, since a name is also in reports as they were published, in reasons, and in a team's name.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from leagues.rules.names import SUFFIXES

_Value = TypeVar("_Value")
# What a visitor typed comes back in these. Masked, it would be saved wrongly, and would confirm a guess.
_TYPED = r"<input\b[^>]*>|<textarea\b.*?</textarea>"
_PARTS = re.compile(rf"(?P<typed>{_TYPED})|(?P<tag><(?!br>)[^>]*>)|(?:[^<]+|<br>)+", re.DOTALL)
_GAP = r"(?:\s|<br>)+"
_WORD = re.compile(r"\w+")
_REMARK = re.compile(r"(?<=\S) ?\(.*?\)")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORDED_ATTRIBUTE = re.compile(r'(?<!\bclass)(?<!\bhref)="[^"]*"')


def short_name(name: str) -> str:
    """`Ann L.` for `Ann Lee`, `Ann Marie Lee Jr.` or `Lee, Ann`."""
    first, *rest = _in_order(name)
    if len(name) > 1 and _is_wide(first[0]):  # Chinese, Japanese and Korean names have no initials.
        return f"{first[0]}…"
    rest = [word for word in rest if not _is_suffix(word)]
    initial = next((letter for letter in "".join(rest[-1:]) if letter.isalnum()), "")
    return f"{first} {initial.upper()}." if initial else first


class NameMask:
    """`instead` has the words for each name. `others` are names that stay whole, though they contain one."""

    def __init__(self, instead: Mapping[str, str], others: Iterable[str] = ()) -> None:
        changed = {name: new for name, new in instead.items() if name != new}
        hidden = {name.casefold() for name in changed}
        whole = {name.casefold(): name for name in others if name.casefold() not in hidden}
        instead = {
            old: new
            for name, new in changed.items()
            for old in _spellings(name)
            if old.casefold() not in whole
        } | changed
        spelt = {name.casefold() for name in instead}
        # In `Bob Lee, Ann Ray`, there is no `Lee, Ann`.
        surnames = tuple(name.partition(",")[0] for name in spelt if "," in name)
        kept = [
            name
            for key, name in whole.items()
            if key.endswith(surnames) or any(each in key for each in spelt)
        ]
        self._in_text = _Replacer(instead, kept)
        self._in_html = _Replacer(
            {html.escape(old): html.escape(new) for old, new in instead.items()}, map(html.escape, kept)
        )

    def text(self, text: str) -> str:
        return self._in_text(text)

    def html(self, page: str) -> str:
        """The same for a page's words, and not for its markup."""

        def in_part(part: re.Match[str]) -> str:
            if part["tag"]:
                return _WORDED_ATTRIBUTE.sub(lambda found: self._in_html(found[0]), part[0])
            return part[0] if part["typed"] else self._in_html(part[0])

        return _PARTS.sub(in_part, page) if self._in_html.names_in(page) else page

    def values(self, value: _Value) -> _Value:
        """The same for all the text in some lists, tuples and dictionaries, but not for their keys."""
        return _each_text(value, self._in_text) if self._in_text.instead else value


class _Replacer:
    """A league of juniors has hundreds of names, so it tries only those whose words a text has."""

    def __init__(self, instead: Mapping[str, str], whole: Iterable[str]) -> None:
        self.instead = instead
        self._by_word: dict[str, list[tuple[str, set[str]]]] = {}
        for name in (*instead, *whole):
            words = [] if _is_wide(name[0]) else _WORD.findall(name.casefold())
            self._by_word.setdefault(words[0] if words else "", []).append((name, set(words)))

    def names_in(self, text: str) -> tuple[str, ...]:
        """Those that it may hold, the longest first."""
        words = set(_WORD.findall(text.casefold()))
        found = [name for word in words for name, own in self._by_word.get(word, ()) if own <= words]
        found += [name for name, _ in self._by_word.get("", ()) if name[0] in text]
        return tuple(sorted(found, key=len, reverse=True))

    def __call__(self, text: str) -> str:
        names = self.names_in(text)

        def replacement(found: re.Match[str]) -> str:
            group = found.lastindex or 0
            new = self.instead.get(names[group - 1])
            if new is None:
                return found[0]
            return new if new.endswith(".") else new + found[0][len(found[group]) :]

        return _any_of(names).sub(replacement, text) if names else text


@lru_cache(maxsize=4096)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    """With any full stop after the name, which an initial's takes the place of."""
    return re.compile("|".join(f"({_pattern(name)})(?:\\.(?!\\.))?" for name in names))


def _pattern(name: str) -> str:
    """A name of one word must match in case too, as it may also be a word: Will, 5 May."""
    letters = _GAP.join(map(re.escape, name.split(" ")))
    if _is_wide(name[0]):
        return letters
    return rf"(?<!\w)(?i:{letters})(?!\w)" if " " in name else rf"(?<!\w)(?<!\d ){letters}(?!\w)"


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) == "W"


def _is_suffix(word: str) -> bool:
    return word.lower().rstrip(".") in SUFFIXES


def _in_order(name: str) -> list[str]:
    """Its words, the given name first, without a remark in brackets."""
    before, _, after = (part.replace(",", " ").split() for part in _REMARK.sub("", name).partition(","))
    return (before + after if all(map(_is_suffix, after)) else after + before) or [name]


def _spellings(name: str) -> Iterator[str]:
    """A `Jr.` is never left off, as that would name their parent."""
    *given, last = _in_order(name)
    orders = [name, " ".join([*given, last])]
    if given and not _is_suffix(last):
        orders += [f"{last}, {' '.join(given)}", f"{given[0]} {last}"]
    for order in orders:
        for each in (
            order,
            unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", order))),
        ):
            yield from filter(None, (each, each.replace("'", "’"), each.replace("’", "'")))


def _each_text(value: Any, replace: _Replacer) -> Any:
    if type(value) is str:
        return replace(value)
    if isinstance(value, Mapping):
        return {key: _each_text(each, replace) for key, each in value.items()}
    if isinstance(value, list | tuple):
        items = [_each_text(each, replace) for each in value]
        return value._make(items) if hasattr(value, "_make") else type(value)(items)
    return value
