from typing import Any

from django.core.management.base import CommandParser

from leagues.exchange.season_file.writer import export_season
from leagues.management.base import SiteCommand
from leagues.management.season_commands import print_document, season_named
from scoring.management.destination import add_out


class Command(SiteCommand):
    help = "Print a whole season as a season file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the season's address, such as demo")
        add_out(parser)

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        print_document(self, export_season(season_named(slug)), options["out"])
