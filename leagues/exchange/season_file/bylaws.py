"""What a season file's divisions and playoffs say about the rest of it."""

from collections.abc import Collection

from leagues.exchange.season_file.faults import Place
from leagues.rules.facts import SeasonFacts, WeekFacts
from leagues.rules.names import name_key
from leagues.rules.playoffs.checks import plan_faults, round_faults
from leagues.rules.terms import FIELD


def unused_divisions(facts: SeasonFacts) -> list[str]:
    """The divisions that have rules, but no bowler."""
    used = {name_key(bowler.division) for bowler in facts.registrations}
    return [division for division in facts.rulebook.divisions if name_key(division) not in used]


def check_divisions(facts: SeasonFacts, empty: Collection[str], top: Place) -> None:
    for division in unused_divisions(facts):
        if division not in empty:
            at = next(
                at for at, each in enumerate(facts.rulebook.editions) if division in each.division_rules
            )
            place = top / "rule_changes" / (at - 1) if at else top
            (place / "rules" / "division_rules" / division).fault(
                "unknown division: no bowler is in it. If that is meant, list it in empty_divisions"
            )


def check_playoffs(facts: SeasonFacts, top: Place) -> None:
    if plan := facts.playoffs:
        for key, fault in (*plan_faults(facts, plan), *round_faults(facts, plan)):
            (top / "playoffs" / key).fault(fault)
    for index, team in enumerate(facts.teams):
        if team.seed and not plan:
            (top / "teams" / index / "seed").fault("a seed needs the plan that the key playoffs gives")
    for index, week in enumerate(facts.weeks):
        _check_week(week, len(facts.teams), top / "weeks" / index)


def _check_week(week: WeekFacts, teams: int, place: Place) -> None:
    playoff = week.terms.playoff
    for conflict in week.terms.conflicts(position_round=week.position_round):
        (place / "playoff").fault(conflict)
    if playoff and sum(len(match.sides) for match in week.matches) == 1:
        (place / "playoff").fault("a playoff needs at least two teams")
    taken: set[int] = set()
    for index, match in enumerate(week.matches):
        at = place / "matches" / index
        for number, side in enumerate(match.sides):
            if side.tie_break and not playoff:
                (at / "sides" / number / "tie_break").fault("only for a playoff week")
        if first := match.for_place:
            if not playoff or playoff.format == FIELD or len(match.sides) != 2:
                (at / "for_place").fault("only for two teams in a playoff that is decided by pins or points")
            elif first >= teams:
                (at / "for_place").fault(f"its loser would be in place {first + 1}, of {teams} teams")
            elif taken & {first, first + 1}:
                (at / "for_place").fault("another match is for this place, or the one beside it")
            taken |= {first, first + 1}
