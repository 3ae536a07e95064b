from ipaddress import ip_network

import pytest

from tests.scorer import Scorer

BEHIND_PROXY = {"BOWLING_SITE_URL": "https://scores.example.org", "BOWLING_TRUSTED_PROXIES": "127.0.0.1"}


@pytest.mark.parametrize(
    ("trusted", "forwarded", "visitor", "secure"),
    [
        ([], "192.0.2.7", "127.0.0.1", False),
        (["10.0.0.0/8"], "192.0.2.7", "127.0.0.1", False),
        (["127.0.0.1"], "198.51.100.1, 192.0.2.7", "192.0.2.7", True),
        (["127.0.0.1", "10.0.0.0/8"], "198.51.100.1, 2001:db8::7, 10.1.1.1", "2001:db8::7", True),
        (["127.0.0.1"], "nonsense", "127.0.0.1", True),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(
    client, settings, trusted, forwarded, visitor, secure
):
    settings.TRUSTED_PROXIES = [ip_network(each) for each in trusted]
    headers = {"x-forwarded-for": forwarded, "x-forwarded-proto": "https"}
    request = client.get("/nowhere/", headers=headers).wsgi_request
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (visitor, secure)


def test_two_variables_make_a_clean_https_deployment(site):
    site.env |= BEHIND_PROXY | {"BOWLING_LOG_REQUESTS": "1"}
    assert "no issues (2 silenced)" in site.manage("check", "--deploy", "--fail-level", "WARNING").stdout
    visitor = Scorer(site.start().url)
    assert visitor.request("/").headers["Location"] == "https://scores.example.org/"
    assert visitor.request("/healthz").status == 200

    headers = {"Host": "scores.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
    visitor.connection.request("GET", "/", headers=headers)
    response = visitor.connection.getresponse()
    assert response.status == 200
    assert "Secure" in response.headers["Set-Cookie"]
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "192.0.2.7 GET '/' 200" in site.log
