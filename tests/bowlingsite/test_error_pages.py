"""No test of a page here may use the database, which proves that the pages do not."""

import errno
import sqlite3

import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import OperationalError
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from bowlingsite import urls
from bowlingsite.urls import handler400, handler403, handler404, handler500  # noqa: F401

pytestmark = pytest.mark.urls(__name__)


def fail(request, kind):
    if kind == "query":
        try:
            sqlite3.connect(":memory:").execute("SELECT nonsense")
        except sqlite3.Error as error:
            raise OperationalError from error
    if kind == "session":
        raise BadRequest from OperationalError("connection refused")
    raise {
        "bug": KeyError("private detail"),
        "denied": PermissionDenied("Only <secretaries> can."),
        "bad": BadRequest(),
        "disk": OSError(errno.ENOSPC, "No space left on device"),
        "database": OperationalError("connection refused"),
    }[kind]


urlpatterns = [
    path("fail/<kind>/", fail),
    path("form/", lambda request: HttpResponse(len(request.POST))),
    *urls.urlpatterns,
]


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/nowhere/", 404, "There is no page here"),
        ("/link/a%00b/", 404, "There is no page here"),
        ("/fail/bad/", 400, "could not be read"),
        ("/fail/denied/", 403, "Only &lt;secretaries&gt; can."),
        ("/fail/bug/", 500, "went wrong on our side"),
        ("/fail/query/", 500, "went wrong on our side"),
        ("/fail/disk/", 503, "cannot use its database"),
        ("/fail/database/", 503, "cannot use its database"),
        ("/fail/session/", 503, "cannot use its database"),
    ],
)
def test_each_failure_has_its_page(address, status, words):
    response = Client(raise_request_exception=False).get(address)
    assert response.status_code == status
    assert words in response.text
    assert "private detail" not in response.text


def test_a_form_without_its_token():
    response = Client(enforce_csrf_checks=True).post("/form/")
    assert (response.status_code, "out of date" in response.text) == (403, True)


def test_too_much_at_once(client, settings):
    assert client.post("/form/", CONTENT_LENGTH=str(settings.LARGEST_REQUEST + 1)).status_code == 413
    assert "too much to send" in client.post("/form/", {"field": [""] * 5001}).text


@pytest.mark.django_db  # An unknown name might be the chosen public address.
def test_only_local_and_configured_names_are_answered(client):
    assert client.get("/form/", headers={"host": "desk.local:8000"}).status_code == 200
    assert "BOWLING_ALLOWED_HOSTS" in client.get("/form/", headers={"host": "stranger.example"}).text
