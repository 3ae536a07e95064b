from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.core.queries.books import books_of
from leagues.core.queries.replays import season_result
from leagues.management.base import SiteCommand
from leagues.management.season_commands import add_season_and_week, check_week, print_document, season_named
from leagues.money.books_export import BALANCE_WIDTHS, balance_rows, treasury_json, treasury_text
from leagues.reports.formats.spreadsheet import csv_text


class Command(SiteCommand):
    help = "Print a season's books: the prize fund, each team's prize, and each bowler's balance."

    def add_arguments(self, parser: CommandParser) -> None:
        add_season_and_week(parser)

    def handle(self, *args: Any, slug: str, week: int | None, **options: Any) -> None:
        season = season_named(slug)
        if not season.currency:
            raise CommandError(f"{slug} keeps no books. Set its fees first, under Manage on the site.")
        result = season_result(season)
        check_week(slug, result, week)
        books = books_of(season) if week is None else books_of(season).as_of(week)
        if options["format"] == "text":
            text = treasury_text(books, title=str(season))
        elif options["format"] == "json":
            text = treasury_json(books)
        else:
            text = csv_text([list(BALANCE_WIDTHS), *balance_rows(books)])
        print_document(self, text, options["out"])
