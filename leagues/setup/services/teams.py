"""A season's teams."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from leagues.core.services.audit import Actor
from leagues.core.services.editing import changing, describe_changes, still_there
from leagues.core.services.matches import delete_matches
from leagues.core.services.names import clean_name
from leagues.errors import Refused
from leagues.models import Game, Match, Season, Sheet, Side, Team
from leagues.models.tokens import new_revision
from leagues.rules.names import name_key
from leagues.rules.settings import MAX_TEAMS
from leagues.setup.queries.schedule import used_matches


def team_named(season: Season, name: str) -> Team:
    """The season's team of that name, added if it is new. The caller locks and touches the season."""
    teams = list(season.teams.all())
    if known := next((team for team in teams if name_key(team.name) == name_key(name)), None):
        return known
    if len(teams) >= MAX_TEAMS:
        raise Refused(f"A season can have at most {MAX_TEAMS} teams, so there is no room for {name}.")
    taken = {team.number for team in teams}
    return season.teams.create(name=name, number=next(number for number in count(1) if number not in taken))


def update_team(*, team: Team, values: Mapping[str, Any], actor: Actor) -> None:
    """Change a team. `values` are its name and number, and any of its carried-in totals."""
    values = {**values, "name": clean_name(values["name"])}
    with changing(team.season_id, actor=actor, action="team") as notes:
        team = still_there(team)
        for other in team.season.teams.exclude(pk=team.pk):
            if other.number == values["number"]:
                raise Refused(f"{other} already has the number {other.number}.")
            if values["name"] != team.name and name_key(other.name) == name_key(values["name"]):
                raise Refused(f"There is already a team called {other}.")
        notes += describe_changes(team, values)
        Team.objects.filter(pk=team.pk).update(**values)


def remove_team(*, team: Team, actor: Actor) -> bool:
    """Remove a team. Its bowlers become substitutes and its coming opponents get byes.

    A team with results is only withdrawn, and stays in the standings. Returns whether it was deleted.
    """
    with changing(team.season_id, actor=actor, action="team") as notes:
        team = still_there(team)
        coming = Match.objects.filter(sides__team=team, week__is_closed=False)
        matches = list(coming.exclude(pk__in=used_matches(team.season)))
        sides = Side.objects.filter(match__in=matches)
        Game.objects.filter(side__in=sides.filter(team=team)).delete()
        sides.filter(team=team).delete()
        sides.update(number=1)
        delete_matches(Match.objects.filter(week__season=team.season_id, sides=None))
        Sheet.objects.filter(match__in=matches).update(revision=new_revision())
        team.roster.update(team=None, position=0)
        withdrawn = team.sides.exists()
        notes.append(f"{'Withdrew' if withdrawn else 'Removed'} the team {team}")
        if not withdrawn:
            team.delete()
    return not withdrawn
