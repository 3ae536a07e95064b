"""Choosing a file, and what its preview lets the user say about it."""

import datetime
import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.utils.text import capfirst

from leagues.core.queries.access import account_players, managed_leagues
from leagues.exchange.planning.names import NEW, SKIP, Known, Naming
from leagues.exchange.planning.plan import ADD, KEEP, REPLACE, Answers, Conflict, Target
from leagues.exchange.queries import importable_seasons, whereabouts
from leagues.exchange.services.imports import Proposal, roster_of
from leagues.exchange.services.remembering import with_remembered
from leagues.exchange.services.uploads import MAX_PAGE_ROWS
from leagues.exchange.spreadsheets import MAX_BYTES, ReadOptions, ScoreFile
from leagues.exchange.spreadsheets.headings import IGNORED, LABELS
from leagues.exchange.spreadsheets.values import Column
from leagues.models import Season
from leagues.models.players import NAME_LENGTH
from leagues.tables.dates import ORDERS, YEARS
from leagues.tables.questions import Question
from leagues.web.questions import add_questions, answers_to
from leagues.web.widgets import DatePicker
from scoring import VARIANTS
from scoring.readers import InvalidFile
from scoring.readers.decoding import as_utf8

PRACTICE = "-"

# Together these keep the page usable, and well under the limit on a request's fields.
_MOST_COLUMNS, _MOST_NAMES, _MOST_CONFLICTS, _MOST_QUESTIONS = 100, 400, 200, 50
_MOST_OPTIONS = 10_000
_IGNORE = "ignore"
_RESOLUTIONS = {KEEP: "Keep the stored score", REPLACE: "Use the file’s score", ADD: "Keep both games"}
_SCORINGS = [("", "As the file or season says"), *((name, each.label) for name, each in VARIANTS.items())]
_DATE_ORDERS = [
    ("", "Work it out from the file"),
    *((key, text.capitalize()) for key, text in ORDERS.items()),
]
ENCODINGS = [
    ("", "Unicode or Western"),
    ("cp1252", "Western (Windows-1252)"),
    ("cp1250", "Central European (Windows-1250)"),
    ("iso8859_2", "Central European (ISO 8859-2)"),
    ("cp1251", "Cyrillic (Windows-1251)"),
    ("koi8_r", "Cyrillic (KOI8-R)"),
    ("cp1253", "Greek (Windows-1253)"),
    ("cp1254", "Turkish (Windows-1254)"),
    ("cp1255", "Hebrew (Windows-1255)"),
    ("cp1256", "Arabic (Windows-1256)"),
    ("cp1257", "Baltic (Windows-1257)"),
    ("cp1258", "Vietnamese (Windows-1258)"),
    ("cp874", "Thai (Windows-874)"),
    ("cp932", "Japanese (Shift JIS)"),
    ("gb18030", "Simplified Chinese (GB 18030)"),
    ("cp950", "Traditional Chinese (Big5)"),
    ("cp949", "Korean (Windows-949)"),
    ("mac_roman", "Western, from an old Mac"),
    ("cp850", "Western, from DOS"),
]
_CARD_ORDERS = [("", "Frame by frame"), ("by-player", "Bowler by bowler")]


def encoding_field() -> forms.ChoiceField:
    return forms.ChoiceField(choices=ENCODINGS, required=False, help_text="Change it if names are garbled.")


class FileForm(forms.Form):
    file = forms.FileField(
        help_text=f"A spreadsheet, PDF or text, up to {MAX_BYTES >> 20} MB and {MAX_PAGE_ROWS:,} rows.",
        error_messages={"required": "Choose a file."},
    )

    def clean_file(self) -> "UploadedFile":
        file: UploadedFile = self.cleaned_data["file"]
        if (file.size or 0) > MAX_BYTES:
            raise forms.ValidationError(f"This file is too big: the limit is {MAX_BYTES >> 20} MB.")
        return file


class DestinationForm(forms.Form):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seasons = {season.slug: season for season in importable_seasons(user)}
        self.destinations = [(slug, str(season)) for slug, season in self.seasons.items()]
        if user.is_superuser:
            self.destinations.insert(0, (PRACTICE, "The bowlers’ practice history"))
        elif account_players(user).exists():
            self.destinations.insert(0, (PRACTICE, "My practice history"))
        self.fields["season"] = forms.ChoiceField(label="Import into", choices=self.destinations)

    @property
    def season(self) -> Season | None:
        return self.seasons.get(self.cleaned_data["season"])


