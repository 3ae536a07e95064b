"""Generated seasons of any size, for tests and benchmarks."""

from dataclasses import replace
from decimal import Decimal
from itertools import count
from random import Random
from uuid import uuid4

from leagues.core.services.actors import COMMAND_LINE
from leagues.demo.generated.season import SeasonPlan, generate_people, generate_season
from leagues.exchange.services.season_files import import_season
from leagues.rules.settings import Rules
from leagues.rules.terms import Terms
from leagues.setup.services.rule_changes import change_terms
from leagues.setup.services.teams import set_divisions
from tests.factories import FIRST_NIGHT
from tests.playoffs import plan

_numbers = count(1)


def generated_file(*, teams=4, size=4, weeks=3, bowled=None, rules=None, substitutes=2, seed=0, **more):
    """A SeasonFile. `rules` is a dict of settings; `more` takes the other fields of SeasonPlan."""
    number = next(_numbers)
    names = {"league": f"Generated League {number}", "season": "2026", "slug": f"generated-{number}"}
    people = [replace(one, uid=uuid4()) for one in generate_people(teams * size + substitutes, Random(seed))]
    file = generate_season(
        SeasonPlan(
            rules=Rules.from_dict({"team_size": size, **(rules or {})}),
            teams=teams,
            weeks=weeks,
            bowled=weeks if bowled is None else bowled,
            seed=seed,
            **names | {"first_night": FIRST_NIGHT} | more,
        ),
        people,
        {person.uid: round(person.ability) for person in people},
    )
    return replace(file, league_settings={"is_public": True})


def generated_season(**options):
    """A stored Season: `generated_season(teams=48, size=5, weeks=36)` has 25,920 games.

    Also `bowled=2` (weeks finished), `pin_level=1` (the last of them ball by ball), `under_way=True` (a match
    of the next week), `position_rounds=(3,)`, `second_segment_from=3`, `slug=`, `league=` and `rules={...}`.
    """
    return import_season(file=generated_file(**options), actor=COMMAND_LINE)


EVERY_BYLAW = {
    "handicap_percent": "66 2/3",
    "handicap_rounding": "nearest",
    "average_floor": 130,
    "drop_limit": 10,
    "division_rules": {"Senior": {"handicap_basis": 230, "handicap_max": 60, "average_floor": 120}},
    "absent_score": 125,
    "vacancy_handicap": 60,
    "legal_regulars": 2,
    "absent_points": "team-winner",
    "pinfall_points": [3, 2, 1],
    "pins_per_point": 1000,
    "rank_by": "percent",
    "one_award_each": ["high_series", "high_game", "high_handicap_series", "high_handicap_game"],
    "awards_for_substitutes": False,
    "awards_for_moved_matches": False,
    "minimum_games_for_highs": True,
}


def season_with_every_bylaw(*, weeks, rules=EVERY_BYLAW, **options):
    """Also two divisions, two halves, a double week, one in no average, and a knockout of 8 to come."""
    season = generated_season(weeks=weeks, second_segment_from=weeks // 2 + 1, rules=rules, **options)
    teams = season.teams.values_list("pk", "number")
    set_divisions(
        season=season, divisions={pk: ("East", "West")[at % 2] for pk, at in teams}, actor=COMMAND_LINE
    )
    for number, terms in {2: Terms(points_factor=Decimal(2)), 3: Terms(in_averages=False)}.items():
        change_terms(week=season.weeks.get(number=number), terms=terms, actor=COMMAND_LINE)
    plan(season, "knockout", 8, winners_of="both")
    season.refresh_from_db()
    return season
