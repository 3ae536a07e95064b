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
SUFFIXES = ("jr", "sr", "ii", "iii", "iv", "junior", "senior")
_GIVEN_NAMES = (
    "andrew andy drew, anthony tony, barbara barb, charles charlie chuck, christopher chris, david dave, "
    "daniel dan danny, deborah debra deb debbie, donald don, dorothy dot dottie dotty, edward ed eddie ted, "
    "elizabeth liz beth betty, gerald jerry, henry hank, james jim jimmy, jennifer jen jenny, joseph joe, "
    "john jack johnny, katherine catherine kathleen kate kathy cathy, kenneth ken kenny, lawrence larry, "
    "margaret maggie peggy, michael mike mick, nicholas nick, patricia pat patty trish, ronald ron, "
    "richard rich rick dick, robert rob bob bobby, stephen steven steve, susan sue susie, "
    "thomas tom tommy, william will bill billy"
)
_FORMAL = {name: names.split()[0] for names in _GIVEN_NAMES.split(",") for name in names.split()}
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


def name_words(name: str) -> list[str]:
    """A name's words from first to last, without `Jr.` or a remark in brackets."""
    plain = re.sub(r"['’]|(?<=\S) ?\(.*?\)", "", fold(name))
    last, _, first = plain.partition(",")
    words = re.findall(r"[^\W_]+", f"{first} {last}")
    return [word for word in words if word not in SUFFIXES] or words


def _keys(name: str, *, seeking: bool) -> Iterator[str]:
    """The keys by which a name is compared.

    Two names are alike when a key of the one that is sought is a key of the stored one.
    """
    words = name_words(name)
    if not words:
        return
    yield "".join(sorted(words))
    yield " ".join(
        ["=", _FORMAL.get(words[0], re.sub("(?<=..)(?:ie|ey|i)$", "y", words[0])), *words[1:][-1:]]
    )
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
