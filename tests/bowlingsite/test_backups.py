import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from leagues.models import MailPassword
from tests.scorer import Scorer
from tests.server import ROOT, Server, wait_until
from tests.stored import column, connect, pins, sql

MAIN = "from bowlingsite.__main__ import main; main()"
# Claims to be newer, and writes a setting that no server knows, as 17 does for 16.
STAND_IN = """#!/bin/sh
[ "$1" = --version ] && exec echo "pg_dump (PostgreSQL) 99.0"
{real} "$@" || exit
for each; do case $each in --file=*.sql) sed -i '1i SET future_timeout = 0;' "${{each#--file=}}";; esac; done
"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory, sqlite_tables):
    server = Server(tmp_path_factory.mktemp("demo"))
    shutil.copytree(sqlite_tables, server.data_dir)
    server.manage("demo")
    server.backup = server.folder / "demo.zip"
    server.manage("backup", "--out", server.backup)
    return server


def refusal(server, *arguments):
    done = server.manage(*arguments, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def migrations_in(backup):
    with ZipFile(backup) as archive:
        return json.loads(archive.read("manifest.json"))["migrations"]


def store_mail_passwords(server):
    """One that is in use, and a long one that has been deleted and lingers in the free space."""
    table = MailPassword._meta.db_table
    columns = [field.column for field in MailPassword._meta.fields]
    for pk, text in enumerate(("'hunter2'", f"'{'hunter2' * 3000}'"), 1):
        values = [str(pk) if name == "id" else text for name in columns]
        sql(server, f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(values)})")
    with connect(server) as database:
        if "DATABASE_URL" not in server.env:
            database.execute("PRAGMA secure_delete = OFF")
        database.execute(f"DELETE FROM {table} WHERE id = 2")


def assert_no_mail_password(backup):
    with ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    if dump := members.get("bowling.pgdump"):  # It is compressed inside.
        members["script"] = subprocess.check_output(["pg_restore", "--file=-"], input=dump)
    unpacked = b"".join(members.values())
    assert (MailPassword._meta.db_table.encode() in unpacked, b"hunter2" in unpacked) == (True, False)


def players(server):
    return column(server, "SELECT name FROM leagues_player ORDER BY id")


def test_a_backup_taken_during_writes_holds_every_acknowledged_ball(either_site, postgres, tmp_path):
    acknowledged, stop, archive = [], threading.Event(), tmp_path / "live.zip"

    def bowl():
        while not stop.is_set():
            scorer = Scorer(server.url).start("Ada")
            for key in "1234" * 5:
                entry = scorer.entry(key)
                assert scorer.send(entry) == 200
                acknowledged.append(entry["id"])

    store_mail_passwords(either_site)
    with ThreadPoolExecutor(1) as pool, either_site as server:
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
    assert_no_mail_password(archive)
    assert column(server, "SELECT password FROM leagues_mailpassword") == ["hunter2"]

    fresh = Server(tmp_path / "fresh", database_url="DATABASE_URL" in server.env and postgres.new_database())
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


def test_a_sqlite_backup_moves_into_postgresql(demo, postgresql_site, tmp_path):
    """One with no tables is filled in tests/releases."""
    moved = postgresql_site
    moved.manage("restore", demo.backup)
    assert moved.manage("export_season", "demo").stdout == demo.manage("export_season", "demo").stdout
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


def test_migrate_and_serve_back_up_before_they_change_any_table(demo, tmp_path):
    old = Server(tmp_path)
    shutil.copytree(demo.data_dir, old.data_dir)
    old.manage("migrate")
    assert not list(old.data_dir.glob("backups/*"))
    old.manage("migrate", "sessions", "zero")
    with old:
        paths = sorted(old.data_dir.glob("backups/before-upgrade-*.zip"))
    assert ["sessions.0001_initial" in migrations_in(path) for path in paths] == [True, False]
    assert sql(old, "SELECT * FROM django_session") == []


def test_only_their_owner_can_read_backups(demo, site):
    folder = site.data_dir / "backups"
    folder.mkdir()
    folder.chmod(0o755)
    (site.data_dir / "bowling.sqlite3").write_bytes(b"ruined" * 1000)
    site.manage("restore", demo.backup, "--replace")
    site.manage("backup")
    modes = [path.stat().st_mode for path in (demo.backup, folder, *folder.rglob("*"))]
    with ZipFile(demo.backup) as archive:
        modes += [member.external_attr >> 16 for member in archive.infolist()]
    assert {mode & 0o077 for mode in modes} == {0}


def test_a_backup_needs_no_room_in_the_data_folder(demo, site, tmp_path):
    shutil.copy(demo.data_dir / "bowling.sqlite3", site.data_dir)
    shutil.rmtree(site.data_dir / "cache")
    # As on a full disk, neither a folder nor SQLite's shared-memory file can be made there.
    for name in ("backups", "cache", "bowling.sqlite3-shm"):
        (site.data_dir / name).symlink_to("/dev/full")
    site.manage("backup", "--out", tmp_path / "rescued.zip")
    rescued = Server(tmp_path / "rescued")
    rescued.manage("restore", tmp_path / "rescued.zip")
    assert players(rescued) == players(demo)


def test_a_backup_that_fails_or_is_stopped_leaves_nothing_behind(demo, tmp_path):
    limited = Server(demo.folder, program=("prlimit", "--fsize=100000", *demo.program))
    assert "disk" in refusal(limited, "backup", "--out", tmp_path)
    assert list(tmp_path.iterdir()) == []

    stop = "import os, zipfile; zipfile.ZipFile.write = lambda *_: os.kill(os.getpid(), 15)"
    stopped = Server(
        demo.folder, program=(sys.executable, "-c", f"{stop}; {MAIN}"), env={"PYTHONPATH": str(ROOT)}
    )
    assert "was stopped" in refusal(stopped, "backup", "--out", tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def newer_programs(tmp_path):
    """A PATH with a newer PostgreSQL's client programs: those in NEWER_POSTGRES, or else stand-ins."""
    if not (folder := os.environ.get("NEWER_POSTGRES")):
        folder = tmp_path / "bin"
        folder.mkdir()
        for name in ("pg_dump", "pg_restore"):
            (folder / name).write_text(STAND_IN.format(real=shutil.which(name)))
            (folder / name).chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def test_with_a_newer_pg_dump_or_none_a_backup_can_still_be_restored(
    demo, postgres, postgresql_tables, postgresql_site, newer_programs, tmp_path
):
    site = postgresql_site
    site.manage("restore", demo.backup)
    sql(site, "SELECT setval(pg_get_serial_sequence('leagues_player', 'id'), 5000)")
    store_mail_passwords(site)
    for path in (newer_programs, str(tmp_path)):
        site.env["PATH"] = path
        assert "row by row" in site.manage("backup", "--out", tmp_path / "rows.zip").stdout
    assert_no_mail_password(tmp_path / "rows.zip")
    fresh = Server(tmp_path / "fresh", database_url=postgres.new_database(template=postgresql_tables))
    fresh.manage("restore", tmp_path / "rows.zip")
    assert fresh.manage("export_season", "demo").stdout == demo.manage("export_season", "demo").stdout
    assert column(fresh, "SELECT nextval(pg_get_serial_sequence('leagues_player', 'id'))") == [5001]


def test_a_newer_pg_restore_loads_a_dump_into_an_older_server(postgres, newer_programs, tmp_path):
    site = Server(tmp_path / "site", database_url=postgres.new_database(), env={"PATH": newer_programs})
    site.manage("restore", ROOT / "tests/releases/1.0.0/backup-postgresql.zip")
    assert players(site)
