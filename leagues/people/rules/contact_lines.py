"""Read a list of names, email addresses and phone numbers, with or without headings."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.people.rules.phones import PHONE
from leagues.rules.names import one_line
from leagues.tables.delimited import read_delimited, separator_of
from leagues.tables.headings import Spellings
from leagues.tables.pasted import lines_of
from leagues.tables.questions import Questions
from leagues.tables.rows import Row, letter_of

MAX_LINES = 2000
_HEADINGS = Spellings(
    [
        ("first", "first|(first|given|fore)name"),
        ("last", "last|(last|family|sur)name"),
        ("name", "(bowler|player|member|full|display)?s?name|bowler|player|member"),
        ("email", r"(home|work|primary)?e?mail\d?(address|value)?\d?"),
        (
            "phone",
            r"(?=.*(phone|mobile|cell|tel))(home|work|mobile|cell|primary)?(phone|tel|telephone)?(number|no|#)?\d?(value)?",
        ),
    ]
)
_EMAIL = re.compile(r"(?:mailto:)?([^\s,;<>()\"@]*@[^\s,;<>()\"]*)")
_DATE = re.compile(
    r"\b(?:(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d?/\d\d?/\d\d)\b(?![-/.]\d)"
)
_NONE = re.compile(r"\W*(?:n/?a|none|null|unknown)?\W*", re.I)
_WHOLE_NUMBER = re.compile(r"^(\d{7,})[.,]0$")
_FEWEST_DIGITS = 7


class ContactLine(NamedTuple):
    """`names` are the cells that may hold the name. A line is sound with at most one of each of the rest."""

    number: int
    text: str
    names: Sequence[str]
    emails: Sequence[str]
    phones: Sequence[str]


def read_contact_lines(text: str, questions: Questions) -> Iterator[ContactLine]:
    """Raises InvalidSheet."""
    text = "\n".join(lines_of(text))
    is_in_words = separator_of(text, _known) == " "
    heading: Row | None = None
    for row in read_delimited(text, _known, max_rows=MAX_LINES).rows:
        if _is_heading(row):
            heading = row
        elif heading and not is_in_words and len(row.cells) > 1:
            yield _under(heading, row, questions)
        else:
            yield _by_looks(row.number, [" ".join(row.cells)] if is_in_words else row.cells)


def _known(cells: Sequence[str]) -> int:
    return sum(bool(_HEADINGS.roles_of(cell)) for cell in cells)


def _is_heading(row: Row) -> bool:
    roles = {role for cell in row.cells for role in _HEADINGS.roles_of(cell)}
    return bool(roles & {"name", "last"} and roles & {"email", "phone"})


def _under(heading: Row, row: Row, questions: Questions) -> ContactLine:
    def columns(role: str) -> list[int]:
        return [at for at, cell in enumerate(heading.cells) if role in _HEADINGS.roles_of(cell)]

    def value(role: str) -> str:
        choices = {str(at): f"{heading.cell(at)} (column {letter_of(at)})" for at in columns(role)}
        chosen = next(iter(choices), "")
        if len(choices) > 1:
            chosen = questions.ask(f"{role} {choices}", f"Which column has the {role} to keep?", choices)
        cell = one_line(row.cell(int(chosen))) if chosen else ""
        return "" if _NONE.fullmatch(cell) else cell

    if len(row.cells) > len(heading.cells) or (
        not any("@" in row.cell(at) for at in columns("email")) and "@" in "".join(row.cells)
    ):
        return _by_looks(row.number, row.cells)  # Its cells have slipped, as after `Lee, Ann` with no quotes.
    first, last = value("first"), value("last")
    name = f"{first} {last}" if first and last else " ".join(filter(None, [first, value("name"), last]))
    email, phone = value("email"), _WHOLE_NUMBER.sub(r"\1", value("phone"))
    emails = _emails(email) if "@" in email else [email] * bool(email)
    return ContactLine(row.number, _shown(row.cells), [name], emails, [phone] * bool(phone))


def _by_looks(number: int, cells: Sequence[str]) -> ContactLine:
    text = "\t".join(_WHOLE_NUMBER.sub(r"\1", one_line(cell)) for cell in cells)
    rest = _DATE.sub("\t", _EMAIL.sub("\t", text))
    phones = [each for each in PHONE.findall(rest) if sum(map(str.isdigit, each)) >= _FEWEST_DIGITS]
    parts = (part.strip(' ,;:<>"-') for part in PHONE.sub("\t", rest).split("\t"))
    names = [part for part in parts if any(map(str.isalpha, part)) and not _NONE.fullmatch(part)]
    return ContactLine(number, _shown(cells), names, _emails(text), phones)


def _emails(text: str) -> list[str]:
    return list(dict.fromkeys(each.strip("'.").lower() for each in _EMAIL.findall(text)))


def _shown(cells: Sequence[str]) -> str:
    return one_line(", ".join(filter(None, cells)))[:120]
