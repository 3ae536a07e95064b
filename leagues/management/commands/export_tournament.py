from typing import Any

from django.core.management.base import CommandParser

from leagues.management.base import SiteCommand
from leagues.management.season_commands import print_document, tournament_named
from leagues.tournaments.tournament_file.writer import export_tournament
from scoring.management.destination import add_out


class Command(SiteCommand):
    help = "Print a whole tournament as a tournament file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the tournament's address, such as demo-open")
        add_out(parser)

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        print_document(self, export_tournament(tournament_named(slug)), options["out"])
