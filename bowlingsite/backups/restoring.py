"""Brings a backup back. Everything is checked, and what is there is kept, before anything changes."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from bowlingsite.backups import archive, postgresql, sqlite, transfer
from bowlingsite.backups.making import TOOLS, back_up, backups_dir, has_data, new_name, scratch_dir
from bowlingsite.folders import KEY_FILE, changing_key

IN_USE = "The site, or another program, is using this data. Stop it, restore, then start it again."


class NeedsPostgresql(CommandError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is a backup of PostgreSQL. Set DATABASE_URL to the database to fill.")


@dataclass(frozen=True)
class Restored:
    manifest: archive.Manifest
    replaced_data: Path | None


class Unpacked:
    """An archive's contents, in a scratch folder. `vendor` is the kind that `database` now is."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self.manifest = path, archive.unpack(path, folder)
        known = {f"{app}.{name}": (app, name) for app, name in MigrationLoader(None).graph.nodes}
        if not known.keys() >= set(self.manifest.migrations):
            raise archive.TooNew(path)
        self._migrations = [known[each] for each in self.manifest.migrations]
        self.vendor = self.manifest.vendor
        self.database = folder / archive.DATABASE_FILES[self.vendor]
        key = folder / KEY_FILE
        self._key = key.read_text(encoding="utf-8").strip() if key.exists() else ""

    def check(self) -> None:
        TOOLS[self.vendor].check(self.database)
        if self.vendor == "sqlite" and not sqlite.migrations_in(self.database):
            raise archive.Damaged(self.path)

    def upgrade(self) -> None:
        """Make it a SQLite database with today's tables, which a running site can take in one step."""
        if self.vendor == "postgresql":
            if not postgresql.can_read_dumps():
                raise NeedsPostgresql(self.path)
            script = postgresql.as_script(self.database)
            self.vendor, self.database = "sqlite", script.with_name(archive.DATABASE_FILES["sqlite"])
            transfer.convert(script, self.database, self._migrations)
        self.check()
        transfer.upgrade(self.database)

    def put_in_place(self, *, replace: bool) -> Restored:
        """Replace the site's data, all or nothing."""
        replaced_data = _keep_existing(replace)
        loader = TOOLS[self.vendor] if self.vendor == connection.vendor else transfer
        with self._changing_key():
            loader.load(self.database)
        return Restored(self.manifest, replaced_data)

    def put_in_running_site(self, check: Callable[[], None]) -> None:
        """Call `upgrade` first. Other writes wait, so none comes between `check`, the backup and the swap."""

        def last_look() -> None:
            check()
            if has_data():
                back_up("before-restore")

        loader = sqlite if connection.vendor == "sqlite" else transfer
        with self._changing_key():
            loader.load_while_running(self.database, last_look)

    def _changing_key(self) -> AbstractContextManager[None]:
        return changing_key(settings.DATA_DIR, self._key) if self._key else nullcontext()


@contextmanager
def unpacked(path: Path) -> Iterator[Unpacked]:
    with scratch_dir(backups_dir()) as work:
        yield Unpacked(path, work)


def restore(path: Path, *, replace: bool) -> Restored:
    """For a site that is stopped, and will upgrade the data when it starts."""
    with unpacked(path) as backup:
        if (backup.vendor, connection.vendor) == ("postgresql", "sqlite"):
            raise NeedsPostgresql(path)
        backup.check()
        if connection.vendor == "postgresql" and postgresql.has_other_users():
            raise CommandError(IN_USE)
        return backup.put_in_place(replace=replace)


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
