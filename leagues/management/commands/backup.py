import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection

from bowlingsite.backups.making import back_up
from leagues.hosting.queries.second_folder import second_folder
from leagues.hosting.services.second_folder import catch_up
from leagues.management.base import SiteCommand


class Command(SiteCommand):
    help = "Write one checked archive of all the site's data. The site can stay in use."
    prepares_database = False  # A backup changes nothing.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--out", type=Path, metavar="FILE", help="a file or a folder; default: backups in the data folder"
        )

    def run_from_argv(self, argv: list[str]) -> None:
        # Left to itself, Python would end at once and leave its unfinished files behind.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("The backup was stopped, and nothing was written."))
        super().run_from_argv(argv)

    def handle(self, *args: Any, out: Path | None, **options: Any) -> None:
        backup = back_up("backup", out=out)
        how = {"postgresql": " with PostgreSQL's pg_dump", "sqlite": " row by row"}[backup.vendor]
        self.stdout.write(
            f"Backed up{how if connection.vendor == 'postgresql' else ''} and verified: {backup.path}"
        )
        if not out:
            self._copy_to_second_folder()

    def _copy_to_second_folder(self) -> None:
        for copy in catch_up():
            self.stdout.write(f"Copied to the second folder: {copy}")
        if (second := second_folder()) and second.fault:
            self.stderr.write(f"It was not copied to {second.path}. {second.fault}")
