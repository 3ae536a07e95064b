"""A 96-lane league night against the real server, on loopback.

plain      balls, watchers, standings readers and a report
stalls     the same, with 200 stalled uploads and 3,000 idle connections
downloads  the same as plain, while someone fetches scores.xlsx and season.json without a pause
lock       the same as plain, with one season locked for 10 seconds
"""

import argparse
import asyncio
import gc
import random
import resource
import statistics
import tempfile
import time
from contextlib import nullcontext
from itertools import cycle, islice

from tests.benchmarks.crowd import Lane, Night
from tests.benchmarks.harness import compare, finish, scratch_site
from tests.postgres import Postgres
from tests.scorer import Scorer
from tests.server import Server
from tests.stored import connect

BALLS_A_SECOND, WATCHERS, READS_A_SECOND = 10, 1000, 4
STALLED_UPLOADS, IDLE_CONNECTIONS, LOCK_SECONDS = 200, 3000, 10
HALF_AN_UPLOAD = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n\r\n" + b"x" * 50_000
LAST_WEEK = 36
# A sheet's side action is below its buttons, and is refreshed only while it is on the screen.
ONE_IN_VIEW_OF, SECONDS_BETWEEN_REFRESHES = 5, 30
LOADS = ("plain", "stalls", "downloads", "lock")


