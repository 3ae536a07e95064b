"""Key presses on a score sheet: balls, undo, going out of turn and the next game."""

from dataclasses import replace

from django.db import transaction

from leagues.core.services.audit import Actor
from leagues.core.services.locks import lock_sheet, touch_season, touch_sheet
from leagues.core.services.scores import roll_row, write_records
from leagues.errors import Refused
from leagues.lanes.queries.sheets import SheetRef, SheetState, SideState, load_sheet
from leagues.lanes.services.casual import add_next_games
from leagues.models import Entry, Game, Side
from leagues.nights.services.match_changes import begin_make_up
from leagues.rules.turns import Line, correct_frame, last_bowled, read_key
from scoring import InvalidGame

UNDO = "undo"
NEXT_GAME = "next"
TURN_KEY = "turn:"


class OutOfDate(Refused):
    """The sender had not seen the sheet's latest change."""


class AlreadyEntered(Exception):
    """The entry was stored before: its reply must have been lost."""


def open_sheet(ref: SheetRef, *, also_game: int | None = None) -> SheetState:
    """Lock a sheet for writing, and read it."""
    lock_sheet(ref.id, ref.season_id)
    return load_sheet(ref, also_game=also_game)


def check_open(state: SheetState) -> None:
    if state.is_closed:
        raise Refused("This match is closed. Ask the league's secretary to change it.")


@transaction.atomic
def enter(ref: SheetRef, *, side_number: int, token: str, follows: str, key: str, actor: Actor) -> SheetState:
    """Apply one key press, once, to the sheet that its sender saw. Returns the sheet after it."""
    state = open_sheet(ref)
    side = state.sides.get(side_number)
    if side is None:
        raise Refused("A bye has only one team.")
    if Entry.objects.filter(side=side.id, token=token).exists():
        raise AlreadyEntered
    check_open(state)
    if follows != side.head:
        raise OutOfDate("Another device changed the sheet first, so your entry was not recorded.")

    is_up_to_date = False
    if key == UNDO:
        _undo(ref, side, actor)
    elif key == NEXT_GAME:
        _next_game(ref, side)
    elif key.startswith(TURN_KEY):
        _choose(side, key.removeprefix(TURN_KEY))
    else:
        is_up_to_date = _bowl(state, side, key).record.total is None
        if state.is_postponed and ref.match_id:
            begin_make_up(match_id=ref.match_id, actor=actor)
            is_up_to_date = False

    side.head = token
    Entry.objects.create(side_id=side.id, token=token)
    Side.objects.filter(pk=side.id).update(
        head=token, game_number=side.game_number, chosen_position=side.chosen_position
    )
    state.revision, state.active_at = touch_sheet(ref.id), None
    # A ball in mid-game is nearly every entry, and it is already in `state`.
    return state if is_up_to_date else load_sheet(ref)


def _bowl(state: SheetState, side: SideState, key: str) -> Line:
    line = side.up
    if line is None or line.next_ball is None:
        raise Refused("This game is over, so that ball was not recorded.")
    frame, ball = line.next_ball
    try:
        roll = read_key(line.game, key)
        record = replace(line.record, rolls=(*line.record.rolls, roll)).checked(line.scoring)
    except InvalidGame as error:
        raise Refused(f"{line.name}, {error}.") from error
    after = replace(line, record=record, sequence=max(each.sequence for each in side.lines()) + 1)
    side.all_lines[side.all_lines.index(line)] = after
    roll_row(roll, game_id=line.game_id, frame=frame, ball=ball, sequence=after.sequence).save()
    if after.next_ball is None or after.next_ball[0] != frame:
        side.chosen_position = None
    if record.total is not None:
        game = Game.objects.get(pk=line.game_id)
        game.total = record.total
        game.save(update_fields=["total"])
        if season_id := state.ref.season_id:
            touch_season(season_id, night=game.date, same_setup_as=state.season_revision or "")
    return after


def _undo(ref: SheetRef, side: SideState, actor: Actor) -> None:
    if line := last_bowled(side.lines()):
        record = replace(line.record, rolls=line.record.rolls[:-1], total=None)
        write_records({Game.objects.get(pk=line.game_id): record}, actor=actor, action="undo")
        side.chosen_position = line.position
    elif side.game_number > 1 and (ref.match_id or all(line.record.total is None for line in side.lines())):
        if not ref.match_id:
            Game.objects.filter(side=side.id, number=side.game_number).delete()
        side.game_number -= 1
        side.chosen_position = None
    else:
        raise Refused("There is no ball to undo.")


def _next_game(ref: SheetRef, side: SideState) -> None:
    if line := side.up:
        raise Refused(f"{line.name} has not finished game {side.game_number}.")
    if not ref.match_id:
        add_next_games(side)
    elif side.game_number >= side.last_game_number:
        raise Refused("That was the last game of the night.")
    side.game_number += 1
    side.chosen_position = None


def _choose(side: SideState, position: str) -> None:
    line = next((line for line in side.lines() if str(line.position) == position and line.next_ball), None)
    if line is None:
        raise Refused("That bowler has no ball left in this game.")
    side.chosen_position = line.position


@transaction.atomic
def correct(
    ref: SheetRef, *, game: Game, frame: int, player: int | None, was: str, text: str, actor: Actor
) -> None:
    """Rewrite one frame, provided that it is still that `player`'s and still reads `was`."""
    state = open_sheet(ref, also_game=game.number)
    check_open(state)
    lines = [line for side in state.sides.values() for line in side.all_lines if line.game_id == game.pk]
    if not lines or frame_text(lines[0], frame) != was:
        raise OutOfDate("Another device changed this frame first. Check it, and save again if it is wrong.")
    line = lines[0]
    if line.record.player_id != player:
        raise OutOfDate(f"Another device changed the lineup first: this row is now {line.name}’s.")
    try:
        record = correct_frame(line, frame, text)
    except InvalidGame as error:
        raise Refused(f"{line.name}, {error}.") from error
    # Balls on their way from other devices stay right, unless this frame is the one that they continue.
    write_records(
        {game: record}, actor=actor, action="correction", keep_turn=line.game.frames[frame - 1].is_complete
    )


def frame_text(line: Line, frame: int) -> str:
    """A frame in notation, or nothing if it has not been bowled."""
    frames = line.game.notation.split()
    return frames[frame - 1] if line.record.first_frame <= frame <= len(frames) else ""
