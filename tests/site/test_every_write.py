"""Sends every write in the URL table twice, and from a stale page. A route not in writes.py fails here."""

import re
from contextlib import contextmanager
from functools import partial

import pytest
from django.apps import apps
from django.db import connection

from leagues.core.services import writing
from leagues.models import Change, Link
from tests.addresses import route_of, routes
from tests.factories import UserFactory
from tests.site.league import SampleLeague, undone
from tests.site.pages import page_of
from tests.site.permissions import PERMISSIONS
from tests.site.writes import ASKED, BOTH, CASES, NOT_WRITES, NOTHING, TOLD

pytestmark = pytest.mark.django_db
# These hold who is signed in, who opened a link, the post's progress and a file's preview: no league's facts.
ASIDE = ("session", "access", "browser", "grant", "receipt", "link", "delivery", "upload")
UNBLAMED = ("revision", "setup_revision", "active_at", "last_login", "site_url", "head", "steps")
_WRITE = re.compile(r'\s*(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "?(\w+)"?(?: SET "(\w+)")?')


def values_now(last_link, *, but=()):
    """Every value in the database that a write could be blamed for, row by row."""
    models = [
        *apps.get_app_config("leagues").get_models(include_auto_created=True),
        apps.get_model("auth.User"),
    ]
    values = {}
    with connection.cursor() as cursor:  # Twice as quick as the ORM, and this runs hundreds of times.
        for model in models:
            if model.__name__ not in ("Receipt", "Grant", "Browser", *but):
                columns = [each.column for each in model._meta.local_fields if each.column not in UNBLAMED]
                names = ", ".join(map(connection.ops.quote_name, ["id", *columns]))
                cursor.execute(f"SELECT {names} FROM {model._meta.db_table}")
                values |= {
                    (model.__name__, row[0]): row
                    for row in cursor.fetchall()
                    # A page makes a link that it needs, as soon as the old one is revoked.
                    if not (model.__name__ == "Link" and row[0] > last_link)
                }
    return values


def one_by_one(rows):
    return {(*key, column): value for key, row in rows.items() for column, value in enumerate(row)}


@contextmanager
def only_through_the_write_path(monkeypatch):
    depth, strays = [], []
    begin, end = writing.Write._begin, writing.Write._end

    def watch(execute, sql, *arguments):
        found = _WRITE.match(sql)
        is_aside = found and (
            any(word in found[1] for word in ASIDE) or found[2] in ("last_login", "site_url")
        )
        # An erasure's own line has the name, so the log is scrubbed after it, in the same transaction.
        is_aside = is_aside or (found and found.groups() == ("leagues_change", "reason"))
        if found and not is_aside and not any(len(connection.savepoint_ids) >= each for each in depth):
            strays.append(sql[:80])
        return execute(sql, *arguments)

    with monkeypatch.context() as patch, connection.execute_wrapper(watch):
        patch.setattr(
            writing.Write, "_begin", lambda write: (depth.append(len(connection.savepoint_ids)), begin(write))
        )
        patch.setattr(writing.Write, "_end", lambda write: (end(write), depth.pop()))
        yield
    assert not strays


def to_the_end(sending):
    """Send a form, and agree to any preview. Returns the page that it lands on, and each form sent."""
    tab, sent = sending.send(), [sending]
    if tab.is_preview:
        sent.append(tab.fill(reason="Checked"))
        tab = sent[-1].send()
    return tab, sent


def clients_for(league, role):
    """Two browsers with the same rights, and two accounts where that can be."""
    if role not in ("secretary", "administrator"):
        role = "secretary" if role == "uploader" else role
        return league.client(role), league.client(role)
    league.users["other"] = UserFactory(**{role: True})
    league.league.secretaries.add(league.users["other"])
    league.tournament.directors.add(league.users["other"])
    return league.client(role), league.client("other")


