import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.exchange.score_export import WRITERS, decided_matches
from leagues.management.base import SiteCommand
from leagues.management.season_commands import season_named
from leagues.models import Game
from scoring.management.destination import add_out, writing_to


class Command(SiteCommand):
    help = "Print one row for each finished game."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--season", metavar="SLUG", help="only this season's games")
        parser.add_argument("--format", choices=WRITERS, default="csv", help="default: csv")
        parser.add_argument(
            "--lineups",
            action="store_true",
            help="keep absences, vacancies, positions and every other kind of score",
        )
        add_out(parser)

    def handle(self, *args: Any, season: str | None, out: Path | None, **options: Any) -> None:
        chosen = season_named(season) if season else None
        games = chosen.games.all() if chosen else Game.objects.all()
        if options["lineups"] and chosen and (decided := decided_matches(chosen)):
            self.stderr.write(
                f"Warning: matches with a forfeit or an override: {decided}. Those are no scores, "
                "so only export_season keeps them."
            )
        if shared := games.filter(is_baker=True, total__isnull=False).count():
            self.stderr.write(f"Baker games are no one bowler’s score, so are left out: {shared:,}.")
        write = WRITERS[options["format"]]
        if not out and options["format"] == "xlsx" and sys.stdout.isatty():
            raise CommandError("A workbook cannot be shown in a terminal. Add --out scores.xlsx.")
        try:
            # A stream of its own leaves nothing for Python to flush at exit into a pipe that has closed.
            with writing_to(out) if out else open(sys.stdout.fileno(), "wb", closefd=False) as stream:
                write(games, stream, lineups=options["lineups"])
        except BrokenPipeError:
            pass
        except OSError as error:
            raise CommandError(f"Cannot write the scores: {error.strerror}.") from error
