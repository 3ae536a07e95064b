"""`check_draw` deals a downloaded draw again. These tests have no database, so it cannot be using one."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from leagues.pots.formats.draw_file import MAX_BYTES, DrawFile, write_draw
from leagues.pots.rules.draws import Deal
from leagues.rules.pots.dealing import deal_brackets, deal_pairs

NAMES = ["Zoë", "Bob", "Cat", "Dev", "Eve", "Fay", "Gus\x1b[2J"]


def written(kind, bought, draw):
    numbered = tuple(tuple(None if each is None else each + 1 for each in places) for places in draw)
    return write_draw(DrawFile("Friday", NAMES, Deal(kind, bought, 7, kind == "brackets", numbered)))


TEXT = written("brackets", (2,) * 7, deal_brackets((2,) * 7, 7, byes=True))
GOOD = json.loads(TEXT)


@pytest.fixture
def check(tmp_path):
    def run(content):
        text = json.dumps(GOOD | content) if isinstance(content, dict) else content
        (file := tmp_path / "draw.json").write_text(text, "utf-8")
        call_command("check_draw", str(file), stdout=(out := io.StringIO()))
        return out.getvalue()

    return run


def test_an_honest_draw_is_the_same(check):
    assert "The same: seed 7 and 14 entries of 7 bowlers give this draw of 2 brackets." in check(TEXT)
    assert "this draw of 3 pairs." in check(written("mystery-doubles", (1,) * 7, deal_pairs(7, 7)))


@pytest.mark.parametrize("second", [[GOOD["draw"][1][::-1]], []], ids=["moved", "left out"])
def test_the_first_bracket_that_differs_is_named(check, second):
    with pytest.raises(CommandError, match=r"Not the same: .* give another bracket 2\.") as refusal:
        check({"draw": [GOOD["draw"][0], *second]})
    assert refusal.value.returncode == 1
    assert r"Gus\x1b[2J" in str(refusal.value).partition("Dealt again")[2]


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (TEXT[:200], "not valid JSON"),
        ("[]", "must be a JSON object that holds a draw"),
        pytest.param(" " * (MAX_BYTES + 1), "at most 2 MB", id="too big"),
        ({"format": "bowling-season"}, 'format: must be "bowling-draw"'),
        ({"version": 2}, "needs a newer program"),
        ({"seed": "7"}, "seed: must be a whole number"),
        ({"draw": []}, "nothing to check"),
        ({"draw": [[1, 8]]}, r"draw\[0\]\[1\]: there is no entrant 8"),
        ({"draw": [[1, "Bob"]]}, r"draw\[0\]\[1\]: must be a whole number"),
        ({"entrants": GOOD["entrants"][::-1]}, r"entrants\[0\].number: must be 1"),
        ({"kind": "mystery-doubles"}, r"entrants\[0\].entries: must be 1"),
        (
            {"entrants": [{"number": at, "name": "A", "entries": 2000} for at in range(1, 10)]},
            "more than 2,000 brackets",
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_place(check, content, fault):
    with pytest.raises(CommandError, match=fault):
        check(content)


def test_a_file_that_is_not_there(tmp_path):
    with pytest.raises(CommandError, match="file not found"):
        call_command("check_draw", str(tmp_path / "none.json"))
