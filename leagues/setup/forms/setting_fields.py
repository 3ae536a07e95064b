"""The form field for each kind of setting. Each cleans to the value that the season file would hold."""

import re
import unicodedata
from itertools import permutations
from typing import Any

from django import forms

from leagues.rules.setting_kinds import (
    Choice,
    Flag,
    Hundredths,
    ListOf,
    Ordering,
    Percent,
    SettingKind,
    Whole,
)


class _OrderingField(forms.ChoiceField):
    """Offers orders of the names as one choice, and cleans to a list of them."""

    def __init__(self, kind: Ordering, stored: list[str], **options: Any) -> None:
        sizes = range(kind.fewest_offered, len(kind.labels) + 1)
        orders = {order for size in sizes for order in permutations(kind.labels, size)} | {tuple(stored)}
        choices = [
            (" ".join(order), ", then ".join(kind.labels[name] for name in order).capitalize())
            for order in orders
            if order
        ]
        super().__init__(choices=[*sorted(choices), ("", "None")], required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return " ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return str(super().clean(value)).split()


class _StepsWidget(forms.MultiWidget):
    """A list to choose from for each place in the order. Its value is the names, with spaces between."""

    def __init__(self, kind: Ordering) -> None:
        first = [("", "None"), *((name, words.capitalize()) for name, words in kind.labels.items())]
        later = [("", "then nothing more"), *((name, f"then {words}") for name, words in kind.labels.items())]
        super().__init__(
            {
                str(at or ""): forms.Select({"aria-label": f"Choice {at + 1}"}, later if at else first)
                for at in range(len(kind.labels))
            }
        )

    def decompress(self, value: str | None) -> list[str]:
        return (value or "").split()

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return " ".join(filter(None, super().value_from_datadict(data, files, name)))


class _StepsField(forms.CharField):
    """Takes an order a name at a time, where there are too many orders to list."""

    def __init__(self, kind: Ordering, **options: Any) -> None:
        super().__init__(widget=_StepsWidget(kind), required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return " ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        """A name that is chosen twice would decide nothing the second time."""
        return list(dict.fromkeys(super().clean(value).split()))


class _PercentField(forms.CharField):
    def __init__(self, kind: Percent, **options: Any) -> None:
        super().__init__(max_length=20, **options)
        self.kind = kind

    def clean(self, value: Any) -> Any:
        # Phones turn 2/3 into one character.
        spaced = re.sub("[¼-¾⅐-⅞]", r" \g<0>", super().clean(value).rstrip("% "))
        text = " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").split())
        percent = int(text) if text.isdecimal() else text
        if (text or self.required) and not self.kind.allows(percent):
            raise forms.ValidationError(f"Enter {self.kind.wanted}.".replace('"', ""))
        return None if percent == "" else percent


class _ListField(forms.CharField):
    """Takes figures with commas or spaces between them."""

    def __init__(self, kind: ListOf, **options: Any) -> None:
        super().__init__(max_length=600, required=False, **options)
        self.kind = kind

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Any]:
        text, each = super().clean(value), setting_field(self.kind.each, None, required=True)
        if re.search(r"\d,\d", text) and re.search(r"\d[,;]? +\d|;", text):
            raise forms.ValidationError("Is that comma a decimal point? Write a list as 3, 2.5, 2.")
        figures = []
        for word in re.findall(r"[^\s,;]+", text):
            try:
                figures.append(each.clean(word))
            except forms.ValidationError as error:
                raise forms.ValidationError(f"“{word[:20]}” is not {self.kind.each.wanted}.") from error
        return figures


def setting_field(kind: SettingKind, stored: Any, *, required: bool, **options: Any) -> forms.Field:
    match kind:
        case Whole(least=least, most=most):
            return forms.IntegerField(min_value=least, max_value=most, required=required, **options)
        case Hundredths(most=most):
            return forms.DecimalField(
                min_value=0, max_value=most, decimal_places=2, required=required, **options
            )
        case Percent():
            return _PercentField(kind, required=required, **options)
        case ListOf():
            return _ListField(kind, **options)
        case Choice(labels=labels):
            return forms.ChoiceField(choices=list(labels.items()), **options)
        case Ordering(fewest_offered=1):
            return _StepsField(kind, **options)
        case Ordering():
            return _OrderingField(kind, stored, **options)
        case Flag():
            return forms.BooleanField(required=False, **options)
    raise TypeError(f"No field edits {kind}.")
