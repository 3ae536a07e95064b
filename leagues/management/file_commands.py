"""What the commands that store a whole season or tournament from its file share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.core.services.actors import Actor
from leagues.errors import Code, Refused
from leagues.exchange.season_file.contents import MAX_BYTES
from leagues.exchange.spreadsheets import holds_scores
from leagues.management.base import SiteCommand
from leagues.management.season_commands import Operator, add_reason, print_lines
from scoring.management.terminal import add_encoding, read_bytes, why_unreadable
from scoring.readers import InvalidFile
from scoring.readers.decoding import as_utf8
from scoring.text import terminal_safe

TellOfBackup = Callable[[Path], object]


class ImportCommand(SiteCommand):
    what: str

    def store(self, data: bytes, *, actor: Actor, replace: bool, tell_of_backup: TellOfBackup) -> list[str]:
        """Returns what to print."""
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help=f"the {self.what} file, or - for standard input")
        parser.add_argument(
            "--replace", action="store_true", help=f"overwrite the {self.what} that has the same slug"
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
                raise CommandError(f"{name} is a sheet of scores, not a {self.what} file: use import_scores.")
            done, *more = self.store(
                data, actor=operator.actor, replace=replace, tell_of_backup=backups.append
            )
        except OSError as error:
            raise CommandError(f"Cannot read {name}: {why_unreadable(error)}.") from error
        except (Refused, InvalidFile) as error:
            if isinstance(error, Refused) and error.code == Code.TRIAL:
                return print_lines(self, [*operator.lines(), "This was a dry run: nothing was stored."])
            faults = "".join(f"\n  {terminal_safe(line)}" for line in str(error).split("\n"))
            raise CommandError(f"Nothing was imported from {name}:{faults}") from error
        restoring = [f"To take it back, restore the backup made just before: {path}" for path in backups]
        return print_lines(self, [done, *operator.lines(), *more, *restoring])
