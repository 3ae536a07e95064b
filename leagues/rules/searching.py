"""What a search finds. It ignores case, accents and apostrophes, on the site and in the admin."""

import re

from leagues.rules.names import fold, one_line

SEARCH_LENGTH = 100
_APOSTROPHES = re.compile("['’‘‛`´ʼʻʹ′＇]")
# Unicode does not take these apart into a letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t", "ŋ": "n", "ə": "e"}
    | {"æ": "ae", "œ": "oe", "þ": "th", "‐": "-", "–": "-"}
)


def search_words(typed: str) -> list[str]:
    return plain(one_line(typed[:SEARCH_LENGTH])).replace(",", " ").split()


def is_found(words: list[str], text: str) -> bool:
    """Whether each of these `search_words` is somewhere in the text."""
    return all(map(plain(text).__contains__, words))


def plain(text: str) -> str:
    bare = _APOSTROPHES.sub("", text)
    return bare.lower() if bare.isascii() else fold(bare).translate(_PLAIN)
