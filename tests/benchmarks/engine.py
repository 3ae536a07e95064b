"""The engine, validating every ball, beside two scorers from PyPI that validate nothing."""

import importlib
import random
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scoring import BowlingGame
from tests.scoring.naive import flat, random_frames, running_totals

GAMES, ROUNDS, TARGET = 2000, 40, 2
OURS, BOWLING, VIRTUAL_LANES = "scoring", "bowling 0.0.4", "virtual-lanes 0.2.3"


def load_rivals(folder):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--disable-pip-version-check"]
    subprocess.run([*pip, "--target", folder, "bowling==0.0.4", "virtual-lanes==0.2.3"], check=True)
    sys.path.insert(0, folder)
    # Only its scorer is run, as the virtual_lanes package would import numpy.
    virtual_lanes = runpy.run_path(str(Path(folder, "virtual_lanes", "scoring.py")))
    return importlib.import_module("bowling.game").BowlingGame, virtual_lanes["Scoring"].traditional


def main():
    generator = random.Random(1)
    framed = [random_frames(generator) for _ in range(GAMES)]
    games = [flat(frames) for frames in framed]
    with tempfile.TemporaryDirectory() as folder:
        rival_game, traditional = load_rivals(folder)

    def with_bowling(rolls):
        game = rival_game()
        for pins in rolls:
            game.roll(pins)
        return game.calculate_score()

    scorers = {
        OURS: lambda: [BowlingGame(rolls).result for rolls in games],
        BOWLING: lambda: [with_bowling(rolls) for rolls in games],
        VIRTUAL_LANES: lambda: [traditional(frames) for frames in framed],
    }
    best = dict.fromkeys(scorers, float("inf"))
    for _ in range(ROUNDS):
        for name, score_all in scorers.items():
            start = time.perf_counter()
            score_all()
            best[name] = min(best[name], time.perf_counter() - start)

    expected = [running_totals(rolls)[-1] for rolls in games]
    wrong = {
        name: sum(got != want for got, want in zip(score_all(), expected, strict=True))
        for name, score_all in scorers.items()
    }
    print(f"{GAMES:,} generated games, best of {ROUNDS} interleaved rounds")
    for name, seconds in best.items():
        speed = best[BOWLING] / seconds
        print(
            f"{name:20} {seconds / GAMES * 1e6:5.2f} µs a game  {speed:.2f}x {BOWLING}  {wrong[name]} wrong"
        )
    print(f"Target: {TARGET}x or more. {VIRTUAL_LANES} is handed its games already cut into frames.")
    return int(best[BOWLING] / best[OURS] < TARGET or wrong[OURS] > 0)


if __name__ == "__main__":
    sys.exit(main())
