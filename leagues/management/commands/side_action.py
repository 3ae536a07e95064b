from typing import Any

from django.core.management.base import CommandParser

from leagues.core.queries.isolation import at_one_moment
from leagues.core.queries.pots import night_of_pots, pot_currency
from leagues.core.queries.replays import season_result
from leagues.management.base import SiteCommand
from leagues.management.season_commands import add_season_and_week, check_week, print_document, season_named
from leagues.pots.pots_export import PotsExport
from leagues.reports.formats.spreadsheet import csv_text


class Command(SiteCommand):
    help = "Print a night's side action: what each pot took, and each bowler's refund and prize."

    def add_arguments(self, parser: CommandParser) -> None:
        add_season_and_week(parser, week_help="the week to print")

    def handle(self, *args: Any, slug: str, week: int | None, **options: Any) -> None:
        with at_one_moment():
            season = season_named(slug)
            result = season_result(season)
            check_week(slug, result, week)
            week = week or result.last_week or min(result.weeks, default=None)
            pots = night_of_pots(season, week).pots if week else ()
        export = PotsExport(
            pots,
            pot_currency(season),
            codes={player: bowler.code for player, bowler in result.registrations.items()},
            names=result.bowler_names,
        )
        if options["format"] == "text":
            text = export.text(f"{season}: side action" + (f" of week {week}" if week else ""))
        elif options["format"] == "json":
            text = export.json(week=week, currency=season.pot_currency or None)
        else:
            text = csv_text(export.rows())
        print_document(self, text, options["out"])
