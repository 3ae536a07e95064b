import io
from zipfile import ZipFile

import pytest

from bowlingsite.backups.making import backups_dir
from tests.factories import UserFactory
from tests.sheets import page_text

pytestmark = pytest.mark.django_db
DOWNLOAD = "/site/backups/download/"


@pytest.fixture(autouse=True)
def _administrator(settings, tmp_path, client, db):
    settings.DATA_DIR = tmp_path
    client.force_login(UserFactory(administrator=True))


def test_a_fresh_backup_is_sent_and_not_kept(client):
    assert "Keep it private" in page_text(client.get("/site/backups/"))
    response = client.get(DOWNLOAD)
    assert "manifest.json" in ZipFile(io.BytesIO(response.getvalue())).namelist()
    assert 'attachment; filename="bowling-backup-' in response["Content-Disposition"]
    assert "no-store" in response["Cache-Control"]
    assert list(backups_dir().iterdir()) == []


def test_a_kept_one_is_sent_and_no_other_file(client, tmp_path):
    name = "nightly-2026-03-04-040506-000.zip"
    (backups_dir() / name).write_bytes(b"kept")
    (tmp_path / "other.zip").touch()
    assert "4 Mar 2026, 04:05 UTC Nightly" in page_text(client.get("/site/backups/"))
    assert client.get(DOWNLOAD, {"name": name}).getvalue() == b"kept"
    for wrong in ("../other.zip", "gone.zip", ""):
        assert "no longer kept" in page_text(client.get(DOWNLOAD, {"name": wrong}, follow=True))
