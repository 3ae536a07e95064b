from typing import Any

from django.core.management.base import CommandParser

from leagues.core.queries.replays import season_result
from leagues.exchange.standings_export import standings_csv, standings_json, standings_text
from leagues.management.base import SiteCommand
from leagues.management.season_commands import add_season_and_week, check_week, print_document, season_named


class Command(SiteCommand):
    help = "Print a season's standings and its bowlers' figures."

    def add_arguments(self, parser: CommandParser) -> None:
        add_season_and_week(parser)

    def handle(self, *args: Any, slug: str, week: int | None, **options: Any) -> None:
        season = season_named(slug)
        result = season_result(season)
        check_week(slug, result, week)
        if options["format"] == "text":
            text = standings_text(result, week, title=str(season))
        else:
            text = (standings_json if options["format"] == "json" else standings_csv)(result, week)
        print_document(self, text, options["out"])
