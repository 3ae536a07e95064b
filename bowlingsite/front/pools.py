"""The few threads that run Django. A request waits for one of them on the event loop."""

import asyncio
import io
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing, suppress
from typing import Any, Self
from weakref import WeakValueDictionary

from bowlingsite.front.wire import Reply, Request
from bowlingsite.wsgi import application

Site = Callable[[dict[str, str], bytes], Reply]
"""Does what `run_site` does, here or in another process."""

_QUICK_SECONDS = 0.05


class Busy(Exception):
    """A request has waited too long for a thread."""


def run_site(environ: dict[str, str], body: bytes) -> Reply:
    streams = {"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    head: list[Any] = []
    response: Any = application(environ | streams, lambda *parts: head.extend(parts))  # type: ignore[arg-type]
    status, headers = head
    with closing(response):
        return Reply(int(status[:3]), headers, b"".join(response))


class Pool:
    """So many threads, each with its own database connection. A request may `wait` so many seconds for one.

    Threads share the interpreter, so each request here first lets those of the pool it comes `after` finish.
    """

    def __init__(self, threads: int, site: Site = run_site, *, wait: float = 60, after: Self | None = None):
        self._site, self._wait, self._after = site, wait, after
        self._running: set[asyncio.Future[Reply]] = set()
        self._threads = ThreadPoolExecutor(threads)
        self._free = asyncio.Semaphore(threads)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def run(self, request: Request, *, turn: Hashable = None) -> Reply:
        """Requests with the same `turn` go one by one, so together they hold one thread. Raises Busy."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(self._wait):
                    if turn:
                        await held.enter_async_context(self._turns.setdefault(turn, asyncio.Lock()))
                    await held.enter_async_context(self._free)
            except TimeoutError:
                raise Busy from None
            if self._after:
                await self._after._let_finish()
            job = asyncio.wrap_future(
                self._threads.submit(lambda: self._site(request.environ, request.content()))
            )
            self._running.add(job)
            job.add_done_callback(self._running.discard)
            return await job

    async def _let_finish(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_QUICK_SECONDS):
                while self._running:
                    await asyncio.wait(self._running)
        self._running.clear()  # Any that is left may be waiting for a lock, and is not waited for again.
