import csv
import json

import pytest
from django.core.management import CommandError

from tests.leagues.exchange.test_side_action_in_files import DRAW, HIGH, PAIRS, season_with, store
from tests.leagues.management.test_season_commands import run

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    """The week is open, and Sam Spare is not in a lineup, so whatever he is in is waiting."""
    three = {"zoe": 1, "raj": 1, "kim": 1}
    out = HIGH | {"key": "out", "name": "Out\x1b[2J", "kind": "eliminator", "entries": three}
    store(season_with(out, PAIRS | {"draw": DRAW, "entries": PAIRS["entries"] | {"a": 1}}))


def test_json_counts_only_what_is_decided(night):
    out, pairs = json.loads(run("side_action", "pairs", "--format", "json"))["pots"]
    assert [out[key] for key in ("lines", "taken", "paid", "house", "waiting")] == [
        [161], "6.00", "6.00", "0.00", False
    ]  # fmt: skip
    assert [(each["id"], each["prize"]) for each in out["bowlers"]] == [
        ("zoe", "6.00"), ("raj", "0.00"), ("kim", "0.00")
    ]  # fmt: skip
    assert [pairs[key] for key in ("draw", "taken", "paid", "house", "waiting")] == [
        DRAW, "8.00", "0.00", None, True
    ]  # fmt: skip
    assert [(each["refund"], each["waiting"]) for each in pairs["bowlers"][3:]] == [
        ("0.00", True), ("2.00", False)
    ]  # fmt: skip
    assert "draw" not in out
    assert "lines" not in pairs


def test_text_and_csv_say_the_same(night):
    text = run("side_action", "pairs")
    assert "Pairs, 2 pairs\nTaken $8.00, prizes $0.00, the house’s part is waiting" in text
    assert "\x1b" not in text
    rows = list(csv.reader(run("side_action", "pairs", "--format", "csv").splitlines()))
    assert rows[:2] == [
        ["pot", "id", "name", "entries", "refund", "prize", "waiting"],
        ["out", "zoe", "Zoë Müller", "1", "0.00", "6.00", "false"],
    ]


def test_a_season_with_none_has_no_pots_and_an_unknown_week_is_refused():
    store(season_with())
    assert json.loads(run("side_action", "pairs", "--week", "2", "--format", "json"))["pots"] == []
    with pytest.raises(CommandError, match="pairs has no week 3"):
        run("side_action", "pairs", "--week", "3")
