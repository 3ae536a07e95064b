"""Put a file's games in a season's weeks, matches and lineups."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from leagues.core.queries.games import record_of, rolls_by_game
from leagues.exchange.planning.plan import KEEP, REPLACE, Answers, Plan, Write, adds_balls, agrees
from leagues.exchange.spreadsheets import Fault, SheetGame
from leagues.exchange.spreadsheets.cells import ordinal
from leagues.exchange.spreadsheets.values import spaceless_key
from leagues.models import Game, Match, Season, Side
from leagues.rules.facts import ABSENT, BESIDE_LINEUP, BOWLED, VACANT, night_of
from leagues.rules.record import GameRecord
from scoring.errors import quoted

DefaultLineups = Callable[[Match, Season], list[Game]]


class _Unplaced(Exception):
    """Why a game has no place in the season."""


@dataclass
class _Slot:
    """One game of one position in a lineup."""

    game: Game
    record: GameRecord
    claimed_by: SheetGame | None = None

    @property
    def is_open(self) -> bool:
        return not (self.claimed_by or self.record.has_score)


class _Lineup(NamedTuple):
    side: Side
    match: Match
    slots: dict[int, list[_Slot]]
    """By game number."""


class _Schedule:
    """The season's lineups, loaded a night at a time."""

    def __init__(self, season: Season, default_lineups: DefaultLineups) -> None:
        self._season, self._default_lineups = season, default_lineups
        self._matches: dict[datetime.date | int, list[Match]] = defaultdict(list)
        self._lineups: dict[int, list[_Lineup]] = {}
        self._nights: dict[datetime.date | int, list[_Lineup]] = {}
        matches = Match.objects.filter(week__season=season).select_related("week")
        for match in matches.prefetch_related("sides__team"):
            week = match.week
            keys: set[datetime.date | int] = {week.number, week.date, match.date or week.date}
            for key in keys:
                self._matches[key].append(match)

    def night(self, game: SheetGame) -> list[_Lineup]:
        key = game.date or game.week or 0
        if key not in self._matches:
            raise _Unplaced(f"the season has no match {f'on {key}' if game.date else f'in week {key}'}")
        if key not in self._nights:
            self._load([match for match in self._matches[key] if match.pk not in self._lineups])
            self._nights[key] = [each for match in self._matches[key] for each in self._lineups[match.pk]]
        return self._nights[key]

    def _load(self, matches: Sequence[Match]) -> None:
        stored = Game.objects.filter(side__match__in=matches).order_by("position")
        rolls = rolls_by_game(stored)
        by_side = defaultdict(list)
        for game in stored:
            by_side[game.side_id].append(game)
        for match in matches:
            sides = match.sides.all()
            if not all(any(game.status not in BESIDE_LINEUP for game in by_side[side.pk]) for side in sides):
                for game in self._default_lineups(match, self._season):
                    by_side[game.side_id].append(game)
            self._lineups[match.pk] = [_Lineup(side, match, defaultdict(list)) for side in sides]
            for lineup in self._lineups[match.pk]:
                for game in by_side[lineup.side.pk]:
                    game.side = lineup.side
                    lineup.slots[game.number].append(_Slot(game, record_of(game, rolls.get(game.pk, ()))))


