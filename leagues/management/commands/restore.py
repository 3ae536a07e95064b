from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import Timeout

from bowlingsite.backups.restoring import IN_USE, restore
from leagues.errors import Code, Refused
from leagues.management.base import SiteCommand, site_lock


class Command(SiteCommand):
    help = "Bring a backup back. With DATABASE_URL set, this also moves a SQLite backup into PostgreSQL."
    prepares_database = False  # It may be damaged, and is about to be replaced.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="replace existing data, keeping a copy")

    @contextmanager
    def hold_data(self) -> Iterator[None]:
        try:
            with site_lock().write_lock(timeout=1):
                yield
        except Timeout as busy:
            raise Refused(Code.IN_USE, IN_USE) from busy

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        restored = restore(file, replace=replace)
        how = " with PostgreSQL's pg_restore" if restored.manifest.vendor == "postgresql" else ""
        self.stdout.write(f"Restored the backup of {restored.manifest.created}{how}.")
        if restored.replaced_data:
            self.stdout.write(f"The data that it replaced is kept in {restored.replaced_data}")
