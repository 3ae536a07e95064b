"""Answers most of a sheet's polls before Django sees them."""

import math
import re
import time
from collections.abc import Iterable
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from leagues.lanes.queries.revisions import sheet_revisions

_POLL_PATH = re.compile(r"/games/([\w-]{22})/live/")
_SEEN = re.compile(r"(?:^|&)seen=(\w+)")
_FRESH_SECONDS = 0.1
_FORGET_SECONDS = 5
_MOST_SHEETS = 900
_SHARED_SECONDS = 1
_SHARED_REVISION = "leagues.shared_revision"


class _Revisions:
    """The revisions of every sheet being watched, read with one query at most ten times a second."""

    def __init__(self) -> None:
        self._asked_at: dict[str, float] = {}
        self._known: dict[str, str] = {}
        self._read_at = -math.inf

    def of(self, key: str) -> str | None:
        # No lock: each attribute is replaced whole, and the worst a race does is one more query.
        now = time.monotonic()
        if key in self._known or len(self._asked_at) < _MOST_SHEETS:
            self._asked_at[key] = now
        if now - self._read_at > _FRESH_SECONDS:
            self._read_at = now
            self._asked_at = {k: at for k, at in self._asked_at.copy().items() if now - at < _FORGET_SECONDS}
            try:
                self._known = sheet_revisions(list(self._asked_at))
            except DatabaseError:
                self._known = {}  # The view meets the same fault, and reports it.
        return self._known.get(key)


class _Reply(NamedTuple):
    revision: str
    made_at: float
    headers: list[tuple[str, str]]
    body: bytes


class _Replies:
    """Recent replies to polls.

    A sheet's watchers all poll within one beat, so the first reply serves the rest.
    """

    def __init__(self) -> None:
        self._by_poll: dict[str, _Reply] = {}

    def keep(self, poll: str, revision: str, response: HttpResponse) -> None:
        now = time.monotonic()
        recent = [(other, old) for other, old in self._by_poll.items() if now - old.made_at < _SHARED_SECONDS]
        reply = _Reply(revision, now, list(response.items()), response.content)
        self._by_poll = dict([*recent[-_MOST_SHEETS:], (poll, reply)])

    def find(self, poll: str, revision: str | None) -> _Reply | None:
        reply = self._by_poll.get(poll)
        if reply and reply.revision == revision and time.monotonic() - reply.made_at < _SHARED_SECONDS:
            return reply
        return None


def share_reply(request: HttpRequest, revision: str) -> None:
    """Let the reply to this poll go to anyone who sends the same one, while the sheet is at `revision`."""
    request.META[_SHARED_REVISION] = revision


def answer_polls(site: WSGIApplication) -> WSGIApplication:
    """Wrap the site to answer polls first.

    Hundreds come each second, too many to build a request for each.
    """
    revisions, replies = _Revisions(), _Replies()

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["REQUEST_METHOD"] == "GET" and _POLL_PATH.fullmatch(environ["PATH_INFO"])
        seen = path and _SEEN.search(environ.get("QUERY_STRING", ""))
        if not (path and seen):
            return site(environ, start_response)
        revision, poll = revisions.of(path[1]), f"{path[0]}?{seen.string}"
        if revision == seen[1]:
            start_response("204 No Content", [("Cache-Control", "no-store")])
            return []
        if reply := replies.find(poll, revision):
            start_response("200 OK", reply.headers)
            return [reply.body]
        response = site(environ, start_response)
        if _SHARED_REVISION in environ and isinstance(response, HttpResponse) and response.status_code == 200:
            replies.keep(poll, environ[_SHARED_REVISION], response)
        return response

    return application
