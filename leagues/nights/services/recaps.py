"""Scores from paper. Each box is compared with what its editor was shown, so nothing is replaced unseen."""

import datetime
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import transaction

from leagues.core.queries.games import record_of, rolls_by_game
from leagues.core.queries.log import changed_meanwhile
from leagues.core.queries.rosters import regulars_of
from leagues.core.services.lineups import ensure_lineups, missing_lineups
from leagues.core.services.scores import write_records
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.models import Change, Game, Match
from leagues.nights.services.match_changes import changing_match, move_match
from leagues.rules.facts import ABSENT, BOWLED, VACANCIES, VACANT
from leagues.rules.match.recap_boxes import box_text, read_box
from leagues.rules.match.record import GameRecord
from leagues.rules.match.shown import Shown, mark_of
from leagues.setup.services.rosters import NewSubstitute, registered
from scoring import InvalidGame


class Place(NamedTuple):
    """Where a box is. `side` is an id."""

    side: int
    position: int
    game: int


class Typed(NamedTuple):
    """A box as its editor sends it back. `replacing` is the mark of a record that they agree to replace."""

    text: str
    shown_text: str
    shown_mark: str
    replacing: str = ""


class BowlerChange(NamedTuple):
    """Put a player (by id), or someone new, in one position for some games."""

    side: int
    position: int
    games: Collection[int]
    bowler: int | NewSubstitute


@dataclass(frozen=True)
class Box:
    """What to show in a box, and `record`: what it holds once saved.

    An `error` cannot be saved. A `question` can, once the editor agrees to replace what is stored.
    """

    game: Game
    stored: GameRecord
    record: GameRecord
    typed: Typed
    error: str = ""
    question: str = ""

    @property
    def mark(self) -> str:
        return mark_of(self.stored)

    @property
    def is_held_back(self) -> bool:
        return bool(self.error or (self.question and self.typed.replacing != self.mark))

    @property
    def is_unsaved(self) -> bool:
        return self.is_held_back or self.record != self.stored


def review_recap(match: Match, typed: Mapping[Place, Typed]) -> dict[Place, Box]:
    """Every box of the match with what was typed in it. Stores nothing."""
    # In this order, a lineup stored meanwhile replaces its default instead of being missed.
    defaults = missing_lineups(match, match.week.season)
    games = list(Game.objects.filter(side__match=match).in_lineups())
    rolls = rolls_by_game([game.pk for game in games])
    boxes = {}
    for game in (*defaults, *games):
        place = Place(game.side_id or 0, game.position, game.number)
        boxes[place] = review_box(game, record_of(game, rolls.get(game.pk, ())), typed.get(place))
    return boxes


def review_box(
    game: Game,
    stored: GameRecord,
    typed: Typed | None,
    *,
    read: Callable[[str, GameRecord, str], GameRecord] = read_box,
    meanwhile: Callable[[Game, GameRecord], str] = changed_meanwhile,
) -> Box:
    mark = mark_of(stored)
    untouched = Box(game, stored, stored, Typed(box_text(stored), box_text(stored), mark))
    if typed is None or typed.text.strip() == typed.shown_text:
        return untouched
    try:
        record = read(typed.text, stored, game.scoring)
    except InvalidGame as error:
        return replace(untouched, typed=typed, error=str(error))
    if record == stored:
        return untouched
    question = ""
    if typed.shown_mark != mark:
        question = meanwhile(game, stored)
    elif stored.rolls:
        question = f"this game was scored ball by ball: {stored.describe(game.scoring)}"
    box = Box(game, stored, record, typed, question=question)
    return replace(box, record=stored) if box.is_held_back else box


@transaction.atomic
def save_recap(
    *,
    match: Match,
    typed: Mapping[Place, Typed],
    actor: Actor,
    bowler_change: BowlerChange | None = None,
    bowled_on: datetime.date | None = None,
) -> Change | None:
    """Store every box that is not held back. A correction of a settled match is all or nothing.

    A match that is postponed with no date takes new scores only with the date that it was `bowled_on`.
    """
    if bowler_change or any(box.is_unsaved for box in review_recap(match, typed).values()):
        # First, and apart, so that reverting these scores leaves the lineups for others that came since.
        ensure_lineups(match)
    with changing_match(match.pk, actor=actor, action="score") as (write, match):
        if bowled_on:
            move_match(write, match, bowled_on, postponed=False)
        boxes = review_recap(match, typed)
        if match.needs_a_date and any(box.record.adds_score_to(box.stored) for box in boxes.values()):
            raise Refused(Code.NOT_READY, "Nothing is saved yet. Say when this match was bowled.")
        for box in (box for box in boxes.values() if box.record != box.stored):
            write.expect(box.game, Shown(box.typed.replacing if box.question else box.typed.shown_mark))
        if bowler_change:
            boxes |= _change_bowler(write, match, boxes, typed, bowler_change)
        if any(box.is_held_back for box in boxes.values()) and write.replayed.was_settled(match.pk):
            raise Refused(Code.INVALID, "Put right the boxes that are marked, then save again.")
        write_records(write, {box.game: box.record for box in boxes.values() if box.game.pk})
    return write.change


def _change_bowler(
    write: Write, match: Match, boxes: Mapping[Place, Box], typed: Mapping[Place, Typed], change: BowlerChange
) -> dict[Place, Box]:
    """Put another bowler in a position.

    Scores stay in their boxes. Someone who is already in the lineup trades places.
    """
    player = registered(write, change.bowler)
    roster = [each for side in match.sides.filter(pk=change.side) for each in regulars_of(side)]
    moves: dict[Place, int | None] = {}
    for game in change.games:
        place = Place(change.side, change.position, game)
        if place not in boxes:
            raise Refused(Code.INVALID, "That position is not in this match.")
        for other, box in boxes.items():
            if other.game == game and box.stored.player_id == player:
                if other.side != change.side:
                    raise Refused(Code.INVALID, f"That bowler is on the other team in game {game}.")
                moves[other] = boxes[place].stored.player_id
        moves[place] = player

    changed = {}
    for place, player_id in moves.items():
        box = boxes[place]
        write.expect(box.game, Shown(typed[place].shown_mark if place in typed else ""))
        is_trade = sum(other.game == place.game for other in moves) > 1
        record = _handed_to(box.stored, player_id, is_trade=is_trade)
        record = replace(record, is_substitute=player_id is not None and player_id not in roster)
        changed[place] = review_box(box.game, record, _sent_again(typed[place], box, record))
    return changed


def _handed_to(record: GameRecord, player_id: int | None, *, is_trade: bool) -> GameRecord:
    if player_id == record.player_id:
        return record
    if player_id is None:
        return replace(record, player_id=None, status=VACANT)
    takes_over = record.status in VACANCIES or (record.status == ABSENT and not is_trade)
    return replace(record, player_id=player_id, status=BOWLED if takes_over else record.status)


def _sent_again(typed: Typed, box: Box, record: GameRecord) -> Typed:
    """What was typed in a box, as if it had been typed after the change of bowler."""
    mark = mark_of(record)
    return typed._replace(shown_mark=mark, replacing=mark if typed.replacing == box.mark else "")
