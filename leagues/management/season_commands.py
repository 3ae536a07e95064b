"""What the commands that print or change a season or a tournament share."""

import io
import sys
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import QuerySet

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.previews import Preview
from leagues.models import Season, Tournament
from leagues.models.matches import REASON_LENGTH
from leagues.rules.names import one_line
from leagues.rules.season.replay import SeasonResult
from leagues.rules.wording.phrases import number_ranges
from scoring.management.destination import add_out, writing_to
from scoring.text import terminal_safe

_Named = TypeVar("_Named", Season, Tournament)


def season_named(slug: str) -> Season:
    return _named(Season.objects.select_related("league"), slug, "season")


def tournament_named(slug: str) -> Tournament:
    return _named(Tournament.objects.all(), slug, "tournament")


def _named(rows: QuerySet[_Named], slug: str, what: str) -> _Named:
    found = rows.filter(slug=terminal_safe(slug)).first()
    if found is None:
        slugs = rows.order_by("-pk").values_list("slug", flat=True)[:20]
        known = f"The {what}s here: {', '.join(slugs)}." if slugs else f"There are no {what}s yet."
        raise CommandError(f"There is no {what} {slug!r}. {known}")
    return found


def add_season_and_week(parser: CommandParser, *, week_help: str = "the last week to count") -> None:
    parser.add_argument("slug", help="the season's address, such as demo")
    parser.add_argument(
        "--week", type=int, help=f"{week_help} (default: the one that the season has reached)"
    )
    parser.add_argument("--format", choices=["text", "json", "csv"], default="text")
    add_out(parser)


def check_week(slug: str, result: SeasonResult, week: int | None) -> None:
    if week is not None and week not in result.weeks:
        raise CommandError(
            f"{slug} has no week {week}. Its weeks: {number_ranges(result.weeks) or 'none yet'}."
        )


def print_document(command: BaseCommand, text: str, out: Path | None = None) -> None:
    """Print a document, or write it to `out`, as UTF-8 with its own line ends."""
    if out:
        with writing_to(out) as file:
            file.write(text.encode())
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    command.stdout.write(text, ending="")


def print_lines(command: BaseCommand, lines: list[str], out: Path | None = None) -> None:
    print_document(command, "".join(f"{terminal_safe(line)}\n" for line in lines), out)


class Operator:
    """Whoever runs a command. They cannot be asked, so they are told what a page would preview."""

    def __init__(self, *, reason: str, is_trial: bool = False) -> None:
        self._shown: list[Preview] = []
        self.actor = replace(
            COMMAND_LINE, reason=one_line(reason)[:REASON_LENGTH], tell=self._shown.append, is_trial=is_trial
        )

    def lines(self) -> list[str]:
        lines = []
        for preview in self._shown:
            lines += [f"Check: {doubt}" for doubt in preview.doubts]
            for season, consequences in preview.consequences.items():
                lines += [f"What follows in {season}:"] if consequences else []
                lines += [f"  {each}" for each in consequences]
            for carry in preview.carries:
                lines += [f"{carry.season} began with averages that this changes. Set them under Teams:"]
                lines += [f"  {each}" for each in carry.averages]
        return lines


def add_reason(parser: CommandParser) -> None:
    parser.add_argument("--reason", metavar="TEXT", default="", help="why, for History")
