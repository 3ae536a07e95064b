"""Puts other words in place of some people's names, wherever they stand.

It works on text, since a name is also in reports as they were published, in reasons, and in a team's name.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from leagues.rules.names import SUFFIXES

_Value = TypeVar("_Value")
# What a visitor typed comes back in these. Masked, it would be saved wrongly, and would confirm a guess.
_TYPED = r"<input\b[^>]*>|<textarea\b.*?</textarea>"
_PARTS = re.compile(rf"(?P<typed>{_TYPED})|(?P<tag><[^>]*>)|[^<]+", re.DOTALL)
_WORDED_ATTRIBUTE = re.compile(r'(?<!\bclass)(?<!\bhref)="[^"]*"')


def short_name(name: str) -> str:
    """`Ann L.` for `Ann Lee`, `Ann Marie Lee Jr.` or `Lee, Ann`."""
    last, _, first = re.sub(r"(?<=\S) ?\(.*?\)", "", name).partition(",")
    words = f"{first} {last}".replace(",", " ").split() or [name]
    words = [word for word in words if word.lower().rstrip(".") not in SUFFIXES] or words
    if len(words) > 1:
        initial = next((letter for letter in words[-1] if letter.isalnum()), "")
        return f"{words[0]} {initial.upper()}." if initial else words[0]
    # Chinese, Japanese and Korean names are often written with no space.
    is_unspaced = len(words[0]) > 1 and _is_wide(words[0][0])
    return f"{words[0][0]}…" if is_unspaced else words[0]


class NameMask:
    """`instead` has the words for each name. `others` are names that stay whole, though they contain one."""

    def __init__(self, instead: Mapping[str, str], others: Iterable[str] = ()) -> None:
        self._instead = {old: new for name, new in instead.items() if name != new for old in _spellings(name)}
        hidden = [name.casefold() for name in self._instead]
        self._whole = {
            name
            for name in others
            if name.casefold() not in hidden and any(each in name.casefold() for each in hidden)
        }

    def __bool__(self) -> bool:
        return bool(self._instead)

    def text(self, text: str) -> str:
        return _Replacer(self._instead, self._whole, found_in=text)(text)

    def html(self, page: str) -> str:
        """The same for a page's words, and not for its markup."""
        instead = {html.escape(old): html.escape(new) for old, new in self._instead.items()}
        replace = _Replacer(instead, map(html.escape, self._whole), found_in=page)

        def in_part(part: re.Match[str]) -> str:
            if part["tag"]:
                return _WORDED_ATTRIBUTE.sub(lambda found: replace(found[0]), part[0])
            return part[0] if part["typed"] else replace(part[0])

        return _PARTS.sub(in_part, page) if replace else page

    def values(self, value: _Value) -> _Value:
        """The same for all the text in some lists, tuples and dictionaries, but not for their keys."""
        return _each_text(value, _Replacer(self._instead, self._whole)) if self else value


class _Replacer:
    def __init__(self, instead: Mapping[str, str], whole: Iterable[str], found_in: str | None = None) -> None:
        if found_in is not None:  # A league of juniors has hundreds of names, and most texts a few of them.
            folded = found_in.casefold()
            instead = {old: new for old, new in instead.items() if old.casefold() in folded}
        self._instead = instead
        self._names = sorted([*instead, *whole], key=len, reverse=True) if instead else []
        self._pattern = re.compile("|".join(f"({_pattern(name)})(?:\\.(?!\\.))?" for name in self._names))

    def __bool__(self) -> bool:
        return bool(self._names)

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._replacement, text) if self else text

    def _replacement(self, found: re.Match[str]) -> str:
        group = found.lastindex or 0
        new = self._instead.get(self._names[group - 1])
        if new is None:
            return found[0]
        return new if new.endswith(".") else new + found[0][len(found[group]) :]


def _pattern(name: str) -> str:
    """A name of one word must match in case too, as it may also be a word: Will, Mark."""
    letters = f"(?i:{re.escape(name)})" if " " in name else re.escape(name)
    return letters if _is_wide(name[0]) else rf"(?<!\w){letters}(?!\w)"


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) == "W"


def _spellings(name: str) -> Iterator[str]:
    last, comma, first = name.partition(", ")
    given, _, surname = name.rpartition(" ")
    turned = f"{first} {last}" if comma else f"{surname}, {given}" if given else name
    for each in (name, turned):
        yield from (each, each.replace("'", "’"), each.replace("’", "'"))


def _each_text(value: Any, replace: _Replacer) -> Any:
    if type(value) is str:
        return replace(value)
    if isinstance(value, Mapping):
        return {key: _each_text(each, replace) for key, each in value.items()}
    if isinstance(value, list | tuple):
        items = [_each_text(each, replace) for each in value]
        return value._make(items) if hasattr(value, "_make") else type(value)(items)
    return value
