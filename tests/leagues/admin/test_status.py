import shutil
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

import bowlingsite
from bowlingsite.backups.making import backups_dir
from leagues.admin import status
from leagues.core.services.nightly import run_nightly
from leagues.models import NightlyRun
from leagues.reports.services.nightly import run_due_reports
from leagues.reports.services.outbox import send_due
from tests.factories import UserFactory
from tests.reporting import bowled_season
from tests.sheets import page_text

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _own_folder_with_room(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(status, "_LEAST_FREE_BYTES", 0)


def sign_in(client, **role):
    user = UserFactory(**role)
    user.set_password("a password")
    user.save()
    return page_text(
        client.post("/account/sign-in/", {"username": user.username, "password": "a password"}, follow=True)
    )


def back_up(work, now=None):
    run_nightly(job="backup", now=now or timezone.now(), time_zone="UTC", hour=4, work=work)


def test_a_healthy_site(client, smtp):
    bowled_season("amy@example.org")
    run_due_reports(timezone.now())
    for name in ("before-upgrade-2026-03-04-040506-000.zip", "nightly-2999-01-01-000000-000.zip"):
        (backups_dir() / name).touch()
    assert "needs attention" not in sign_in(client, is_superuser=True, is_staff=True)
    page = page_text(client.get("/admin/status/"))
    for words in (
        "Last backup 4 Mar 2026, 04:05 UTC",
        "1 waiting, 0 failed",
        "Free disk",
        "Second folder None",
        bowlingsite.__version__,
    ):
        assert words in page
    assert f"Nightly reports {timezone.now().day} " in page


def test_each_failure_shows_on_the_page_and_to_an_administrator_who_signs_in(client, smtp, monkeypatch):
    def fail():
        raise CommandError("No room at postgres://me:hunter2@here")

    with pytest.raises(CommandError):
        back_up(fail)
    season = bowled_season("amy@example.org")
    run_due_reports(timezone.now())
    NightlyRun.objects.exclude(job="backup").update(claimed_at=timezone.now() - timedelta(days=3))
    smtp.refused = {"amy@example.org"}
    send_due(by=None)
    monkeypatch.setattr(status, "_LEAST_FREE_BYTES", shutil.disk_usage(".").total * 100)

    assert "needs attention" not in sign_in(client, secretary=True)
    client.logout()
    told = sign_in(client, is_superuser=True, is_staff=True)
    assert "needs attention: last backup, nightly reports, mail, free disk." in told
    page = page_text(client.get("/admin/status/"))
    for words in ("No room at", "has not run since", "550 No such", "nearly full", f"Failed mail: {season}"):
        assert words in page
    assert "hunter2" not in page


def test_a_later_success_clears_a_failure():
    with pytest.raises(ZeroDivisionError):
        back_up(lambda: 1 / 0, timezone.now() - timedelta(hours=2))
    assert "division by zero" in status.checks()[0].fault
    back_up(lambda: None)
    assert not status.checks()[0].fault
