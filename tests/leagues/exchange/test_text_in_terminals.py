"""What a command prints holds nothing that a terminal would obey, whatever a season file called things."""

import io
import json
import re

import pytest

from leagues.exchange.score_export import write_csv
from tests.books import store
from tests.leagues.exchange.season_samples import sample
from tests.leagues.management.test_season_commands import run

pytestmark = pytest.mark.django_db
ID, OBEYED = "\x1b[2J\x9b\x07\rzoe", re.compile("[\x1b\x9b\x07\u202e]|\r(?!\n)")


@pytest.fixture
def season():
    text = json.dumps(sample() | {"money": {}}).replace('"zoe"', json.dumps(ID))
    return store(json.loads(text.replace("Hooks", r"Ho\u202eoks").replace("Raj ", r"Raj\u202e ")))


@pytest.mark.parametrize("command", ["treasury", "standings"])
def test_csv_and_json_are_escaped_and_json_still_reads_the_same(season, command):
    csv, data = (run(command, season.slug, "--format", kind) for kind in ("csv", "json"))
    assert OBEYED.findall(csv + data) == []
    assert json.loads(data)["bowlers"][0]["id"] == ID


def test_exports_are_escaped(season):
    write_csv(season.games.all(), scores := io.BytesIO())
    file = run("export_season", season.slug)
    assert OBEYED.findall(scores.getvalue().decode() + file) == []
    assert json.loads(file)["bowlers"][0]["id"] == ID
