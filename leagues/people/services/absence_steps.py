"""What every write owes absences: lineups follow them, and a substitute who loses a place is told."""

import datetime
from collections.abc import Sequence

from django.utils import timezone

from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RULE, RowChange
from leagues.core.services.outdating import touch_season
from leagues.core.services.writing import Write
from leagues.models import Absence, Season, Side
from leagues.models.tokens import new_revision
from leagues.people.queries.places import places_of, read_absences
from leagues.people.rules.places import AbsenceFacts, Places
from leagues.people.services.absence_letters import tell_released, tell_reopened
from leagues.people.services.absence_lineups import has_bowled, seat, unseat
from leagues.rules.match.expected import is_on

# Who bowls where, and on which date.
_WATCHED = {
    "season": {f"{RULE}team_size"},
    "team": {"withdrawn_week"},
    "registration": {"player_id", "team_id", "position"},
    "week": {"date"},
    "match": {"date", "is_postponed"},
    "side": {"team_id", "forfeit"},
}


def follow_absences(write: Write, changes: Sequence[RowChange]) -> None:
    """A score changes none of this, so it costs no query."""
    is_rearranged = any(each.columns & _WATCHED[each.table] for each in changes if each.table in _WATCHED)
    seats = [each for each in changes if each.table == "game" and "player_id" in each.columns]
    for pk in write.season_ids if is_rearranged or seats else ():
        absences = read_absences(Season(pk=pk))
        if absences and (is_rearranged or _are_concerned(absences, seats)):
            season = Season.objects.select_related("league").get(pk=pk)
            _leave_old_matches(season, Places(season_result(season), absences))
            _follow_coming(season, write.actor.site_url)


def _are_concerned(absences: Sequence[AbsenceFacts], seats: Sequence[RowChange]) -> bool:
    """Making a lineup that already follows an absence changes nothing about it."""
    earliest = timezone.localdate() - datetime.timedelta(days=2)  # Today, in any time zone.
    coming = [absence for absence in absences if absence.date >= earliest]
    for change in seats:
        players = {change.was("player_id"), change.row["player_id"], change.row["replaces"]} - {None}
        for absence in coming:
            is_news = change.before or change.row["side_id"] not in absence.sides
            if is_news and players & {absence.player, absence.substitute}:
                return True
    return False


def _leave_old_matches(season: Season, places: Places) -> None:
    """Take each absence out of the lineups that are no longer its own, as when their night has moved."""
    sides = {side.facts.id: (match, side) for match in places.season.matches.values() for side in match.sides}
    changed = []
    for absence in places.absences:
        place = places.place_of(absence)
        staying = []
        for pk in filter(sides.__contains__, absence.sides):
            match, side = sides[pk]
            date = match.facts.date or places.season.week_of(match.facts.id).date
            # A night that is past keeps its lineup, whatever has become of the roster.
            is_past = date == absence.date < places.today and is_on(match.facts)
            if is_past or (place and pk in place.sides) or (match.is_over and not side.facts.forfeit):
                staying.append(pk)
            elif unseat(pk, absence):
                changed.append(pk)
        if staying != absence.sides:
            Absence.objects.filter(pk=absence.id).update(sides=staying)
    _outdate(season, changed)


def _follow_coming(season: Season, site_url: str) -> None:
    places = places_of(season)
    # The latest first: where a merge has left one substitute with two places, the earlier stands.
    for absence in reversed(places.absences):
        place, why = places.place_of(absence), places.why_lost(absence)
        if place and (not place.can_change or has_bowled(place.sides)):
            continue
        sides, substitute = place.sides if place else [], None if why else absence.substitute
        if not why and sides == absence.sides:
            continue
        Absence.objects.filter(pk=absence.id).update(sides=sides, **{"substitute": None} if why else {})
        # A lineup that has dropped its substitute was changed by hand, and stays as it was set.
        due = [side for side in sides if side not in absence.sides or (place and place.is_seated)]
        _outdate(season, [side for side in due if seat(side, absence, substitute)])
        if why and absence.substitute:
            tell_released(season, absence.substitute, absence.date, why)
            if place:
                tell_reopened(season, places, place, site_url)
            places = places_of(season)


def _outdate(season: Season, sides: Sequence[int]) -> None:
    """The write path has done this already, for the rows that the write itself changed."""
    if sides:
        Side.objects.filter(pk__in=sides).update(head=new_revision(), undone="", chosen_position=None)
        touch_season(season.pk)
