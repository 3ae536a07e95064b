"""Brings a backup back. Everything is checked, and what is there is kept, before anything changes."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from bowlingsite.backups import archive, postgresql, sqlite, transfer
from bowlingsite.backups.making import TOOLS, back_up, backups_dir, has_data, new_name, scratch_dir
from bowlingsite.folders import KEY_FILE, write_key

IN_USE = "The site, or another program, is using this data. Stop it, restore, then start it again."


@dataclass(frozen=True)
class Restored:
    manifest: archive.Manifest
    replaced_data: Path | None


def restore(path: Path, *, replace: bool) -> Restored:
    with scratch_dir(backups_dir()) as work:
        manifest = archive.unpack(path, work)
        known = {f"{app}.{name}" for app, name in MigrationLoader(None).graph.nodes}
        if not known.issuperset(manifest.migrations):
            raise archive.TooNew(path)
        if (manifest.vendor, connection.vendor) == ("postgresql", "sqlite"):
            raise CommandError(f"{path} is a backup of PostgreSQL. Set DATABASE_URL to the database to fill.")
        database = work / archive.DATABASE_FILES[manifest.vendor]
        TOOLS[manifest.vendor].check(database)
        if connection.vendor == "postgresql" and postgresql.has_other_users():
            raise CommandError(IN_USE)

        replaced_data = _keep_existing(replace)
        loader = TOOLS[manifest.vendor] if manifest.vendor == connection.vendor else transfer
        loader.load(database)
        if (work / KEY_FILE).exists():
            write_key(settings.DATA_DIR, (work / KEY_FILE).read_text(encoding="utf-8"))
    return Restored(manifest, replaced_data)


def _keep_existing(replace: bool) -> Path | None:
    damaged = connection.vendor == "sqlite" and sqlite.is_damaged()
    if not damaged and not has_data():
        return None
    if not replace:
        raise CommandError("This site already has data. Add --replace to replace it; a copy will be kept.")
    if not damaged:
        return back_up("before-restore").path
    folder = backups_dir() / new_name("damaged")
    sqlite.set_aside(folder)
    return folder
