"""The games of a tournament file, read and written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from leagues.exchange.season_file.contents import unless_empty
from leagues.exchange.season_file.faults import Place
from leagues.exchange.season_file.money import PlayerOf
from leagues.exchange.season_file.scores import read_score, write_score
from leagues.exchange.season_file.validating import validated
from leagues.rules.baker import Turn, place_in_frame, starting_turns, with_turn
from leagues.rules.facts import ABSENT, AWAY, BOWLED
from leagues.rules.settings import MAX_SCORE
from leagues.tournaments.rules.facts import MISSED, Cell, EventFacts
from leagues.tournaments.tournament_file import schema
from leagues.tournaments.tournament_file.contents import GameDetail

_ANYONE = 1
"""Stands for a game's holder until it is stored."""
_A_GAME = 'a total, a game in notation, "absent" or null'


class ReadGame(NamedTuple):
    cell: Cell
    detail: GameDetail | None = None

    @property
    def is_empty(self) -> bool:
        return self.cell is None and not (self.detail and self.detail.record.rolls)


def read_game(
    value: Any, event: EventFacts, order: Sequence[int], player_of: PlayerOf, place: Place
) -> ReadGame:
    """One bowler's, or a Baker team's, whose entry has this `order`. One with a fault is left empty."""
    if value is None or (type(value) is int and 0 <= value <= MAX_SCORE):
        return ReadGame(value)
    if not isinstance(value, dict) and not (isinstance(value, str) and value.strip()):
        place.expected(f"a whole number from 0 to {MAX_SCORE}" if isinstance(value, int) else _A_GAME, value)
        return ReadGame(None)
    given = validated(schema.Game, value if isinstance(value, dict) else {"score": value}, place)
    if not (given and (record := read_score(given, _ANYONE, event.scoring, place))):
        return ReadGame(None)
    turns = _turns(given, event, order, player_of, place) if given.order or given.substitutes else ()
    if record.status in AWAY:
        return ReadGame(MISSED, GameDetail(replace(record, status=ABSENT), turns) if turns else None)
    is_plain = record.status == BOWLED and not (record.rolls or turns)
    return ReadGame(record.total, None if is_plain else GameDetail(record, turns))


def read_team_total(value: Any, event: EventFacts, place: Place) -> ReadGame:
    most = MAX_SCORE * event.team_size
    if isinstance(value, str) and value.strip().lower() in AWAY:
        return ReadGame(MISSED)
    if value is None or (type(value) is int and 0 <= value <= most):
        return ReadGame(value)
    place.expected(f'a team’s total from 0 to {most:,}, "absent" or null', value)
    return ReadGame(None)


def _turns(
    given: schema.Game, event: EventFacts, order: Sequence[int], player_of: PlayerOf, place: Place
) -> Sequence[Turn]:
    if not event.is_baker:
        place.fault("only a Baker game has an order or substitutes")
        return ()
    if given.order:
        order = [player_of(code, place / "order" / at) or 0 for at, code in enumerate(given.order)]
        if len(set(order)) != len(order) or len(order) != event.team_size:
            (place / "order").fault(f"must be {event.team_size} different bowlers")
    turns = starting_turns(order)
    for index, each in enumerate(given.substitutes if turns else ()):
        at = place / "substitutes" / index
        if each.place and each.place > len(order):
            (at / "place").fault(f"the order has only {len(order)} places")
        seat = each.place or place_in_frame(turns, each.frame)
        turns = with_turn(
            turns, Turn(seat, each.frame, each.ball, player_of(each.bowler, at / "bowler") or 0)
        )
    return turns


def write_game(
    cell: Cell, detail: GameDetail | None, event: EventFacts, order: Sequence[int], codes: Mapping[int, str]
) -> object:
    if detail is None:
        return ABSENT if cell == MISSED else cell
    turns = sorted(detail.turns)
    first = [turn.player for turn in turns if (turn.frame, turn.ball) == (1, 1)]
    later = [
        {"bowler": codes[turn.player], "frame": turn.frame, "ball": turn.ball, "place": turn.place}
        for turn in turns
        if (turn.frame, turn.ball) != (1, 1)
    ]
    more = unless_empty(order=first != list(order) and [codes[player] for player in first], substitutes=later)
    return write_score(detail.record, event.scoring, more)
