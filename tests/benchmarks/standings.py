"""The standings page of 48 teams of five over 36 weeks: just after a correction, and unchanged.

It runs for a plain league, then for one with every bylaw switched on.
"""

import gc
from itertools import cycle

from tests.benchmarks import harness

harness.scratch_site()

from django.urls import reverse  # noqa: E402

from leagues.core.services.outdating import touch_season  # noqa: E402
from leagues.models import Game  # noqa: E402
from tests.leagues.nights.paper import enter, match_of  # noqa: E402
from tests.seasons import generated_season, season_with_every_bylaw  # noqa: E402

# Only what a replay needs. Every column, with its dates to parse, would be an easier baseline.
COLUMNS = ["id", "side", "position", "number", "player", "status", "total", "is_substitute"]


def measure(season, title):
    games = Game.objects.filter(season=season)
    client, url = harness.signed_in_client(), reverse("standings", args=[season.slug])
    scores, totals = cycle(["111", "222"]), cycle([133, 244])
    first = games.filter(total__isnull=False).earliest("date")

    def correct():
        assert enter(match_of(season), [next(scores)], reason="Benchmark")

    def correct_elsewhere():
        # As another worker's correction looks from here. One made here would leave its replay in the cache.
        games.filter(pk=first.pk).update(total=next(totals))
        touch_season(season.pk)

    def standings():
        assert "after week 36" in client.get(url).text

    print(f"{title}: {games.count():,} games")
    # Left alone, the replay's garbage is collected during the bare read, which flatters the ratio.
    cold = harness.medians(
        9,
        correct=correct_elsewhere,
        standings=standings,
        tidy=gc.collect,
        read=lambda: list(games.values_list(*COLUMNS)),
    )
    here = harness.medians(9, correct=correct)
    print(f"Making one, with its consequences: {here['correct'] * 1000:.0f} ms")
    warm = harness.medians(300, standings=standings, empty=harness.empty_view(client))
    return (
        harness.compare("After a correction / bare read", cold["standings"], cold["read"], at_most=10),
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
