import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.scoring.readers.samples import BY_PLAYER, CARD, NOTATION, card

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, ROOT / "manage.py", "score_file"]
PRINTED = "Player Renée scored 162\nPlayer Omar scored 125\n"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def score(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "games.txt").write_text(text, "utf-8")
        call_command("score_file", str(tmp_path / "games.txt"), *options)
        return capsys.readouterr().out

    return run


@pytest.fixture
def environment(tmp_path):
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"BOWLING_DATA_DIR": str(tmp_path / "data"), "PYTHONIOENCODING": "iso8859-5"}


def test_the_sample_file_is_scored(capsys):
    call_command("score_file", str(ROOT / "input.txt"))
    assert capsys.readouterr().out.splitlines() == [
        "Player Maya scored 190",
        "Player Tomás scored 158",
        "Player Priya scored 177",
    ]


def test_options_choose_the_order_and_the_scoring(score):
    assert score(BY_PLAYER, "--order", "by-player") == PRINTED
    assert score("Kim: " + "7/" * 10, "--scoring", "current-frame") == "Player Kim scored 170\n"


def test_a_dash_reads_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CARD.encode("utf-16"))))
    call_command("score_file", "-")
    assert capsys.readouterr().out == PRINTED


def test_the_sheet_shows_marks_splits_and_running_totals(score):
    lines = score("Kim: 9/ X F7 S81 X X -/ 6- X S7/S8", "--format", "sheet").splitlines()
    assert lines[0] == "Kim: 153"
    assert lines[4] == "│ 9 / │   X │ F 7 │(8) 1│   X │   X │ - / │ 6 - │   X │(7) / (8)│"
    assert lines[5] == "│  20 │  37 │  44 │  53 │  73 │  93 │ 109 │ 115 │ 135 │     153 │"


def test_json_holds_the_whole_game(score):
    first, second = json.loads(score(CARD, "--format", "json"))
    assert (first["bowler"], first["score"], first["frames"]) == ("Renée", 162, NOTATION)
    assert (second["scoring"], second["rolls"][:2], second["totals"][:2]) == ("standard", [4, 4], [8, 28])


def test_names_stay_text(score):
    text = card(names=["=1+1", "Lee,\x1b[2J Kim"])
    rows = list(csv.DictReader(io.StringIO(score(text, "--format", "csv"))))
    assert [(row["bowler"], row["score"]) for row in rows] == [("'=1+1", "162"), ("Lee,\\x1b[2J Kim", "125")]
    assert "\x1b" not in score(text) + score(text, "--format", "sheet")


def test_a_bad_file_prints_its_faults_and_no_scores(score, capsys):
    with pytest.raises(CommandError, match="was not scored"):
        score(CARD.replace("4 4", "6 5"))
    assert capsys.readouterr() == ("", "line 5: Omar, frame 1: 6 and 5 is more than 10 pins\n")


@pytest.mark.parametrize(("name", "message"), [("missing.txt", "not found"), ("", "cannot read")])
def test_a_missing_file_or_a_folder_is_refused(tmp_path, name, message):
    with pytest.raises(CommandError, match=message):
        call_command("score_file", str(tmp_path / name))


def test_a_long_run_shows_progress_on_a_terminal_only(score, monkeypatch, capsys):
    text = CARD + ("# " + "padding " * 100 + "\n") * 1300
    terminal = Terminal()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal)
    assert score(CARD) == PRINTED
    assert not terminal.getvalue()
    assert score(text) == PRINTED
    assert "Scoring" in terminal.getvalue()


def test_it_needs_no_database_and_no_unicode_terminal(environment):
    run = subprocess.run(
        [*COMMAND, "-", "--format=sheet"], input=CARD.encode(), capture_output=True, env=environment
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert run.stdout.splitlines()[0] == b"Ren\\xe9e: 162"
    assert run.stdout.splitlines()[1].startswith(b"+-----+")
    assert not Path(environment["BOWLING_DATA_DIR"]).exists()


def test_it_loads_nothing_of_the_site(environment):
    environment["PYTHONPROFILEIMPORTTIME"] = "1"
    run = subprocess.run([*COMMAND, ROOT / "input.txt"], capture_output=True, text=True, env=environment)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "scoring.readers" in imported
    assert not imported & {"leagues", "pydantic", "filelock", "django.urls"}


def test_names_are_printed_in_utf8_when_no_locale_is_set(environment):
    environment["PYTHONIOENCODING"] = "ascii"
    run = subprocess.run([*COMMAND, "-"], input=CARD.encode(), capture_output=True, env=environment)
    assert run.stdout.decode().splitlines() == PRINTED.splitlines()


@pytest.mark.skipif(os.name != "posix", reason="Only POSIX reports a closed pipe as such.")
def test_a_closed_pipe_ends_it_quietly(environment):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(
        [*COMMAND, ROOT / "input.txt"], stdout=writer, stderr=subprocess.PIPE, env=environment
    )
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


def test_out_writes_utf_8_once_the_file_has_proved_good(score, tmp_path):
    out = tmp_path / "scores.txt"
    assert score(CARD, "--out", out) == ""
    with pytest.raises(CommandError, match="was not scored"):
        score("Kim: X X", "--out", out)
    assert out.read_bytes() == PRINTED.encode()


def test_out_never_overwrites_the_games(score, tmp_path):
    with pytest.raises(CommandError, match="the file that is being scored"):
        score(CARD, "--out", tmp_path / "games.txt")
    assert (tmp_path / "games.txt").read_text("utf-8") == CARD
