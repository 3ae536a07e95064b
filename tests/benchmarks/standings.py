"""The standings page of 48 teams of five over 36 weeks: just after a correction, and unchanged.

It runs for a plain league, then for one with every bylaw switched on.
"""

import gc
import statistics
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle
from unittest.mock import patch

from tests.benchmarks import harness

harness.scratch_site()

from django.db import connection  # noqa: E402
from django.urls import reverse  # noqa: E402

from leagues.core.services.outdating import touch_season  # noqa: E402
from leagues.models import Game  # noqa: E402
from tests.leagues.nights.paper import enter, match_of  # noqa: E402
from tests.seasons import generated_season, season_with_every_bylaw  # noqa: E402
from tests.writes import ASKED, preview_of  # noqa: E402

# Only what a replay needs. Every column, with its dates to parse, would be an easier baseline.
COLUMNS = ["id", "side", "position", "number", "player", "status", "total", "is_substitute"]


@contextmanager
def locks_timed():
    """The seconds that each transaction lasts. On SQLite, each holds the lock from its start."""
    held, set_autocommit = [], connection.set_autocommit

    def timed(is_over, **options):
        set_autocommit(is_over, **options)
        held.append(time.perf_counter() - (held.pop() if is_over else 0))

    with patch.object(connection, "set_autocommit", timed):
        yield held


def measure(season, title):
    games = Game.objects.filter(season=season)
    client, url = harness.signed_in_client(), reverse("standings", args=[season.slug])
    scores, totals = cycle(["111", "222"]), cycle([133, 244])
    longest_locks = []
    first = games.filter(total__isnull=False).earliest("date")

    def correct():
        """As a secretary does: see the preview, then agree to it."""
        match, texts = match_of(season), [next(scores)]
        with locks_timed() as held:
            mark = preview_of(lambda actor: enter(match, texts, actor=actor)).mark
            assert enter(match, texts, actor=replace(ASKED, agreed=[mark]), reason="Benchmark")
        longest_locks.append(max(held))

    def correct_elsewhere():
        # As another worker's correction looks from here. One made here would leave its replay in the cache.
        games.filter(pk=first.pk).update(total=next(totals))
        touch_season(season.pk)

    def read():
        list(games.values_list(*COLUMNS))

    def standings():
        assert "after week 36" in client.get(url).text

    print(f"{title}: {games.count():,} games")
    # Left alone, the replay's garbage is collected during the bare read, which flatters the ratio.
    cold = harness.medians(
        9,
        correct=correct_elsewhere,
        standings=standings,
        tidy=gc.collect,
        read=read,
    )
    here = harness.medians(9, correct=correct, tidy=gc.collect, read=read)
    locked = statistics.median(longest_locks)
    print(f"Balls wait for {locked / here['correct']:.0%} of a correction at a time")
    warm = harness.medians(300, standings=standings, empty=harness.empty_view(client))
    return (
        harness.compare("After a correction / bare read", cold["standings"], cold["read"], at_most=10),
        harness.compare("Previewing and making one / bare read", here["correct"], here["read"], at_most=8),
        harness.compare("Its longest hold on the lock / bare read", locked, here["read"], at_most=8 / 4),
        harness.compare("Unchanged / empty signed-in view", warm["standings"], warm["empty"], at_most=10),
    )


def main():
    size = {"teams": 48, "size": 5, "weeks": 36}
    harness.finish(
        *measure(generated_season(**size), "A plain league"),
        *measure(season_with_every_bylaw(**size), "Every bylaw"),
    )


if __name__ == "__main__":
    main()
