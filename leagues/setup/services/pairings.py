"""Who meets whom in one week, and on which lanes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from django.db.models import F

from leagues.core.queries.matches import used_matches
from leagues.core.services.matches import create_matches, delete_matches
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Match, Season, Team, Week
from leagues.rules.season.schedule import Fixture
from leagues.rules.terms import FIELD
from leagues.setup.queries.schedule import fixtures_of, position_fixtures
from leagues.setup.services.match_dates import keeping_match_dates


def create_fixtures(season: Season, weeks: Mapping[Week, Sequence[Fixture]]) -> None:
    """Store weeks' fixtures as matches."""
    teams = season.teams.in_bulk()
    create_matches(
        [
            (week, lane, [teams[pk] for pk in pks])
            for week, fixtures in weeks.items()
            for lane, pks in fixtures
        ]
    )


def set_pairings(*, week: Week, fixtures: Sequence[Fixture], actor: Actor) -> None:
    """Replace a week's pairings.

    Teams that still meet keep their match, with its scores and links, on whatever lanes.
    """
    with changing(Scope.of_week(week), actor=actor, action="schedule", kind=Kind.EVENT) as write:
        write.note(*_replace(write, write.current(week), fixtures))


def set_position_round(*, week: Week, actor: Actor, again: bool = False) -> None:
    """Pair the teams from the standings before this week. Once set, they change only if asked for `again`."""
    with changing(Scope.of_week(week), actor=actor, action="schedule", kind=Kind.EVENT) as write:
        week = write.current(week)
        if not week.is_position_round:
            raise Refused(Code.INVALID, f"{week} is not a position round.")
        if week.matches.exists() and not again:
            raise Refused(Code.STALE, f"The pairings of week {week.number} are already set.")
        write.note(*_replace(write, week, position_fixtures(week)))


def _replace(write: Write, week: Week, fixtures: Sequence[Fixture]) -> list[str]:
    stored = fixtures_of(week)
    if sorted(stored.values()) == sorted(fixtures):
        return []
    teams = week.season.teams.in_bulk()
    _check(week, fixtures, teams)
    if (
        week.playoff_format
        and week.season.playoffs
        and _bouts(week, fixtures) != _bouts(week, stored.values())
    ):
        raise Refused(
            Code.INVALID, "This round is drawn from the seeds and the results, so only its lanes can change."
        )
    wanted = {frozenset(fixture.teams): fixture for fixture in fixtures}
    used = set(used_matches(week.season).filter(week=week))
    dropped = []
    for match, old in stored.items():
        if new := wanted.pop(frozenset(old.teams), None):
            _move(match, old, new)
        elif match in used:
            raise Refused(
                Code.IN_USE,
                f"{_title(old, teams)} has scores or other entries, so it can change only its lanes. "
                "To change who bowls, clear that match first.",
            )
        else:
            dropped.append(match.pk)
    if week.is_closed and (dropped or wanted):
        raise Refused(Code.CLOSED, f"{week} is closed. Reopen it to change who meets whom.")
    with keeping_match_dates(write):
        delete_matches(week.matches.filter(pk__in=dropped))
    create_fixtures(week.season, {week: list(wanted.values())})
    pairings = ", ".join(f"{_title(fixture, teams)} on {fixture.lane}" for fixture in sorted(fixtures))
    return [f"{week}: {pairings or 'no matches'}"]


def _bouts(week: Week, fixtures: Iterable[Fixture]) -> set[frozenset[int]]:
    """Who is up against whom. In a field, it does not matter which teams share a pair of lanes."""
    meetings = {frozenset(fixture.teams) for fixture in fixtures}
    return {frozenset[int]().union(*meetings)} if week.playoff_format == FIELD else meetings


def _check(week: Week, fixtures: Sequence[Fixture], teams: Mapping[int, Team]) -> None:
    for pk, times in Counter(pk for fixture in fixtures for pk in fixture.teams).items():
        if pk not in teams:
            raise Refused(Code.GONE, "One of these teams is no longer in the season.")
        if (withdrawn := teams[pk].withdrawn_week) and withdrawn <= week.number:
            raise Refused(Code.INVALID, f"{teams[pk]} has withdrawn. Bring the team back first.")
        if times > 1:
            raise Refused(Code.INVALID, f"{teams[pk]} is in this week twice.")
    for one, other in pairwise(sorted(fixture for fixture in fixtures if len(fixture.teams) == 2)):
        if other.lane - one.lane < 2:
            raise Refused(
                Code.INVALID, f"{_title(one, teams)} and {_title(other, teams)} both need lane {other.lane}."
            )


def _move(match: Match, old: Fixture, new: Fixture) -> None:
    if new == old:
        return
    Match.objects.filter(pk=match.pk).update(lane=new.lane)
    if new.teams != old.teams:
        # By way of 3 and 4, as the two sides may never share a number.
        match.sides.update(number=F("number") + 2)
        match.sides.update(number=5 - F("number"))


def _title(fixture: Fixture, teams: Mapping[int, Team]) -> str:
    return " v ".join(teams[pk].name for pk in fixture.teams) + (" (bye)" if len(fixture.teams) == 1 else "")
