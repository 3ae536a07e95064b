"""What a tournament says of one of its sheets: its heading, whether it is closed, and its rows' handicaps."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Q

from leagues.models import Entrant, Event, Game, Lane, Sheet, Stage
from leagues.rules.settings import Rules
from leagues.rules.tournaments import STAGE_TITLES, bowler_handicap, line_handicaps, moved_lane

HAS_ENDED = Q(lane__event__tournament__is_archived=True) | Q(lane__event__is_closed=True, lane__stage=None)
"""The sheets that lists of live ones leave out. A stage's just falls idle."""


class Standing(NamedTuple):
    """What goes with one row. `team` is its entry's name, unless the row has that already."""

    team: str
    average: int | None
    handicap: int
    is_withdrawn: bool


class LaneSetting(NamedTuple):
    """`standings` are by game id. `lock` says why the sheet is closed, or nothing."""

    lane: Lane
    standings: Mapping[int, Standing]
    last_number: int
    lock: str

    @property
    def event(self) -> Event:
        return self.lane.event

    def lane_in(self, game: int) -> int | None:
        """A stage's lanes are not stored."""
        if not (squad := self.lane.squad):
            return None
        return moved_lane(range(squad.first_lane, squad.last_lane + 1), squad.move, self.lane.number, game)

    def title(self, game: int) -> str:
        stage = self.lane.stage
        return stage.name or STAGE_TITLES[stage.kind] if stage else f"Lane {self.lane_in(game)}"

    @property
    def place(self) -> str:
        parts = (self.event.tournament, self.event, self.lane.squad)
        stage = self.lane.stage
        best_of = [f"Best of {stage.best_of}"] if stage and stage.best_of > 1 else []
        return " · ".join([*(each.name for each in parts if each), *best_of])


def read_lane(sheet_id: int) -> LaneSetting:
    """Raises Sheet.DoesNotExist."""
    lane = Lane.objects.select_related("event__tournament", "squad", "stage").filter(sheet=sheet_id).first()
    if lane is None:
        raise Sheet.DoesNotExist
    event = lane.event
    columns = ("pk", "number", "player", "entry", "entry__name", "entry__is_withdrawn")
    games = list(Game.objects.filter(side__sheet=sheet_id).values_list(*columns, named=True))
    rules = Rules.from_dict(event.tournament.rules)
    bowlers = Entrant.objects.filter(
        tournament=event.tournament, player__memberships__entry__in={game.entry for game in games}
    )
    averages, handicaps = {}, defaultdict[int, dict[int, int]](dict)
    for entry, player, average, division in bowlers.values_list(
        "player__memberships__entry", "player", "average", "division"
    ):
        averages[player], handicaps[entry][player] = average, bowler_handicap(rules, average, division)
    standings = {}
    for game in games:
        own = [
            each for player, each in handicaps[game.entry].items() if event.is_baker or player == game.player
        ]
        # With none, the entry was changed between the two reads, and the sheet has a newer revision.
        [handicap] = line_handicaps(own or [0], has_handicap=event.has_handicap, is_baker=event.is_baker)
        team = "" if event.is_baker else game.entry__name
        standings[game.pk] = Standing(team, averages.get(game.player), handicap, game.entry__is_withdrawn)
    last_number = max((game.number for game in games), default=0)
    return LaneSetting(lane, standings, last_number, _lock(lane, has_games=bool(games)))


def _lock(lane: Lane, *, has_games: bool) -> str:
    if lane.event.tournament.is_archived:
        return "This tournament is archived."
    if not has_games:
        return "These games are no longer due. Ask the director who meets whom."
    if lane.stage is None:
        return "This event is closed. Ask the director to change a score." * lane.event.is_closed
    stages = list(Stage.objects.filter(event=lane.event).values_list("pk", "seeds"))
    later = stages[[pk for pk, _ in stages].index(lane.stage.pk) + 1 :]
    return "The next stage has begun. Ask the director to change a score." * any(seeds for _, seeds in later)
