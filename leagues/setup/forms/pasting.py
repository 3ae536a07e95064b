"""A pasted text or a file's cells, how they were read, and the corrections to that."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from django import forms
from django.core import signing

from leagues.models import Season
from leagues.rules.settings import Rules
from leagues.setup.forms.corrections import Correction
from leagues.setup.forms.read_lines import Group, groups_of
from leagues.setup.sheets import COLUMN, Sheet, read_sheet
from leagues.setup.sheets.values import LEAVE_OUT, SheetLine, digest
from leagues.tables.sources import from_json
from leagues.web.questions import Asked, add_questions, answers_to

_FAULTS_SHOWN, _STOPS_SHOWN, _QUESTIONS_SHOWN = 30, 50, 300
_SALT = "answers about a sheet"


def text_field(label: str, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 14, "spellcheck": "false", "wrap": "off"})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


def _is_singles(season: Season) -> bool:
    return Rules.from_dict(season.rules).team_size == 1


class PasteForm(forms.Form):
    text = text_field("Teams and bowlers")

    def __init__(self, data: Any = None, *, season: Season) -> None:
        super().__init__(data)
        self.singles = _is_singles(season)


@dataclass(frozen=True)
class Source:
    """A text, or a file's `tables` as JSON."""

    text: str = ""
    tables: str = ""
    file_name: str = ""

    def read(self, *, singles: bool, answers: Mapping[str, str] = MappingProxyType({})) -> Sheet:
        return read_sheet(
            from_json(self.tables) if self.tables else self.text, singles=singles, answers=answers
        )

    @property
    def mark(self) -> str:
        """A browser changes the ends of a text's lines."""
        return digest([self.text.strip("\r\n").splitlines(), self.tables])


class Stop(NamedTuple):
    line: SheetLine
    asked: Asked


class Reading(forms.Form):
    """How a source was read with these answers, with a field for each question. It is never bound."""

    def __init__(self, source: Source, *, season: Season, answers: Mapping[str, str]) -> None:
        super().__init__()
        self.source, self.answers, self.singles = source, dict(answers), _is_singles(season)
        self.sheet = source.read(singles=self.singles, answers=answers)
        self.correction: Correction | None = None
        self._lines = {line.key: line for line in (*self.sheet.lines, *self.sheet.left_out)}
        at_lines = {line.question_key: line for line in self._lines.values()}
        stops = [each for each in self.sheet.questions if each.key in at_lines and each.answer != LEAVE_OUT]
        rest = [each for each in self.sheet.questions if each.key not in at_lines][:_QUESTIONS_SHOWN]
        self.open_stops = sum(not each.reading for each in stops)
        shown = sorted(stops, key=lambda each: bool(each.reading))[:_STOPS_SHOWN]
        self.stops = [
            Stop(at_lines[each.question.key], each) for each in add_questions(self, shown, as_radios=True)
        ]
        columns = [each for each in rest if each.key.startswith(COLUMN)]
        self.columns = add_questions(self, columns, suggests=True)
        self.others = add_questions(
            self, (each for each in rest if each not in columns), suggests=True, as_radios=True
        )
        self.needs_columns = any(not each.question.reading for each in self.columns)

    @classmethod
    def from_page(cls, source: Source, *, season: Season, data: Mapping[str, Any]) -> Self:
        """For a page that stores no draft, and so carries the answers. They are about one text's lines."""
        try:
            mark, answers = signing.loads(data.get("answers", ""), salt=_SALT)
        except signing.BadSignature:
            mark, answers = "", {}
        if mark != source.mark:
            return cls(source, season=season, answers={})
        reading = cls(source, season=season, answers=answers)
        if (given := reading.answers_in(data)) != answers:
            reading = cls(source, season=season, answers=given)
        reading.open_line(data.get("correct", ""))
        return reading

    @property
    def carried(self) -> str:
        return signing.dumps([self.source.mark, self.answers], salt=_SALT, compress=True)

    def open_line(self, key: str) -> None:
        if key in self._lines:
            self.correction = Correction(self._lines[key], self.answers)

    def answers_in(self, data: Mapping[str, Any]) -> dict[str, str]:
        """Its answers, with what a page of it changes. A suggestion that is left alone stays one."""
        readings = {each.key: each.reading for each in self.sheet.questions}
        sent = answers_to(self.sheet.questions, data)
        answers = self.answers | {key: answer for key, answer in sent.items() if answer != readings[key]}
        if line := self._lines.get(data.get("restore", "")):
            answers.pop(line.question_key, None)
        if line := self._lines.get(data.get("line", "")):
            return Correction(line, answers).answers_in(data)
        return answers

    def read_with(self, answers: Mapping[str, str]) -> Sheet:
        return (
            self.sheet if answers == self.answers else self.source.read(singles=self.singles, answers=answers)
        )

    @property
    def faults(self) -> list[str]:
        more = len(self.sheet.faults) - _FAULTS_SHOWN
        return [*self.sheet.faults[:_FAULTS_SHOWN], *([f"And {more} more."] if more > 0 else [])]

    @cached_property
    def groups(self) -> list[Group]:
        return groups_of(self.sheet, self.answers)
