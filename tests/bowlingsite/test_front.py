import asyncio
import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bowlingsite.front import holds, wire
from bowlingsite.front.asgi import Front
from bowlingsite.front.holds import SHARED_HEADER, Holds, Poll
from bowlingsite.front.pools import Busy, Pool
from bowlingsite.front.wire import Reply, Request
from bowlingsite.sizes import with_room_for_a_backup

FOR_EVER = None
GONE = {"type": "http.disconnect"}


def run(coroutine):
    # In a thread of its own, as Playwright may have left a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


class Echo:
    def __init__(self):
        self.requests = []

    async def answer(self, request):
        self.requests.append(request.environ)
        return Reply(200, [], request.content())


def exchange(pieces, *headers, query="a=%20"):
    """Send a body in these pieces. Gives the reply's status and body, and the requests that got through."""
    router, sent, pieces = Echo(), [], iter(pieces)
    scope = {"type": "http", "method": "POST", "raw_path": b"/caf%C3%A9/", "query_string": query.encode()}
    scope |= {"server": ("::1", "80"), "client": ("::2", "9"), "http_version": "1.1", "scheme": "http"}

    async def receive():
        if (piece := next(pieces, b"")) is FOR_EVER:
            await asyncio.Event().wait()
        await asyncio.sleep(0.001)
        return piece if piece is GONE else {"type": "http.request", "body": piece, "more_body": bool(piece)}

    async def send(message):
        sent.append(message)

    headers = [
        (name.encode(), value.encode()) for name, value in headers or [("transfer-encoding", "chunked")]
    ]
    run(Front(router)(scope | {"headers": headers}, receive, send))
    return sent[0]["status"], b"".join(message["body"] for message in sent[1:]), router.requests


def test_a_large_body_and_reply_pass_whole():
    pieces = [bytes([number]) * 100_000 for number in range(9)]
    status, body, [environ] = exchange(pieces)
    assert (status, body, environ["CONTENT_LENGTH"]) == (200, b"".join(pieces), "900000")


def test_headers_become_wsgis_but_none_can_pass_for_another():
    headers = [("cookie", "a=1"), ("cookie", "b=2"), ("x-forwarded-for", "1"), ("x_forwarded_for", "2")]
    [environ] = exchange([], *headers)[2]
    assert (environ["HTTP_COOKIE"], environ["HTTP_X_FORWARDED_FOR"]) == ("a=1; b=2", "1")
    assert environ["PATH_INFO"].encode("latin-1").decode() == "/café/"


@pytest.mark.parametrize("pieces", [[b"key=1", FOR_EVER], [b"key=1", GONE], iter(lambda: b"1", b"")])
def test_a_body_that_stops_or_trickles_never_reaches_django(monkeypatch, pieces):
    # Half of `key=10` would be another ball.
    monkeypatch.setattr(wire, "SILENT_SECONDS", 0.05)
    status, body, requests = exchange(pieces)
    assert (status, requests) == (408, [])
    assert b"Nothing was saved" in body


def test_a_body_that_is_too_large_is_read_to_its_end_but_not_kept(settings):
    settings.LARGEST_REQUEST, pieces = 10, iter([b"x" * 9] * 5)
    _, body, [environ] = exchange(pieces, ("content-length", "45"))
    assert (body, environ["CONTENT_LENGTH"], list(pieces)) == (b"", "45", [])


def test_one_that_asks_first_is_not_invited_to_send_too_much(settings):
    settings.LARGEST_REQUEST, pieces = 10, iter([b"x" * 45])
    exchange(pieces, ("content-length", "45"), ("expect", "100-continue"))
    assert list(pieces) == [b"x" * 45]


def test_only_a_permit_for_its_own_address_lets_a_larger_body_in(settings):
    settings.LARGEST_REQUEST, settings.LARGEST_RESTORE = 10, 50
    own, other = (with_room_for_a_backup(path).partition("?")[2] for path in ("/caf\xc3\xa9/", "/other/"))

    def kept(size, query):
        return len(exchange([b"x" * size], ("content-length", str(size)), query=query)[1])

    assert [kept(50, own), kept(51, own), kept(50, other), kept(50, "room=1")] == [50, 0, 0, 0]


def test_uploads_cannot_fill_the_disk(monkeypatch):
    monkeypatch.setattr(wire, "MOST_KEPT_BYTES", 150_000)
    assert exchange([b"x" * 100_000] * 2)[::2] == (503, [])


def crowd_of(count, headers, change):
    """What each of so many watchers gets, when `change(holds, revisions)` follows some looks."""
    revisions, looks, answers = {"sheet": "old"}, [], iter(range(count))

    async def look(subjects):
        looks.append(subjects)
        return dict(revisions)

    async def answer():
        return Reply(200, headers, b"%d" % next(answers))

    async def watch():
        held = Holds(look)
        watchers = [asyncio.create_task(held.hold(Poll("sheet", "old", "/"), answer)) for _ in range(count)]
        while len(looks) < 3:
            await asyncio.sleep(0.01)
        assert not any(each.done() for each in watchers)
        change(held, revisions)
        return [(reply.status, reply.body) for reply in await asyncio.gather(*watchers)]

    return run(watch())


def bowl(held, revisions):
    revisions["sheet"] = "new"


def test_one_answer_serves_a_whole_crowd_if_it_is_the_same_for_all():
    assert crowd_of(3, [(SHARED_HEADER, "1")], bowl) == [(200, b"0")] * 3


def test_otherwise_each_gets_their_own():
    assert crowd_of(3, [], bowl) == [(200, b"0"), (200, b"1"), (200, b"2")]


def test_a_poll_is_answered_in_the_end_with_no_change(monkeypatch):
    assert crowd_of(1, [], lambda *_: monkeypatch.setattr(holds, "HOLD_SECONDS", 0)) == [(200, b"0")]


def test_stopping_lets_every_poll_go():
    assert crowd_of(2, [], lambda held, _: held.stop()) == [(204, b"")] * 2


def test_requests_with_one_turn_hold_one_thread_and_give_up_in_the_end():
    lock = threading.Event()

    def site(environ, body):
        return Reply(200, []) if environ["season"] == "free" or lock.wait(60) else None

    async def send():
        pool = Pool(2, site, wait=0.05)

        def write(season):
            return asyncio.create_task(pool.run(Request({"season": season}, io.BytesIO()), turn=season))

        first, second, other = write("locked"), write("locked"), write("free")
        assert (await other).status == 200
        with pytest.raises(Busy):
            await second
        lock.set()
        assert (await first).status == 200

    run(send())
