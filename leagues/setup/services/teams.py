"""A season's teams."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from django.db.models import Count, Max

from leagues.core.queries.log import changes_of
from leagues.core.queries.matches import used_matches
from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RowChange
from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.services.describing import describe_changes
from leagues.core.services.matches import create_matches, delete_matches
from leagues.core.services.names import clean_name
from leagues.core.services.writing import Actor, Kind, changing
from leagues.errors import Code, Refused
from leagues.models import Change, Game, Match, Registration, Season, Side, Team, Week
from leagues.rules.names import name_key, one_line
from leagues.rules.settings import MAX_TEAMS


def team_named(season: Season, name: str) -> Team:
    """The season's team of that name, added if it is new."""
    teams = list(season.teams.all())
    if known := next((team for team in teams if name_key(team.name) == name_key(name)), None):
        return known
    if len(teams) >= MAX_TEAMS:
        raise Refused(
            Code.LIMIT, f"A season can have at most {MAX_TEAMS} teams, so there is no room for {name}."
        )
    taken = {team.number for team in teams}
    return season.teams.create(name=name, number=next(number for number in count(1) if number not in taken))


def update_team(*, team: Team, values: Mapping[str, Any], actor: Actor) -> None:
    """Change a team. `values` are its name, and any of its number and carried-in totals."""
    values = {**values, "name": clean_name(values["name"])}
    with changing(Scope(season=team.season_id), actor=actor, action="team") as write:
        team = write.current(team)
        for other in team.season.teams.exclude(pk=team.pk):
            if other.number == values.get("number"):
                raise Refused(Code.TAKEN, f"{other} already has the number {other.number}.")
            if values["name"] != team.name and name_key(other.name) == name_key(values["name"]):
                raise Refused(Code.TAKEN, f"There is already a team called {other}.")
        write.note(*describe_changes(team, values))
        Team.objects.filter(pk=team.pk).update(**values)


def set_divisions(*, season: Season, divisions: Mapping[int, str], actor: Actor) -> None:
    """Put teams, by id, in divisions. Two spellings of one name become the first."""
    with changing(Scope(season=season.pk), actor=actor, action="team") as write:
        spellings: dict[str, str] = {}
        for team in write.season.teams.all():
            typed = one_line(divisions.get(team.pk, team.division))
            values = {"division": spellings.setdefault(name_key(typed), typed)}
            write.note(*describe_changes(team, values))
            Team.objects.filter(pk=team.pk).update(**values)


def remove_team(*, team: Team, actor: Actor) -> bool:
    """Remove a team. Its bowlers become substitutes and its coming opponents get byes.

    A team with results is only withdrawn, and stays in the standings. Returns whether it was deleted.
    """
    with changing(_about(team), actor=actor, action="team", kind=Kind.EVENT) as write:
        team = write.current(team)
        if team.withdrawn_week:
            return False
        if team.seed:
            raise Refused(Code.IN_USE, f"{team} is in the playoffs. Change the seeds, or record a forfeit.")
        coming = Match.objects.filter(sides__team=team, week__is_closed=False)
        sides = Side.objects.filter(match__in=list(coming.exclude(pk__in=used_matches(team.season))))
        Game.objects.filter(side__in=sides.filter(team=team)).delete()
        sides.filter(team=team).delete()
        sides.update(number=1)
        delete_matches(Match.objects.filter(week__season=team.season_id, sides=None))
        team.roster.update(team=None, position=0)
        last_week = team.sides.aggregate(last=Max("match__week__number"))["last"]
        if last_week:
            Team.objects.filter(pk=team.pk).update(withdrawn_week=last_week + 1)
            write.note(f"Withdrew the team {team} from week {last_week + 1}")
        else:
            write.note(f"Removed the team {team}")
            team.delete()
    return not last_week


def reinstate_team(*, team: Team, actor: Actor) -> None:
    """Undo a withdrawal, as far as the season since allows.

    Its bowlers come back unless they have joined another team. In each open week that is not bowled, it takes
    its old place, or else meets a team that has a bye, or else has a bye itself.
    """
    with changing(_about(team), actor=actor, action="team", kind=Kind.EVENT) as write:
        team = write.current(team)
        if not team.withdrawn_week:
            return
        weeks = season_result(write.season).weeks
        Team.objects.filter(pk=team.pk).update(withdrawn_week=None)
        lost = _withdrawal_of(team)
        for each in (each for each in lost if each.table == "registration"):
            Registration.objects.filter(pk=each.id, team=None).update(
                team=team, position=each.was("position")
            )
        for week in weeks.values():
            is_to_come = week.number >= team.withdrawn_week and not (week.facts.closed or week.is_bowled)
            if (
                is_to_come
                and not week.playoff
                and week.matches
                and not team.sides.filter(match__week=week.facts.id).exists()
            ):
                _seat(team, Week.objects.get(pk=week.facts.id), lost)
        write.note(f"Brought back the team {team}")


def _about(team: Team) -> Scope:
    return Scope(season=team.season_id, subject=subject_of(team))


def _withdrawal_of(team: Team) -> list[RowChange]:
    """What the team's withdrawal changed. Nothing is known of one that was imported, or made by release 1."""
    line = Change.objects.filter(competition=team.season_id, scope__subject=subject_of(team)).first()
    return changes_of(line) if line else []


def _seat(team: Team, week: Week, lost: Sequence[RowChange]) -> None:
    gone = [each for each in lost if not each.after]
    numbers = {each.row["match_id"]: each.row["number"] for each in gone if each.table == "side"}
    own_byes = {each.row["week_id"]: each.row["lane"] for each in gone if each.table == "match"}
    unused = week.matches.exclude(pk__in=used_matches(week.season)).annotate(teams=Count("sides"))
    byes = sorted(unused.filter(teams=1), key=lambda match: match.pk not in numbers)
    if not byes:
        lanes = list(week.matches.values_list("lane", flat=True))
        create_matches([(week, own_byes.get(week.pk) or max(lanes) + 2, [team])])
        return
    number = numbers.get(byes[0].pk, 2)
    byes[0].sides.update(number=3 - number)
    Side.objects.create(sheet_id=byes[0].sheet_id, match=byes[0], team=team, number=number)
