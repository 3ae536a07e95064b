"""Tell a Western name from what another alphabet looks like when it is read as Windows-1252."""

import re
from functools import lru_cache

# One word draws its accents from one language, or from a few that are close.
_ALPHABETS = {
    "French": "àâæçéèêëîïôœùûüÿ",
    "Portuguese": "áàâãçéêíóôõúüªº",
    "Spanish, Catalan and Italian": "áàçéèíìîïñóòúùüªº",
    "Dutch": "áàäéèêëíïóôöúûü",
    "German": "äéöüß",
    "Scandinavian": "åäæéèóòôöøü",
    "Icelandic": "áæðéíóöúýþ",
    "Finnish and Estonian": "åäõöüšž",
    "Czech and Slovak": "áäéíóôúýšž",
    "Turkish": "âçîöûü",
}
_LETTER = r"[^\W¹²³¼½¾]"
_SIGN = r"[\W¹²³¼½¾]"
_ODD_SIGN = "[£¥¹³¾¯‚˜]"
_GARBLES = {
    "W¹sik": f"{_LETTER}{_SIGN}+{_LETTER}",
    "£ukasz": f"{_ODD_SIGN}{_LETTER}",
    "Micha³": f"{_LETTER}{_ODD_SIGN}",
    "Ž«¥£": f"{_ODD_SIGN}{_ODD_SIGN}",
    "JosÃ©": "[ÂÃ][¡-¿]",
    "JosŽ": "[a-z][À-ÖØ-ÞŠŒŽŸ]$",
}
_GARBLE = re.compile("|".join(_GARBLES.values()))
_MOST_WITH_NO_PLAIN_LETTER = 2  # Öö
_BETWEEN_WORDS = r"\x00-@\[-`{-\x7f‘’´–—…•·\xa0\xad"
_ACCENTED_WORD = re.compile(f"(?<![^{_BETWEEN_WORDS}])[A-Za-z]*+[^{_BETWEEN_WORDS}]{{1,40}}")


def first_garbled_word(text: str) -> re.Match[str] | None:
    """The first word that could be part of no name, such as `Èâàí`."""
    return next((word for word in _ACCENTED_WORD.finditer(text) if _is_garbled(word[0])), None)


@lru_cache(maxsize=1024)  # A name is on every line of some files.
def _is_garbled(word: str) -> bool:
    letters = [letter for letter in word.lower() if letter.isalpha()]
    accented = [letter for letter in letters if not letter.isascii()]
    return (
        len(letters) == len(accented) > _MOST_WITH_NO_PLAIN_LETTER
        or not any(set(accented).issubset(alphabet) for alphabet in _ALPHABETS.values())
        or _GARBLE.search(word) is not None
    )
