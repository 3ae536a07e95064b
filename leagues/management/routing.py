"""Which threads run which request, so that no kind of work can keep another waiting."""

import asyncio
import re
from collections.abc import Callable, Collection, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from urllib.parse import parse_qs

from django.db import Error, connection

from bowlingsite.front.apart import SiteApart
from bowlingsite.front.holds import Holds, Poll
from bowlingsite.front.pools import Pool
from bowlingsite.front.wire import Reply, Request
from leagues.lanes.queries.revisions import BOARD, live_revisions, season_of_sheet

_SHEET = re.compile(r"/games/([\w-]{1,22})/", re.ASCII)
_POLL = re.compile(rf"{_SHEET.pattern}(?:captains/[0-9]+/)?live/|/board/", re.ASCII)
_FILE = re.compile(r"\.(csv|json|pdf|xlsx)$")
_Value = TypeVar("_Value")


class Router:
    """Score sheets are served by this process, and everything else by a second one."""

    def __init__(self) -> None:
        pages, changes, files = 3, 3, 2
        self._apart = SiteApart(threads=pages + changes + files)
        self._pages = Pool(pages, self._apart)
        self._changes = Pool(changes, self._apart)
        self._files = Pool(files, self._apart)
        self._entries = Pool(3)
        self._sheets = Pool(1, after=self._entries)
        self._health = Pool(1)
        self._looker = ThreadPoolExecutor(1)
        self._holds = Holds(self._revisions)

    async def answer(self, request: Request) -> Reply:
        if poll := _poll_to_hold(request):
            return await self._holds.hold(poll, lambda: self._run(request))
        return await self._run(request)

    def stop_waiting(self) -> None:
        self._holds.stop()

    def close(self) -> None:
        self._apart.stop()

    async def _run(self, request: Request) -> Reply:
        if request.is_safe and (reply := await self._readers(request.path).read(request)):
            return reply
        if sheet := _SHEET.match(request.path):
            reply = await self._entries.write(request, turn=await self._lock_of(sheet[1]))
        else:
            # A second tap on a button waits here for the first.
            reply = await self._changes.write(request, turn=request.environ.get("HTTP_COOKIE"))
        self._holds.look_now()
        return reply

    def _readers(self, path: str) -> Pool:
        if path == "/healthz":
            return self._health
        if path.startswith(("/games/", "/static/")):
            return self._sheets
        return self._files if _FILE.search(path) else self._pages

    async def _lock_of(self, sheet_key: str) -> Hashable:
        """Names the lock that an entry will need, so that all who would wait for one lock take one thread."""
        if connection.vendor == "sqlite":
            return "database"
        return await self._look(lambda: season_of_sheet(sheet_key)) or sheet_key

    async def _revisions(self, subjects: Collection[str]) -> Mapping[str, str]:
        return await self._look(lambda: live_revisions(subjects)) or {}

    async def _look(self, query: Callable[[], _Value]) -> _Value | None:
        def look() -> _Value | None:
            try:
                return query()
            except Error:
                connection.close()
                return None  # The view meets the same fault, and reports it.

        return await asyncio.wrap_future(self._looker.submit(look))


def _poll_to_hold(request: Request) -> Poll | None:
    """A poll is held only if its sender says that it can wait (RFC 7240)."""
    environ = request.environ
    watched = request.is_safe and "wait" in environ.get("HTTP_PREFER", "") and _POLL.fullmatch(request.path)
    if not watched or not (seen := parse_qs(environ["QUERY_STRING"]).get("seen")):
        return None
    address = f"{environ.get('HTTP_HOST')}{request.path}?{environ['QUERY_STRING']}"
    return Poll(subject=watched[1] or BOARD, seen=seen[-1], address=address)
