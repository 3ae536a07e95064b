"""A pasted or uploaded list of contacts, and what saving it would do."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac
from django.utils.text import capfirst

from leagues.exchange.forms import encoding_field
from leagues.people.forms.contacts import EmailField, PhoneField
from leagues.people.queries.contacts import Person
from leagues.people.rules.contact_lines import MAX_LINES, ContactLine, read_contact_lines
from leagues.people.rules.contact_names import Names
from leagues.people.services.contacts import Edit
from leagues.tables.faults import InvalidSheet
from leagues.tables.questions import Questions
from leagues.tables.rows import HEADING_ROWS, MAX_BYTES, Table
from leagues.tables.sources import read_file
from leagues.web.questions import add_questions, answers_to

_MOST_CHARACTERS = 300_000
_MOST_CHOICES = 12
_NOBODY = "nobody"
_FIELDS = {"email": EmailField(), "phone": PhoneField()}


class LeftOut(NamedTuple):
    line: ContactLine
    why: str


class ContactList:
    """One reading of a text. A blank never erases what is stored. Raises InvalidSheet."""

    def __init__(self, text: str, people: Sequence[Person], answers: Mapping[str, str]) -> None:
        self.questions = Questions(answers)
        self.left_out: list[LeftOut] = []
        self._people = {person.player.pk: person for person in people}
        self._names = Names({pk: person.player.name for pk, person in self._people.items()})
        lines: defaultdict[int, list[ContactLine]] = defaultdict(list)
        for line in read_contact_lines(text, self.questions):
            if why := _fault_in(line):
                self.left_out.append(LeftOut(line, why))
            elif player := self._whose(line):
                lines[player].append(line)
        found = {player: self._edits(self._people[player], own) for player, own in lines.items()}
        self.edits = {player: edits for player, edits in found.items() if edits}
        self.unchanged = len(found) - len(self.edits)

    @property
    def is_answered(self) -> bool:
        return all(question.answer for question in self.questions)

    def rows(self) -> list[tuple[Person, list[Edit]]]:
        return [(self._people[pk], list(own.values())) for pk, own in self.edits.items()]

    def _whose(self, line: ContactLine) -> int | None:
        players, is_sure = self._names.find(line.names)
        if is_sure:
            return players[0]
        if not players:
            self.left_out.append(LeftOut(line, "No bowler in this season has a name like that."))
            return None
        choices = {str(pk): _described(self._people[pk]) for pk in players[:_MOST_CHOICES]}
        choices[_NOBODY] = "Someone else: leave it out"
        answer = self.questions.ask(f"who {line.text}", f"Row {line.number}: who is “{line.text}”?", choices)
        return int(answer) if answer.isdecimal() else None

    def _edits(self, person: Person, lines: Sequence[ContactLine]) -> dict[str, Edit]:
        edits = {}
        emails, phones = zip(*((line.emails, line.phones) for line in lines), strict=True)
        for name, given in zip(_FIELDS, (emails, phones), strict=True):
            choices = {value: value for values in given for value in values}
            value = next(iter(choices), "")
            if len(choices) > 1:
                text = f"Which {name} is right for {_described(person)}?"
                value = self.questions.ask(f"{name} {person.player.pk}", text, choices)
            if value and value != (stored := getattr(person.contact, name)):
                edits[name] = Edit(stored, value)
        return edits


def _described(person: Person) -> str:
    return f"{person.player} ({person.team or 'substitute'})"


def _fault_in(line: ContactLine) -> str:
    if not (line.emails or line.phones):
        return "It has no email address or phone number."
    if not any(line.names):
        return "It has no name."
    kinds = {"email": ("an email address", line.emails), "phone": ("a phone number", line.phones)}
    for name, (kind, values) in kinds.items():
        for value in values:
            try:
                _FIELDS[name].clean(value)
            except ValidationError:
                return f"“{value[:80]}” is not {kind}."
    return ""


class ContactListForm(forms.Form):
    """Nothing is stored until it is saved, so a file becomes text in the box, where it can be put right."""

    text = forms.CharField(
        label="Paste the list",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "wrap": "off", "autocomplete": "off"}),
        help_text=f"One bowler on each line, up to {MAX_LINES:,}: name, email, phone. Either may be missing.",
    )
    file = forms.FileField(label="Or choose a file", required=False, help_text="A workbook, CSV or text.")
    encoding = encoding_field()

    def __init__(self, data: Any, files: Any, *, people: Sequence[Person]) -> None:
        super().__init__(data.copy() if data is not None else None, files if data else None)
        self._people = people

    def clean(self) -> None:
        if self.errors:
            return
        file = self.cleaned_data["file"]
        try:
            text = self.cleaned_data["text"]
            if file:
                text = text_of(file, encoding=self.cleaned_data["encoding"], max_rows=MAX_LINES)
            if len(text) > _MOST_CHARACTERS:
                raise ValidationError(f"The list can have at most {_MOST_CHARACTERS:,} characters.")
            if not text.strip():
                raise ValidationError("This file is empty." if file else "Paste a list, or choose a file.")
            self.data["text"] = text  # type: ignore[index]
            self.reading = self._read(text)
        except InvalidSheet as error:
            fault = error.faults[0]
            raise ValidationError(
                f"{capfirst(str(fault._replace(message=fault.without_options)))}."
            ) from None
        self.asked = add_questions(self, self.reading.questions)
        stored = [(each.player.pk, each.contact.email, each.contact.phone) for each in self._people]
        self.mark = salted_hmac("contacts shown", ascii((text.strip().splitlines(), stored))).hexdigest()

    @property
    def is_agreed(self) -> bool:
        """Whether Save was pressed on this list, with these details stored and no question left."""
        return self.data.get("save") == self.mark and self.reading.is_answered

    def _read(self, text: str) -> ContactList:
        """An answer can raise further questions, which the page may have answered too."""
        answers: dict[str, str] = {}
        while True:
            reading = ContactList(text, self._people, answers)
            given = answers | answers_to(reading.questions, self.data)
            if given == answers:
                return reading
            answers = given


def text_of(file: Any, *, encoding: str, max_rows: int) -> str:
    """An uploaded file as it would be pasted. Raises InvalidSheet."""
    read = read_file(file.read(MAX_BYTES + 1), encoding=encoding, max_rows=max_rows)
    if isinstance(read, str):
        return read.replace("\0", " ")
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(_cells(read))
    return text.getvalue()


def _cells(tables: Sequence[Table]) -> Iterator[Sequence[str]]:
    """With the empty rows, so that each keeps its number."""
    for table in (table for table in tables if not table.is_hidden):
        last = 0
        for row in table.rows:
            yield from [()] * min(row.number - last - 1, HEADING_ROWS)
            yield [" ".join(row.cells)] if row.edges else row.cells
            last = row.number
