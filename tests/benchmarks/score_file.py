"""score_file, start-up included, beside a script that only splits lines and sums them. Needs POSIX."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.scoring.naive import flat, random_frames, running_totals

PLAYERS, ROUNDS = 50_000, 5
MOST_TIMES_BARE, MOST_MEGABYTES, MOST_TIMES_FOR_TENFOLD = 3, 200, 12
MANAGE = Path(__file__).parents[2] / "manage.py"

BARE = """
import sys
def main():
    lines = open(sys.argv[1], encoding="utf-8").read().splitlines()
    count = int(lines[0])
    totals = [0] * count
    for index, line in enumerate(lines[count + 1:]):
        totals[index % count] += sum(map(int, line.split()))
    sys.stdout.write("".join(f"Player {name} scored {total}\\n" for name, total in zip(lines[1:], totals)))
main()
"""


def write_card(path, games, copies):
    with path.open("w", encoding="utf-8") as file:
        print(len(games) * copies, file=file)
        file.writelines(f"Bowler {number}\n" for number in range(len(games) * copies))
        for frame in range(10):
            file.writelines(["".join(" ".join(map(str, game[frame])) + "\n" for game in games)] * copies)


def run(arguments, output):
    """Seconds on the clock, and peak megabytes."""
    with output.open("wb") as file:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=file)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{arguments} failed")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    generator = random.Random(1)
    # As bytes, since a child's peak memory is never reported below its parent's.
    games = [tuple(map(bytes, random_frames(generator))) for _ in range(PLAYERS)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_card(folder / "card", games, 1)
        write_card(folder / "tenfold card", games, 10)
        commands = {
            "bare script": ["-c", BARE, folder / "card"],
            "score_file": [MANAGE, "score_file", folder / "card"],
            "ten times the players": [MANAGE, "score_file", folder / "tenfold card"],
        }
        runs = {label: [] for label in commands}
        for _ in range(ROUNDS):
            for label, arguments in commands.items():
                runs[label].append(run(arguments, folder / label))
        printed = [int(line.split()[-1]) for line in (folder / "score_file").read_text().splitlines()]
    if printed != [running_totals(flat(game))[-1] for game in games]:
        sys.exit("score_file printed wrong scores")

    print(f"{PLAYERS:,} generated players, best of {ROUNDS} interleaved rounds")
    for label, figures in runs.items():
        print(f"{label:22} {min(figures)[0]:6.2f} s {max(peak for _, peak in figures):5.0f} MB")
    bare, ours, tenfold = (min(figures)[0] for figures in runs.values())
    checks = [
        ("time against the bare script", ours / bare, MOST_TIMES_BARE),
        ("peak megabytes", max(peak for _, peak in runs["score_file"]), MOST_MEGABYTES),
        ("time for ten times the players", tenfold / ours, MOST_TIMES_FOR_TENFOLD),
    ]
    for label, figure, limit in checks:
        print(f"{label}: {figure:.2f} (at most {limit})")
    return int(any(figure > limit for _, figure, limit in checks))


if __name__ == "__main__":
    sys.exit(main())
