"""Rows of totals through import_scores, against a bare bulk_create of as many games.

Each run has a process and an empty database of its own. Start-up is not timed. Memory needs POSIX.
"""

import io
import json
import statistics
import subprocess
import sys
import time
from datetime import date, timedelta
from random import Random

from tests.benchmarks.harness import compare, finish, scratch_site

ROWS = 20_000
BOWLERS = 200
MOST_MB = 500


def rows(count):
    random = Random(1)
    for index in range(count):
        night, place = divmod(index, 3 * BOWLERS)
        yield date(2015, 1, 6) + timedelta(weeks=night), place // 3, place % 3 + 1, random.randint(80, 279)


def measure(job, count):
    import resource

    scratch_site()
    from django.conf import settings
    from django.core.management import call_command

    from leagues.models import Game, Player

    if job == "bare":
        players = Player.objects.bulk_create(Player(name=f"Bowler {number}") for number in range(BOWLERS))
        data = list(rows(count))
        start = time.perf_counter()
        Game.objects.bulk_create(
            Game(player_id=players[who].pk, date=night, number=number, total=total)
            for night, who, number, total in data
        )
    else:
        path = settings.DATA_DIR / "scores.csv"
        with path.open("w") as file:
            file.write("Date,Bowler,Score\n")
            file.writelines(f"{night},Bowler {who},{total}\n" for night, who, _, total in rows(count))
        start = time.perf_counter()
        call_command("import_scores", path, stdout=io.StringIO())
    seconds = time.perf_counter() - start
    assert Game.objects.count() == count
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1024**2 if sys.platform == "darwin" else 1024
    )
    print(json.dumps([seconds, peak]))


def main():
    jobs = {"bare": ("bare", ROWS), "small": ("import", ROWS), "large": ("import", 10 * ROWS)}
    runs = {name: [] for name in jobs}
    for _ in range(3):
        for name, (job, count) in jobs.items():
            command = [sys.executable, "-m", "tests.benchmarks.import_scores", job, str(count)]
            runs[name].append(json.loads(subprocess.check_output(command)))
    bare, small, large = (statistics.median(seconds for seconds, _ in runs[name]) for name in jobs)
    peak = max(memory for _, memory in runs["large"])
    print(f"Peak memory for {10 * ROWS:,} rows: {peak:.0f} MB (under {MOST_MB} MB)")
    finish(
        compare(f"{ROWS:,} rows / bulk_create", small, bare, at_most=10),
        compare(f"{10 * ROWS:,} rows / {ROWS:,} rows", large, small, at_most=12),
        peak < MOST_MB,
    )


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main()
