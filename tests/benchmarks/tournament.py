"""The results of 2,000 bowlers in three events, against a bare read of their games and those of 200."""

import gc
from random import Random

from tests.benchmarks import harness

harness.scratch_site()

from leagues.core.services.outdating import touch_competitions  # noqa: E402
from leagues.demo.generated.season import generate_people  # noqa: E402
from leagues.demo.generated.tournament import bowled_event, bowlers_from  # noqa: E402
from leagues.models import Game  # noqa: E402
from leagues.tournaments.queries.results import result_of  # noqa: E402
from leagues.tournaments.rules.facts import AllEventsFacts  # noqa: E402
from tests.tournaments import facts, stored  # noqa: E402


def championship(size):
    chance = Random(size)
    bowlers = bowlers_from(generate_people(size, chance))
    events = [bowled_event(*each, bowlers, chance) for each in (("Team", 5), ("Doubles", 2), ("Singles", 1))]
    return stored(facts(*events, bowlers=bowlers, all_events=AllEventsFacts([each.key for each in events])))


def main():
    small, large = championship(200), championship(2000)
    games = Game.objects.filter(entry__event__tournament=large).values_list(
        "entry", "player", "number", "total"
    )

    def outdate():
        touch_competitions([small.pk, large.pk])
        gc.collect()

    def bare():
        assert len(games.all()) == 18_000

    def results(tournament, bowlers):
        assert len(result_of(tournament).all_events.totals) == bowlers

    times = harness.medians(
        9, outdate=outdate, bare=bare, small=lambda: results(small, 200), large=lambda: results(large, 2000)
    )
    harness.finish(
        harness.compare(
            "Results of 2,000 / a bare read of their games", times["large"], times["bare"], at_most=10
        ),
        harness.compare("Results of 2,000 / of 200", times["large"], times["small"], at_most=12),
    )


if __name__ == "__main__":
    main()
