"""What the sheet shows about a rule, as a field."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms

from leagues.moving.draft.findings import Finding


class FindingField(forms.TypedChoiceField):
    """It cleans to settings. Each choice carries its own, so an old page cannot pick another by its place.

    What was `chosen` before is selected, or else what the sheet settles, or else nothing.
    """

    def __init__(
        self, label: str, finding: Finding, chosen: Mapping[str, Any] | None, **options: Any
    ) -> None:
        selected = finding.settings if chosen is None else chosen
        super().__init__(
            label=label,
            help_text=finding.how,
            widget=forms.RadioSelect,
            coerce=json.loads,
            choices=[(value_of(settings), words) for words, settings in finding.options.items()],
            initial=value_of(selected) if chosen is not None or finding.found else None,
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of these."),
            **options,
        )
        self.found = value_of(finding.settings) if finding.found else ""


def value_of(settings: Mapping[str, Any]) -> str:
    return json.dumps(settings, sort_keys=True)
