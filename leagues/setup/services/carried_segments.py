"""Which segment the totals that teams carried in belong to, in a league that moved here in mid-season."""

from django.db.models import F
from django.db.models.functions import Greatest

from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.rules.facts import TEAM_TOTALS
from leagues.setup.queries.schedule import segments_at_move


def set_restart_at_move(write: Write, *, restarts: bool) -> None:
    """Say whether the points start again in the first week that is kept here."""
    found = segments_at_move(write.season)
    if restarts == found.restarts or not found.has_totals:
        return
    if restarts:
        _add_totals(write.season, source="carried", target="carried_earlier")
        write.note("The totals that were carried in are from before the points restarted")
    elif found.first > 2:
        raise Refused(
            Code.INVALID,
            "The totals of the earlier segments were carried in as one. Split them up on each team’s page.",
        )
    else:
        _add_totals(write.season, source="carried_earlier", target="carried")
        write.note("The totals that were carried in count towards this half")
    number_segments(write.season, first=found.first + (1 if restarts else -1))


def number_segments(season: Season, *, first: int) -> None:
    if week := season.weeks.first():
        season.weeks.update(segment=Greatest(F("segment") + (first - week.segment), 1))


def _add_totals(season: Season, *, source: str, target: str) -> None:
    for name in TEAM_TOTALS:
        old, new = f"{source}_{name}", f"{target}_{name}"
        season.teams.update(**{new: F(new) + F(old), old: 0})
