"""Print the score of every game in a file."""

import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from scoring import VARIANTS
from scoring.management.destination import add_out, writing_to
from scoring.management.output import FORMATS
from scoring.management.terminal import add_encoding, progress_bar, read_bytes, why_unreadable
from scoring.readers import MAX_BYTES, ORDERS, InvalidFile
from scoring.readers.decoding import as_utf8
from scoring.readers.files import scan_games
from scoring.sheet import BOX_CHARACTERS, TO_ASCII
from scoring.text import terminal_safe

LONG_RUN_BYTES = 1_000_000
_PIECES_PER_WRITE = 1000
_CHARACTERS_PER_PRINT = 1 << 16
_MOST_IN_MEMORY = 8 << 20


class Command(BaseCommand):
    help = "Score the games in a file: a card, a game on each line, or a ball on each line."
    requires_system_checks = []
    suppressed_base_arguments = {"--version", "--verbosity", "--settings", "--pythonpath", "--traceback"}

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the file to score, or - for standard input")
        parser.add_argument(
            "--order", choices=ORDERS, help="how a card's frame lines run (default: by-frame)"
        )
        parser.add_argument(
            "--scoring", choices=VARIANTS, help="default: the file's '# scoring:' line, or else standard"
        )
        add_encoding(parser)
        parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")
        add_out(parser)

    def handle(self, *args: str, out: Path | None, **options: Any) -> None:
        source = "standard input" if options["file"] == "-" else terminal_safe(options["file"])
        try:
            data = read_bytes(options["file"], MAX_BYTES)
        except (OSError, ValueError) as error:
            raise CommandError(f"cannot read {source}: {why_unreadable(error)}") from None
        if out and options["file"] != "-" and os.path.exists(out) and out.samefile(options["file"]):
            raise CommandError(f"{source} is the file that is being scored: give --out another name")
        is_long = len(data) >= LONG_RUN_BYTES and self.stderr.isatty()
        # Nothing is printed until the whole file has proved good, and a big one's scores wait on disk.
        with SpooledTemporaryFile(_MOST_IN_MEMORY, "w+", encoding="utf-8", newline="") as scores:
            try:
                with progress_bar("Scoring", shown=is_long) as progress:
                    games = scan_games(
                        as_utf8(data, options["encoding"]),
                        order=options["order"],
                        scoring=options["scoring"],
                        progress=progress,
                    )
                    pieces = FORMATS[options["format"]](games)
                    while text := "".join(islice(pieces, _PIECES_PER_WRITE)):
                        scores.write(text)
                scores.seek(0)
                texts = iter(partial(scores.read, _CHARACTERS_PER_PRINT), "")
                if out:
                    with writing_to(out) as file:
                        file.writelines(map(str.encode, texts))
                else:
                    self._print(texts, options["format"])
            except InvalidFile as error:
                if b'"bowling-season"' in data:
                    raise CommandError(f"{source} is a season file, not games: use import_season") from None
                for fault in error.faults:
                    self.stderr.write(terminal_safe(str(fault)))
                more = f"; only the first {len(error.faults)} faults are listed" if error.has_more else ""
                raise CommandError(f"{source} was not scored{more}") from None
            except OSError as error:
                # Python flushes standard output again as it exits, which would fail in the same way.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                if not isinstance(error, BrokenPipeError):
                    raise CommandError(f"cannot write the scores: {error.strerror}") from None

    def _print(self, texts: Iterable[str], form: str) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # ASCII only means that no locale was set.
            wants_utf8 = form == "csv" or sys.stdout.encoding == "ascii"
            sys.stdout.reconfigure(encoding="utf-8" if wants_utf8 else None, errors="backslashreplace")
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        needs_ascii = form == "sheet" and b"?" in BOX_CHARACTERS.encode(encoding, "replace")
        for text in texts:
            self.stdout.write(text.translate(TO_ASCII) if needs_ascii else text, ending="")
        self.stdout.flush()
