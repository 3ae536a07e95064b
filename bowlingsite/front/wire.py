"""Takes whole requests off the network and puts whole replies on it, so that no thread waits for a phone."""

import asyncio
import io
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO, Any, NamedTuple, Self
from urllib.parse import unquote_to_bytes

from django.http import HttpResponse

from bowlingsite.sizes import largest_body

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

SILENT_SECONDS = 30.0
SLOWEST_BYTES_A_SECOND = 5000
MOST_KEPT_BYTES = 1 << 30
_SILENT_SECONDS_IF_REFUSED = 3
_IN_MEMORY_BYTES = 16 << 10
_PIECE_BYTES = 256 << 10


class Request(NamedTuple):
    """`environ` is WSGI's, as far as it is text."""

    environ: dict[str, str]
    body: IO[bytes]

    @property
    def path(self) -> str:
        return self.environ["PATH_INFO"]

    @property
    def is_safe(self) -> bool:
        return self.environ["REQUEST_METHOD"] in ("GET", "HEAD")

    def content(self) -> bytes:
        self.body.seek(0)
        return self.body.read()


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes = b""

    @classmethod
    def of(cls, response: HttpResponse) -> Self:
        return cls(response.status_code, list(response.items()), response.content)


class Unfinished(Exception):
    """A request's body stopped coming, or came too slowly."""


class NoRoom(Exception):
    """A request's body cannot be kept just now."""


class Wire:
    def __init__(self) -> None:
        self._kept: dict[IO[bytes], int] = {}
        self._deadlines: set[asyncio.Timeout] = set()

    def stop(self) -> None:
        """Give up on every request and reply that is only part sent."""
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    @asynccontextmanager
    async def request(self, scope: Message, receive: Receive) -> AsyncIterator[Request]:
        """The request, once all of it has come. Raises Unfinished or NoRoom."""
        environ = _environ(scope)
        with SpooledTemporaryFile(_IN_MEMORY_BYTES) as body:
            try:
                if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
                    await self._read(environ, receive, body)
                yield Request(environ, body)
            finally:
                self._kept.pop(body, None)

    async def reply(self, reply: Reply, send: Send) -> None:
        headers = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in reply.headers]
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        if len(reply.body) <= _PIECE_BYTES:
            await send({"type": "http.response.body", "body": reply.body})
            return
        with await asyncio.to_thread(_on_disk, reply.body) as file, suppress(TimeoutError):
            del reply  # A slow download holds no memory.
            while piece := file.read(_PIECE_BYTES):
                async with self._within(SILENT_SECONDS + _PIECE_BYTES / SLOWEST_BYTES_A_SECOND):
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body", "body": b""})

    async def _read(self, environ: dict[str, str], receive: Receive, body: IO[bytes]) -> None:
        """Fill `body`. One that is too large is only measured, and Django refuses it by its length.

        It is still read to its end, as Firefox shows no reply to an upload that was cut off.
        """
        now = asyncio.get_running_loop().time
        began, stated, size = now(), int(environ.get("CONTENT_LENGTH", 0)), 0
        largest = largest_body(environ)
        has_more = stated <= largest or "HTTP_EXPECT" not in environ
        while has_more:
            is_refused = max(stated, size) > largest
            silence = _SILENT_SECONDS_IF_REFUSED if is_refused else SILENT_SECONDS
            allowed = began + SILENT_SECONDS + size / SLOWEST_BYTES_A_SECOND - now()
            message: Message = {}
            with suppress(TimeoutError):
                async with self._within(min(silence, allowed)):
                    message = await receive()
            if not is_refused:
                if message.get("type") != "http.request":
                    raise Unfinished
                self._keep(message["body"], body)
            size, has_more = size + len(message.get("body", b"")), message.get("more_body", False)
        environ["CONTENT_LENGTH"] = str(max(stated, size))

    def _keep(self, piece: bytes, body: IO[bytes]) -> None:
        if (size := body.tell() + len(piece)) > _IN_MEMORY_BYTES:
            self._kept[body] = size
            if sum(self._kept.values()) > MOST_KEPT_BYTES:
                raise NoRoom
        try:
            body.write(piece)
            body.flush()
        except OSError as error:
            raise NoRoom from error

    @asynccontextmanager
    async def _within(self, seconds: float) -> AsyncIterator[None]:
        async with asyncio.timeout(seconds) as deadline:
            self._deadlines.add(deadline)
            try:
                yield
            finally:
                self._deadlines.remove(deadline)


def _environ(scope: Message) -> dict[str, str]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, raw in scope["headers"]:
        # WSGI spells both alike, so X_Forwarded_For could pass for a proxy's own header.
        if b"_" not in name:
            key, value = name.decode("latin-1").upper().replace("-", "_"), raw.decode("latin-1")
            if key not in ("CONTENT_TYPE", "CONTENT_LENGTH") and (key := f"HTTP_{key}") in environ:
                value = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + value
            environ[key] = value
    return environ


def _on_disk(content: bytes) -> IO[bytes]:
    try:
        file = TemporaryFile()  # noqa: SIM115
        file.write(content)
        file.seek(0)
    except OSError:
        return io.BytesIO(content)  # A full disk must not keep people from taking their data out.
    return file
