"""The form for a season's settings, made from their declarations. Shown by setup/rules_fields.html."""

from dataclasses import dataclass
from itertools import permutations
from typing import Any

from django import forms

from leagues.rules.examples import worked_examples
from leagues.rules.setting_kinds import Choice, Flag, Hundredths, Ordering, Whole
from leagues.rules.settings import SETTINGS, Group, InvalidRules, Rules, Setting, usual_legal_lineup
from leagues.web.submissions import EditForm


class _OrderingField(forms.ChoiceField):
    """Offers every order of the names as one choice, and cleans to a list of them."""

    def __init__(self, kind: Ordering, **options: Any) -> None:
        orders = (order for size in range(len(kind.labels)) for order in permutations(kind.labels, size + 1))
        choices = [
            (" ".join(order), ", then ".join(kind.labels[name] for name in order).capitalize())
            for order in orders
        ]
        super().__init__(choices=[*sorted(choices), ("", "None")], **options)

    def prepare_value(self, value: Any) -> Any:
        return " ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return str(super().clean(value)).split()


def _field(setting: Setting) -> forms.Field:
    options: dict[str, Any] = {"label": setting.label, "help_text": setting.help}
    required = setting.default is not None
    match setting.kind:
        case Whole(least=least, most=most):
            return forms.IntegerField(min_value=least, max_value=most, required=required, **options)
        case Hundredths(most=most):
            return forms.DecimalField(
                min_value=0, max_value=most, decimal_places=2, required=required, **options
            )
        case Choice(labels=labels):
            return forms.ChoiceField(choices=list(labels.items()), **options)
        case Ordering():
            return _OrderingField(setting.kind, required=False, **options)
        case Flag():
            return forms.BooleanField(required=False, **options)
    raise TypeError(f"No field edits {setting.kind}.")


@dataclass(frozen=True)
class FieldGroup:
    title: str
    fields: list[tuple[forms.BoundField, str]]
    """Each with its worked figure."""

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field, _ in self.fields)


class RulesForm(EditForm):
    """Edits the settings. It starts from `rules`, and holds the submitted ones there once valid."""

    def __init__(self, data: Any = None, *, rules: Rules) -> None:
        initial = rules.to_dict()
        if rules.legal_lineup == usual_legal_lineup(rules.team_size):
            initial["legal_lineup"] = None  # So that it follows a change of team size.
        super().__init__(data, initial=initial)
        self.fields |= {name: _field(setting) for name, setting in SETTINGS.items()}
        self.rules = rules

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.rules = Rules(**self.cleaned_data)
        except InvalidRules as error:
            for name, fault in error.faults.items():
                self.add_error(name, f"This {fault}.")

    def groups(self) -> list[FieldGroup]:
        self.is_valid()
        examples = worked_examples(self.rules)
        groups = {group: FieldGroup(group.value, []) for group in Group}
        for name, setting in SETTINGS.items():
            groups[setting.group].fields.append((self[name], examples.get(name, "")))
        return list(groups.values())
