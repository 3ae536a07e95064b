"""Text as a search compares it, so that a secretary's word finds the manual's word for the same thing."""

import re

from leagues.rules.searching import plain

# Each word, and the other ways to say it. Both the manual and what is typed are put into these words.
_SAME = {
    "absent": "absences?|absentees?|blinds?",
    "association": "usbc|sanction(?:ed)?",
    "calloff": "call(?:ed|ing|s)? off|cancel\\w* (?:a |the )?(?:night|week)|(?:snow|rain)(?: day|ed out)?",
    "centre": "centers?",
    "correct": "fix(?:ing)?|mistakes?",
    "entering": "book(?= average)",
    "fee": "dues",
    "forgot": "forgotten|forget",
    "handicap": "hdcp|hcp",
    "honour": "honors?",
    "lineage": "lane fees?|linage",
    "lineup": "line ups?",
    "mail": "e ?mail(?:s|ed|ing)?",
    "makeup": "make ups?",
    "notap": "no tap",
    "prebowl": "pre bowl(?:s|ed)?",
    "quit": "drop(?:ped|s)? out|drop(?= a (?:bowler|team))",
    "remove": "delet(?:e[ds]?|ing)",
    "rolloff": "roll offs?",
    "signin": "(?:log|sign)(?:ing|ging)? ?in",
    "signup": "sign(?:ing)? ups?",
    "spreadsheet": "excel|workbooks?",
    "substitute": "subs?",
    "upgrade": "update",
    "vacant": "vacanc(?:y|ies)",
    "wifi": "wi fi",
}
_ANY_OTHER_WAY = re.compile(rf"\b(?:{'|'.join(f'(?P<{word}>{ways})' for word, ways in _SAME.items())})\b")
# People ask in sentences.
_SMALL_WORD = re.compile(
    "an?|and|are|can|cant|do|does|for|how|i[nst]?|m[ey]|o[fnr]|the|to|up|we|wh(at|en|ere|y)|wont"
)
_ENDINGS = ("ing", "ed", "es", "s", "e")
_SHORTEST_STEM = 3


def words_of(text: str) -> set[str]:
    spaced = " ".join(re.findall(r"[^\W_]+", plain(text)))
    words = _ANY_OTHER_WAY.sub(lambda found: str(found.lastgroup), spaced).split()
    return {_stem(word) for word in words if not _SMALL_WORD.fullmatch(word)}


def _stem(word: str) -> str:
    """So that "closing" finds "close", and "standing" finds "standings"."""
    stems = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
    return next((_stem(stem) for stem in stems if len(stem) >= _SHORTEST_STEM), word)
