"""A captain's changes to who bowls a game, and in what order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from leagues.core.queries.games import read_records
from leagues.core.services.actors import Actor
from leagues.core.services.scores import write_records
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.lanes.queries.sheets import SheetRef, load_sheet
from leagues.lanes.services.sheets import changing_sheet, check_open
from leagues.models import Game, Player, Season, Side
from leagues.rules.record import GameRecord
from leagues.setup.services.rosters import NewSubstitute, add_substitute


class Place(NamedTuple):
    """Who stands in one position: a player's id, someone new, or nobody."""

    who: int | NewSubstitute | None
    is_absent: bool = False
    first_frame: int = 1
    last_frame: int = 10


def set_lineup(
    ref: SheetRef, *, side: Side, number: int, places: Sequence[Place], later_too: bool, actor: Actor
) -> None:
    """Set one game's lineup, and with `later_too` that of each later game that has no score yet."""
    with changing_sheet(ref, actor=actor, action="lineup") as write:
        check_open(load_sheet(ref))
        places = [place._replace(who=_player_id(write, place.who)) for place in places]
        write_records(write, _lineups(write.season, side, number, places, later_too))


def _lineups(
    season: Season, side: Side, number: int, places: Sequence[Place], later_too: bool
) -> dict[Game, GameRecord]:
    stored = read_records(side.games.filter(number__gte=number).order_by("position"))
    teams = dict(season.registrations.values_list("player", "team"))
    changes: dict[Game, GameRecord] = {}
    for each in sorted({game.number for game in stored}):
        games = {game: record for game, record in stored.items() if game.number == each}
        if each == number:
            records = _arranged(list(games.values()), places)
        elif later_too and not any(record.has_score for record in games.values()):
            records = _arranged(list(games.values()), [_carried_on(place) for place in places])
        else:
            continue
        _check_players(side, each, records)
        on_roster = {old.player_id: not old.is_substitute for old in games.values()}
        for game, record in zip(games, records, strict=True):
            player = record.player_id
            is_regular = player is None or on_roster.get(player, teams.get(player) == side.team_id)
            changes[game] = replace(record, is_substitute=not is_regular)
    return changes


def _player_id(write: Write, who: int | NewSubstitute | None) -> int | None:
    if not isinstance(who, NewSubstitute):
        if who is not None and not write.season.registrations.filter(player=who).exists():
            raise Refused(Code.GONE, "That bowler is no longer in this season.")
        return who
    return add_substitute(write, who, needs_confirming=True)


def _carried_on(place: Place) -> Place:
    """A place as it stands in the next game.

    Someone who came late bowls the next game whole; someone who stopped is absent from it.
    """
    return Place(place.who, is_absent=place.is_absent or place.last_frame < 10)


def _arranged(old: Sequence[GameRecord], places: Sequence[Place]) -> list[GameRecord]:
    """A game's records under a new lineup.

    A score moves with its bowler, or passes to whoever directly replaces them. None is ever dropped.
    """
    if len(old) != len(places):
        raise Refused(Code.STALE, "The size of the lineup has changed. Reload the page.")
    by_player = {record.player_id: record for record in old if record.player_id}
    staying = {place.who for place in places}
    records = []
    for position, (was, place) in enumerate(zip(old, places, strict=True), 1):
        player = place.who if isinstance(place.who, int) else None
        is_replaced = was.player_id not in staying
        if is_replaced and was.has_score and (player is None or player in by_player):
            raise Refused(
                Code.IN_USE,
                f"Position {position} already has a score. Undo it before taking that bowler out.",
            )
        kept = by_player.get(player or 0) or (was if is_replaced else GameRecord(None))
        frames = (1, 10) if player is None or place.is_absent else (place.first_frame, place.last_frame)
        status = "partial" if frames != (1, 10) else "absent" if place.is_absent else "bowled"
        records.append(GameRecord(player, status if player else "vacant", kept.total, kept.rolls, *frames))
    return records


def _check_players(side: Side, number: int, records: Sequence[GameRecord]) -> None:
    players = [record.player_id for record in records if record.player_id]
    opponents = Game.objects.filter(side__sheet=side.sheet_id, number=number).exclude(side=side)
    everyone = [*players, *opponents.exclude(status=Game.Status.VACANT).values_list("player", flat=True)]
    for player in players:
        if everyone.count(player) > 1:
            raise Refused(
                Code.INVALID, f"{Player.objects.get(pk=player)} cannot bowl in two places in game {number}."
            )
