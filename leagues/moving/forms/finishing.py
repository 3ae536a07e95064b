from typing import Any

from django import forms


class AgreementForm(forms.Form):
    """A move that lacks much, or whose figures differ, finishes only once that is seen."""

    def __init__(self, data: Any, *, is_needed: bool) -> None:
        super().__init__(data)
        if is_needed:
            self.fields["is_seen"] = forms.BooleanField(
                label="I have seen what is missing or differs, and want to finish all the same",
                error_messages={"required": "Tick this to finish, or go back and put it right."},
            )
