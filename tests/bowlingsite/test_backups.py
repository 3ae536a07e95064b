import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from tests.scorer import Scorer
from tests.server import Server, wait_until
from tests.stored import column, pins, sql


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("demo"))
    server.manage("demo")
    server.backup = server.folder / "demo.zip"
    server.manage("backup", "--out", server.backup)
    return server


def refusal(server, *arguments):
    done = server.manage(*arguments, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def players(server):
    return column(server, "SELECT name FROM leagues_player ORDER BY id")


def test_a_backup_taken_during_writes_holds_every_acknowledged_ball(new_site, tmp_path):
    acknowledged, stop, archive = [], threading.Event(), tmp_path / "live.zip"

    def bowl():
        while not stop.is_set():
            scorer = Scorer(server.url).start("Ada")
            for key in "1234" * 5:
                entry = scorer.entry(key)
                assert scorer.send(entry) == 200
                acknowledged.append(entry["id"])

    with ThreadPoolExecutor(1) as pool, new_site("live") as server:
        bowling = pool.submit(bowl)
        try:
            wait_until(lambda: len(acknowledged) > 5)
            before = acknowledged.copy()
            said = server.manage("backup", "--out", archive).stdout
        finally:
            stop.set()
        bowling.result()
        assert "Stop it, restore" in refusal(server, "restore", archive, "--replace")
    assert len(acknowledged) > len(before)
    assert ("pg_dump" in said) == ("DATABASE_URL" in server.env)

    fresh = new_site("fresh")
    fresh.manage("restore", archive)
    entries = column(fresh, "SELECT token FROM leagues_entry")
    assert set(before) <= set(entries)
    assert pins(fresh) == pins(server)[: len(entries)]
    assert (fresh.data_dir / "secret_key").read_text() == (server.data_dir / "secret_key").read_text()

    sql(fresh, "UPDATE leagues_player SET name = 'Changed'")
    assert "--replace" in refusal(fresh, "restore", archive)
    kept = fresh.manage("restore", archive, "--replace").stdout.partition("kept in ")[2].strip()
    assert set(players(fresh)) == {"Ada"}
    fresh.manage("restore", kept, "--replace")
    assert set(players(fresh)) == {"Changed"}


def test_a_sqlite_backup_moves_into_postgresql(demo, postgres, tmp_path):
    moved = Server(tmp_path, database_url=postgres.new_database())
    moved.manage("restore", demo.backup)
    for command in (["export_season", "demo"], ["standings", "demo", "--format", "json"], ["verify"]):
        assert moved.manage(*command).stdout == demo.manage(*command).stdout
    with moved:
        assert Scorer(moved.url).start("Ada").press("X") == 200
        elsewhere = Server(tmp_path / "elsewhere", database_url=moved.env["DATABASE_URL"])
        assert "Stop it, restore" in refusal(elsewhere, "restore", demo.backup, "--replace")
    moved.manage("backup", "--out", tmp_path / "moved.zip")
    assert "Set DATABASE_URL" in refusal(Server(tmp_path / "sqlite"), "restore", tmp_path / "moved.zip")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "newer version"),
        ({"migrations": ["leagues.9999_to_come"]}, "newer version"),
        ({"sha256": "0" * 64}, "is damaged"),
    ],
)
def test_an_archive_that_cannot_be_trusted_changes_nothing(demo, site, change, message):
    path = site.folder / "changed.zip"
    with ZipFile(demo.backup) as good, ZipFile(path, "w") as bad:
        bad.writestr("manifest.json", json.dumps(json.loads(good.read("manifest.json")) | change))
        bad.writestr("bowling.sqlite3", good.read("bowling.sqlite3"))
    assert message in refusal(site, "restore", path)
    assert players(site) == []


def test_a_damaged_database_is_not_backed_up_and_is_set_aside_by_a_restore(demo, site):
    (site.data_dir / "bowling.sqlite3").write_bytes(b"ruined" * 1000)
    assert "not a database" in refusal(site, "backup")
    assert "--replace" in refusal(site, "restore", demo.backup)
    site.manage("restore", demo.backup, "--replace")
    assert players(site) == players(demo)
    [kept] = site.data_dir.glob("backups/damaged-*/bowling.sqlite3")
    assert kept.read_bytes() == b"ruined" * 1000


def test_wrong_paths_get_plain_messages(site, tmp_path):
    assert "is not a backup" in refusal(site, "backup", "--out", site.data_dir / "bowling.sqlite3")
    assert "There is no folder" in refusal(site, "backup", "--out", tmp_path / "nowhere" / "a.zip")
    assert "No such file" in refusal(site, "restore", "missing.zip")
    assert "nothing to back up" in refusal(Server(tmp_path / "unused"), "backup")


def test_serve_backs_up_before_it_migrates(demo, tmp_path):
    old = Server(tmp_path)
    shutil.copytree(demo.data_dir, old.data_dir)
    old.manage("migrate", "sessions", "zero")
    with old:
        [path] = old.data_dir.glob("backups/before-upgrade-*.zip")
    with ZipFile(path) as archive:
        assert "sessions.0001_initial" not in json.loads(archive.read("manifest.json"))["migrations"]
    assert sql(old, "SELECT * FROM django_session") == []
