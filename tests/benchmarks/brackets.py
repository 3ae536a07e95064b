"""Dealing 200 brackets and 2,000, against the uncached standings of 48 teams of five over 36 weeks."""

import gc
from itertools import cycle

from tests.benchmarks import harness

harness.scratch_site()

from django.urls import reverse  # noqa: E402

from leagues.core.services.outdating import touch_season  # noqa: E402
from leagues.rules.pots.dealing import deal_brackets  # noqa: E402
from leagues.rules.pots.repeats import repeats_in  # noqa: E402
from tests.pots import entries_for  # noqa: E402
from tests.seasons import generated_season  # noqa: E402


def with_big_buyers(brackets):
    """Six are in every bracket, so they must meet too often, and the dealer uses up all of its tries."""
    return [brackets] * 6 + [brackets // 50] * 100


FIELDS = {
    "240 bowlers, then 500": (entries_for(200, 240), entries_for(2000, 500)),
    "Six big buyers": (with_big_buyers(200), with_big_buyers(2000)),
}


def main():
    season = generated_season(teams=48, size=5, weeks=36)
    client, url = harness.signed_in_client(), reverse("standings", args=[season.slug])
    first, totals = season.games.filter(total__isnull=False).earliest("date"), cycle([133, 244])

    def correct():
        season.games.filter(pk=first.pk).update(total=next(totals))
        touch_season(season.pk)

    def standings():
        assert "after week 36" in client.get(url).text

    verdicts = []
    for title, (few, many) in FIELDS.items():
        draws = [deal_brackets(bought, 1, byes=False) for bought in (few, many)]
        print(f"{title}:", ", ".join(f"{len(draw)} brackets, {repeats_in(draw)}" for draw in draws))
        times = harness.medians(
            7,
            correct=correct,
            standings=standings,
            tidy=gc.collect,
            few=lambda few=few: deal_brackets(few, 1, byes=False),
            many=lambda many=many: deal_brackets(many, 1, byes=False),
        )
        verdicts += [
            harness.compare("Dealing 200 / uncached standings", times["few"], times["standings"], at_most=5),
            harness.compare("Dealing 2,000 / 200", times["many"], times["few"], at_most=15),
        ]
    harness.finish(*verdicts)


if __name__ == "__main__":
    main()
