"""Kills the server, and an import, while balls are being entered and corrected, then checks what was stored.

Run as `python -m tests.kills [KILLS]`, 50 by default. The suite runs a short version.
"""

import random
import string
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from http.client import HTTPException

from tests.scorer import Scorer
from tests.server import Server, wait_until
from tests.stored import column, sql

IMPORT_ROWS = 20_000
STALL_SECONDS = 0.1
LANES = 2


class Lane:
    """Bowls open frames and corrects some, keeping its own account of what each game should hold."""

    def __init__(self, server, name):
        self.server, self.name = server, name
        self.random = random.Random(name)
        self.acknowledged = 0
        self.games = {}

    def bowl_until_cut_off(self):
        scorer = Scorer(self.server.url)
        try:
            while True:
                self._bowl_game(scorer)
        except (OSError, HTTPException):
            scorer.close()

    def _bowl_game(self, scorer):
        bowler = f"{self.name} {len(self.games)}"
        # What the game held at its last acknowledgement, and what it holds if the request in flight landed.
        self.games[bowler] = ([], [])
        scorer.start(bowler)
        for frame in range(1, 11):
            for ball in self._two_balls():
                self._write(bowler, [*self.games[bowler][0], ball], 200, scorer.press, str(ball))
            if self.random.random() < 0.4:
                wrong, first, second = self.random.randrange(frame), *self._two_balls()
                rolls = self.games[bowler][0].copy()
                rolls[2 * wrong : 2 * wrong + 2] = first, second
                self._write(bowler, rolls, 204, scorer.correct, 0, wrong + 1, f"{first}{second}")
                scorer.reload()

    def _two_balls(self):
        return self.random.randint(1, 4), self.random.randint(1, 4)

    def _write(self, bowler, rolls, success, send, *arguments):
        self.games[bowler] = (self.games[bowler][0], rolls)
        assert send(*arguments) == success
        self.games[bowler] = (rolls, rolls)
        self.acknowledged += 1

    def check(self):
        rows = sql(
            self.server,
            "SELECT name, pins FROM leagues_roll JOIN leagues_game g ON g.id = game_id "
            "JOIN leagues_player p ON p.id = player_id ORDER BY frame, ball",
        )
        for bowler, possible in self.games.items():
            stored = [pins for name, pins in rows if name == bowler]
            assert stored in possible, f"{bowler} holds {stored}, not {possible}"


def start_import(server, chance):
    bowler = "".join(chance.choices(string.ascii_lowercase, k=16))  # Like nobody already there.
    path = server.folder / "scores.csv"
    first_day = date(2026, 1, 1) - timedelta(days=IMPORT_ROWS)
    rows = (f"{first_day + timedelta(days=row)},{bowler},{50 + row % 251}" for row in range(IMPORT_ROWS))
    path.write_text("\n".join(["Date,Bowler,Score", *rows]))
    return server.spawn("import_scores", path)


def imported(server):
    return column(server, "SELECT count(*) FROM leagues_game WHERE batch_id IS NOT NULL")[0]


def wait_for_write(importer, lanes):
    """An import's write holds the database's lock, so it shows as lanes that get no answers."""
    while importer.poll() is None:
        before = sum(lane.acknowledged for lane in lanes)
        time.sleep(STALL_SECONDS)
        if sum(lane.acknowledged for lane in lanes) == before:
            return


def survive_kills(server, kills):
    """Returns the number of writes acknowledged and the number of imports that finished first."""
    lanes = [Lane(server, f"Lane {number}") for number in range(LANES)]
    chance = random.Random(kills)
    server.manage("migrate")
    started = time.monotonic()
    assert start_import(server, chance).wait() == 0
    import_seconds = time.monotonic() - started
    for kill in range(kills):
        with ThreadPoolExecutor(LANES) as pool, server:
            before = sum(lane.acknowledged for lane in lanes)
            bowling = [pool.submit(lane.bowl_until_cut_off) for lane in lanes]
            wait_until(lambda before=before: sum(lane.acknowledged for lane in lanes) > before)
            importer = start_import(server, chance)
            if kill % 2:
                wait_for_write(importer, lanes)
            else:
                time.sleep(import_seconds * chance.uniform(0.7, 2))
            importer.kill()
            server.kill()
            importer.wait()
        for lane, bowled in zip(lanes, bowling, strict=True):
            bowled.result()
            lane.check()
        batches = column(server, "SELECT count(*) FROM leagues_importbatch")[0]
        assert imported(server) == batches * IMPORT_ROWS
    assert "all agree" in server.manage("verify").stdout
    assert "Traceback" not in server.log, server.log
    return sum(lane.acknowledged for lane in lanes), batches - 1


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 50
    with tempfile.TemporaryDirectory() as folder:
        writes, finished = survive_kills(Server(folder), kills)
    print(f"{kills} kills: all {writes:,} acknowledged balls and corrections are stored, and verify passes.")
    print(f"{finished} imports were stored whole and {kills - finished} not at all.")
