import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.test import RequestFactory

from leagues.lanes.views import polling
from leagues.models import Sheet
from tests.sheets import SheetClient

pytestmark = pytest.mark.django_db


@pytest.fixture
def poll(monkeypatch):
    """Polls the whole site, as a stranger unless `as_owner`, and gives the status and the body."""
    monkeypatch.setattr(polling, "_FRESH_SECONDS", -1)
    monkeypatch.setattr(polling, "_SHARED_SECONDS", 60)
    application = polling.answer_polls(WSGIHandler())

    def send(sheet, seen, *, mode="watch", as_owner=False):
        factory, statuses = RequestFactory(), []
        if as_owner:
            factory.cookies = sheet.client.cookies
        environ = factory.get(sheet.url("sheet_live"), {"mode": mode, "seen": seen}).environ
        # As the test client does, so that the test's transaction survives the request.
        request_started.disconnect(close_old_connections)
        body = b"".join(application(environ, lambda status, headers: statuses.append(int(status[:3]))))
        return statuses[0], body.decode()

    yield send
    request_started.connect(close_old_connections)


def after_a_strike(*, public):
    sheet = SheetClient.start("Ann")
    Sheet.objects.update(is_on_board=public)
    seen = sheet.sheet.revision
    return sheet.bowl("x"), seen


def test_watchers_of_an_unchanged_sheet_share_one_query(poll, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(polling, "_FRESH_SECONDS", 60)
    sheet = SheetClient.start("Ann")
    seen = sheet.sheet.revision
    with django_assert_num_queries(1):
        assert {poll(sheet, seen) for _ in range(50)} == {(204, "")}


def test_watchers_of_a_changed_public_sheet_share_one_reply(poll, monkeypatch, django_assert_num_queries):
    sheet, seen = after_a_strike(public=True)
    first = poll(sheet, seen)
    assert "Score 10." in first[1]
    monkeypatch.setattr(polling, "_FRESH_SECONDS", 60)
    with django_assert_num_queries(0):
        assert poll(sheet, seen) == first


def test_a_shared_reply_ends_with_the_next_ball(poll):
    sheet, seen = after_a_strike(public=True)
    poll(sheet, seen)
    assert "Score 30." in poll(sheet.bowl("x"), seen)[1]


def test_a_shared_reply_does_not_outlast_its_sheets_being_public(poll, monkeypatch):
    sheet, seen = after_a_strike(public=True)
    poll(sheet, seen)
    Sheet.objects.update(is_on_board=False)
    monkeypatch.setattr(polling, "_SHARED_SECONDS", 0)
    assert poll(sheet, seen)[0] == 404


@pytest.mark.parametrize(("public", "mode"), [(False, "watch"), (True, "score")])
def test_what_only_the_owner_may_see_is_not_shared(poll, public, mode):
    sheet, seen = after_a_strike(public=public)
    owners = poll(sheet, seen, mode=mode, as_owner=True)
    assert owners[0] == 200
    assert poll(sheet, seen, mode=mode) != owners
