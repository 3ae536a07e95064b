from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.core.queries.replays import season_result
from leagues.exchange.standings_export import standings_csv, standings_json, standings_text
from leagues.management.base import SiteCommand
from leagues.management.season_commands import print_document, season_named
from leagues.rules.words import number_ranges


class Command(SiteCommand):
    help = "Print a season's standings and its bowlers' figures."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the season's address, such as demo")
        parser.add_argument(
            "--week", type=int, help="the last week to count (default: the one that the season has reached)"
        )
        parser.add_argument("--format", choices=["text", "json", "csv"], default="text")

    def handle(self, *args: Any, slug: str, week: int | None, **options: Any) -> None:
        season = season_named(slug)
        result = season_result(season)
        if week is not None and week not in result.weeks:
            raise CommandError(
                f"{slug} has no week {week}. Its weeks: {number_ranges(result.weeks) or 'none yet'}."
            )
        if options["format"] == "text":
            print_document(self, standings_text(result, week, title=str(season)))
        else:
            print_document(
                self, (standings_json if options["format"] == "json" else standings_csv)(result, week)
            )
