"""Who stands where in a game, and what a change of lineup does to its scores and to later games."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from leagues.errors import Code, Refused
from leagues.rules.facts import ABSENT, BOWLED, DUMMY, FRAMES, INJURED, PARTIAL, VACANCIES, VACANT
from leagues.rules.match.record import GameRecord


class Place(NamedTuple):
    """Who stands in one position, by their player's id, and how they take part. None is a vacancy."""

    who: int | None
    is_absent: bool = False
    first_frame: int = 1
    last_frame: int = FRAMES

    @classmethod
    def of(cls, record: GameRecord) -> Self:
        if record.status in VACANCIES:
            return cls(None)
        return cls(record.player_id, record.status == ABSENT, record.first_frame, record.last_frame)

    @property
    def carried_on(self) -> "Place":
        """This place as it stands in the next game.

        Someone who came late bowls the next game whole; someone who stopped is absent from it.
        """
        return Place(self.who, is_absent=bool(self.who) and (self.is_absent or self.last_frame < FRAMES))


def arranged(old: Sequence[GameRecord], places: Sequence[Place]) -> list[GameRecord]:
    """A game's records under a new lineup.

    A score moves with its bowler, or passes to whoever directly replaces them. None is ever dropped.
    """
    if len(old) != len(places):
        raise Refused(Code.STALE, "The size of the lineup has changed. Reload the page.")
    by_player = {record.player_id: record for record in old if record.player_id}
    staying = {place.who for place in places}
    records = []
    for position, (was, place) in enumerate(zip(old, places, strict=True), 1):
        player = place.who
        is_replaced = was.player_id not in staying
        if is_replaced and was.has_score and (player is None or player in by_player):
            raise Refused(
                Code.IN_USE,
                f"Position {position} already has a score. Undo it before taking that bowler out.",
            )
        kept = by_player.get(player or 0) or (was if is_replaced else GameRecord(None))
        frames = (1, FRAMES) if player is None or place.is_absent else (place.first_frame, place.last_frame)
        status = PARTIAL if frames != (1, FRAMES) else ABSENT if place.is_absent else BOWLED
        if not player:
            status = DUMMY if was.status == DUMMY else VACANT
        elif (kept.status, status) == (INJURED, BOWLED):
            status = INJURED
        records.append(GameRecord(player, status, kept.total, kept.rolls, *frames))
    return records


class Seat(NamedTuple):
    """Who is in a position, and the regular whom they replace."""

    player: int | None
    is_substitute: bool = False
    replaces: int | None = None

    @property
    def regular(self) -> int | None:
        """Whose place in the team it is."""
        return self.replaces or (None if self.is_substitute else self.player)


def replaced(old: Sequence[Seat], players: Sequence[int | None]) -> list[int | None]:
    """The regular whom each position replaces, once a game's lineup has these players.

    Those who stay keep their regular. A newcomer takes over from whoever left: in that position, if any did.
    """
    was_at = {seat.player: at for at, seat in enumerate(old) if seat.player}
    sources = {at: was_at[player] for at, player in enumerate(players) if player in was_at}
    newcomers = [at for at in range(len(players)) if at not in sources]
    left = [at for at in range(len(old)) if at not in sources.values()]
    sources |= {at: at for at in newcomers if at in left}
    sources |= zip(
        (at for at in newcomers if at not in left), (at for at in left if at not in newcomers), strict=True
    )
    regulars = [old[sources[at]].regular for at in range(len(players))]
    for at, player in enumerate(players):
        # A regular who comes back has their own place again, and their stand-in gets the other.
        if player and player in regulars:
            regulars[regulars.index(player)], regulars[at] = regulars[at], player
    return [None if regular == player else regular for regular, player in zip(regulars, players, strict=True)]


def carried_into(later: Sequence[Place], *, old: Sequence[Place], new: Sequence[Place]) -> list[Place] | None:
    """A later game's lineup, when an earlier one changes from `old` to `new` and the later is to follow.

    What was set for the later game alone stays. None if it cannot, so that someone has to choose.
    """
    old, new = ([place.carried_on for place in places] for places in (old, new))
    if list(later) in (old, new):
        return new
    if old == new:
        return None
    positions = {place.who: position for position, place in enumerate(old) if place.who}
    merged, used = [], []
    for position, place in enumerate(new):
        source = positions.get(place.who or 0, position)
        if place != old[source] and later[source] not in (old[source], place):
            return None
        merged.append(later[source] if place == old[source] else place)
        used.append(source)
    players = [place.who for place in merged if place.who]
    is_dropped = any(later[position] != old[position] for position in set(range(len(old))) - set(used))
    return None if is_dropped or len(players) != len(set(players)) else merged
