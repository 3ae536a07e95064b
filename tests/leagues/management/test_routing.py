import secrets

import pytest
from django.contrib import messages
from django.contrib.messages.storage import default_storage
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse

from leagues.core.services.links import scoring_link
from leagues.management.routing import declaration_of, get_writes
from leagues.models import Side
from tests.addresses import routes
from tests.captains import bowl_tonight
from tests.factories import UserFactory, doubles_season
from tests.site.test_who_may_do_what import writes


@pytest.mark.parametrize(
    ("path", "pool", "watches"),
    [
        ("/healthz", "health", None),
        ("/static/css/site.css", "sheets", None),
        ("/games/abc/live/", "sheets", "sheet"),
        ("/games/abc/captains/1/live/", "sheets", "sheet"),
        ("/board/", "pages", "board"),
        ("/seasons/a/reports/1/1/", "pages", None),
        ("/seasons/a/reports/1/1.pdf", "files", None),
        ("/no/such/page.pdf", "pages", None),
    ],
)
def test_a_path_has_its_views_declaration(path, pool, watches):
    view, _ = declaration_of(path)
    assert (view.pool, view.watches) == (pool, watches)


def test_every_sheet_and_download_has_its_pool():
    for name, pattern, parameters in routes():
        if (
            pattern.startswith("games/")
            or "extension" in parameters
            or pattern.endswith(("pdf", "csv", "json"))
        ):
            values = {each: {"extension": "csv", "name": "ledger"}.get(each, 1) for each in parameters}
            view, _ = declaration_of(reverse(name, kwargs=values))
            expected = "sheets" if pattern.startswith("games/") else "files"
            # A sheet's side action needs the season's replay, which must not run beside the balls.
            assert view.pool == ("pages" if name == "sheet_pots" else expected), name


def is_writer(rf, client, address):
    """Visits the address, which must write just if the router said that it would."""
    rf.cookies = client.cookies
    is_expected = get_writes(rf.get(address))
    with writes() as written:
        assert client.get(address).status_code == 200
    assert bool(written) == is_expected
    return is_expected


@pytest.mark.django_db
def test_a_sheet_is_a_writer_only_to_use_a_pass_or_to_store_its_lineups(rf, client):
    bowl_tonight(doubles_season())
    side = Side.objects.first()
    with_pass = client.get(reverse("open_link", args=[scoring_link(side).secret]))["Location"]
    assert not is_writer(rf, client, reverse("sheet_watch", args=[side.sheet.key]))
    for browser in (client, Client()):
        assert [is_writer(rf, browser, with_pass) for _ in range(2)] == [True, False]


@pytest.mark.django_db
@pytest.mark.parametrize(("length", "is_in_session"), [(10, False), (3000, True)])
def test_a_page_writes_once_to_show_messages_that_fit_no_cookie(rf, client, length, is_in_session):
    request, response = rf.get("/"), HttpResponse()
    request.session = client.session
    storage = default_storage(request)
    storage.add(messages.INFO, secrets.token_hex(length))
    storage.update(response)
    request.session.save()
    client.cookies.update(response.cookies)
    assert [is_writer(rf, client, "/") for _ in range(2)] == [is_in_session, False]


@pytest.mark.django_db
def test_a_session_that_a_new_password_has_ended_is_refused_with_no_write(client):
    account = UserFactory()
    client.force_login(account)
    account.set_password("another")
    account.save()
    with writes() as written:
        assert client.get(reverse("account")).status_code == 302
    assert (written, client.cookies["sessionid"].value) == ([], "")
