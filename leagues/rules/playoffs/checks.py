"""What makes a season's playoffs impossible. Each fault is the key that it concerns, and a phrase."""

from collections.abc import Iterator
from itertools import groupby

from leagues.rules.divisions import by_division
from leagues.rules.facts import SeasonFacts
from leagues.rules.playoffs.plan import BOTH, DIVISIONS, KNOCKOUT, NOTHING, ROLL_OFF, SEGMENTS, Plan
from leagues.rules.terms import FIELD


def plan_faults(season: SeasonFacts, plan: Plan) -> Iterator[tuple[str, str]]:
    """Why this season could not end with that plan."""
    if plan.teams > len(season.teams):
        yield "teams", f"{plan} needs more than the season’s {len(season.teams)} teams"
    if plan.third_place and (plan.kind != KNOCKOUT or plan.teams < 4):
        yield "third_place", "a match for third place needs a knockout of 4 or more teams"
    regular = sorted((week.number, week.segment) for week in season.weeks if not week.terms.playoff)
    segments = season.earlier_segments + len(list(groupby(segment for _, segment in regular)))
    divisions = len(by_division(season.teams, lambda team: team.division).keys() - {""})
    winners = {NOTHING: 0, SEGMENTS: segments, DIVISIONS: divisions, BOTH: segments * divisions}[
        plan.winners_of
    ]
    if plan.winners_of in (SEGMENTS, BOTH) and segments < 2:
        yield "winners_of", "the winner of each half qualifies, but the season is not split"
    elif plan.winners_of in (DIVISIONS, BOTH) and not divisions:
        yield "winners_of", "division winners qualify, but no team has a division"
    elif winners > plan.teams:
        yield "teams", f"{winners} winners qualify, which is too many for {plan}"


def round_faults(season: SeasonFacts, plan: Plan) -> Iterator[tuple[str, str]]:
    """Why the season's playoff weeks and seeds do not fit its plan."""
    rounds = [(week, week.terms.playoff) for week in season.weeks if week.terms.playoff]
    if len(rounds) != plan.rounds:
        yield "kind", f"{plan} needs {plan.rounds} playoff week{'s' * (plan.rounds > 1)}, not {len(rounds)}"
    seeds = sorted(team.seed for team in season.teams if team.seed)
    if seeds and seeds != list(range(1, plan.teams + 1)):
        yield "teams", f"{plan} needs the seeds 1 to {plan.teams}, each given to one team"
    for week, playoff in rounds:
        if plan.kind != ROLL_OFF and playoff.format == FIELD:
            yield "kind", f"week {week.number} is decided as a field, but a {plan.kind} is bowled in matches"
        if plan.kind == ROLL_OFF and plan.teams > 2 and playoff.format != FIELD:
            yield "kind", f"week {week.number} is decided by matches, but {plan} is bowled as a field"
        if unseeded := [side.team for match in week.matches for side in match.sides if not side.team.seed]:
            yield "teams", f"{unseeded[0].name} bowl in week {week.number}, but have no seed"
