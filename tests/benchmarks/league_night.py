"""A 48-lane league night against the real server, on loopback.

`--scale 2` doubles the balls, the watchers and the readers, to find where the targets stop holding.
"""

import argparse
import asyncio
import random
import re
import secrets
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlencode

from tests.benchmarks.harness import compare, finish, scratch_site
from tests.scorer import Scorer
from tests.server import Server

BALLS_A_SECOND, WATCHERS, READS_A_SECOND = 5, 300, 2
POLL_SECONDS = 0.75
LAST_WEEK = 36
REVISION = re.compile(r'data-revision="(\w+)"')


class Connection:
    """A keep-alive HTTP client light enough to leave the cores to the server."""

    def __init__(self, port, cookies=None):
        self.port, self.cookies, self.streams = port, cookies or {}, None

    async def request(self, path, data=None):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        lines = [f"{'POST' if data else 'GET'} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}"]
        body = urlencode(data or {})
        if data:
            lines += [
                "Cookie: " + "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
                f"X-CSRFToken: {self.cookies['csrftoken']}",
                "HX-Request: true",
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(body)}",
            ]
        writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"(?i)content-length: (\d+)", head)
        return int(head[9:12]), (await reader.readexactly(int(length[1]) if length else 0)).decode()

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


@dataclass
class Night:
    port: int
    ends_at: float
    post_seconds: list = field(default_factory=list)
    read_seconds: list = field(default_factory=list)
    errors: Counter = field(default_factory=Counter)
    # By sheet: (when the ball was tapped, the revision that it made), in order.
    balls: dict = field(default_factory=lambda: defaultdict(list))
    # For each watcher: its sheet, and (when, revision) for every sheet that it was sent.
    screens: list = field(default_factory=list)

    async def ask(self, connection, path, data=None):
        try:
            status, text = await asyncio.wait_for(connection.request(path, data), 30)
        except (OSError, EOFError) as error:
            status, text = type(error).__name__, ""
            connection.close()
        if status not in (200, 204):
            self.errors[status] += 1
        return text if status == 200 else ""

    async def bowl(self, lane, turn):
        tapped = time.perf_counter()
        async with turn:
            # A connection of its own, as a lane's balls are further apart than a keep-alive lasts.
            connection = Connection(self.port, lane.scorer.cookies)
            entry = lane.next_entry()
            text = await self.ask(connection, f"{lane.scorer.path}sides/{lane.side}/entries/", entry)
            connection.close()
            self.post_seconds.append(time.perf_counter() - tapped)
            if text:
                lane.acknowledge(entry, text)
                self.balls[lane.scorer.path].append((tapped, REVISION.search(text)[1]))

    async def watch(self, path, revision, delay):
        connection, seen = Connection(self.port), []
        self.screens.append((path, seen))
        await asyncio.sleep(delay)
        while time.perf_counter() < self.ends_at + 3:
            if text := await self.ask(connection, f"{path}live/?mode=watch&seen={revision}"):
                revision = REVISION.search(text)[1]
                seen.append((time.perf_counter(), revision))
            # As htmx does: a fixed beat, skipping those that fall while a request is out.
            await asyncio.sleep(POLL_SECONDS - (time.perf_counter() - delay) % POLL_SECONDS)
        connection.close()

    async def read(self, path):
        connection, start = Connection(self.port), time.perf_counter()
        await self.ask(connection, path)
        self.read_seconds.append(time.perf_counter() - start)
        connection.close()

    async def at_random(self, per_second, job, rng):
        """Start jobs on their own clock, however slowly the earlier ones are answered."""
        async with asyncio.TaskGroup() as jobs:
            due = time.perf_counter() + 1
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


async def run_night(server, lanes, slug, options):
    rng, night = random.Random(2), Night(server.port, time.perf_counter() + options.seconds)
    turns = defaultdict(asyncio.Lock)
    revisions = {lane.scorer.path: REVISION.search(lane.scorer.reload().sheet)[1] for lane in lanes}
    paths = list(revisions)

    def bowl():
        lane = rng.choice(lanes)
        return night.bowl(lane, turns[lane.scorer.path])

    async def publish():
        await asyncio.sleep(options.seconds / 3)
        command = server.spawn("standings_report", "--out", server.folder / "report")
        if await asyncio.to_thread(command.wait) or not list(server.folder.glob("report/*.pdf")):
            night.errors["report"] += 1

    watched = [paths[index % len(paths)] for index in range(int(WATCHERS * options.scale))]
    await asyncio.gather(
        night.at_random(BALLS_A_SECOND * options.scale, bowl, rng),
        night.at_random(READS_A_SECOND * options.scale, lambda: night.read(f"/seasons/{slug}/"), rng),
        publish(),
        *(night.watch(path, revisions[path], rng.uniform(0, POLL_SECONDS)) for path in watched),
    )
    return night


def percentile(values, percent):
    return sorted(values)[len(values) * percent // 100]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, choices=range(10, 301), metavar="10-300")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--workers", help="as for serve")
    options = parser.parse_args()
    with suppress(ImportError):
        import resource

        resource.setrlimit(
            resource.RLIMIT_NOFILE, (min(8192, (most := resource.getrlimit(resource.RLIMIT_NOFILE)[1])), most)
        )

    scratch_site()
    from django.conf import settings

    from leagues.core.services.links import scoring_link
    from leagues.models import Roll, Side
    from tests.seasons import generated_season

    season = generated_season(teams=48, size=5, weeks=LAST_WEEK, bowled=LAST_WEEK - 1)
    links = [scoring_link(side) for side in Side.objects.filter(match__week__number=LAST_WEEK)]
    env, workers = (
        {"BOWLING_DATA_DIR": str(settings.DATA_DIR)},
        ("--workers", options.workers) if options.workers else (),
    )
    with tempfile.TemporaryDirectory() as folder, Server(folder, env=env, options=workers) as server:
        rng = random.Random(1)
        lanes = [Lane(server.url, link, rng) for link in links]
        # Lanes start at every stage of a game, so games finish and standings change as often as in life.
        idle = []
        for lane in lanes:
            idle += [lane.bowl_now() for _ in range(rng.randrange(100))]
            lane.scorer.close()
        night = asyncio.run(run_night(server, lanes, season.slug, options))

    stored = Roll.objects.order_by("pk").values_list("pins", flat=True)
    wrong = sum(list(stored.filter(game__side=lane.side_id)) != lane.acknowledged for lane in lanes)
    delays = list(night.delays())
    on_time = sum(delay <= 1 for delay in delays) / len(delays)
    print(
        f"{len(night.post_seconds)} entries, {len(night.screens)} watchers, {len(night.read_seconds)} readers"
    )
    print(f"Errors: {dict(night.errors) or 'none'}. Lanes with a lost or doubled ball: {wrong}")
    print(f"On screen within a second: {on_time:.1%} (at least 95%)")
    for label, seconds in (
        ("Tap to screen", delays),
        ("A ball's POST", night.post_seconds),
        ("Standings", night.read_seconds),
    ):
        median, high = (1000 * percentile(seconds, percent) for percent in (50, 95))
        print(f"{label}: median {median:.0f} ms, 95th percentile {high:.0f} ms")
    steady = compare(
        "A ball at the 95th percentile, against idle",
        percentile(night.post_seconds, 95),
        statistics.median(idle),
        at_most=10,
    )
    finish(not night.errors, not wrong, on_time >= 0.95, steady)


if __name__ == "__main__":
    main()
