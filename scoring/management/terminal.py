"""What the commands that read a file share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from scoring.readers.players import Progress


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        default="",
        help="such as cp1251; not needed for the UTFs or Windows-1252",
    )


def read_bytes(path: str, limit: int) -> bytes:
    """A file's bytes, up to one past the limit, which is enough for the reader to refuse it."""
    if path == "-":
        return sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    with open(path, "rb") as file:
        return file.read(limit + 1)


def why_unreadable(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "file not found (no such file)"
    return (getattr(error, "strerror", None) or str(error)).lower()


@contextmanager
def progress_bar(label: str, *, shown: bool) -> Iterator[Progress | None]:
    if not shown:
        yield None
        return
    # Imported here, as loading rich takes longer than scoring an ordinary file.
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    with rich.progress.Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
