"""Which threads run which request, so that no kind of work can keep another waiting."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar
from urllib.parse import parse_qs

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error, connection
from django.urls import Resolver404, resolve

from bowlingsite.front.apart import SiteApart
from bowlingsite.front.declaring import served
from bowlingsite.front.holds import Holds, Poll
from bowlingsite.front.pools import Pool
from bowlingsite.front.wire import Reply, Request
from leagues.core.queries.sheets import competition_of_sheet
from leagues.lanes.queries.revisions import BOARD, live_revisions
from leagues.web.passes import PASS, unused_pass

_Value = TypeVar("_Value")


class Router:
    """Score sheets are served by this process, and everything else by a second one."""

    def __init__(self) -> None:
        pages, changes, files = 3, 3, 2
        self._apart = SiteApart(threads=pages + changes + files)
        self._changes = Pool(changes, self._apart, wait=settings.DATABASE_WAIT)
        self._entries = Pool(3, wait=settings.DATABASE_WAIT)
        self._readers = {
            "pages": Pool(pages, self._apart),
            "files": Pool(files, self._apart),
            "sheets": Pool(1, after=self._entries),
            "health": Pool(1),
        }
        self._looker = ThreadPoolExecutor(1)
        self._holds = Holds(lambda subjects: self._look(partial(live_revisions, subjects)))

    async def answer(self, request: Request) -> Reply:
        view, arguments = declaration_of(request.path)
        environ, sheet_key = request.environ, arguments.get("key", "")
        run = partial(self._run, request, view, sheet_key)
        # A poll is held only if its sender says that it can wait (RFC 7240).
        can_wait = view.watches and request.is_safe and "wait" in environ.get("HTTP_PREFER", "")
        if not can_wait or not (seen := parse_qs(environ["QUERY_STRING"]).get("seen")):
            return await run()
        address = f"{environ.get('HTTP_HOST')}{request.path}?{environ['QUERY_STRING']}"
        subject = sheet_key if view.watches == "sheet" else BOARD
        return await self._holds.hold(Poll(subject, seen[-1], address), run)

    def stop_waiting(self) -> None:
        self._holds.stop()

    def close(self) -> None:
        self._apart.stop()

    async def _run(self, request: Request, view: served, sheet_key: str) -> Reply:
        if request.is_safe and not await self._get_writes(request, view):
            return await self._readers[view.pool].run(request)
        if view.pool == "sheets" and sheet_key:
            reply = await self._entries.run(request, turn=await self._lock_of(sheet_key))
        else:
            # A second tap on a button waits here for the first.
            reply = await self._changes.run(request, turn=request.environ.get("HTTP_COOKIE"))
        self._holds.look_now()
        return reply

    async def _get_writes(self, request: Request, view: served) -> bool | None:
        environ = request.environ
        has_messages = "messages=" in environ.get("HTTP_COOKIE", "")
        if not (view.get_writes or has_messages or PASS in parse_qs(environ["QUERY_STRING"])):
            return False  # Most are spared the trip to a thread.
        return await self._look(lambda: get_writes(WSGIRequest(environ | {"wsgi.input": request.body})))

    async def _lock_of(self, sheet_key: str) -> Hashable:
        """Names the lock that an entry will need, so that all who would wait for one lock take one thread."""
        if connection.vendor == "sqlite":
            return "database"
        return await self._look(lambda: competition_of_sheet(key=sheet_key)) or sheet_key

    async def _look(self, query: Callable[[], _Value]) -> _Value | None:
        def look() -> _Value | None:
            try:
                return query()
            except (Error, SuspiciousOperation):
                connection.close()
                return None  # The view meets the same fault, and reports it.

        return await asyncio.wrap_future(self._looker.submit(look))


def declaration_of(path: str) -> tuple[served, dict[str, Any]]:
    """What the path's view has declared, and the arguments that it will get."""
    if path.startswith(settings.STATIC_URL):
        return served("sheets"), {}
    try:
        found = resolve(path)
    except Resolver404:
        return served(), {}
    return getattr(found.func, "served", served()), found.kwargs


def get_writes(request: WSGIRequest) -> bool:
    """Whether the view says so, a pass will be used, or messages too long for a cookie are in the session."""
    view, arguments = declaration_of(request.path)
    if view.get_writes(**arguments) if callable(view.get_writes) else view.get_writes:
        return True
    session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    return bool(unused_pass(request)) or ("messages" in request.COOKIES and "_messages" in session)
