"""A season's places, and what one visitor may do about them."""

import datetime
from collections.abc import Collection
from typing import NamedTuple

from leagues.core.queries.absences import absences_of
from leagues.core.queries.access import Viewer, captained_teams, manages, own_players
from leagues.core.queries.replays import season_result
from leagues.models import Contact, Season
from leagues.people.rules.places import AbsenceFacts, Place, Places
from leagues.rules.facts import RegistrationFacts


class Rights(NamedTuple):
    """The ids of the players that a visitor is, and of the teams that they captain."""

    players: Collection[int] = ()
    teams: Collection[int] = ()
    is_secretary: bool = False

    def leads(self, bowler: RegistrationFacts) -> bool:
        """Whether they may name this bowler's substitute."""
        return self.is_secretary or bowler.team in self.teams

    def speaks_for(self, bowler: RegistrationFacts) -> bool:
        return self.leads(bowler) or bowler.player in self.players


class Offer(NamedTuple):
    """A place that `player` holds, or could accept."""

    place: Place
    player: int

    @property
    def is_held(self) -> bool:
        return self.place.absence.substitute == self.player


def rights_in(season: Season, user: Viewer, device: str) -> Rights:
    players = own_players(user, device, season.league).filter(registrations__season=season)
    teams = captained_teams(device).filter(season=season)
    return Rights(
        set(players.values_list("pk", flat=True)),
        set(teams.values_list("pk", flat=True)),
        manages(user, season.league),
    )


def read_absences(season: Season, since: datetime.date = datetime.date.min) -> list[AbsenceFacts]:
    rows = absences_of(season).filter(date__gte=since).order_by("pk")
    return [AbsenceFacts(*row) for row in rows.values_list("pk", "date", "bowler", "cover", "sides")]


def places_of(season: Season, since: datetime.date | None = None) -> Places:
    """By default, those from today on."""
    result = season_result(season)
    return Places(result, read_absences(season, since or result.facts.today))


def willing(season: Season) -> set[int]:
    """The ids of the players who want to hear of open places."""
    contacts = Contact.objects.filter(league=season.league_id, will_substitute=True)
    return set(contacts.values_list("player", flat=True))


def offers_to(players: Collection[int], season: Season, places: Places) -> list[Offer]:
    """The places that these players hold, then the open ones that they could take."""
    coming = places.coming() if players else []
    opted_in = willing(season).intersection(players) if coming else ()
    held = [
        Offer(place, player) for place in coming for player in players if place.absence.substitute == player
    ]
    return held + [
        Offer(place, player)
        for place in coming
        for player in opted_in
        if place.is_open and not places.why_not(place, player)
    ]
