"""Runs a reader in a process with little memory, as no survey can foresee all that a library builds."""

import multiprocessing
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection
from typing import TypeVar

MOST_BYTES = 280 << 20
_Item = TypeVar("_Item")


def capped(
    read: Callable[[], Iterator[_Item]], *, at_once: int = 200, seconds: float = 600
) -> Generator[_Item, None, None]:
    """What `read()` gives. Raises MemoryError past the cap (on Linux), TimeoutError, or else ValueError."""
    deadline = time.monotonic() + seconds
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_send_all, args=[read, at_once, theirs], daemon=True)
    process.start()
    theirs.close()
    try:
        while ours.poll(max(deadline - time.monotonic(), 0)):
            if not (items := ours.recv()):
                return
            if isinstance(items, Exception):
                raise items
            yield from items
        raise TimeoutError
    except EOFError:
        raise MemoryError from None
    finally:
        process.kill()
        process.join()
        ours.close()


def _send_all(read: Callable[[], Iterator[object]], at_once: int, pipe: Connection) -> None:
    if sys.platform == "linux":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES if now < 0 else min(now, MOST_BYTES), most))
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
