"""Single cells: scores, numbers, names, and the labels of rows that hold no game."""

import re
from functools import lru_cache

from leagues.exchange.spreadsheets.values import Score
from leagues.models.players import NAME_LENGTH
from leagues.rules.facts import ABSENT, BOWLED, DUMMY, EXTRA, INJURED, PACER, VACANT
from leagues.rules.names import fold, is_vacancy, one_line
from leagues.rules.settings import MAX_SCORE
from leagues.tables.faults import BadCell
from leagues.tables.figures import is_blank, number_in, whole_number
from scoring import VARIANTS
from scoring.errors import quoted

MOST_NUMBER = 32_767
LOWEST_USUAL_SCORE = 30

_NOT_BOWLED = re.compile(
    r"(?P<before>[a-z]+)[ .:-]?\(?(?P<pins>[0-9]{0,3})\)?|(?P<first>[0-9]{1,3}) ?\(?(?P<after>[a-z]+)\)?"
)
_AWAY_LETTERS = dict.fromkeys(("a", "ab", "abs", "absent", "b", "bl", "blind"), ABSENT) | dict.fromkeys(
    ("v", "vac", "vacant", "vacancy"), VACANT
)
_SIGNED = re.compile(r"[*(\[]?([0-9]{1,3})[*)\]]?")
_DUMMY_LETTERS = ("d", "dummy")
_LETTERS = {"x": EXTRA, "p": PACER, "i": INJURED}
_LONGEST_CODE = 3
_MEND_IT = ": open the workbook, let it calculate, mend any error, and save it"
_UNWORKED_NAME = re.compile(r"#N/A|#[A-Z/0]+[!?]|Err:\d+|=.*[A-Z]\$?\d.*")
_LETTERED = re.compile(r"^[a-z](?=\d)", re.IGNORECASE)
_WEEK = re.compile(r"\b(?:week|wk|woche|semaine|semana|vecka)[ .:#_-]*(\d{1,3})(?![\w/.-]?\d)")
_COUNTED = re.compile(r"(?:game|gm|g|week|wk|w|no)?[ .#]*([0-9]{1,5})(?:\.0*|st|nd|rd|th| ?(?:of|/) ?\d\d?)?")
_SUMMARY = r"(?:sub ?)?totals?|averages?|avg|ave|gesamt|summe|totaal|schnitt|moyenne|promedio"
_TOTALS_NAME = re.compile(
    rf"(?:.* )?(?:{_SUMMARY})(?: (?:pins|pinfall|scores?|games?|scratch|handicap|hdcp|(?:for|with|w) .*))?"
    r"|(?:team )?(?:handicap|hdcp|hcp|series|scratch|sum)|high (?:game|series|score)"
)
_AVERAGE_LAST = re.compile(r"(?!team|league|season|scratch|game|week|night|overall|my )[^\W\d]+ ave(?:rage)?")
_TOTALS_LABEL = re.compile(rf"\b(?:{_SUMMARY}|sum|mean|median|max|min|high|low|best|series|count|overall)\b")
_BLIND = re.compile(r"(?:abs|absent|absentee|blind)(?: bowler| score)?(?: \d+)?")
_VARIANTS = {
    re.sub(r"\W", "", spelling.lower()): name
    for name, variant in VARIANTS.items()
    for spelling in (name, variant.label)
} | dict.fromkeys(("traditional", "regular", "normal"), "standard")


def is_no_game(text: str) -> bool:
    """A spreadsheet's `#N/A` is no empty cell, as a score may be lost behind it."""
    return (is_blank(text) and not is_unworked(text)) or text.lower() == "bye"


def is_unworked(text: str) -> bool:
    """Whether this is a spreadsheet's error, or a formula that was never calculated."""
    return text.startswith(("#", "=", "Err:"))


@lru_cache(maxsize=2048)  # So that half a million games share a few hundred scores.
def read_score(text: str) -> Score | None:
    """A game's total, with any letter that goes with it. None where nothing is written."""
    if is_no_game(text):
        return None
    total = whole_number(text)
    if total is not None and total <= MAX_SCORE:
        return Score(BOWLED, total)
    if marked := _NOT_BOWLED.fullmatch(text.lower()):
        letter, digits = marked["before"] or marked["after"], marked["pins"] or marked["first"]
        pins = int(digits) if digits else None
        if letter in _AWAY_LETTERS or (marked["before"] and letter in _DUMMY_LETTERS):
            return Score(_AWAY_LETTERS.get(letter, DUMMY), figure=pins)
        # After two digits, a letter is more likely a slip for a third, as in `15o`.
        if (
            pins is not None
            and pins <= MAX_SCORE
            and len(letter) <= _LONGEST_CODE
            and (marked["before"] or len(digits) == 3)
        ):
            is_known = marked["before"] and letter in _LETTERS
            return Score(_LETTERS[letter], pins) if is_known else Score(BOWLED, pins, letter=letter)
    if (signed := _SIGNED.fullmatch(text)) and int(signed[1]) <= MAX_SCORE:
        return Score(BOWLED, int(signed[1]), letter=text.replace(signed[1], ""))
    raise BadCell(f"{quoted(text)} is not a score from 0 to {MAX_SCORE}{_MEND_IT * is_unworked(text)}")


def pins_in(text: str) -> float | None:
    """A game or a sum of games, whatever letter stands before it."""
    pins = number_in(_LETTERED.sub("", text), may_be_grouped=True)
    return None if pins is None else float(pins)


def week_in_title(title: str) -> str:
    """The number in `Recap, week 3 of 30`, or nothing."""
    found = _WEEK.search(fold(title))
    return found[1] if found else ""


def ordinal(text: str) -> int | None:
    """The number in `3`, `Game 3`, `Wk 3` or `3rd`."""
    found = _COUNTED.fullmatch(fold(text))
    return int(found[1]) if found and int(found[1]) < MOST_NUMBER else None


def read_scoring(text: str) -> str:
    if variant := _VARIANTS.get(re.sub(r"\W", "", text.lower())):
        return variant
    raise BadCell(f"{quoted(text)} is not a scoring variant: use one of {', '.join(VARIANTS)}")


def read_name(text: str, *, has_id: bool) -> str:
    """An id shows that a name which looks like a formula is one that we exported."""
    if not has_id and _UNWORKED_NAME.fullmatch(text):
        raise BadCell(f"{quoted(text)} is not a name{_MEND_IT}")
    name = one_line(text)
    if not 0 < len(name) <= NAME_LENGTH:
        raise BadCell(f"{quoted(text)} is not a name of 1 to {NAME_LENGTH} characters")
    return name


@lru_cache(maxsize=2048)
def names_no_bowler(text: str) -> bool:
    """Whether this stands where a name would, but is `Team total` or `Vacant`. `Average Joe` is a name."""
    words = _words(text)
    return bool(_TOTALS_NAME.fullmatch(words)) or words == "bye" or is_blind(text) or is_vacancy(text)


def may_be_a_surname(text: str) -> bool:
    """`Joe Average` could be a bowler, or label Joe's averages."""
    return _AVERAGE_LAST.fullmatch(_words(text)) is not None


@lru_cache(maxsize=2048)
def is_blind(name: str) -> bool:
    """Whether this stands for an absent bowler, without saying who."""
    return _BLIND.fullmatch(_words(name)) is not None


def is_totals_label(text: str) -> bool:
    """Whether a cell labels a row of totals. It is for a cell that cannot be a name, so `Max` is a label."""
    return _TOTALS_LABEL.search(_words(text)) is not None


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))
