"""Django in a second process, where slow work cannot keep the interpreter from a ball."""

import multiprocessing
import os
import signal
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import LifoQueue

from django.urls import get_resolver

from bowlingsite.front.pools import run_site
from bowlingsite.front.wire import Reply

_NICENESS = 5


class SiteApart:
    """A `Site` for up to `threads` callers at once. If it dies, so does this worker, to be respawned."""

    def __init__(self, threads: int) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = zip(*(context.Pipe() for _ in range(threads)), strict=True)
        # The last to be freed is used first, so a quiet site keeps few database connections.
        self._free: LifoQueue[Connection] = LifoQueue()
        for pipe in ours:
            self._free.put(pipe)
        self._is_stopping = threading.Event()
        self._process = context.Process(target=_serve, args=[theirs])
        self._process.start()
        end_with(self._process, unless=self._is_stopping)

    def __call__(self, environ: dict[str, str], body: bytes) -> Reply:
        pipe = self._free.get()
        try:
            pipe.send((environ, body))
            answer: Reply | Exception = pipe.recv()
        finally:
            self._free.put(pipe)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        self._is_stopping.set()
        self._process.kill()


def end_with(other: BaseProcess | None, *, unless: threading.Event | None = None) -> None:
    """End this process as soon as the other one has ended."""

    def wait(process: BaseProcess) -> None:
        multiprocessing.connection.wait([process.sentinel])
        if not (unless and unless.is_set()):
            os._exit(1)

    if other:
        threading.Thread(target=wait, args=[other], daemon=True).start()


def _serve(pipes: list[Connection]) -> None:
    # These reach every process of the site, and this one must first finish the requests that it has.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    end_with(multiprocessing.parent_process())
    get_resolver().check()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    for pipe in pipes:
        threading.Thread(target=_answer, args=[pipe], daemon=True).start()
    threading.Event().wait()


def _answer(pipe: Connection) -> None:
    with suppress(EOFError, ConnectionError):
        while True:
            environ, body = pipe.recv()
            try:
                pipe.send(run_site(environ, body))
            except Exception:
                pipe.send(RuntimeError(traceback.format_exc()))  # Not every exception can be sent.
