"""A team's matches, and who could bowl in one."""

from typing import NamedTuple

from leagues.captains.rules.team_link import TeamMatch, why_locked
from leagues.errors import Missing
from leagues.lanes.queries.sheets import SheetRef
from leagues.models import Match, Registration, Roll, Team


class Captain(NamedTuple):
    """The holder of a team's link, at one of that team's matches."""

    team: Team
    ref: SheetRef


class Candidate(NamedTuple):
    id: int
    name: str
    team: int | None
    average: str = ""
    """In words. Only a whole page has it, as it would slow each entry and poll."""


def team_matches(team: Team) -> list[TeamMatch]:
    """The earliest first."""
    rows = Match.objects.filter(sides__team=team).values_list(
        "pk",
        "sheet__key",
        "week__number",
        "week__date",
        "date",
        "is_postponed",
        "is_closed",
        "week__is_closed",
    )
    return sorted((TeamMatch(*row) for row in rows), key=lambda match: (match.date, match.week))


def lock_on(captain: Captain) -> str:
    """Why the link may not change this match, or nothing."""
    own = team_matches(captain.team)
    for match in own:
        if match.id == captain.ref.match_id:
            return why_locked(match, own, captain.team.season.league.today())
    raise Missing(captain.ref.id)


def games_with_balls(ref: SheetRef) -> set[int]:
    return set(Roll.objects.filter(game__side__sheet=ref.id).values_list("game", flat=True).distinct())


def candidates(season_id: int) -> list[Candidate]:
    rows = Registration.objects.filter(season=season_id).order_by("player__name", "pk")
    return [Candidate(*row) for row in rows.values_list("player", "player__name", "team")]
