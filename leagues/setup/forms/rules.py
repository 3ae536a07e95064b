"""The form for a season's settings, made from their declarations. Shown by setup/rules_fields.html."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django import forms

from leagues.rules.divisions import by_division
from leagues.rules.names import name_key
from leagues.rules.rulebook import differences
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import (
    DIVISION_SETTINGS,
    MAX_DIVISIONS,
    MAX_SCORE,
    SETTINGS,
    Group,
    InvalidRules,
    Rules,
    usual_legal_lineup,
)
from leagues.rules.wording.dates import format_date
from leagues.setup.forms.setting_fields import setting_field
from leagues.setup.rules.examples import division_example, worked_examples
from leagues.web.submissions import EditForm

_BY_DIVISION = "division_rules"
_START = "start"


class DivisionRow(NamedTuple):
    name: str
    key: str
    fields: list[forms.BoundField]
    example: str


@dataclass(frozen=True)
class FieldGroup:
    group: Group
    fields: list[tuple[forms.BoundField, str]] = field(default_factory=list)
    """Each with its worked figure."""
    divisions: list[DivisionRow] = field(default_factory=list)

    @property
    def has_errors(self) -> bool:
        in_divisions = (each for row in self.divisions for each in row.fields)
        return any(each.errors for each in (*(each for each, _ in self.fields), *in_divisions))


class RulesForm(EditForm):
    """Edits the settings. It starts from `rules`, and holds the submitted ones there once valid.

    `divisions` are those that the season's bowlers are in.
    """

    setting_names: Sequence[str] = tuple(SETTINGS)
    division_settings: Sequence[str] = DIVISION_SETTINGS

    def __init__(self, data: Any = None, *, rules: Rules, divisions: Iterable[str] = ()) -> None:
        initial = rules.to_dict()
        if rules.legal_lineup == usual_legal_lineup(rules.team_size):
            initial["legal_lineup"] = None  # So that it follows a change of team size.
        super().__init__(data, initial=initial)
        self.rules = rules
        for name, setting in SETTINGS.items():
            if name != _BY_DIVISION and name in self.setting_names:
                self.fields[name] = setting_field(
                    setting.kind,
                    initial[name],
                    required=setting.default is not None,
                    label=setting.label,
                    help_text=setting.help,
                )
        ruled = set(map(name_key, rules.division_rules))
        others = [name for name in by_division(divisions, str) if name and name_key(name) not in ruled]
        self.divisions = {_key(name): name for name in [*rules.division_rules, *others][:MAX_DIVISIONS]}
        for key, division in self.divisions.items():
            own = rules.division_rules.get(division, {})
            for name in self.division_settings:
                setting, stored = SETTINGS[name], own.get(name)
                self.fields[f"{key}-{name}"] = setting_field(
                    setting.kind, stored, required=False, label=setting.label
                )
                # An empty box follows the league, so "no limit" in a league that has one shows as the most.
                self.initial[f"{key}-{name}"] = MAX_SCORE if name in own and stored is None else stored

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        by_name = {
            division: {
                name: value
                for name in self.division_settings
                if (value := typed[f"{key}-{name}"]) is not None
            }
            for key, division in self.divisions.items()
        }
        try:
            self.rules = Rules.from_dict({name: typed.get(name, by_name) for name in self.setting_names})
        except InvalidRules as error:
            for path, fault in error.faults.items():
                division, _, name = path.removeprefix(f"{_BY_DIVISION}.").rpartition(".")
                at = f"{_key(division)}-{name}" if division else name
                self.add_error(at if at in self.fields else None, _with_labels(f"{name} {fault}."))

    def examples(self) -> dict[str, str]:
        """The worked figures, by a field's name or a division's key."""
        by_key = {key: division_example(self.rules, name) for key, name in self.divisions.items()}
        return worked_examples(self.rules) | by_key

    def groups(self) -> list[FieldGroup]:
        self.is_valid()
        examples = self.examples()
        groups = {group: FieldGroup(group) for group in Group}
        for name, setting in SETTINGS.items():
            if name in self.fields:
                groups[setting.group].fields.append((self[name], examples.get(name, "")))
        groups[Group.DIVISIONS].divisions.extend(
            DivisionRow(
                division, key, [self[f"{key}-{name}"] for name in self.division_settings], examples[key]
            )
            for key, division in self.divisions.items()
        )
        return list(groups.values())


class RuleChangeForm(RulesForm):
    """Changes a season's latest rules. Once anything is bowled, it asks from which week."""

    def __init__(self, data: Any = None, *, season: SeasonResult) -> None:
        divisions = [bowler.division for bowler in season.registrations.values()]
        super().__init__(data, rules=season.rulebook.last, divisions=divisions)
        self._stored = season.rulebook.last
        # By id, as weeks may be renumbered while the page is open.
        self._weeks = {str(week.facts.id): week for week in list(season.weeks.values())[1:]}
        self.asks_week = any(week.begun for week in season.weeks.values())
        if self.asks_week:
            weeks = [
                (key, f"Week {week.number}, {format_date(week.date)}" + " (has scores)" * week.begun)
                for key, week in self._weeks.items()
            ]
            self.fields["from_week"] = forms.ChoiceField(
                label="From which week?",
                help_text="The new rules apply from that week on. Earlier weeks stay as they are.",
                choices=[("", "Choose…"), (_START, "The start: score every week again"), *weeks],
                required=False,
                error_messages={"invalid_choice": "That week is no longer in the schedule. Choose again."},
            )

    def clean(self) -> None:
        super().clean()
        if not self.errors and self.asks_week and self.settings and not self.cleaned_data["from_week"]:
            self.add_error("from_week", "Choose the week in which this change starts.")

    @property
    def settings(self) -> dict[str, Any]:
        """Those that were changed."""
        return differences(self._stored, self.rules)

    @property
    def first_week(self) -> int | None:
        """None for the start of the season."""
        week = self._weeks.get(self.cleaned_data.get("from_week", ""))
        return week.number if week else None


def _key(division: str) -> str:
    """Names a division's fields, whichever others come or go while the page is open."""
    return f"division-{hashlib.sha256(name_key(division).encode()).hexdigest()[:8]}"


def _with_labels(text: str) -> str:
    return re.sub(
        r"\w+_\w+", lambda name: f"“{SETTINGS[name[0]].label}”" if name[0] in SETTINGS else name[0], text
    )
