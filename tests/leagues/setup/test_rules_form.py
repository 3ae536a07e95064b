from dataclasses import fields
from decimal import Decimal

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from leagues.rules.examples import worked_examples
from leagues.rules.presets import PRESETS
from leagues.rules.settings import Rules
from leagues.setup.forms.rules import RulesForm

UNUSUAL = Rules(
    handicap_max=40,
    handicap_negative=True,
    handicap_mode="team-difference",
    legal_lineup=4,
    game_points=Decimal("0.5"),
    unopposed="award",
    tie_breaks=(),
)


def typed(rules=Rules(), **changes):  # noqa: B008
    shown = {field.name: field.value() for field in RulesForm(rules=rules)}
    return {name: str(value) for name, value in (shown | changes).items() if value is not None}


def test_every_setting_is_shown_with_a_sentence():
    shown = {field.name: field for group in RulesForm(rules=Rules()).groups() for field, _ in group.fields}
    assert set(shown) == {setting.name for setting in fields(Rules)}
    assert all(field.help_text for field in shown.values())


@pytest.mark.parametrize("rules", [UNUSUAL, *(preset.rules for preset in PRESETS.values())])
def test_an_untouched_form_gives_back_its_rules(rules):
    form = RulesForm(typed(rules), rules=Rules(team_size=7))
    assert form.is_valid()
    assert form.rules == rules


def test_the_usual_legal_lineup_follows_the_team_size():
    form = RulesForm(typed(team_size=1), rules=Rules())
    assert form.is_valid()
    assert form.rules.legal_lineup == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("team_size", 9),
        ("games_per_night", 7),
        ("legal_lineup", 5),
        ("game_points", "NaN"),
        ("scoring", "\0"),
    ],
)
def test_a_fault_is_shown_on_its_setting(name, value):
    form = RulesForm(typed(**{name: value}), rules=Rules())
    assert list(form.errors) == [name]
    assert "Fix the settings marked" in render_to_string("setup/rules_fields.html", {"form": form})


@pytest.mark.parametrize(
    ("rules", "setting", "figure"),
    [
        (Rules(), "handicap_percent", "90% of (220 − 163) = 51"),
        (Rules(), "scoring", "scores 190"),
        (Rules(scoring="no-tap-9"), "scoring", "scores 300"),
        (Rules(), "unopposed_margin", "needs 612"),
        (Rules(), "entering_average_games", "150 is used"),
        (Rules(entering_average_games=6), "entering_average_games", "163 is used"),
        (Rules(absent_penalty_unit="percent"), "absent_penalty", "scores 146"),
        (PRESETS["7-point"].rules, "series_points", "in all: 7"),
        (UNUSUAL, "handicap_mode", "gets 45"),
        (UNUSUAL, "game_points", "each team ¼"),
    ],
)
def test_worked_figures_follow_the_rules(rules, setting, figure):
    assert figure in worked_examples(rules)[setting]


def test_worked_figures_follow_typing(client, secretary):
    client.force_login(secretary)
    assert "80% of (220 − 163) = 45" in client.get(reverse("rules_examples"), typed(handicap_percent=80)).text
    assert client.get(reverse("rules_examples"), typed(handicap_percent="")).status_code == 204
