from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from hypothesis import given

from leagues.rules.settings import SETTINGS, Rules
from leagues.setup.forms.rules import RulesForm
from leagues.setup.rules.examples import worked_examples
from leagues.setup.rules.presets import PRESETS
from tests.leagues.rules.random_seasons import random_rules, seeds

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
    assert set(shown) == SETTINGS.keys() - {"division_rules"}
    assert all(field.help_text for field in shown.values())


@pytest.mark.parametrize("rules", [UNUSUAL, *(preset.rules for preset in PRESETS.values())])
def test_an_untouched_form_gives_back_its_rules(rules):
    form = RulesForm(typed(rules), rules=Rules(team_size=7))
    assert form.is_valid()
    assert form.rules == rules


def test_tie_breaks_are_chosen_one_after_another():
    chosen = {"tie_breaks": "matches_won", "tie_breaks_2": "scratch_pins", "tie_breaks_3": "matches_won"}
    form = RulesForm(typed() | chosen, rules=Rules())
    assert form.is_valid()
    assert form.rules.tie_breaks == ("matches_won", "scratch_pins")
    assert list(RulesForm(typed(tie_breaks="luck"), rules=Rules()).errors) == ["tie_breaks"]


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
        ("handicap_percent", "66.67"),
        ("handicap_percent", "66 2/0"),
        ("pinfall_points", "3, x"),
        ("pinfall_points", "3, 2,5, 2"),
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
        (Rules(average_floor=140), "average_floor", "564 for the match and 599 for the average"),
        (Rules(drop_limit=10), "drop_limit", "170 is used"),
        (Rules(vacancy_handicap=0), "vacancy_handicap", "plus 0 handicap"),
        (Rules(pins_per_point=500), "pins_per_point", "2,640 earns 5 points"),
        (Rules(games_per_night=4), "honour_series", "800 and 934"),
        (UNUSUAL, "game_points", "each team ¼"),
    ],
)
def test_worked_figures_follow_the_rules(rules, setting, figure):
    assert figure in worked_examples(rules)[setting]


def test_worked_figures_follow_typing(client, secretary):
    client.force_login(secretary)
    assert "80% of (220 − 163) = 45" in client.get(reverse("rules_examples"), typed(handicap_percent=80)).text
    assert client.get(reverse("rules_examples"), typed(handicap_percent="")).status_code == 204


@given(seeds)
def test_any_bylaws_come_back_from_an_untouched_form(seed):
    rules = random_rules(Random(seed))
    form = RulesForm(typed(rules), rules=rules)
    assert form.is_valid(), form.errors
    assert form.rules == rules


@pytest.mark.parametrize("text", ["66 2/3", " 66  2/3 % ", "66⅔", "66 ⅔%"])
def test_a_fraction_can_be_typed_as_people_type_it(text):
    form = RulesForm(typed(handicap_percent=text), rules=Rules())
    assert form.is_valid()
    assert form.rules.handicap_percent == Fraction(200, 3)


def test_a_contradiction_names_both_settings():
    form = RulesForm(typed(legal_regulars=5), rules=Rules())
    assert form.errors == {
        "legal_regulars": ["“Regulars needed” cannot be more than “Bowlers in a lineup”, which is 4."]
    }


def test_each_division_of_bowlers_can_have_rules_with_an_example(client, secretary):
    [row] = [
        row
        for group in RulesForm(rules=Rules(), divisions=["Women", "women", ""]).groups()
        for row in group.divisions
    ]
    data = typed() | {f"{row.key}-handicap_basis": "200", "division": "Women"}
    form = RulesForm(data, rules=Rules(), divisions=["Women"])
    assert form.is_valid()
    assert form.rules.division_rules == {"Women": {"handicap_basis": 200}}
    client.force_login(secretary)
    assert "90% of (200 − 163) = 33" in client.get(reverse("rules_examples"), data).text
    refused = RulesForm(data | {"handicap_mode": "team-difference"}, rules=Rules(), divisions=["Women"])
    assert "“Handicap goes to”" in refused.errors[f"{row.key}-handicap_basis"][0]
