"""The places that absences leave in lineups, and who may take one."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.rules.facts import AWAY, RegistrationFacts, TeamFacts
from leagues.rules.match.results import SideResult
from leagues.rules.season.replay import SeasonResult
from leagues.rules.terms import FIELD
from leagues.standings.rules.fixtures import TeamNight, team_nights


class AbsenceFacts(NamedTuple):
    """`player` and `substitute` are ids, and so are the `sides` whose lineups follow it."""

    id: int
    date: datetime.date
    player: int
    substitute: int | None = None
    sides: Sequence[int] = ()


class Place(NamedTuple):
    """An absence on a date that the bowler's team has matches: one, or more if two weeks share the night.

    It `is_needed` unless the bowler is a reserve. `holder` is whoever a stored lineup has there instead.
    """

    absence: AbsenceFacts
    bowler: RegistrationFacts
    team: TeamFacts
    nights: Sequence[TeamNight]
    is_needed: bool
    substitute: RegistrationFacts | None
    holder: RegistrationFacts | None
    can_change: bool

    @property
    def date(self) -> datetime.date:
        return self.absence.date

    @property
    def night(self) -> TeamNight:
        return self.nights[0]

    @property
    def cover(self) -> RegistrationFacts | None:
        return self.holder or self.substitute

    @property
    def is_set_in_lineup(self) -> bool:
        """Whether someone was put there by a change of lineup, which only another such change undoes."""
        return self.holder not in (None, self.substitute)

    @property
    def is_seated(self) -> bool:
        """Whether its substitute has any game of a stored lineup."""
        games = self.night.side.facts.games if self.night.side else ()
        return bool(self.substitute) and any(game.player == self.absence.substitute for game in games)

    @property
    def can_be_filled(self) -> bool:
        return self.can_change and self.is_needed and not self.is_set_in_lineup

    @property
    def is_open(self) -> bool:
        return self.can_be_filled and not self.substitute

    @property
    def sides(self) -> list[int]:
        """The ids of those whose lineups should follow it."""
        return [night.side.facts.id for night in self.nights if night.side and self.is_needed]


class Places:
    """A season's absences, set against its schedule and rosters as they are now."""

    def __init__(self, season: SeasonResult, absences: Sequence[AbsenceFacts]) -> None:
        self.season, self.absences, self.today = season, absences, season.facts.today
        self._by_bowler = {(each.player, each.date): each for each in reversed(absences)}
        self._nights: dict[int, dict[datetime.date, list[TeamNight]]] = {}
        self._bowling: dict[datetime.date, dict[int | None, set[int | None]]] = {}

    def __iter__(self) -> Iterator[Place]:
        """The soonest first."""
        places = filter(None, map(self.place_of, self.absences))
        return iter(sorted(places, key=lambda place: (place.date, place.team.number)))

    def coming(self) -> list[Place]:
        return [place for place in self if place.can_change]

    def in_week(self, number: int) -> list[Place]:
        return [place for place in self if any(night.week.number == number for night in place.nights)]

    def find(self, player: int, date: datetime.date) -> AbsenceFacts | None:
        return self._by_bowler.get((player, date))

    def nights_of(self, team: int | None) -> dict[datetime.date, list[TeamNight]]:
        """Those that a team is to bowl or has bowled, by date."""
        if team and team not in self._nights:
            self._nights[team] = {}
            for night in team_nights(self.season, self.season.teams[team]):
                if not (night.is_off or (night.side and night.side.facts.forfeit)):
                    self._nights[team].setdefault(night.date, []).append(night)
        return self._nights[team] if team else {}

    def coming_nights(self, team: int | None) -> list[TeamNight]:
        """One for each date that its bowlers can still be marked out for."""
        dates = sorted(self.nights_of(team).items())
        return [nights[0] for _, nights in dates if self._can_change(nights)]

    def place_of(self, absence: AbsenceFacts) -> Place | None:
        """None while the bowler has no match on that date."""
        bowlers = self.season.registrations
        bowler = bowlers.get(absence.player)
        if not (bowler and bowler.team and (nights := self.nights_of(bowler.team).get(absence.date))):
            return None
        if self.find(absence.player, absence.date) not in (None, absence):
            return None  # Two who were out have been merged.
        holder = self._lineup(bowler.team, nights[0].side).get(bowler.player)
        return Place(
            absence=absence,
            bowler=bowler,
            team=self.season.teams[bowler.team],
            nights=nights,
            is_needed=holder is not None,
            substitute=bowlers.get(absence.substitute or 0),
            holder=bowlers.get(holder or 0) if holder != bowler.player else None,
            can_change=self._can_change(nights),
        )

    def why_not(self, place: Place, player: int) -> str:
        """Why this player cannot have the place, or nothing."""
        if not (bowler := self.season.registrations.get(player)):
            return "That substitute is no longer in this season."
        if self.find(player, place.date):
            return f"{bowler.name} is out that night."
        if self._is_against(place, bowler.team):
            return f"{bowler.name} cannot bowl against their own team."
        others = (each for each in self.absences if each.date == place.date and each != place.absence)
        is_covering = any(each.substitute == player for each in others)
        if is_covering or self._bowling_on(place.date).get(player, set()) - {place.bowler.player}:
            return f"{bowler.name} is already bowling that night."
        return ""

    def why_lost(self, absence: AbsenceFacts) -> str:
        """Why its substitute can no longer have the place, or nothing."""
        place = self.place_of(absence)
        if not absence.substitute or absence.date < self.today or (place and not place.can_change):
            return ""
        if place is None:
            bowler = self.season.registrations.get(absence.player)
            if bowler and bowler.team and absence.date not in self.nights_of(bowler.team):
                return "The match has been called off or moved."
            return "The team’s roster has changed."
        side = place.night.side
        was_seated = side and side.facts.games and side.facts.id in absence.sides
        if not place.is_needed or ((was_seated or place.is_set_in_lineup) and not place.is_seated):
            return "The lineup has been changed."
        return self.why_not(place, absence.substitute)

    def candidates(self, place: Place) -> list[RegistrationFacts]:
        """Those who could have it, by name."""
        free = (each for pk, each in self.season.registrations.items() if not self.why_not(place, pk))
        return sorted(free, key=lambda bowler: bowler.name.casefold())

    def average_for(self, place: Place, player: int) -> int | None:
        return self.season.brought_to(player, place.night.week, place.night.moved_to).average

    def _can_change(self, nights: Sequence[TeamNight]) -> bool:
        return not any(
            night.date < self.today
            or (night.match and night.match.is_over)
            or (night.side and night.side.facts.has_bowled)
            for night in nights
        )

    def _lineup(self, team: int, side: SideResult | None) -> dict[int | None, int | None]:
        """Who is in each regular's place for the first game. It is the roster, until a lineup is stored."""
        if side and side.facts.games:
            return {
                game.replaces or game.player: game.player for game in side.facts.games if game.number == 1
            }
        return {player: player for player in self.season.rosters[team][: self.season.rules.team_size]}

    def _is_against(self, place: Place, team: int | None) -> bool:
        if team in (None, place.team.id):
            return False
        for night in place.nights:
            is_field = night.week.playoff and night.week.playoff.format == FIELD
            matches = night.week.matches if is_field else [night.match] if night.match else []
            if any(side.team.id == team for match in matches for side in match.sides):
                return True
        return False

    def _bowling_on(self, date: datetime.date) -> dict[int | None, set[int | None]]:
        """Each player who is to bowl on a date, and the regulars in whose places."""
        if date not in self._bowling:
            bowling = self._bowling[date] = defaultdict(set)
            for team in self.season.teams:
                for night in self.nights_of(team).get(date, ()):
                    games = [*night.side.facts.games, *night.side.facts.extras] if night.side else []
                    for game in (game for game in games if game.status not in AWAY):
                        bowling[game.player].add(game.replaces or game.player)
                    for regular, player in self._lineup(team, night.side).items():
                        bowling[player].add(regular)
        return self._bowling[date]
