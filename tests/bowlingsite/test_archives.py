import os
from contextlib import suppress
from datetime import date, timedelta

import pytest
from django.core.management import CommandError

from bowlingsite.backups import archive
from bowlingsite.backups.making import backups_dir, prune


def test_any_damaged_byte_is_refused_or_harmless(tmp_path):
    database, key, path, out = (tmp_path / name for name in ("database", "key", "backup.zip", "out"))
    database.write_bytes(b"scores" * 50)
    key.write_text("the key")
    out.mkdir()
    manifest = archive.Manifest(created="", vendor="sqlite", migrations=[], sha256=archive.sha256(database))
    archive.write(path, manifest=manifest, database=database, key=key)
    whole = path.read_bytes()
    assert archive.is_backup(path)
    for index in range(len(whole)):
        path.write_bytes(whole[:index] + bytes([whole[index] ^ 0x55]) + whole[index + 1 :])
        with suppress(CommandError):
            assert archive.unpack(path, out) == manifest
            assert (out / "bowling.sqlite3").read_bytes() == database.read_bytes()
        path.write_bytes(whole[:index])
        with pytest.raises(CommandError, match="damaged"):
            archive.unpack(path, out)


def test_pruning_keeps_two_weeks_a_year_of_months_what_people_made_and_all_from_the_future(
    settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    days = [date(2025, 12, 25) - timedelta(days=back) for back in range(500)]
    future = [date(2999, 1, 1) + timedelta(days=ahead) for ahead in range(0, 600, 30)]
    for name in [
        *(f"nightly-{day}-040000-000.zip" for day in days + future),
        "backup-2020-01-01-000000-000.zip",
    ]:
        (backups_dir() / name).touch()
    for name in (".unfinished-now", ".unfinished-long-ago"):
        (backups_dir() / name).mkdir()
    os.utime(backups_dir() / ".unfinished-long-ago", (0, 0))
    prune("nightly")
    kept = [*future, *days[:14], *(date(2025, month, 1) for month in range(1, 13))]
    assert {path.name for path in backups_dir().iterdir()} == {
        *(f"nightly-{day}-040000-000.zip" for day in kept),
        "backup-2020-01-01-000000-000.zip",
        ".unfinished-now",
    }
