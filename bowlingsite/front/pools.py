"""The few threads that run Django. A request waits for one of them on the event loop."""

import asyncio
import io
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, nullcontext, suppress
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import connection

from bowlingsite.front.wire import Reply, Request
from bowlingsite.wsgi import application

Site = Callable[[dict[str, str], bytes, bool], Reply | None]
"""Does what `run_site` does, here or in another process."""

_WRITING = ("INSERT", "UPDATE", "DELETE", "BEGIN IMMEDIATE")
_LONGEST_QUEUE_SECONDS = 60
_QUICK_SECONDS = 0.05


class Busy(Exception):
    """A request has waited too long for a thread."""


class _WouldWrite(BaseException):
    """Not an Exception, which Django would turn into an error page."""


def run_site(environ: dict[str, str], body: bytes, may_write: bool) -> Reply | None:
    """Django's reply. None, with nothing changed, if it has to write and may not."""
    heads: list[tuple[int, list[tuple[str, str]]]] = []

    def start(status: str, headers: list[tuple[str, str]]) -> None:
        heads.append((int(status[:3]), headers))

    streams = {"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    try:
        with nullcontext() if may_write else connection.execute_wrapper(_only_read):
            response: Any = application(environ | streams, start)  # type: ignore[arg-type]
    except _WouldWrite:
        return None
    try:
        return Reply(*heads[0], b"".join(response))
    finally:
        response.close()


def _only_read(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    if connection.in_atomic_block or sql.startswith(_WRITING):
        raise _WouldWrite
    return execute(sql, *arguments)


class Pool:
    """So many threads, each with its own database connection.

    Threads share the interpreter, so each request here first lets those of the pool it comes `after` finish.
    """

    def __init__(self, threads: int, site: Site = run_site, *, after: "Pool | None" = None) -> None:
        self._site, self._after = site, after
        self._running: set[asyncio.Future[Reply | None]] = set()
        self._threads = ThreadPoolExecutor(threads)
        self._free = asyncio.Semaphore(threads)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def read(self, request: Request) -> Reply | None:
        """The reply, or None if the request turns out to write, and so might wait for a lock. Raises Busy."""
        return await self._run(request, may_write=False, turn=None)

    async def write(self, request: Request, *, turn: Hashable) -> Reply:
        """Requests with the same `turn` go one by one, so together they hold one thread. Raises Busy."""
        reply = await self._run(request, may_write=True, turn=turn)
        assert reply is not None
        return reply

    async def _run(self, request: Request, *, may_write: bool, turn: Hashable) -> Reply | None:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(settings.DATABASE_WAIT if may_write else _LONGEST_QUEUE_SECONDS):
                    if turn:
                        await held.enter_async_context(self._turns.setdefault(turn, asyncio.Lock()))
                    await held.enter_async_context(self._free)
            except TimeoutError:
                raise Busy from None
            if self._after:
                await self._after._let_finish()
            job = asyncio.wrap_future(
                self._threads.submit(lambda: self._site(request.environ, request.content(), may_write))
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
