"""`--out`, for every command that prints a file. `>` will not do, as Windows PowerShell garbles names."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from django.core.management.base import CommandError

from scoring.text import terminal_safe


def add_out(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="FILE", type=Path, help="write to this file instead of printing")


@contextmanager
def writing_to(out: Path) -> Iterator[BinaryIO]:
    """This empties the file, so do first whatever may be refused."""
    try:
        with out.open("wb") as file:
            yield file
    except OSError as error:
        raise CommandError(f"Cannot write {terminal_safe(str(out))}: {error.strerror}.") from error
