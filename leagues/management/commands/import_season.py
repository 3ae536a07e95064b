from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.errors import Code, Refused
from leagues.exchange.season_file.contents import MAX_BYTES
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.services.season_files import import_season
from leagues.exchange.spreadsheets import holds_scores
from leagues.management.base import SiteCommand
from leagues.management.season_commands import Operator, add_reason, print_lines
from scoring.management.terminal import add_encoding, read_bytes, why_unreadable
from scoring.readers import InvalidFile
from scoring.readers.decoding import as_utf8
from scoring.text import terminal_safe


class Command(SiteCommand):
    help = "Store a whole season from a season file. If anything in it is wrong, nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the season file, or - for standard input")
        parser.add_argument(
            "--replace", action="store_true", help="overwrite the season that has the same slug"
        )
        parser.add_argument("--dry-run", action="store_true", help="say what would follow, and store nothing")
        add_encoding(parser)
        add_reason(parser)

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        name = terminal_safe(str(file))
        reason = options["reason"] or f"Imported from {Path(name).name}"
        operator = Operator(reason=reason, is_trial=options["dry_run"])
        backups: list[Path] = []
        try:
            data = as_utf8(read_bytes(str(file), MAX_BYTES), options["encoding"])
            if holds_scores(data):
                raise CommandError(f"{name} is a sheet of scores, not a season file: use import_scores.")
            contents = read_season_file(data)
            season = import_season(
                file=contents, actor=operator.actor, replace=replace, tell_of_backup=backups.append
            )
        except OSError as error:
            raise CommandError(f"Cannot read {name}: {why_unreadable(error)}.") from error
        except (Refused, InvalidFile) as error:
            if isinstance(error, Refused) and error.code == Code.TRIAL:
                return print_lines(self, [*operator.lines(), "This was a dry run: nothing was stored."])
            faults = "".join(f"\n  {terminal_safe(line)}" for line in str(error).split("\n"))
            raise CommandError(f"Nothing was imported from {name}:{faults}") from error
        facts = contents.facts
        done = (
            f"Imported {season} as {season.slug} (teams: {len(facts.teams)}, "
            f"bowlers: {len(facts.registrations)}, weeks: {len(facts.weeks)})."
        )
        lines = [done, *operator.lines()]
        if not season.league.is_public:
            lines.append(f"{season.league} is private. Its settings on the site say who can read it.")
        lines += [f"To take it back, restore the backup made just before: {path}" for path in backups]
        return print_lines(self, lines)
