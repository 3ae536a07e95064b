from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from bowlingsite.chores import CHORES, do_chores


def test_a_failing_chore_stops_no_other(transactional_db, caplog, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    now = timezone.now()
    Session.objects.create(pk="old", expire_date=now - timedelta(days=1))
    Session.objects.create(pk="new", expire_date=now + timedelta(days=1))
    do_chores(now, {"sum": lambda now: 1 / 0, **CHORES})
    assert caplog.messages == ["The nightly sum failed, and will be tried again"]
    assert Session.objects.get().pk == "new"
    assert not list(tmp_path.glob("backups/*")), "A site with no data needs no backup."