async def run_night(load, server, lanes, seasons, cookies, options):
    rng, night = random.Random(2), Night(server.port, 0)
    revisions = {lane.scorer.path: lane.scorer.reload().revision for lane in lanes}
    for lane in lanes:
        lane.scorer.close()

    def watch(path, **how):
        return night.watch(path, revisions[path], **how)

    async def publish():
        await asyncio.sleep(options.seconds / 3)
        out = server.folder / load
        command = server.spawn("standings_report", "--season", seasons[0].slug, "--out", out)
        if await asyncio.to_thread(command.wait) or not list(out.glob("*.pdf")):
            night.errors["report"] += 1

    async def download():
        for name in cycle(["scores.xlsx", "season.json"]):
            await night.read("download", f"/seasons/{seasons[0].slug}/downloads/{name}", cookies)

    def lock():
        time.sleep(options.seconds / 6)
        with connect(server) as database:
            database.execute("BEGIN" if "DATABASE_URL" in server.env else "BEGIN IMMEDIATE")
            database.execute(f"UPDATE leagues_competition SET currency = currency WHERE id = {seasons[0].pk}")
            time.sleep(LOCK_SECONDS)
            database.execute("ROLLBACK")

    def read_standings():
        return night.read("standings", f"/seasons/{rng.choice(seasons).slug}/", cookies)

    crowd = [watch(path, cookies=cookies) for path in islice(cycle(revisions), int(WATCHERS * options.scale))]
    crowd += [watch(lane.scorer.path, mode="score", cookies=lane.scorer.cookies) for lane in lanes]
    if options.brackets:
        in_view = islice(cycle(revisions), len(crowd) // ONE_IN_VIEW_OF)
        crowd += [night.refresh(path, SECONDS_BETWEEN_REFRESHES, cookies) for path in in_view]
    if load == "stalls":
        crowd += map(night.stall, [HALF_AN_UPLOAD] * STALLED_UPLOADS + [b""] * IDLE_CONNECTIONS)
    tasks = [asyncio.create_task(each) for each in [*crowd, *([download()] if load == "downloads" else [])]]
    await asyncio.sleep(2)  # Everyone is there before the first ball.
    night.ends_at = time.perf_counter() + options.seconds
    await asyncio.gather(
        night.at_random(BALLS_A_SECOND * options.scale, lambda: night.bowl(rng.choice(lanes)), rng),
        night.at_random(READS_A_SECOND * options.scale, read_standings, rng),
        night.at_random(2, lambda: night.read("/healthz", "/healthz"), rng),
        publish(),
        *([asyncio.to_thread(lock)] if load == "lock" else []),
    )
    await asyncio.sleep(2)
    night.errors += {"client": sum(task.done() for task in tasks)}
    for task in tasks:
        task.cancel()
    return night


def percentile(values, percent):
    return sorted(values)[len(values) * percent // 100]


def judge(load, night, lanes, idle):
    from leagues.models import Roll

    stored = Roll.objects.order_by("pk").values_list("pins", flat=True)
    wrong = sum(list(stored.filter(game__side=lane.side_id)) != lane.acknowledged for lane in lanes)
    delays = list(night.delays())
    print(f"\n{load}: {len(night.times['ball'])} entries, {len(night.screens)} watchers")
    print(f"Errors: {dict(night.errors) or 'none'}. Lanes with a lost or doubled ball: {wrong}")
    for label, seconds in ({"tap to screen": delays} | {k: night.seconds(k) for k in night.times}).items():
        median, high = (1000 * percentile(seconds, percent) for percent in (50, 95))
        print(f"  {label}: median {median:.0f} ms, 95% {high:.0f} ms, slowest {1000 * max(seconds):.0f} ms")
    is_sound = not night.errors and not wrong and max(night.seconds("/healthz")) < 1
    if load == "lock":
        return is_sound and max(night.seconds("standings")) < LOCK_SECONDS / 2 < max(delays) < float("inf")
    on_time = sum(delay <= 0.2 for delay in delays) / len(delays)
    print(f"On screen within 0.2 s: {on_time:.1%} (at least 95%) {'ok' if on_time >= 0.95 else 'MISSED'}")
    busy = percentile(night.seconds("ball"), 95)
    is_steady = compare("A ball at the 95th percentile, against idle", busy, idle, at_most=6)
    if load == "downloads":  # They share a process with the standings.
        return is_sound and on_time >= 0.95 and is_steady
    reading = percentile(night.seconds("standings"), 95)
    is_quick = compare("Standings at the 95th percentile, against a ball's", reading, busy, at_most=4)
    return is_sound and on_time >= 0.95 and is_steady and is_quick


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--load", choices=LOADS, action="append", help="default: each in turn")
    parser.add_argument("--seconds", type=int, default=60, choices=range(15, 121), metavar="15-120")
    parser.add_argument("--scale", type=float, default=1, help="multiplies balls, watchers and readers")
    parser.add_argument("--private", action="store_true", help="every watcher has to be authorised")
    parser.add_argument("--brackets", type=int, default=0, help="running in each season, 30 or more")
    parser.add_argument("--workers", default="1", help="as for serve")
    parser.add_argument("--postgresql", action="store_true", help="on a throwaway server")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with Postgres() if options.postgresql else nullcontext() as postgres:
        finish(*measure(options, postgres.new_database() if postgres else ""))


def sell_brackets(season, brackets):
    from leagues.core.services.actors import COMMAND_LINE
    from leagues.pots.services.dealing import close_sales
    from leagues.pots.services.league_night import LeagueNight
    from tests.pots import buy, entries_for, offer, terms

    offer(season, terms(handicap=True), terms("high"), terms("eliminator"))
    players = season.registrations.exclude(team=None).values_list("player", flat=True)
    for player, count in zip(players, entries_for(brackets, len(players)), strict=True):
        buy(season, LAST_WEEK, [player], brackets=count, high=1, eliminator=1)
    close_sales(LeagueNight(season, LAST_WEEK), actor=COMMAND_LINE)


def measure(options, database_url):
    scratch_site(database_url)
    from django.conf import settings

    from leagues.core.services.links import league_link, scoring_link
    from leagues.models import League, Side
    from tests.seasons import generated_season

    size = {"teams": 48, "size": 5, "weeks": LAST_WEEK, "bowled": LAST_WEEK - 1}
    seasons = [generated_season(league=name, **size) for name in ("East", "West")]
    League.objects.update(is_public=not options.private)
    for season in seasons if options.brackets else ():
        sell_brackets(season, options.brackets)
    links = [scoring_link(side) for side in Side.objects.filter(match__week__number=LAST_WEEK)]
    site = {
        "env": {"BOWLING_DATA_DIR": str(settings.DATA_DIR)},
        "database_url": database_url,
        "options": ("--workers", options.workers),
    }
    verdicts = []
    with tempfile.TemporaryDirectory() as folder, Server(folder, **site) as server:
        server.data_dir = settings.DATA_DIR
        rng, reader = random.Random(1), Scorer(server.url)
        for season in seasons if options.private else ():
            reader.open_link(f"/link/{league_link(season.league).secret}/")
        lanes = [Lane(server.url, link, rng) for link in links]
        # Lanes start at every stage of a game, so games finish and standings change as often as in life.
        idle = []
        for lane in lanes:
            idle += [lane.bowl_now() for _ in range(rng.randrange(100))]
            lane.scorer.close()
        gc.freeze()  # This process's own pauses would be counted against the server.
        for load in options.load or LOADS:
            night = asyncio.run(run_night(load, server, lanes, seasons, reader.cookies, options))
            verdicts.append(judge(load, night, lanes, statistics.median(idle)))
        assert "Traceback" not in server.log, server.log
    return verdicts


if __name__ == "__main__":
    main()