class UploadForm(DestinationForm, FileForm):
    pass


class ScoreFileForm(FileForm):
    scoring = forms.ChoiceField(choices=[("", "As the file says"), *_SCORINGS[1:]], required=False)
    date_order = forms.ChoiceField(choices=_DATE_ORDERS, required=False)
    card_order = forms.ChoiceField(label="Order of a card’s lines", choices=_CARD_ORDERS, required=False)
    encoding = encoding_field()


class SeasonFileForm(FileForm):
    prefix = "season"

    encoding = encoding_field()

    def __init__(self, *args: Any, label: str = "Season file") -> None:
        super().__init__(*args)
        self.fields["file"].label = label
        self.fields["file"].help_text = f"JSON, up to {MAX_BYTES >> 20} MB."

    def clean(self) -> None:
        if not self.errors:
            try:
                self.cleaned_data["data"] = as_utf8(
                    self.cleaned_data["file"].read(), self.cleaned_data["encoding"]
                )
            except InvalidFile as error:
                self.add_error("encoding", f"{capfirst(str(error))}.")


@dataclass(frozen=True)
class Choices:
    """All that the user has said so far, as JSON can hold it."""

    options: dict[str, str] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    names: dict[str, int | str] = field(default_factory=dict)
    conflicts: dict[str, str] = field(default_factory=dict)
    other_conflicts: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    is_remembered: bool = False
    """Some of this was said of an earlier file."""

    @classmethod
    def remembered(cls, target: Target, data: bytes) -> "Choices":
        said = with_remembered(ReadOptions(max_rows=MAX_PAGE_ROWS), target=target, data=data)
        options = {"encoding": said.encoding} if said.encoding else {}
        is_remembered = bool(options or said.columns)
        return cls(options, dict(said.columns), answers=dict(said.answers), is_remembered=is_remembered)

    def read_options(self, *, own_name: str = "") -> ReadOptions:
        options: dict[str, Any] = {"bowler": own_name} | self.options
        if "date" in options:
            options["date"] = datetime.date.fromisoformat(options["date"])
        return ReadOptions(columns=self.columns, answers=self.answers, max_rows=MAX_PAGE_ROWS, **options)

    def decisions(self) -> Answers:
        return Answers(names=self.names, conflicts=self.conflicts, other_conflicts=self.other_conflicts)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class _Asked(NamedTuple):
    subject: Any
    field: forms.BoundField


class ReadingForm(forms.Form):
    """How a file of scores is to be read.

    A field that is not sent, or is sent empty, leaves a column, name or conflict as it was.
    """

    bowler = forms.CharField(max_length=NAME_LENGTH, required=False, help_text="For rows with no name.")
    date = forms.DateField(
        required=False,
        help_text="For rows with no date.",
        widget=DatePicker(),
        validators=[
            MinValueValidator(datetime.date(YEARS[0], 1, 1)),
            MaxValueValidator(datetime.date(YEARS[-1], 12, 31)),
        ],
    )
    date_order = forms.ChoiceField(
        choices=_DATE_ORDERS, required=False, help_text="For a date like 03/04/2026."
    )
    scoring = forms.ChoiceField(choices=_SCORINGS, required=False)
    encoding = encoding_field()

    def __init__(
        self, data: QueryDict | None, *, file: ScoreFile, asked: Sequence[Question], choices: Choices
    ) -> None:
        super().__init__(data, initial=choices.options)
        self._choices = choices
        if len(file.worksheets) > 1:
            self._add("worksheet", "Worksheet", [("", "All"), *((name, name) for name in file.worksheets)])
        if not (file.columns or file.rows):
            self._add("card_order", "Order of a card’s lines", _CARD_ORDERS)
        self.options = list(self)
        self.columns = [self._add_column(column) for column in file.columns[:_MOST_COLUMNS]]
        self.asked = add_questions(self, sorted(asked, key=lambda each: bool(each.answer))[:_MOST_QUESTIONS])

    def chosen(self) -> Choices:
        """The choices after this form.

        Only what differs from the preview is kept, so the rest follows the file.
        """
        sent, old = self.cleaned_data, self._choices
        columns = {
            f":{each.letter}": IGNORED if role == _IGNORE else role
            for each, role in self._changes(self.columns)
        }
        return replace(
            old,
            options={each.name: str(sent[each.name]) for each in self.options if sent[each.name]},
            columns=old.columns | columns,
            answers=old.answers | answers_to((each.question for each in self.asked), sent),
        )

    def _changes(self, asked: Sequence[_Asked]) -> list[tuple[Any, str]]:
        answers = ((subject, each, self.cleaned_data[each.name]) for subject, each in asked)
        return [(subject, value) for subject, each, value in answers if value and value != each.initial]

    def _add(self, name: str, label: str, choices: Sequence[Any], initial: str = "") -> forms.BoundField:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False, initial=initial)
        return self[name]

    def _add_column(self, column: Column) -> _Asked:
        roles = [(role or _IGNORE, label) for role, label in LABELS.items()]
        label = f"{column.letter}: {column.heading[:40]}" if column.heading else f"Column {column.letter}"
        return _Asked(column, self._add(f"column-{column.letter}", label, roles, column.role or _IGNORE))


