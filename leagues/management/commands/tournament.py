from typing import Any

from django.core.management.base import CommandParser

from leagues.management.base import SiteCommand
from leagues.management.season_commands import print_document, tournament_named
from leagues.reports.formats.spreadsheet import csv_text
from leagues.tournaments.formats.results import results_rows, results_text
from leagues.tournaments.formats.results_json import pots_export, results_json
from leagues.tournaments.queries.results import currency_of, result_of
from scoring.management.destination import add_out


class Command(SiteCommand):
    help = (
        "Print a tournament's results: each entry's total, place and prize, all-events and the side action."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the tournament's address, such as demo-open")
        parser.add_argument("--format", choices=["text", "json", "csv"], default="text")
        add_out(parser)

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        tournament = tournament_named(slug)
        result, currency = result_of(tournament), currency_of(tournament)
        if options["format"] == "json":
            text = results_json(result, currency)
        elif options["format"] == "csv":
            text = csv_text(results_rows(result, currency))
        else:
            text = results_text(result, currency) + "\n"
            text += "\n" + pots_export(result, currency).text("Side action") if result.pots else ""
        print_document(self, text, options["out"])
