"""Marking a bowler out, and filling their place. Each returns what to tell whoever asked.

The season's lock puts these in order, so of two who accept at once, the later finds the place taken.
"""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import Q

from leagues.core.queries.absences import absences_of
from leagues.core.queries.access import manages
from leagues.core.services.allowances import spend
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Absence, Player, Season, Week
from leagues.people.queries.places import places_of, willing
from leagues.people.rules.places import AbsenceFacts, Place, Places
from leagues.people.services import absence_letters as letters
from leagues.people.services.absence_letters import night_in_words
from leagues.people.services.absence_lineups import has_bowled, seat, unseat
from leagues.rules.wording.phrases import counted
from leagues.setup.services.rosters import NewSubstitute, add_substitute

COST = 500
"""Of a visitor's allowance, which so takes 40 changes a day for each bowler."""
_BEGUN = "That match has begun or is past. Change its lineup on the score sheet or the recap."


def mark_out(*, season: Season, player: int, date: datetime.date, actor: Actor) -> str:
    with _changing_night(season, date, actor, by=player) as (write, places):
        name = places.season.registrations[player].name
        news = f"{name} is out on {night_in_words(date)}"
        if places.find(player, date):
            return f"{news}."
        place = _changeable(
            places.place_of(AbsenceFacts(0, date, player)), f"{name} has no match on {night_in_words(date)}."
        )
        if covered := next(
            (each for each in places if (each.date, each.absence.substitute) == (date, player)), None
        ):
            raise Refused(
                Code.IN_USE,
                f"{name} stands in for {covered.bowler.name} that night. Give that place up first.",
            )
        Absence.objects.create(season=season, date=date, player_id=player, sides=place.sides)
        for side in place.sides:
            seat(side, place.absence, None)
        write.note(news)
        letters.tell_team(write.season, place, news, bowler_too=False)
        called = letters.call_substitutes(write.season, places, place, actor.site_url)
    return f"{news}." + f" Mail is going to {counted(called, 'substitute')}." * bool(called)


def come_back(*, season: Season, player: int, date: datetime.date, actor: Actor) -> str:
    with _changing_night(season, date, actor, by=player) as (write, places):
        name = places.season.registrations[player].name
        news = f"{name} is no longer out on {night_in_words(date)}"
        if not (absence := places.find(player, date)):
            return f"{news}."
        more = ""
        if place := places.place_of(absence):
            for side in _changeable(place).sides:
                unseat(side, absence)
            if place.cover:
                more = f"{place.cover.name} is " + (
                    "still in the lineup." if place.is_set_in_lineup else "not needed."
                )
            letters.tell_team(write.season, place, news, more, bowler_too=False)
        absences_of(season).filter(bowler=player, date=date).delete()
        if absence.substitute:
            letters.tell_released(write.season, absence.substitute, date, f"{name} can bowl after all.")
        write.note(news)
    return f"{news}. {more}".strip()


def accept(*, season: Season, player: int, date: datetime.date, substitute: int, actor: Actor) -> str:
    with _changing_night(season, date, actor, by=substitute) as (write, places):
        place = _place(places, player, date)
        if place.absence.substitute != substitute:
            if place.cover:
                raise Refused(Code.TAKEN, "Someone else has taken this place, so you are not needed.")
            if substitute not in willing(season):
                raise Refused(
                    Code.FORBIDDEN, "You are not on the list of substitutes. Ask the league’s secretary."
                )
            _fill(write, place, substitute, _name_of(places, place, substitute))
    return f"The place is yours: you bowl for {place.team.name} on {night_in_words(date)}."


def back_out(*, season: Season, player: int, date: datetime.date, substitute: int, actor: Actor) -> str:
    with _changing_night(season, date, actor, by=substitute) as (write, places):
        absence = places.find(player, date)
        if absence and absence.substitute == substitute:
            _reopen(write, places, _place(places, player, date))
    return f"You no longer have that place on {night_in_words(date)}."


def name_substitute(
    *,
    season: Season,
    player: int,
    date: datetime.date,
    substitute: int | NewSubstitute | None,
    shown: int | None,
    actor: Actor,
) -> str:
    """Put someone in a place, or with None open it again. `shown` is whom the page had in it."""
    with _changing_night(season, date, actor, by=player) as (write, places):
        place = _place(places, player, date)
        held = place.absence.substitute
        if substitute == held:
            return "That changes nothing."
        if held != shown or place.is_set_in_lineup:
            now = f"{place.cover.name} has it now" if place.cover else "It is open again"
            raise Refused(
                Code.STALE, f"Nothing was saved, as this place has changed since you opened the page. {now}."
            )
        if held:
            letters.tell_released(write.season, held, date, f"{place.team.name} have made other plans.")
        if substitute is None:
            return f"{_reopen(write, places, place)}."
        if isinstance(substitute, NewSubstitute):
            is_secretary = manages(actor.account, season.league) if actor.account else False
            chosen = add_substitute(write, substitute, needs_confirming=not is_secretary)
            name = Player.objects.get(pk=chosen).name
        else:
            chosen, name = substitute, _name_of(places, place, substitute)
        news = _fill(write, place, chosen, name)
        letters.tell_named(write.season, place, chosen, actor.site_url)
    return f"{news}."


@contextmanager
def _changing_night(
    season: Season, date: datetime.date, actor: Actor, *, by: int
) -> Iterator[tuple[Write, Places]]:
    """Each write checks the place as it is under the lock, so the log need not vouch for its page.

    A visitor's allowance is that of the player whom it is `by`, so that nobody can use up another's.
    """
    on_night = Week.objects.filter(Q(date=date) | Q(matches__date=date), season=season)
    weeks = set(on_night.values_list("pk", flat=True))
    scope = Scope(season=season.pk, week=min(weeks) if len(weeks) == 1 else None)
    writer = replace(actor, seen=None, network="", may_correct=False)
    with changing(scope, actor=writer, action="absence", kind=Kind.EVENT) as write:
        if weeks != set(on_night.values_list("pk", flat=True)):
            raise Refused(Code.STALE, "The schedule has just changed. Check the night, then try again.")
        yield write, places_of(season, since=date)
        if write.notes and actor.network and not actor.account:
            spend(COST, network=actor.network, league_part=f"absences:{by}")


def _place(places: Places, player: int, date: datetime.date) -> Place:
    absence = places.find(player, date)
    place = absence and places.place_of(absence)
    return _changeable(place if place and place.is_needed else None, "This place is no longer open.")


def _changeable(place: Place | None, if_none: str = "") -> Place:
    if place is None:
        raise Refused(Code.GONE, if_none)
    if not place.can_change or has_bowled(place.sides):
        raise Refused(Code.CLOSED, _BEGUN)
    return place


def _name_of(places: Places, place: Place, substitute: int) -> str:
    """Refused unless they can have the place."""
    if reason := places.why_not(place, substitute):
        raise Refused(Code.INVALID, reason)
    return places.season.registrations[substitute].name


def _hand_over(place: Place, substitute: int | None) -> None:
    Absence.objects.filter(pk=place.absence.id).update(substitute=substitute, sides=place.sides)
    for side in place.sides:
        seat(side, place.absence, substitute)


def _fill(write: Write, place: Place, substitute: int, name: str) -> str:
    _hand_over(place, substitute)
    news = f"{name} bowls for {place.bowler.name} on {night_in_words(place.date)}"
    write.note(news)
    letters.tell_team(write.season, place, news)
    return news


def _reopen(write: Write, places: Places, place: Place) -> str:
    _hand_over(place, None)
    news = letters.tell_reopened(write.season, places, place, write.actor.site_url)
    write.note(news)
    return news
