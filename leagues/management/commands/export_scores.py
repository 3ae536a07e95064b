import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.exchange.score_export import WRITERS
from leagues.management.base import SiteCommand
from leagues.management.season_commands import season_named
from leagues.models import Game


class Command(SiteCommand):
    help = "Write one row for each finished game to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--season", metavar="SLUG", help="only this season's games")
        parser.add_argument("--format", choices=WRITERS, default="csv", help="default: csv")
        parser.add_argument("--out", metavar="FILE", type=Path, help="write to this file instead")

    def handle(self, *args: Any, season: str | None, out: Path | None, **options: Any) -> None:
        games = season_named(season).games.all() if season else Game.objects.all()
        write = WRITERS[options["format"]]
        if not out and options["format"] == "xlsx" and sys.stdout.isatty():
            raise CommandError("A workbook cannot be shown in a terminal. Add --out scores.xlsx.")
        try:
            # A stream of its own leaves nothing for Python to flush at exit into a pipe that has closed.
            with open(out or sys.stdout.fileno(), "wb", closefd=bool(out)) as stream:
                write(games, stream)
        except BrokenPipeError:
            pass
        except OSError as error:
            raise CommandError(f"Cannot write the scores: {error.strerror}.") from error