class _Placer:
    def __init__(self, plan: Plan, season: Season, default_lineups: DefaultLineups) -> None:
        self._plan, self._schedule = plan, _Schedule(season, default_lineups)
        self._teams = dict(season.registrations.values_list("player", "team"))
        self.placed: list[tuple[SheetGame, _Lineup, _Slot]] = []
        self._last_place: dict[tuple[str, object], tuple[_Lineup, int]] = {}
        self._seen: dict[tuple[object, int, int], SheetGame] = {}

    def place_if_listed(self, game: SheetGame) -> bool:
        """Whether the game's bowler is already in a lineup for it."""
        player = self._plan.player_of(game)
        found = {
            lineup.side.pk: (lineup, slot)
            for lineup in self._schedule.night(game)
            for slot in lineup.slots[game.number]
            if player and slot.record.player_id == player
        }
        if not found:
            return False
        lineup = self._one_of([lineup for lineup, _ in found.values()], game)
        _, slot = found[lineup.side.pk]
        if game.team and not _is_team(game.team, lineup) and self._named_team(game):
            if slot.record.has_score:
                raise _Unplaced(f"{game.person.name} has a score for {lineup.side}, not {quoted(game.team)}")
            return False
        self._claim(game, lineup, slot)
        return True

    def place_in_open_position(self, game: SheetGame) -> None:
        night = self._schedule.night(game)
        if not any(lineup.slots[game.number] for lineup in night):
            raise _Unplaced(f"{game.person.name} has a game {game.number}, but that night's matches do not")
        last_lineup, last_position = self._last_place.get(_night_key(game), (None, 0))
        team = self._teams.get(self._plan.player_of(game) or 0)
        lineups = self._named_team(game) or [each for each in night if each is last_lineup]
        lineups = lineups or [each for each in night if each.side.team_id == team]
        if not lineups:
            lineups = [each for each in night if any(slot.is_open for slot in each.slots[game.number])]
            if len(lineups) != 1 or game.team:
                raise _Unplaced(
                    f"{game.person.name} is in no team's lineup that night: "
                    "name their team in a Team column, or put them in the lineup first"
                )
        lineup = self._one_of(lineups, game)
        free = [slot for slot in lineup.slots[game.number] if slot.is_open]
        if not free:
            raise _Unplaced(f"{lineup.side} has no place left for {game.person.name} in game {game.number}")
        order = {BOWLED: 0, ABSENT: 1}
        slot = min(free, key=lambda it: (it.game.position != last_position, order.get(it.record.status, 2)))
        self._claim(game, lineup, slot)

    def is_substitute(self, game: SheetGame, lineup: _Lineup, slot: _Slot) -> bool:
        player = self._plan.player_of(game)
        if player and player == slot.record.player_id:
            return slot.record.is_substitute
        return self._teams.get(player or 0) != lineup.side.team_id

    def _named_team(self, game: SheetGame) -> list[_Lineup]:
        return [each for each in self._schedule.night(game) if game.team and _is_team(game.team, each)]

    def _one_of(self, lineups: Sequence[_Lineup], game: SheetGame) -> _Lineup:
        """Choose among a team's matches.

        A team can have two matches on a date: its own week's, and one that was moved.
        """
        tests: list[Callable[[_Lineup], bool]] = [
            lambda it: it.match.week.number == game.week,
            lambda it: game.date in (it.match.date, night_of(it.match.week.date, it.match.date)),
            lambda it: _is_team(game.team, it),
        ]
        for test in tests:
            lineups = list(filter(test, lineups)) or lineups
        if len(lineups) > 1:
            raise _Unplaced(
                f"{game.person.name} could be in two matches that night: add a Week or Team column"
            )
        return lineups[0]

    def _claim(self, game: SheetGame, lineup: _Lineup, slot: _Slot) -> None:
        who = self._plan.player_of(game) or game.person.key
        earlier = self._seen.setdefault((who, lineup.match.pk, game.number), game)
        if earlier is not game:
            raise _Unplaced(f"{game.person.name}'s game {game.number} is also in {earlier.place}")
        if game.scoring not in ("", slot.game.scoring):
            raise _Unplaced(f"this game is scored {game.scoring}, but its match is {slot.game.scoring}")
        slot.claimed_by = game
        self._last_place[_night_key(game)] = lineup, slot.game.position
        self.placed.append((game, lineup, slot))


def _night_key(game: SheetGame) -> tuple[str, object]:
    return game.person.key, (game.date, game.week)


def _is_team(text: str, lineup: _Lineup) -> bool:
    team = lineup.side.team
    return team is not None and (
        spaceless_key(text) == spaceless_key(team.name) or ordinal(text) == team.number
    )


def plan_season(
    plan: Plan, season: Season, games: Sequence[SheetGame], answers: Answers, default_lineups: DefaultLineups
) -> None:
    placer = _Placer(plan, season, default_lineups)
    # Those in a lineup go first, so that a substitute takes only a place that nobody else does.
    for place in (placer.place_if_listed, placer.place_in_open_position):
        waiting = []
        for game in games:
            try:
                if not place(game):
                    waiting.append(game)
            except _Unplaced as reason:
                plan.faults.append(Fault(str(reason), game.place))
        games = waiting
    plan.faults = sorted(set(plan.faults), key=lambda fault: (fault.place, fault.message))

    reached = {}
    for game, lineup, slot in placer.placed:
        if _needs_writing(plan, game, slot, answers):
            plan.writes.append(Write(game, slot.game, slot.record, placer.is_substitute(game, lineup, slot)))
            reached[lineup.side.pk] = lineup
    every_slot = (slot for lineup in reached.values() for slots in lineup.slots.values() for slot in slots)
    plan.lineups = [slot.game for slot in every_slot if slot.game.pk is None]


def _needs_writing(plan: Plan, game: SheetGame, slot: _Slot, answers: Answers) -> bool:
    # A file's row does not say that a game was bowled beside the lineup. The stored game stays so.
    stored = replace(slot.record, status=BOWLED) if slot.record.status in BESIDE_LINEUP else slot.record
    is_theirs = stored.player_id is not None and stored.player_id == plan.player_of(game)
    if agrees(game.score, stored) and (is_theirs or stored.status == VACANT):
        if not adds_balls(game.score, stored):
            plan.unchanged += 1
            return False
    elif not stored.has_score and (stored.status == BOWLED or (stored.status == VACANT and not is_theirs)):
        plan.added += 1
        return True
    elif plan.decide(game, stored, slot.game.scoring, (KEEP, REPLACE), answers) != REPLACE:
        return False
    plan.changed += 1
    return True
