"""Inputs that several subjects' forms use."""

from django import forms


class DatePicker(forms.DateInput):
    """The browser's own, which reads ISO dates alone."""

    def __init__(self) -> None:
        super().__init__({"type": "date"}, "%Y-%m-%d")