class PreviewForm(ReadingForm):
    """The answers to the preview of an import into a season, or into practice history."""

    def __init__(self, data: QueryDict | None, *, proposal: Proposal, choices: Choices, user: User) -> None:
        plan = proposal.plan
        super().__init__(data, file=proposal.file, asked=plan.asked, choices=choices)
        self.names = self._add_names(proposal, user)
        waiting_first = sorted(plan.conflicts, key=lambda conflict: bool(conflict.choice))
        self.conflicts = [self._add_conflict(conflict) for conflict in waiting_first[:_MOST_CONFLICTS]]
        offered = {choice for conflict in plan.conflicts for choice in conflict.choices}
        resolutions = [(key, label) for key, label in _RESOLUTIONS.items() if key in offered]
        self._add(
            "other_conflicts", "For all the rest", [("", "Ask me"), *resolutions], choices.other_conflicts
        )

    def chosen(self) -> Choices:
        old = super().chosen()
        names = {
            each.person.key: int(who) if who.isdigit() else who for each, who in self._changes(self.names)
        }
        return replace(
            old,
            names=old.names | names,
            conflicts=old.conflicts | {each.key: choice for each, choice in self._changes(self.conflicts)},
            other_conflicts=self.cleaned_data["other_conflicts"],
        )

    def _add_conflict(self, conflict: Conflict) -> _Asked:
        choices = [("", "Choose…"), *((choice, _RESOLUTIONS[choice]) for choice in conflict.choices)]
        own_choice = self._choices.conflicts.get(conflict.key, "")
        label = f"{conflict.game.person.name}, game {conflict.game.number}"
        return _Asked(conflict, self._add(f"conflict-{conflict.key}", label, choices, own_choice))

    def _add_names(self, proposal: Proposal, user: User) -> list[_Asked]:
        target = proposal.plan.target
        doubtful_first = sorted(
            proposal.plan.namings.values(), key=lambda it: (it.answer is not None, it.answer != NEW)
        )[:_MOST_NAMES]
        everyone = sorted(roster_of(target).by_id.values(), key=lambda player: player.name.casefold())
        # The whole list in every box would make a large file's page enormous, so the later ones go without.
        with_everyone = _MOST_OPTIONS // max(len(everyone), 1)
        listed = {player.id for naming in doubtful_first for player in _offered(naming)}
        listed |= {player.id for player in everyone if with_everyone}
        where = whereabouts(listed, managed_leagues(user)) if target.may_create else {}

        def options(players: Sequence[Known]) -> list[tuple[str, str]]:
            return [(str(pk), f"{name} ({where[pk]})" if where else name) for pk, _, name in players]

        asked = []
        for index, naming in enumerate(doubtful_first):
            offered = _offered(naming)
            choices: list[Any] = [("", "Choose…")] * (naming.answer is None) + options(offered)
            choices += [(NEW, "A new bowler")] * target.may_create + [(SKIP, "Leave these games out")]
            if index < with_everyone and (others := [each for each in everyone if each not in offered]):
                choices.append(("Other bowlers", options(others)))
            answer = str(naming.answer.id) if isinstance(naming.answer, Known) else naming.answer or ""
            name = f"name-{hashlib.sha256(naming.person.key.encode()).hexdigest()[:16]}"
            label = ", ".join(filter(None, [naming.person.name, naming.person.team]))
            asked.append(_Asked(naming, self._add(name, label, choices, answer)))
        return asked


def _offered(naming: Naming) -> list[Known]:
    chosen = [naming.answer] if isinstance(naming.answer, Known) else []
    return list(dict.fromkeys([*chosen, *naming.candidates]))
