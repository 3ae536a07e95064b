import json
from decimal import Decimal

import pytest

from leagues.rules.points import format_points
from leagues.rules.settings import InvalidRules, Rules
from leagues.setup.rules.presets import PRESETS


@pytest.mark.parametrize(("size", "legal"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (8, 3)])
def test_the_legal_lineup_follows_the_team_size(size, legal):
    assert Rules(team_size=size).legal_lineup == legal


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("team_size", 9),
        ("team_size", True),
        ("games_per_night", "3"),
        ("entering_average_games", 0),
        ("legal_lineup", 5),
        ("scoring", ["standard"]),
        ("game_points", -1),
        ("game_points", 0.333),
        ("series_points", float("nan")),
        ("handicap_negative", 1),
        ("tie_breaks", ["coin"]),
        ("tie_breaks", ["games_won", "games_won"]),
        ("handicap", 90),
    ],
)
def test_a_wrong_setting_is_named(name, value):
    with pytest.raises(InvalidRules, match=f"^{name}: "):
        Rules.from_dict({name: value})


def test_a_penalty_cannot_be_more_than_the_whole_average():
    with pytest.raises(InvalidRules, match="100 while absent_penalty_unit is percent"):
        Rules(absent_penalty=101, absent_penalty_unit="percent")


def test_rules_survive_json():
    rules = Rules.from_dict({"game_points": 0.1, "handicap_max": 60, "tie_breaks": ["games_won"]})
    assert rules.game_points == Decimal("0.1")
    assert Rules.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules


@pytest.mark.parametrize(
    ("key", "offer"), [("4-point", 4), ("7-point", 7), ("8-point", 8), ("match-points", 28)]
)
def test_presets_offer_what_their_names_say(key, offer):
    assert PRESETS[key].rules.points_on_offer == offer


@pytest.mark.parametrize(
    ("points", "text"),
    [("32.500", "32½"), ("0.25", "¼"), ("1.75", "1¾"), ("100.000", "100"), ("0", "0"), ("2.10", "2.1")],
)
def test_points_print_as_on_a_standings_sheet(points, text):
    assert format_points(Decimal(points)) == text
