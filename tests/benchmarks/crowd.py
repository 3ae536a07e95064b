"""The people and phones of a league night, as HTTP clients on one event loop."""

import asyncio
import random
import re
import secrets
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlencode

from tests.scorer import Scorer

REVISION = re.compile(rb'data-revision="(\w+)"')
# As in poll.js.
PAUSE_SECONDS, BEAT_SECONDS = 0.1, 0.75


class Connection:
    """A keep-alive HTTP client light enough to leave the cores to the server."""

    def __init__(self, port, cookies=None):
        self.port, self.cookies, self.streams = port, cookies or {}, None

    async def request(self, path, data=None):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        lines = [f"{'POST' if data else 'GET'} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}"]
        lines += ["Prefer: wait=20", "Cookie: " + "; ".join(map("=".join, self.cookies.items()))]
        body = urlencode(data or {})
        if data:
            lines += [
                f"X-CSRFToken: {self.cookies['csrftoken']}",
                "HX-Request: true",
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(body)}",
            ]
        writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"(?i)content-length: (\d+)", head)
        return int(head[9:12]), await reader.readexactly(int(length[1]) if length else 0)

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


class Lane:
    def __init__(self, url, link, rng):
        self.scorer, self.side = Scorer(url).open_link(f"/link/{link.secret}/"), link.side.number
        self.side_id, self.rng, self.acknowledged = link.side_id, rng, []
        self.scorer.close()

    def next_entry(self):
        keys = [
            key for key in self.scorer.side("keys", self.side).split() if key not in ("undo", "deck", "f")
        ]
        key = self.rng.choice([key for key in keys if key.isdigit() or key == "next"])
        return {"id": secrets.token_hex(12), "follows": self.scorer.side("head", self.side), "key": key}

    def acknowledge(self, entry, text):
        self.scorer.sheet = text
        if entry["key"] != "next":
            self.acknowledged.append(int(entry["key"]))

    def bowl_now(self):
        entry, start = self.next_entry(), time.perf_counter()
        assert self.scorer.send(entry, self.side) == 200
        self.acknowledge(entry, self.scorer.sheet)
        return time.perf_counter() - start


@dataclass
class Night:
    port: int
    ends_at: float
    errors: Counter = field(default_factory=Counter)
    # By kind of request: (when it was sent, when it was answered).
    times: dict = field(default_factory=lambda: defaultdict(list))
    # By sheet: (when the ball was tapped, the revision that it made), in order.
    balls: dict = field(default_factory=lambda: defaultdict(list))
    # For each watcher: its sheet, and (when, revision) for every sheet that it was sent.
    screens: list = field(default_factory=list)
    turns: dict = field(default_factory=lambda: defaultdict(asyncio.Lock))

    def seconds(self, kind):
        return [answered - sent for sent, answered in self.times[kind]]

    async def ask(self, connection, path, data=None):
        try:
            async with asyncio.timeout(30):
                status, body = await connection.request(path, data)
        except (OSError, EOFError) as error:
            status, body = type(error).__name__, b""
            connection.close()
        if status not in (200, 204):
            self.errors[status] += 1
        return body if status == 200 else b""

    async def bowl(self, lane):
        tapped = time.perf_counter()
        async with self.turns[lane.scorer.path]:
            connection, entry = Connection(self.port, lane.scorer.cookies), lane.next_entry()
            body = await self.ask(connection, f"{lane.scorer.path}sides/{lane.side}/entries/", entry)
            connection.close()
            self.times["ball"].append((tapped, time.perf_counter()))
            if body:
                lane.acknowledge(entry, body.decode())
                self.balls[lane.scorer.path].append((tapped, REVISION.search(body)[1].decode()))

    async def watch(self, path, revision, *, mode="watch", cookies=None):
        """Poll until cancelled."""
        connection, seen = Connection(self.port, cookies), []
        if mode == "watch":
            self.screens.append((path, seen))
        try:
            while True:
                asked = time.perf_counter()
                if body := await self.ask(connection, f"{path}live/?mode={mode}&game=&seen={revision}"):
                    revision = REVISION.search(body)[1].decode()
                    seen.append((time.perf_counter(), revision))
                await asyncio.sleep(asked + (PAUSE_SECONDS if body else BEAT_SECONDS) - time.perf_counter())
        finally:
            connection.close()

    async def read(self, kind, path, cookies=None):
        connection, sent = Connection(self.port, cookies), time.perf_counter()
        await self.ask(connection, path)
        self.times[kind].append((sent, time.perf_counter()))
        connection.close()

    async def refresh(self, sheet, seconds, cookies):
        """Ask where a sheet's bowlers stand in the side action, every so many seconds, until cancelled."""
        await asyncio.sleep(
            2 + random.uniform(0, seconds)
        )  # Not from the balls' generator, so they stay the same.
        while True:
            await self.read("side action", f"{sheet}side-action/", cookies)
            await asyncio.sleep(seconds)

    async def stall(self, sent):
        """Send this much and fall silent, again each time that the server hangs up, until cancelled."""
        while True:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            try:
                writer.write(sent)
                with suppress(OSError):
                    await reader.read()
            finally:
                writer.close()

    async def at_random(self, per_second, job, rng):
        """Start jobs on their own clock, however slowly the earlier ones are answered."""
        async with asyncio.TaskGroup() as jobs:
            due = time.perf_counter()
            while (due := due + rng.expovariate(per_second)) < self.ends_at:
                await asyncio.sleep(due - time.perf_counter())
                jobs.create_task(job())

    def delays(self):
        """Seconds from each tap to each of its watchers' having it."""
        for path, seen in self.screens:
            order = {revision: index for index, (_, revision) in enumerate(self.balls[path])}
            for index, (tapped, _) in enumerate(self.balls[path]):
                arrivals = (at for at, revision in seen if order.get(revision, -1) >= index)
                yield next(arrivals, float("inf")) - tapped
