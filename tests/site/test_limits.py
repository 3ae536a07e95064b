"""Past a stated limit, a command or the server refuses plainly, in a process whose memory is capped."""

import io
import json
import re
import sys
import zipfile
from contextlib import closing
from datetime import date
from http.client import HTTPConnection

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from bowlingsite.network import LOOPBACK
from leagues.exchange.xlsx.writing import write_workbook
from tests.leagues.exchange.season_samples import with_value
from tests.server import ROOT, Server

MB = 1 << 20
CAP = 512 * MB
# Only Linux enforces the cap. Elsewhere the refusals are checked without it.
_CAPPED = f"""
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, ({CAP}, {CAP}))
from bowlingsite.__main__ import main
main()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    # Each further arena reserves 64 MB of addresses that it never uses.
    env = {"PYTHONPATH": str(ROOT), "MALLOC_ARENA_MAX": "1"}
    return Server(tmp_path_factory.mktemp("capped"), env=env, program=(sys.executable, "-c", _CAPPED))


def larger_than_memory(file):
    file.truncate(2 * CAP)


def lines(count, line, heading=""):
    def write(file):
        file.write(heading.encode())
        file.writelines(f"{line.format(number)}\n".encode() for number in range(count))

    return write


def workbook_that_unpacks_to(megabytes):
    def write(file):
        with (
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open("xl/worksheets/sheet1.xml", "w") as sheet,
        ):
            for _ in range(megabytes):
                sheet.write(b" " * MB)

    return write


def workbook_with(rows):
    def write(file):
        plain = io.BytesIO()
        write_workbook(plain, "Scores", {"Date": 9, "Bowler": 9, "Score": 9}, iter([]))
        with zipfile.ZipFile(plain) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, 1) as target:
            for name in source.namelist():
                before, end, after = source.read(name).partition(b"</sheetData>")
                with target.open(name, "w") as part:
                    part.writelines([before, *(rows if end else ()), end, after])

    return write


def season_with(*path, value):
    return lambda file: file.write(json.dumps(with_value(path, value)).encode())


def repeated(text, *, megabytes, start="", end=""):
    return lambda file: file.write((start + text * (megabytes * MB // len(text)) + end).encode())


def numbered(count, **fields):
    return [{"number": number, **fields} for number in range(1, count + 1)]


SHEET_HEADING = "Date,Bowler,Score\n"
MANY_GAMES = "Date,Bowler," + ",".join(f"Game {number}" for number in range(1, 21)) + "\n"
LIMITS = {
    "64 MB": ("score_file", larger_than_memory, "64 MB"),
    "a card's count": ("score_file", lines(20, "10", "1000001\nKim\n"), "1,000,000"),
    "game lines": ("score_file", lines(1_000_001, "P{}: XXXXXXXXXXXX"), "1,000,000"),
    "one long line": ("score_file", repeated("X ", megabytes=63, start="Kim: "), "2,000"),
    "20 MB": ("import_scores", larger_than_memory, "20 MB"),
    "200 MB unpacked": ("import_scores", workbook_that_unpacks_to(201), "200 MB unpacked"),
    "rows": ("import_scores", lines(200_001, "2026-10-13,P{},150", SHEET_HEADING), "200,000"),
    "columns": ("import_scores", repeated("a,", megabytes=19, start=SHEET_HEADING), "500"),
    "one cell of 190 MB": (
        "import_scores",
        workbook_with([b'<row><c t="inlineStr"><is><t>', *[b"a" * MB] * 190, b"</t></is></c></row>"]),
        "32,767",
    ),
    "a row that hides its size": (
        "import_scores",
        workbook_with([b"<row>", *[b"<c/>" * 100_000 + b"<!--</row>-->"] * 100, b"</row>"]),
        "too much besides scores",
    ),
    "cells": (
        "import_scores",
        lines(199_000, "2026-10-13,P,150" + "," * 60 + "😀", SHEET_HEADING),
        "8,000,000",
    ),
    "values": (
        "import_scores",
        lines(199_000, "2026-10-13,P,150,a{0},b{0},c{0}", SHEET_HEADING),
        "500,000 diff",
    ),
    "a night's games": (
        "import_scores",
        lines(30_000, "2026-10-13,P{}" + ",99" * 20, MANY_GAMES),
        "500,000 games",
    ),
    "people": ("import_scores", lines(50_001, "2026-10-13,P{},150", SHEET_HEADING), "50,000 bowlers"),
    "faults": ("import_scores", lines(190_000, "2026-10-13,P,1,1" + ",x" * 18, MANY_GAMES), "10,000 faults"),
    "50 MB": ("import_season", larger_than_memory, "50 MB"),
    "bowlers": ("import_season", season_with("bowlers", value=[{"id": "a"}] * 5001), "5,?000 bowlers"),
    "millions of bowlers": (
        "import_season",
        repeated("{},", megabytes=47, start='{"format":"bowling-season","version":1,"bowlers":[', end="{}]}"),
        "more than any season",
    ),
    "millions of texts": (
        "import_season",
        repeated('"ab",', megabytes=47, start='["😀",'),
        "more than any season",
    ),
    "one long text": ("import_season", repeated("a", megabytes=47, start='["😀', end='"]'), "not a list"),
    "teams": ("import_season", season_with("teams", value=numbered(65, name="Team")), "64 teams"),
    "lineup": ("import_season", season_with("rules", "team_size", value=9), "team_size.* 8"),
    "games": ("import_season", season_with("rules", "games_per_night", value=7), "games_per_night.* 6"),
    "weeks": ("import_season", season_with("weeks", value=numbered(61, date="2027-03-04")), "60 weeks"),
}


@pytest.mark.parametrize(("command", "write", "limit"), LIMITS.values(), ids=LIMITS)
def test_a_command_refuses_a_file_past_a_limit(site, command, write, limit):
    path = site.folder / "input"
    with path.open("wb") as file:
        write(file)
    done = site.manage(command, path.name, check=False)
    path.unlink()
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    assert re.search(limit, done.stderr), done.stderr


@pytest.mark.parametrize(
    ("write", "count"),
    [
        (lines(32_000, "😀{}" + "é" * 950 + ": XXXXXXXXXXXX"), 32_000),
        (repeated("\n", megabytes=63, start="Kim: XXXXXXXXXXXX", end="😀: XXXXXXXXXXXX"), 2),
    ],
    ids=["long names", "blank lines"],
)
def test_a_file_just_within_the_limits_is_scored(site, write, count):
    with (site.folder / "input").open("wb") as file:
        write(file)
    assert site.manage("score_file", "input").stdout.count("scored 300") == count


def test_a_large_workbook_is_read_apart_and_whole(site):
    rows = ([date(2026, 1, 1 + number // 200), f"P{number % 200}", 150] for number in range(6000))
    with (site.folder / "input").open("wb") as file:
        write_workbook(
            file, "Scores", {"Date": 9, "Bowler": 9, "Score": 9}, ([*row, "x" * 99] for row in rows)
        )
    assert "6,000" in site.manage("import_scores", "input", "--dry-run").stdout


def post(site, path, body, content_type="application/x-www-form-urlencoded", **headers):
    token = "a" * 32
    headers |= {"Content-Type": content_type, "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    with closing(HTTPConnection(LOOPBACK, site.port, timeout=60)) as connection:
        connection.request("POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_the_server_refuses_a_request_past_a_limit(site):
    upload = {"action": "score", "score-file": SimpleUploadedFile("scores.csv", b"a" * (20 * MB + 1))}
    too_much = "too much to send"
    with site:
        for request, headers, status, words in [
            (("/import/", encode_multipart(BOUNDARY, upload), MULTIPART_CONTENT), {}, 200, "limit is 20 MB"),
            (("/import/", b"", MULTIPART_CONTENT), {"Content-Length": str(2 * CAP)}, 413, too_much),
            (("/import/", b"a" * (30 * MB), MULTIPART_CONTENT), {}, 413, too_much),
            (("/", b"a" * (20 * MB)), {}, 400, too_much),
            (("/", b"a=1&" * 10_000), {}, 400, too_much),
        ]:
            answered, page = post(site, *request, **headers)
            assert (answered, words in page) == (status, True)
    assert "MemoryError" not in site.log
