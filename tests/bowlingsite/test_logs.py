import pytest

from bowlingsite.logs import redact
from tests.scorer import Scorer


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("Not Found: /link/invite/s3cr-et_/ again", "Not Found: /link/[hidden] again"),
        ("next=%2Flink%2Fs3cret%2F", "next=%2Flink%2F[hidden]"),
        ("Conflict: /games/abcdefghij-klmnopqrs_t/live/", "Conflict: /games/[hidden]/live/"),
        ("smtp://ann@example.org:p@ss/word@mail:25 failed", "smtp://ann@example.org:[hidden]@mail:25 failed"),
        ("host=db password=hunter2 user=ann", "host=db password=[hidden] user=ann"),
        ("http://127.0.0.1:8000/seasons/demo/", "http://127.0.0.1:8000/seasons/demo/"),
    ],
)
def test_secrets_are_hidden(line, logged):
    assert redact(line) == logged


def test_a_real_log_names_requests_but_no_secret(site):
    site.env["BOWLING_LOG_REQUESTS"] = "1"
    host = Scorer(site.start().url).start("Ada")
    link = host.scoring_link()
    Scorer(site.url).open_link(link).press("X")
    assert "POST '/games/[hidden]/sides/1/entries/' 200" in site.log
    assert link.split("/")[-2] not in site.log
    assert host.path.split("/")[2] not in site.log
