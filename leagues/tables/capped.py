"""Runs a reader in a process with little memory, as no survey can foresee all that a library builds."""

import multiprocessing
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar

MOST_BYTES = 280 << 20
_SECONDS_BETWEEN_LOOKS = 0.01
_Item = TypeVar("_Item")


def capped(
    read: Callable[[], Iterator[_Item]], *, at_once: int = 200, seconds: float = 600
) -> Generator[_Item, None, None]:
    """What `read()` gives. Raises MemoryError past the cap, TimeoutError, or else ValueError."""
    deadline = time.monotonic() + seconds
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_send_all, args=[read, at_once, theirs], daemon=True)
    process.start()
    theirs.close()
    finished = threading.Event()
    watcher = threading.Thread(target=_watch, args=[process, finished], daemon=True)
    try:
        watcher.start()
        while ours.poll(max(deadline - time.monotonic(), 0)):
            if not (items := ours.recv()):
                return
            if isinstance(items, Exception):
                raise items
            yield from items
    except (EOFError, OSError):  # It was stopped, perhaps in the middle of a message.
        raise MemoryError from None
    else:
        raise TimeoutError
    finally:
        finished.set()
        process.kill()
        process.join()
        ours.close()


def _watch(process: BaseProcess, finished: threading.Event) -> None:
    """Count the memory in use. A system's own limit counts what is only reserved, and not all have one."""
    import psutil  # Late, as most commands open no workbook.

    with suppress(psutil.Error):
        watched = psutil.Process(process.pid)
        while not finished.wait(_SECONDS_BETWEEN_LOOKS):
            if watched.memory_info().rss > MOST_BYTES:
                process.kill()


def _send_all(read: Callable[[], Iterator[object]], at_once: int, pipe: Connection) -> None:
    try:
        items = read()
        while some := list(islice(items, at_once)):
            pipe.send(some)
        pipe.send([])
    except BaseException as error:
        # The XML parser has its own way to say so.
        if not (isinstance(error, MemoryError) or "out of memory" in str(error)):
            with suppress(OSError):
                pipe.send(ValueError(repr(error)[:200]))
