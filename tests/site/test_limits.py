"""Past a stated limit, a command or the server refuses plainly, in a process whose memory is capped."""

import shutil
import sys
from contextlib import closing
from datetime import date
from http.client import HTTPConnection

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from bowlingsite.network import LOOPBACK
from leagues.exchange.xlsx import write_workbook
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
def site(tmp_path_factory, sqlite_tables):
    # Each further arena reserves 64 MB of addresses that it never uses.
    env = {"PYTHONPATH": str(ROOT), "MALLOC_ARENA_MAX": "1"}
    server = Server(tmp_path_factory.mktemp("capped"), env=env, program=(sys.executable, "-c", _CAPPED))
    shutil.copytree(sqlite_tables, server.data_dir)
    return server


def larger_than_memory(file):
    file.truncate(2 * CAP)


def widest_rows(file):
    file.write(b"Date,Bowler,Score\n" + f"2026-10-13,P,150{',' * 60}😀\n".encode() * 199_000)


def millions_of_bowlers(file):
    file.write(b'{"format":"bowling-season","version":1,"bowlers":[' + b"{}," * 15 * MB + b"{}]}")


# One real input for each command. The readers' own tests try every limit, made small.
LIMITS = {
    "score_file": (larger_than_memory, "64 MB"),
    "import_scores": (widest_rows, "8,000,000 cells"),
    "import_season": (millions_of_bowlers, "more than any season"),
}


@pytest.mark.parametrize("command", LIMITS)
def test_a_command_refuses_a_file_past_a_limit(site, command):
    write, limit = LIMITS[command]
    path = site.folder / "input"
    with path.open("wb") as file:
        write(file)
    done = site.manage(command, path.name, check=False)
    path.unlink()
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    assert limit in done.stderr


def test_a_file_just_within_the_limits_is_scored(site):
    lines = (f"😀{number}{'e' * 1900}: XXXXXXXXXXXX\n" for number in range(32_000))
    (site.folder / "input").write_text("".join(lines), encoding="utf-8")
    assert site.manage("score_file", "input").stdout.count("scored 300") == 32_000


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
