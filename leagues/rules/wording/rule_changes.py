"""A change of rules in words, with each setting named as on the form."""

from collections.abc import Mapping
from typing import Any

from leagues.rules.rulebook import differences
from leagues.rules.setting_kinds import Choice, Ordering
from leagues.rules.settings import SETTINGS, Rules


def changed_settings(rules: Rules) -> list[str]:
    """How these rules differ from those before them: "Vacancy score: 150 (before: 120)"."""
    if rules.previous is None:
        return []
    was = rules.previous.to_dict()
    return [
        f"{SETTINGS[name].label}: {_value(name, value)} (before: {_value(name, was[name])})"
        for name, value in differences(rules.previous, rules).items()
    ]


def explain_change(rules: Rules) -> str:
    """The change that brought these rules in, if one did. They have no week's terms."""
    changed = changed_settings(rules)
    return f"From week {rules.since}. {'. '.join(changed)}." if changed else ""


def _value(name: str, value: Any) -> str:
    kind = SETTINGS[name].kind
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, [], {}):
        return "none"
    if isinstance(kind, Choice):
        return kind.labels[value].lower()
    if isinstance(kind, Ordering):
        return ", then ".join(kind.labels[each] for each in value)
    if isinstance(value, dict):
        return "; ".join(f"{division}, {_own(own)}" for division, own in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _own(settings: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{SETTINGS[name].label.lower()} {_value(name, each)}" for name, each in settings.items()
    )
