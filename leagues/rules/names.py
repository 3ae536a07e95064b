"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Generic, TypeVar

_SHORTEST_WITH_TYPO = 4
_MOST_ALIKE = 100
_VACANCY = re.compile(
    r"\W*(?:vacant|vacancy|vacante|vakant|dummy)(?:\W+(?:bowler|position|spot|team|[mfw]))?[\W\d]*"
)
_Bearer = TypeVar("_Bearer")


def one_line(text: str) -> str:
    """The text without control characters, and with single spaces."""
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'")


def spaceless_key(name: str) -> str:
    """A key that is the same for one name in any case or spacing."""
    return "".join(name_key(name).split())


def fold(text: str) -> str:
    """The text in lower case, without accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def is_vacancy(name: str) -> bool:
    """Whether this stands in a lineup or roster for an empty position."""
    return _VACANCY.fullmatch(fold(name)) is not None


class Likenesses(Generic[_Bearer]):
    """Finds those whose names could be another spelling of a given one."""

    def __init__(self) -> None:
        self._index: dict[str, list[_Bearer]] = {}

    def add(self, name: str, bearer: _Bearer) -> None:
        for key in _keys(name, seeking=False):
            self._index.setdefault(key, []).append(bearer)

    def like(self, name: str) -> list[_Bearer]:
        keys = _keys(name, seeking=True)
        return list(dict.fromkeys(each for key in keys for each in self._index.get(key, ())[:_MOST_ALIKE]))


def _keys(name: str, *, seeking: bool) -> Iterator[str]:
    """The keys by which a name is compared.

    Two names are alike when a key of the one that is sought is a key of the stored one.
    """
    last, comma, first = fold(name).partition(",")
    words = re.findall(r"[^\W_]+", f"{first} {last}" if comma else last)
    if not words:
        return
    yield "".join(sorted(words))
    joined = "".join(words)
    yield joined
    if len(joined) >= _SHORTEST_WITH_TYPO:
        yield from (joined[:index] + joined[index + 1 :] for index in range(len(joined)))
    # A shortened form meets a full one (`Sam`, `S. Reed`, `Sam R`), but not another shortened form.
    whole, part = ("<", ">") if seeking else (">", "<")
    first, last = words[0], words[-1]
    if len(words) == 1:
        yield f"{whole}{first}"
        return
    yield f"{whole}{first} {last}"
    yield from (f"{part}{form}" for form in (first, last, f"{first} {last[0]}"))
    yield from (f"{part}{first[:length]} {last}" for length in range(1, len(first) + 1))
