"""Holds polls until what they watch has changed. One query looks after all of them."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bowlingsite.front.wire import Reply

SHARED_HEADER = "Same-For-All"
"""A view sets this on a reply that does not depend on who asked."""

HOLD_SECONDS = 20.0
_SECONDS_BETWEEN_LOOKS = 0.05
_UNCHANGED = Reply(204, [("Cache-Control", "no-store")])

Revisions = Callable[[Collection[str]], Awaitable[Mapping[str, str] | None]]
Answer = Callable[[], Awaitable[Reply]]


class Poll(NamedTuple):
    """`subject` is what it watches, and `seen` the revision that its sender shows."""

    subject: str
    seen: str
    address: str


@dataclass
class _Crowd:
    """Everyone who has sent the same poll."""

    since: float = field(default_factory=time.monotonic)
    released: asyncio.Event = field(default_factory=asyncio.Event)
    first_reply: asyncio.Future[Reply] | None = None


class Holds:
    def __init__(self, revisions: Revisions) -> None:
        self._revisions = revisions
        self._crowds: dict[Poll, _Crowd] = {}
        self._due = asyncio.Event()
        self._looking: asyncio.Task[None] | None = None
        self._is_stopped = False

    async def hold(self, poll: Poll, answer: Answer) -> Reply:
        """Wait for a change, or for a while, then `answer`. Only that decides who may see what."""
        if self._is_stopped:
            return _UNCHANGED
        crowd = self._crowds.get(poll) or self._crowds.setdefault(poll, _Crowd())
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._keep_looking())
        await crowd.released.wait()
        if self._is_stopped:
            return _UNCHANGED
        if crowd.first_reply is None:
            crowd.first_reply = asyncio.ensure_future(answer())
            return await crowd.first_reply
        reply = await crowd.first_reply
        return reply if reply.status < 300 and SHARED_HEADER in dict(reply.headers) else await answer()

    def look_now(self) -> None:
        """Call this after a write. Other processes' writes are found by looking often."""
        self._due.set()

    def stop(self) -> None:
        self._is_stopped = True
        while self._crowds:
            self._crowds.popitem()[1].released.set()

    async def _keep_looking(self) -> None:
        while self._crowds:
            self._due.clear()
            # A poll that comes during the query may have seen something newer than its result.
            polls = list(self._crowds)
            revisions = await self._revisions({poll.subject for poll in polls}) or {}
            for poll in filter(self._crowds.__contains__, polls):
                is_overdue = time.monotonic() - self._crowds[poll].since > HOLD_SECONDS
                if is_overdue or revisions.get(poll.subject) != poll.seen:
                    self._crowds.pop(poll).released.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._due.wait(), _SECONDS_BETWEEN_LOOKS)
