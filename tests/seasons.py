"""Generated seasons of any size, for tests and benchmarks."""

from dataclasses import replace
from itertools import count
from random import Random
from uuid import uuid4

from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.generated.season import SeasonPlan, generate_people, generate_season
from leagues.exchange.services.season_files import import_season
from leagues.rules.settings import Rules
from tests.factories import FIRST_NIGHT

_numbers = count(1)


def generated_file(*, teams=4, size=4, weeks=3, bowled=None, rules=None, substitutes=2, seed=0, **plan):
    """A SeasonFile. `rules` is a dict of settings; `plan` takes the other fields of SeasonPlan."""
    number = next(_numbers)
    names = {"league": f"Generated League {number}", "season": "2026", "slug": f"generated-{number}"}
    people = [replace(one, uid=uuid4()) for one in generate_people(teams * size + substitutes, Random(seed))]
    return generate_season(
        SeasonPlan(
            rules=Rules.from_dict({"team_size": size, **(rules or {})}),
            teams=teams,
            weeks=weeks,
            bowled=weeks if bowled is None else bowled,
            seed=seed,
            **names | {"first_night": FIRST_NIGHT} | plan,
        ),
        people,
        {person.uid: round(person.ability) for person in people},
    )


def generated_season(**options):
    """A stored Season: `generated_season(teams=48, size=5, weeks=36)` has 25,920 games.

    Also `bowled=2` (weeks finished), `pin_level=1` (the last of them ball by ball), `under_way=True` (a match
    of the next week), `position_rounds=(3,)`, `second_segment_from=3`, `slug=`, `league=` and `rules={...}`.
    """
    return import_season(file=generated_file(**options), actor=COMMAND_LINE)
