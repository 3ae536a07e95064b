from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from leagues.exchange.season_file.faults import FaultyFile
from leagues.management.season_commands import print_lines
from leagues.pots.formats.draw_file import MAX_BYTES, DrawFile, read_draw
from leagues.pots.rules.draws import Places, first_difference, repeats_words
from leagues.rules.pots.facts import BRACKETS
from leagues.rules.wording.phrases import counted, entries_counted
from scoring.management.terminal import read_bytes, why_unreadable
from scoring.text import terminal_safe


class Command(BaseCommand):
    help = "Deal a downloaded draw again from its seed, and say whether it is the same. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a draw from a night's side action, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        source = "standard input" if file == "-" else terminal_safe(file)
        try:
            draw = read_draw(read_bytes(file, MAX_BYTES))
        except (OSError, ValueError) as error:
            raise CommandError(f"cannot read {source}: {why_unreadable(error)}") from None
        except FaultyFile as error:
            raise CommandError(f"{source} was not checked:\n{error}") from None
        deal = draw.deal
        what = "bracket" if deal.kind == BRACKETS else "pair"
        dealt_from = f"{entries_counted(sum(deal.bought))} of {counted(len(deal.bought), 'bowler')}"
        if difference := first_difference(deal):
            lines = [
                f"Not the same: seed {deal.seed} and {dealt_from} give another {what} {difference.number}.",
                f"In the file: {_names(draw, difference.given)}",
                f"Dealt again: {_names(draw, difference.dealt)}",
            ]
            raise CommandError("\n".join(map(terminal_safe, lines)))
        same = (
            f"The same: seed {deal.seed} and {dealt_from} give this draw of {counted(len(deal.draw), what)}."
        )
        print_lines(self, [draw.title, same, *([repeats_words(deal.draw)] if deal.kind == BRACKETS else [])])


def _names(draw: DrawFile, places: Places) -> str:
    return ", ".join(draw.names[number - 1] if number else "a bye" for number in places) or "none"
