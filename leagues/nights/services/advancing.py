"""Keep the playoffs' matches in step with the seeds and results, in whatever write moved those."""

from collections.abc import Collection, Sequence
from itertools import count

from leagues.core.queries.matches import first_lane, used_matches
from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RowChange
from leagues.core.queries.terms import plan_of
from leagues.core.services.matches import create_matches, delete_matches
from leagues.core.services.outdating import touch_competitions, touch_season
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.models import Match, Season, Week
from leagues.rules.playoffs.checks import plan_faults, round_faults
from leagues.rules.playoffs.draw import Round, draw
from leagues.rules.wording.phrases import listed


def draw_playoffs(write: Write, changes: Sequence[RowChange]) -> None:
    is_reshaped = any(change.table in ("season", "team", "week", "match") for change in changes)
    for season in write.season_ids:
        write.note(*advance(season, is_reshaped=is_reshaped))


def outdate_for_first_ball(week_id: int) -> None:
    """Once a playoff match has a ball, the round before it is settled, so its season's replay must know."""
    playoff = Week.objects.filter(pk=week_id).exclude(playoff_format="")
    touch_competitions(list(playoff.values_list("season", flat=True)))


def advance(season_id: int, *, is_reshaped: bool = False) -> list[str]:
    """Draw each bout whose teams are known, and say so. A match that holds anything is left as it is.

    Refused if the write `is_reshaped` the season's teams or weeks so that its plan no longer fits.
    """
    seasons = Season.objects.filter(pk=season_id)
    season = (seasons if is_reshaped else seasons.filter(teams__seed=1)).first()
    if season is None or not (plan := plan_of(season)):
        return []
    result = season_result(season)
    for _, fault in (*plan_faults(result.facts, plan), *round_faults(result.facts, plan)):
        raise Refused(Code.INVALID, f"That does not fit the playoffs: {fault}. Change their plan first.")
    used = set(used_matches(season).exclude(week__playoff_format="").values_list("pk", flat=True))
    notes = [
        note for each in draw(result) if not each.week.facts.closed for note in _redraw(season, each, used)
    ]
    if notes:
        touch_season(season_id)
    return notes


def _redraw(season: Season, drawn: Round, used: Collection[int]) -> list[str]:
    week = drawn.week
    standing = [
        bout
        for bout in drawn.bouts
        if bout.is_as_due or any(match.facts.id in used for match in bout.matches)
    ]
    kept = {match.facts.id for bout in standing for match in bout.matches}.union(used)
    dropped = [match for match in week.matches if match.facts.id not in kept]
    staying = [match for match in week.matches if match.facts.id in kept]
    playing = {side.team.id for match in staying for side in match.sides}
    new = [
        bout
        for bout in drawn.bouts
        if bout not in standing and bout.due and not playing & {t.id for t in bout.due}
    ]
    if not (dropped or new):
        return []
    start, teams = first_lane(season), season.teams.in_bulk()
    lanes = (lane for lane in count(start, 2) if all(abs(lane - match.facts.lane) > 1 for match in staying))
    delete_matches(Match.objects.filter(pk__in=[match.facts.id for match in dropped]))
    row = Week.objects.get(pk=week.facts.id)
    for bout in new:
        due = [teams[team.id] for team in bout.due]
        made = create_matches([(row, next(lanes), due[at : at + 2]) for at in range(0, len(due), 2)])
        Match.objects.filter(pk__in=[match.pk for match in made]).update(for_place=bout.for_place)
    return [
        *(f"{drawn.name}: {match.title} is off" for match in dropped),
        *(f"{drawn.name}: drew {listed([team.name for team in bout.due])}" for bout in new),
    ]
