"""A running server takes an earlier release's backup, with no restart."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from bowlingsite.backups import archive
from tests.releases.released import stored
from tests.releases.test_stored_sites import check_downloads, signed_in_long_ago
from tests.releases.visitor import Visitor
from tests.scorer import Scorer
from tests.site.pages import Page
from tests.stored import column

PAGE = "/site/backups/restore/"


def upload_twice(visitor, backup):
    """As a double tap does, whose first answer the browser drops."""
    [form] = [form for form in Page(PAGE, visitor.open(PAGE).text).forms if "backup" in form.kinds]
    body = encode_multipart(
        BOUNDARY, form.values | {"backup": SimpleUploadedFile("a.zip", backup.read_bytes())}
    )
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
    for _ in range(2):
        visitor.connection.request(
            "POST", form.buttons[0][0], body, {"Cookie": cookies, "Content-Type": MULTIPART_CONTENT}
        )
        with visitor.connection.getresponse() as reply:
            assert (reply.read(), reply.getheader("Location")) == (b"", PAGE)


@pytest.mark.parametrize(
    ("either_site", "backup"),
    [("site", "1.0.0/backup-sqlite.zip"), ("postgresql_site", "1.1.0/backup-postgresql.zip")],
    indirect=["either_site"],
)
def test_a_backup_takes_the_place_of_a_site_that_has_been_tried(either_site, backup):
    backup = Path(__file__).parent / backup
    facts = stored(backup.with_name("site.json"))
    with either_site as site:
        friend = Scorer(site.url).start("Tried")
        owner = Visitor(site.url).open(re.search(r"/link/\S+", site.log)[0])
        if "DATABASE_URL" in site.env:
            owner.submit(username="new", password1="a new password", password2="a new password")
        upload_twice(owner, backup)
        assert "The administrator is <b>admin</b>" in owner.open(PAGE).text

        # These cookies were signed with the backup's key, and the pages and the sheets have a process each.
        check_downloads(site, backup.parent, facts)
        sheets = "leagues_sheet JOIN leagues_side ON sheet_id = leagues_sheet.id"
        [match] = column(site, f"SELECT min(key) FROM {sheets} WHERE match_id IS NOT NULL")
        assert signed_in_long_ago(site, facts, "secretary").request(f"/games/{match}/").status == 200
        assert Visitor(site.url).open_link(facts["links"]["casual"]).press("/") == 200
        assert Scorer(site.url).start("Ada").press("X") == 200
        assert owner.sign_in("admin").request(friend.path).status == 404
    assert (site.data_dir / "secret_key").read_bytes() == ZipFile(backup).read("secret_key")
    assert len(list(site.data_dir.glob("backups/before-restore-*"))) == 1
    assert "Traceback" not in site.log


def test_one_that_fails_midway_changes_nothing_and_one_with_no_account_asks_for_the_first(site):
    with site:
        Scorer(site.url).start("Ada")
        site.manage("backup", "--out", good := site.folder / "good.zip")
        Scorer(site.url).start("Bea")
        manifest = archive.unpack(good, site.folder)
        with closing(sqlite3.connect(database := site.folder / "bowling.sqlite3")) as broken:
            broken.executescript("DELETE FROM django_migrations WHERE app = 'sessions'")
        manifest = replace(manifest, sha256=archive.sha256(database))
        (folder := site.data_dir / "backups").mkdir(exist_ok=True)
        archive.write(folder / "broken.zip", manifest=manifest, database=database, key=None)
        good.rename(folder / good.name)

        owner = Visitor(site.url).open(re.search(r"/link/\S+", site.log)[0]).open(PAGE)
        assert "Nothing was changed. That file is damaged" in owner.submit(button="broken.zip").text
        assert column(site, "SELECT name FROM leagues_player ORDER BY id") == ["Ada", "Bea"]
        assert owner.submit(button="good.zip").address == "/account/invitation/"
        assert column(site, "SELECT name FROM leagues_player") == ["Ada"]
