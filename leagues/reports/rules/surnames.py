"""Put names in the order of an association's lists."""

import re
import unicodedata

from leagues.rules.names import fold

_SUFFIXES = ("jr", "jnr", "sr", "snr", "ii", "iii", "iv", "2nd", "3rd")
# These are surnames too, so they are suffixes only after two other words.
_SUFFIXES_OR_SURNAMES = ("junior", "senior", "v")
_PARTICLES = re.compile(r"d[aeiou]|d[ao]s|de[lnr]|della|[ae]l|l[ae]|l[ao]s|ma?c|st|te[nr]|v[ao]n|vander|zu")
# Unicode does not take these apart into a letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


def by_surname(name: str) -> tuple[str, str, str]:
    """A key to sort by: the surname, the given names, then the name as it is.

    The surname is what stands before a comma, or else the last word, from any particle such as `de la` on.
    """
    plain = re.sub(r"(?<=\S) ?\(.*?\)", "", fold(name).translate(_PLAIN))
    before, _, after = plain.partition(",")
    words, given = _words(before), _words(after)
    if any(word not in (*_SUFFIXES, *_SUFFIXES_OR_SURNAMES) for word in given):
        return "".join(_without_suffix(words)), " ".join(given), name
    words = _without_suffix(words)
    # Chinese, Japanese and Korean names start with the surname.
    if not words or unicodedata.east_asian_width(words[0][0]) == "W":
        return "".join(words), "", name
    start = len(words) - 1
    while start > 1 and _PARTICLES.fullmatch(words[start - 1]):
        start -= 1
    return "".join(words[start:]), " ".join(words[:start]), name


def _words(text: str) -> list[str]:
    """Without punctuation, so that `O’Neil` and `Smith-Jones` are one word each."""
    return re.sub(r"[^\w\s]", "", text.replace(".", " ")).split()


def _without_suffix(words: list[str]) -> list[str]:
    suffixes = _SUFFIXES + _SUFFIXES_OR_SURNAMES * (len(words) > 2)
    return words[:-1] if len(words) > 1 and words[-1] in suffixes else words
