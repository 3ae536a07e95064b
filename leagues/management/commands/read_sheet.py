import json
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from leagues.management.season_commands import print_document, print_lines
from leagues.rules.points import format_points, points_number
from leagues.setup.sheets import Sheet, SheetTeam, read_sheet
from leagues.setup.sheets.values import MAX_SHEET_ROWS
from leagues.tables.faults import InvalidSheet
from leagues.tables.rows import MAX_BYTES
from leagues.tables.sources import read_file
from scoring.management.destination import add_out

_FIGURES = ("won", "lost", "unearned", "scratch_pins", "handicap_pins", "high_game", "high_series")


class Command(BaseCommand):
    help = "Show how a standings sheet reads: a PDF, web page, workbook or text. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--format", choices=["text", "json"], default="text")
        parser.add_argument("--encoding", default="", metavar="NAME", help="if not a UTF or Windows-1252")
        add_out(parser)

    def handle(self, *args: Any, file: Path, encoding: str, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                source = read_file(stream.read(MAX_BYTES + 1), encoding=encoding, max_rows=MAX_SHEET_ROWS)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from error
        except InvalidSheet as error:
            raise CommandError(f"{file}: {error}") from error
        sheet = read_sheet(source)
        if not sheet.teams:
            raise CommandError("\n".join([f"{file}: no teams were read.", *_stops(sheet)]))
        if options["format"] == "json":
            print_document(self, json.dumps(_as_json(sheet), indent=1) + "\n", options["out"])
        else:
            print_lines(self, list(_as_text(sheet)), options["out"])


def _stops(sheet: Sheet) -> list[str]:
    open_ones = (each for each in sheet.questions if not each.reading)
    asked = ([each.text, *(f"[{line}]" for line in each.hint.splitlines())] for each in open_ones)
    return [*sheet.faults, *map(" ".join, asked)]


def _bowlers(team: SheetTeam, sheet: Sheet) -> list[dict[str, Any]]:
    return [
        {
            "name": each.name,
            "pins": each.carried_pins,
            "games": each.carried_games,
            "average": points_number(sheet.shown[each.entry].printed_average),
        }
        for each in team.bowlers
    ]


def _as_json(sheet: Sheet) -> dict[str, Any]:
    return {
        "teams": [
            {"number": team.number, "name": team.name, "division": team.division or None}
            | {role: points_number(team.standing.get(role, Decimal(0))) for role in _FIGURES}
            | {"bowlers": _bowlers(team, sheet)}
            for team in sheet.teams
            if not team.is_substitutes
        ],
        "substitutes": [
            each for team in sheet.teams if team.is_substitutes for each in _bowlers(team, sheet)
        ],
        "questions": _stops(sheet),
    }


def _as_text(sheet: Sheet) -> Iterator[str]:
    head = sheet.head
    yield (
        ", ".join(filter(None, [head.league, f"after week {head.week}" if head.week else ""])) or "The sheet"
    )
    for team in sheet.teams:
        figures = [
            f"{format_points(it)} {role.replace('_', ' ')}"
            for role in _FIGURES
            if (it := team.standing.get(role))
        ]
        name = f"{team.number} - {team.name}" if team.number else team.name
        yield ""
        yield ", ".join(filter(None, [name, team.division, *figures]))
        for each in _bowlers(team, sheet):
            yield "  {name}: average {average}, {pins} pins, {games} games".format(**each)
    stops = _stops(sheet)
    yield ""
    yield "A move would stop at:" if stops else "A move would stop at nothing."
    yield from (f"  {stop}" for stop in stops)
