"""Choosing a file of an event's scores, and what its preview lets the director say about it."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from leagues.exchange.forms import Choices, FileForm, ReadingForm
from leagues.exchange.planning.names import SKIP
from leagues.exchange.planning.plan import KEEP, REPLACE
from leagues.exchange.spreadsheets import ScoreFile
from leagues.tournaments.planning import WHO
from leagues.tournaments.rules.facts import EventFacts
from leagues.tournaments.services.score_files import DIFFERS, Aim, FilePlan

_MOST_PASTED = 500_000
_FOR_THE_REST = {
    WHO: ("All other names in doubt", {SKIP: "Leave their games out"}),
    DIFFERS: ("All other scores that differ", {KEEP: "Keep the stored scores", REPLACE: "Use the file’s"}),
}


class _AimForm(forms.Form):
    def add_aim(self, event: EventFacts, aim: Aim) -> list[forms.BoundField]:
        fields: dict[str, forms.Field] = {}
        if len(event.squads) > 1:
            fields["squad"] = forms.ChoiceField(
                choices=[("", "Any squad"), *((squad.key, squad.name) for squad in event.squads)],
                initial=aim.squad,
                required=False,
                help_text="It tells a bowler’s entries apart.",
            )
        if event.game_count > 1:
            fields["first_game"] = forms.TypedChoiceField(
                label="Its first game is the event’s",
                choices=[(number, f"Game {number}") for number in range(1, event.game_count + 1)],
                coerce=int,
                initial=aim.first_game,
                required=False,
            )
        self.fields |= fields
        return [self[name] for name in fields]

    def aim(self) -> Aim:
        return Aim(self.cleaned_data.get("squad", ""), self.cleaned_data.get("first_game") or 1)


class EventFileForm(_AimForm, FileForm):
    pasted = forms.CharField(
        label="Or paste the scores",
        required=False,
        strip=False,
        max_length=_MOST_PASTED,
        help_text="With their headings, such as Name, Game 1, Game 2.",
        widget=forms.Textarea(attrs={"rows": 6, "spellcheck": "false"}),
    )

    def __init__(self, event: EventFacts, *args: Any) -> None:
        super().__init__(*args)
        self.fields["file"].required = False
        self.add_aim(event, Aim())

    def clean_file(self) -> "UploadedFile":
        return self.cleaned_data["file"] and super().clean_file()

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["pasted"].strip()):
            raise forms.ValidationError("Choose a file or paste the scores, but not both.")

    def content(self) -> tuple[str, bytes]:
        """A name, and the bytes."""
        if file := self.cleaned_data["file"]:
            return file.name, file.read()
        return "Pasted scores", self.cleaned_data["pasted"].encode(errors="replace")


class EventPreviewForm(_AimForm, ReadingForm):
    """The event gives the date and the scoring."""

    def __init__(
        self,
        data: QueryDict | None,
        event: EventFacts,
        file: ScoreFile,
        plan: FilePlan,
        choices: Choices,
        aim: Aim,
    ) -> None:
        super().__init__(data, file=file, asked=plan.questions, choices=choices)
        self.options = [each for each in self.options if each.name not in ("date", "scoring")]
        self.aims, self._open = self.add_aim(event, aim), plan.open_questions
        self.for_the_rest = [
            self._add(_rest_name(kind), label, [("", "Ask me"), *answers.items()])
            for kind, (label, answers) in _FOR_THE_REST.items()
            if sum(question.key.startswith(kind) for question in self._open) > 1
        ]

    def chosen(self) -> Choices:
        chosen = super().chosen()
        rest = {
            question.key: answer
            for kind in _FOR_THE_REST
            if (answer := self.cleaned_data.get(_rest_name(kind)))
            for question in self._open
            if question.key.startswith(kind)
        }
        return replace(chosen, answers=rest | chosen.answers)


def _rest_name(kind: str) -> str:
    return f"rest-{kind.removesuffix(':')}"
