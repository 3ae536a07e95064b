"""The ASGI application that Granian runs."""

import asyncio
import signal
from types import FrameType
from typing import Protocol

from bowlingsite.front.pools import Busy
from bowlingsite.front.wire import Message, NoRoom, Receive, Reply, Request, Send, Unfinished, Wire
from bowlingsite.views import error_page


class Router(Protocol):
    async def answer(self, request: Request) -> Reply:
        """Raises Busy."""

    def stop_waiting(self) -> None:
        """The server is stopping, and waits for every request to be answered."""

    def close(self) -> None:
        """They all have been."""


class Front:
    def __init__(self, router: Router) -> None:
        self._router, self._wire = router, Wire()
        # Hundreds can be due at once, on the loop that balls wait for.
        self._cut_off, self._busy = Reply.of(error_page("cut_off", 408)), Reply.of(error_page("busy", 503))

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        else:
            await self._wire.reply(await self._answer(scope, receive), send)

    async def _answer(self, scope: Message, receive: Receive) -> Reply:
        try:
            async with self._wire.request(scope, receive) as request:
                return await self._router.answer(request)
        except Unfinished:
            return self._cut_off
        except (Busy, NoRoom):
            return self._busy

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        for stop in (signal.SIGINT, signal.SIGTERM):
            self._listen_for(stop)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._router.close()
        await send({"type": "lifespan.shutdown.complete"})

    def _listen_for(self, stop: signal.Signals) -> None:
        """Granian says that it is stopping only once every request has ended, which held ones would not."""
        loop, granians = asyncio.get_running_loop(), signal.getsignal(stop)

        def handle(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._wire.stop)
            loop.call_soon_threadsafe(self._router.stop_waiting)
            if callable(granians):
                granians(number, frame)

        signal.signal(stop, handle)
