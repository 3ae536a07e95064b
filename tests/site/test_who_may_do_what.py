"""Walks every route in every role, against the table in permissions.py."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection
from django.urls import reverse
from django.utils.html import escape

from leagues.management.routing import get_writes
from tests.addresses import route_of, routes
from tests.site.league import JUNIORS_SURNAME, MARKUP, ROLES, SampleLeague, undone
from tests.site.pages import page_of
from tests.site.permissions import NOBODY, PERMISSIONS, allows
from tests.site.safety import faults_in, secrets_of, words_of

pytestmark = pytest.mark.django_db
# To a tournament, these are the same as a stranger or a treasurer.
NOTHING_TO_A_TOURNAMENT = ("watcher", "scorer", "captain", "owner", "seller")
POSTING_TO_ALL = ("stranger", "administrator")
# Within a test, a transaction begins as a savepoint. Outside one, it would take SQLite's lock.
_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE|SAVEPOINT)\b")


@contextmanager
def writes():
    """The statements that could wait for a lock."""
    seen = []

    def note(execute, sql, *arguments):
        seen.extend([sql] if _WRITE.match(sql) else [])
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        yield seen


def changes_in(written):
    return [sql for sql in written if "SAVEPOINT" not in sql and '"django_session"' not in sql]


def is_refusal(name, response):
    if name in ("import_preview", "season_file_preview") and response.get("Location") == reverse(
        "import_scores"
    ):
        return True  # Someone else's file is treated as one that has gone.
    if name == "admin:logout":
        return response.get("Location") != "/"
    to_sign_in = response.get("Location", "").startswith((reverse("login"), reverse("admin:login")))
    return to_sign_in or response.status_code in (403, 404, 405)


def test_every_route_is_in_the_table():
    addresses = SampleLeague().addresses
    assert {name.split("(")[0] if name.endswith(")") else name for name in PERMISSIONS} == {
        name for name, _, _ in routes()
    }
    assert addresses.keys() == PERMISSIONS.keys()
    assert [name for name, address in addresses.items() if not name.startswith(route_of(address))] == []


def rights(name, role, is_public):
    return {method: allows(who, role, is_public=is_public) for method, who in PERMISSIONS[name].items()}


def methods_to_try(name, role, is_public):
    may = rights(name, role, is_public)
    # The private league shows that these are turned away, and a stranger that a public one does it too.
    if is_public and role in ("watcher", "scorer", "owner") and not any(may.values()):
        return []
    # A page that takes no POST would only be made again. Two roles show that it writes nothing.
    if may["GET"] and PERMISSIONS[name]["POST"] == NOBODY and role not in POSTING_TO_ALL:
        return ["GET"]
    return list(may)


def faults_for(league, role):
    client, is_public = league.client(role), league.league.is_public
    # Those who can read a private league see nothing more in a public one.
    if is_public and all(rights(name, role, True) == rights(name, role, False) for name in PERMISSIONS):
        return
    for name, address in league.addresses.items():
        if role in NOTHING_TO_A_TOURNAMENT and address.startswith("/tournaments/"):
            continue
        may = rights(name, role, is_public)
        for method in methods_to_try(name, role, is_public):
            with undone(client), writes() as written:
                response = client.generic(method, address)
            found = list(faults_in(response, page_of(address, response), league, role))
            # A page that takes no POST may answer one as it does a GET.
            reads_anyway = method == "POST" and may["GET"] and PERMISSIONS[name]["POST"] == NOBODY
            if response.status_code >= 500 or (
                is_refusal(name, response) == may[method] and not reads_anyway
            ):
                found.append(f"answers {response.status_code}")
            if (changes := changes_in(written)) and not may[method]:
                found.append(f"writes: {changes[0][:60]}")
            if written and method == "GET" and not get_writes(response.wsgi_request):
                found.append(f"writes, so its view needs @served(get_writes=...): {written[0][:60]}")
            yield from (f"{role}: {method} {name} {fault}" for fault in found)


@pytest.mark.slow
@pytest.mark.parametrize("is_public", [True, False], ids=["public", "private"])
def test_each_role_gets_what_the_table_says(is_public):
    league = SampleLeague(is_public=is_public)
    faults = [fault for role in ROLES for fault in faults_for(league, role)]
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_a_post_needs_a_csrf_token():
    league = SampleLeague()
    for role in ("stranger", "administrator"):
        client, accepted = league.client(role, enforce_csrf_checks=True), set()
        for name, address in league.addresses.items():
            with undone(client), writes() as written:
                if client.post(address).status_code != 403 or changes_in(written):
                    accepted.add(name)
        assert accepted == {"unsubscribe", "stop_mail"}, role


@pytest.mark.slow
def test_what_is_looked_for_is_shown_to_those_who_may_see_it():
    league, shown = SampleLeague(is_public=False), ""
    for role, names in {"administrator": league.addresses, "bowler": ["own_scores"]}.items():
        client = league.client(role)
        shown += "".join(client.get(league.addresses[name]).getvalue().decode("latin-1") for name in names)
    assert escape(MARKUP) in shown
    for name in ("report_pdf", "season_scores(workbook)", "sheet", "standings_file(json)"):
        assert JUNIORS_SURNAME in words_of(league.client("secretary").get(league.addresses[name]).getvalue())
    assert [
        secret for secret, audience in secrets_of(league).items() if audience and secret not in shown
    ] == []
