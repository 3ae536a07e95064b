import gzip
import re

import pytest

from scoring.readers import MAX_BYTES, read_games
from tests.scoring.readers.samples import CARD, EVERY_FORMAT, GAME_PER_LINE, SCORES, faults, scores

every_format = pytest.mark.parametrize("text", EVERY_FORMAT.values(), ids=EVERY_FORMAT)


def as_cells(text, separator, quote=""):
    rows = [[*re.split(r":? |[\t,]", line), "", ""] for line in text.splitlines()]
    return "\r\n".join(separator.join(f"{quote}{cell}{quote}" for cell in row) for row in rows)


SAVES = {
    "windows": lambda text: text.replace("\n", "\r\n") + "\x1a",
    "old mac": lambda text: text.replace("\n", "\r"),
    "converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "no last newline": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "padded": lambda text: text.replace("\n", "\xa0\n\u200b "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "comments": lambda text: f"# Bowled on lane 4\n{text}# Good night\n",
    "code fence": lambda text: f"```text\n{text}```\n",
    "commas": lambda text: as_cells(text, ","),
    "tabs": lambda text: as_cells(text, "\t"),
    "semicolons": lambda text: "sep=;\n" + as_cells(text, ";"),
    "quoted": lambda text: as_cells(text, ",", '"'),
    "decimals": lambda text: re.sub(r"(?<![^\s,])(\d+)(?=[\s,])(?! X)", r"\1.0", text),
}


@every_format
@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_however_it_was_saved(text, save):
    assert scores(save(text)) == SCORES


@every_format
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_whatever_its_encoding(text, encoding):
    assert scores(text.encode(encoding)) == SCORES


@every_format
@pytest.mark.parametrize(
    "title",
    [
        "Club night",
        "2031",
        "20310214",
        "Week 3",
        "Lane: 7",
        "Date: 2031-02-14",
        "Tuesday, 14/02/2031, 19:30",
        "Season 2030/31: lanes 5 and 6",
        "Name\tPins",
        "Name," + ",".join(f"Ball {number}" for number in range(1, 22)),
        "Spieler;" + ";".join(map(str, range(1, 11))),
        "Division 2\n",
    ],
)
def test_a_title_or_header_is_skipped(text, title):
    assert scores(f"{title}\n{text}") == SCORES


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zoë", "cp1252"), ("O’Neil", "cp1252"), ("Пётр", "utf-8"), ("李明", "utf-16-le")]
)
def test_one_short_name_is_enough_to_be_read_rightly(name, encoding):
    assert scores(f"{name}: XXXXXXXXXXXX".encode(encoding)) == [(name, 300)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("\ufeff\n,,\n# nothing\n", "empty"),
        (gzip.compress(CARD.encode(), mtime=0), "binary"),
        (b"%PDF-1.7\n", "binary"),
        (b"\x01\x02\x03\x04", "binary"),
        (CARD + "\0", "binary"),
        (CARD.encode("utf-16")[:-1], "cut short"),
        ("\r" * 2_000_000, "empty"),
        ("Dear all\nSee you soon", "no games found"),
        ("Dear all, hello\nSee you soon", "no finished game"),
        (CARD + "7" * 3000, "line 24: this line is longer than 2,000"),
        ("1000001\nOmar\n10\n", "1,000,000 players"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_file_of_no_games_is_refused(content, message):
    assert message in faults(content)


def test_a_file_past_the_limit_is_refused():
    assert "64 MB" in faults(bytes(MAX_BYTES + 1))


@pytest.mark.parametrize(
    ("reader", "lines"),
    [
        ("game_per_line", "P{0}: XXXXXXXXXXXX\n"),
        ("ball_per_line", "P{0} 10\n" * 12),
        ("files", "P{0} 10\n" * 12 + "Q{0} 10\n" * 40),
    ],
    ids=lambda value: value[:13],
)
def test_one_player_too_many_is_refused(monkeypatch, reader, lines):
    monkeypatch.setattr(f"scoring.readers.{reader}.MAX_PLAYERS", 2)
    assert "1,000,000 players" in faults("".join(map(lines.format, "abc")))


@pytest.mark.parametrize("line", ["# scoring: no-tap-9", "#Scoring = No Tap 9,,", "scoring: no-tap-9"])
def test_a_file_names_its_scoring_unless_overruled(line):
    text = f"{line}\nOmar: 9 9 9 9 9 9 9 9 9 9 9 9\n"
    assert scores(text) == [("Omar", 300)]
    assert "more than 10 pins" in faults(text, scoring="standard")


def test_an_unknown_or_second_scoring_is_refused():
    assert "line 1: unknown scoring 'duckpin'" in faults(f"# scoring: duckpin\n{CARD}")
    assert "unknown scoring 'no-tap'" in faults(f"Scoring: no tap\n{CARD}")
    assert "line 4: a file has one" in faults(f"# scoring: standard\n{GAME_PER_LINE}# scoring: no-tap-8")


@pytest.mark.parametrize("option", ["order", "scoring"])
def test_an_unknown_option_is_refused(option):
    with pytest.raises(ValueError, match=f"unknown {option}"):
        read_games(CARD.encode(), **{option: "other"})


@every_format
def test_progress_runs_from_nothing_to_everything(text):
    reports = []
    scores(text, progress=lambda done, total: reports.append(done / total))
    assert reports == [0, 1]
