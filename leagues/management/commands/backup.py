from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection

from bowlingsite.backups.making import back_up
from leagues.management.base import SiteCommand


class Command(SiteCommand):
    help = "Write one checked archive of all the site's data. The site can stay in use."
    prepares_database = False  # A backup changes nothing.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--out", type=Path, metavar="FILE", help="a file or a folder; default: backups in the data folder"
        )

    def handle(self, *args: Any, out: Path | None, **options: Any) -> None:
        path = back_up("backup", out=out)
        how = " with PostgreSQL's pg_dump" if connection.vendor == "postgresql" else ""
        self.stdout.write(f"Backed up{how} and verified: {path}")
