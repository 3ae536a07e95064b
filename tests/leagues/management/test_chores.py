from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.utils import timezone

from bowlingsite.logs import Formatter
from leagues.management.chores import CHORES, do_chores
from tests.reporting import bowled_season
from tests.server import wait_until
from tests.stored import column


@pytest.fixture
def log(caplog, monkeypatch):
    monkeypatch.setattr(caplog.handler, "formatter", Formatter())
    return caplog


def test_a_failing_chore_stops_no_other(transactional_db, caplog, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    now = timezone.now()
    Session.objects.create(pk="old", expire_date=now - timedelta(days=1))
    Session.objects.create(pk="new", expire_date=now + timedelta(days=1))
    do_chores(now, {"sum": lambda now: 1 / 0, **CHORES})
    assert caplog.messages == ["The sum failed, and will be tried again"]
    assert Session.objects.get().pk == "new"
    assert not list(tmp_path.glob("backups/*")), "A site with no data needs no backup."


def test_a_refused_chore_is_one_line_with_its_reason(transactional_db, log):
    def refuse(now):
        raise CommandError("pg_dump failed: Connection refused\n\tIs the server running?")

    do_chores(timezone.now(), {"backup": refuse})
    [line] = log.text.splitlines()
    assert line.endswith("tried again (pg_dump failed: Connection refused Is the server running?)")


def test_a_server_that_cannot_back_up_says_why(site):
    site.manage("createsuperuser", "--noinput", "--username", "ann", "--email", "ann@example.org")
    (site.data_dir / "backups").touch()
    with site:
        wait_until(lambda: "nightly backup failed" in site.log)
    assert "File exists" in column(site, "SELECT error FROM leagues_nightlyrun WHERE job = 'backup'")[0]


@pytest.mark.parametrize(
    ("errors", "is_bug"),
    [
        ([OperationalError("server gone"), OperationalError("server gone")], False),
        ([OperationalError("server gone"), ZeroDivisionError()], True),
    ],
)
def test_an_outage_during_reports_is_one_line_but_hides_no_bug(transactional_db, log, errors, is_bug):
    bowled_season(league=bowled_season().league)
    each_season = iter(errors)

    def fail_to_publish(execute, sql, *arguments):
        if sql.startswith('INSERT INTO "leagues_report"'):
            raise next(each_season)
        return execute(sql, *arguments)

    with connection.execute_wrapper(fail_to_publish):
        do_chores(timezone.now(), {"report": CHORES["nightly report"]})
    assert "server gone" in log.text
    assert ("Traceback" in log.text) == is_bug
