"""A captain's changes to who bowls a game, and in what order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from leagues.core.queries.games import read_records
from leagues.core.queries.rosters import regulars_of
from leagues.core.services.scores import write_records
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.lanes.queries.sheets import SheetRef, load_sheet
from leagues.lanes.services.sheets import check_open
from leagues.lanes.services.undoing import undoably
from leagues.models import Game, Player, Side
from leagues.rules.facts import VACANCIES
from leagues.rules.match.lineups import Place, arranged, carried_into
from leagues.rules.match.record import GameRecord
from leagues.setup.services.rosters import NewSubstitute, add_substitute

CHANGE_OF_LINEUP = "the change of lineup"


class Newcomer(NamedTuple):
    """A substitute who is not in the season yet, and the position that they take."""

    position: int
    substitute: NewSubstitute


def set_lineup(
    ref: SheetRef,
    *,
    side: Side,
    number: int,
    places: Sequence[Place],
    newcomer: Newcomer | None = None,
    later_too: bool,
    actor: Actor,
) -> None:
    """Set one game's lineup, and with `later_too` that of each later game that has no score yet."""
    with undoably(ref, side.number, CHANGE_OF_LINEUP, actor=actor, action="lineup") as write:
        check_open(load_sheet(ref))
        new = list(places)
        if newcomer:
            player = add_substitute(write, newcomer.substitute, needs_confirming=True)
            new[newcomer.position - 1] = new[newcomer.position - 1]._replace(who=player)
        stored = stored_lineups(side)
        old = [Place.of(record) for record in stored.get(number, {}).values()]
        lineups = {number: new}
        for later, games in stored.items():
            if later_too and later > number and not any(record.has_score for record in games.values()):
                own = [Place.of(record) for record in games.values()]
                lineups[later] = _carried(write, later, own, old=old, new=new)
        write_lineups(write, side, lineups)


def stored_lineups(side: Side) -> dict[int, dict[Game, GameRecord]]:
    """By game number, the side's games in the order of bowling."""
    lineups: dict[int, dict[Game, GameRecord]] = {}
    for game, record in read_records(side.games.in_lineups().order_by("number", "position")).items():
        lineups.setdefault(game.number, {})[game] = record
    return lineups


def write_lineups(write: Write, side: Side, lineups: Mapping[int, Sequence[Place]]) -> None:
    """Store these games' lineups. A score passes to another bowler only once that is agreed to."""
    stored = stored_lineups(side)
    bowlers, regulars = set(write.season.registrations.values_list("player", flat=True)), regulars_of(side)
    changes: dict[Game, GameRecord] = {}
    for number, places in lineups.items():
        if any(place.who and place.who not in bowlers for place in places):
            raise Refused(Code.GONE, "That bowler is no longer in this season.")
        games = stored.get(number, {})
        records = arranged(list(games.values()), places)
        _check_players(side, number, records)
        on_roster = {old.player_id: not old.is_substitute for old in games.values()}
        for (game, old), record in zip(games.items(), records, strict=True):
            player = record.player_id
            if record.has_score and player not in on_roster:
                write.ask(
                    f"{game.player}’s score in game {number}, {old.describe(game.scoring)}, "
                    f"would become {Player.objects.get(pk=player or 0)}’s."
                )
            is_regular = player is None or on_roster.get(player, player in regulars)
            changes[game] = replace(record, is_substitute=not is_regular)
    write_records(write, changes)


def _carried(
    write: Write, number: int, own: Sequence[Place], *, old: Sequence[Place], new: Sequence[Place]
) -> list[Place]:
    if len(own) == len(old) == len(new) and (merged := carried_into(own, old=old, new=new)):
        return merged
    names = dict(Player.objects.filter(pk__in=[place.who or 0 for place in own]).values_list("pk", "name"))
    listed = ", ".join(names.get(place.who or 0, "Vacant") + " (absent)" * place.is_absent for place in own)
    write.ask(f"Game {number} has a lineup of its own, which this would replace: {listed}.")
    return [place.carried_on for place in new]


def _check_players(side: Side, number: int, records: Sequence[GameRecord]) -> None:
    players = [record.player_id for record in records if record.player_id]
    opponents = Game.objects.filter(side__sheet=side.sheet_id, number=number).exclude(side=side)
    everyone = [*players, *opponents.exclude(status__in=VACANCIES).values_list("player", flat=True)]
    for player in players:
        if everyone.count(player) > 1:
            raise Refused(
                Code.INVALID, f"{Player.objects.get(pk=player)} cannot bowl in two places in game {number}."
            )