def check_twice(league, case, smtp, monkeypatch):
    client, _ = clients_for(league, case.role)
    sending = case.fill(league, case.open(league, client))
    stored = partial(values_now, Link.objects.latest("pk").pk)
    before = stored()
    with only_through_the_write_path(monkeypatch):
        first, sent = to_the_end(sending)
    after, mailed = stored(), len(smtp.messages)
    assert first.refusal is None, first.text
    assert after != before, first.text
    for again in reversed(sent):
        repeat = again.send()
        assert (stored(), len(smtp.messages)) == (after, mailed)
        assert (repeat.address, repeat.response.status_code) == (first.address, 200)
        if case.route != "sheet_enter":
            assert repeat.text == first.text


def check_stale(league, case):
    client, other = clients_for(league, case.role)
    mine, theirs = case.open(league, client), case.open(league, other)
    sending, their_sending = case.fill(league, mine), case.fill(league, theirs, as_theirs=True)
    # Both browsers draw on one network's allowance, and an entry leaves its id even if it changes nothing.
    stored = partial(
        values_now, Link.objects.latest("pk").pk, but=["Allowance", *["Entry"] * (case.stale == NOTHING)]
    )
    before = stored()
    to_the_end(their_sending)
    left = stored()
    assert left != before

    if case.stale == ASKED:
        assert (sending.send().is_preview, stored()) == (True, left)
        return
    tab, _ = to_the_end(sending)
    assert tab.response.status_code in (200, 404)
    if case.stale == BOTH:
        before, left, now = map(one_by_one, (before, left, stored()))
        assert tab.refusal is None, tab.text
        assert now != left
        replaced = {key for key in left if left[key] != before.get(key) and now.get(key) != left[key]}
        assert {model for model, *_ in replaced} <= {"ResetLink"}
        return
    assert stored() == left
    if case.stale == NOTHING:
        assert tab.refusal is None, tab.text
    if case.stale == TOLD:
        who = Change.objects.first().actor
        assert (tab.refusal, who in tab.text) == ("stale", True), tab.text
        typed = case.typed if isinstance(case.typed, dict) else {}
        kept = tab.text + repr([form.values for form in tab.forms])
        assert [text for name, text in typed.items() if text not in kept and name != "unfinished"] == []


def test_every_route_that_takes_a_post_is_tried():
    posted_to = {name.split("(")[0] for name, who in PERMISSIONS.items() if who["POST"]}
    unlisted = {name for name, _, _ in routes()} - {
        name.split("(")[0] if name.endswith(")") else name for name in PERMISSIONS
    }
    by_link_only = {"invitation", "reset_password"}
    assert posted_to | unlisted | by_link_only == {case.route for case in CASES} | NOT_WRITES.keys()


@pytest.mark.slow
def test_every_form_is_tried_and_guarded():
    league = SampleLeague(is_public=False)
    client, found = league.client("administrator"), {}
    for name, address in league.addresses.items():
        for form in page_of(address, client.get(address)).forms if PERMISSIONS[name]["GET"] else ():
            found |= {route_of(target): form for target, _ in form.buttons if form.method == "POST"}
    assert found.keys() <= {case.route for case in CASES} | NOT_WRITES.keys()
    # A key press has an id of its own, and a mail program's unsubscribing has no page.
    assert {route for route, form in found.items() if "guard" not in form.values} == {
        "sheet_enter",
        "stop_mail",
        "unsubscribe",
    }


@pytest.mark.slow
@pytest.mark.parametrize("sent", [pytest.param("twice", marks=pytest.mark.database), "stale"])
def test_every_write_acts_once_and_overwrites_nothing(sent, smtp, monkeypatch):
    league, faults = SampleLeague(is_public=False), []
    check = check_stale if sent == "stale" else partial(check_twice, smtp=smtp, monkeypatch=monkeypatch)
    for case in CASES:
        league.prepared = None
        with undone(league.client("stranger")):
            try:
                check(league, case)
            except (AssertionError, LookupError) as fault:
                line = fault.__traceback__.tb_next.tb_lineno
                faults.append(f"{case.route} {case.button}, line {line}: {str(fault)[:700]}")
    assert not faults, "\n".join(faults)
