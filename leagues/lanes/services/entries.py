"""Key presses on a score sheet: balls, undo, going out of turn and moving to another game."""

from contextlib import nullcontext
from dataclasses import replace

from leagues.core.services.outdating import touch_competitions
from leagues.core.services.scores import finish_game, roll_row, write_records
from leagues.core.services.writing import Actor, Kind, Write
from leagues.errors import Code, Refused
from leagues.lanes.queries.sheets import SheetRef, SheetState, SideState, load_sheet
from leagues.lanes.rules.forecast import Named, next_named, position_words, undo_named
from leagues.lanes.rules.undo import move_words
from leagues.lanes.services.casual import add_next_games
from leagues.lanes.services.sheets import changing_sheet, check_open, check_still_in, claim_entry
from leagues.lanes.services.undoing import note_step, stored_steps, undo, undoably
from leagues.models import Game, Match, Side
from leagues.nights.services.advancing import outdate_for_first_ball
from leagues.nights.services.match_changes import begin_make_up
from leagues.rules.match.shown import Shown, frame_text
from leagues.rules.match.turns import SheetLine, correct_frame, read_key
from scoring import InvalidGame

UNDO = "undo"
NEXT_GAME = "next"
TURN_KEY = "turn:"
GAME_KEY = "game:"
_OVERTAKEN = "Another device changed the sheet first, so your entry was not recorded."


def enter(
    ref: SheetRef,
    *,
    side_number: int,
    token: str,
    follows: str,
    key: str,
    actor: Actor,
    seen_game: int | None = None,
    seen_change: int | None = None,
    named: Named | None = None,
) -> SheetState:
    """Apply one key press, once, to the sheet that its sender saw. Returns the sheet after it.

    Its id and the id that it follows do for it what a guard does for a form. `seen_game` is the game that
    the keypad said it was for, and `seen_change` the side's `latest_change` as it was shown.
    A ball that is `named` goes to that bowler's box or nowhere, so it need not follow the side's head.
    """
    with changing_sheet(ref, actor=actor, action="ball", kind=Kind.KEY_PRESS) as write:
        state = load_sheet(ref)
        side = state.sides.get(side_number)
        if side is None:
            raise Refused(Code.INVALID, "A bye has only one team.")
        claim_entry(side.id, token)
        check_open(state)
        stands_alone = named and key not in (UNDO, NEXT_GAME) and not key.startswith(GAME_KEY)
        if follows != side.head and not stands_alone:
            raise Refused(Code.STALE, _OVERTAKEN)

        is_up_to_date, side.undone = False, ""
        if key == UNDO:
            if named and (done := side.latest_done) and undo_named(done) != named:
                raise Refused(Code.STALE, _OVERTAKEN)
            undo(ref, side, seen_change=seen_change, actor=actor)
        elif key.startswith(GAME_KEY):
            _go_to_game(side, key.removeprefix(GAME_KEY))
        elif seen_game not in (None, side.game_number):
            raise Refused(
                Code.INVALID, f"That was entered for game {seen_game}, but this is game {side.game_number}."
            )
        elif key == NEXT_GAME:
            _next_game(side)
        elif key.startswith(TURN_KEY):
            _choose(side, str(_line_named(side, named).position) if named else key.removeprefix(TURN_KEY))
        else:
            if named and (line := _line_named(side, named)) is not side.up:
                side.chosen_position = line.position
            is_first = not any(
                line.record.has_score for each in state.sides.values() for line in each.all_lines
            )
            is_moved = _date_if_late(write, state, is_first=is_first)
            is_up_to_date = _bowl(write, state, side, key).record.total is None and not is_moved
            if is_first and ref.week_id:
                outdate_for_first_ball(ref.week_id)

        side.head = token
        Side.objects.filter(pk=side.id).update(
            head=token,
            game_number=side.game_number,
            chosen_position=side.chosen_position,
            steps=stored_steps(side),
            undone=side.undone,
        )
    state.revision, state.active_at = write.sheet_revision, None
    # A ball in mid-game is nearly every entry, and it is already in `state`.
    return state if is_up_to_date else load_sheet(ref)


def _line_named(side: SideState, named: Named) -> SheetLine:
    """The line whose next ball this is."""
    for line in side.lines():
        if line.record.player_id == named.bowler:
            check_still_in(line)
        if line.record.player_id == named.bowler and next_named(line) == named:
            return line
    if not (named.bowler and named.at):
        reason = "The sheet showed nobody as up" if side.up else "This game is over"
        raise Refused(Code.INVALID, f"{reason}, so that ball was not recorded.")
    names = (line.name for line in side.all_lines if line.record.player_id == named.bowler)
    name = next(names, "someone who is no longer in the lineup")
    raise Refused(Code.STALE, f"That was for {name}, {position_words(named.at)}. {_OVERTAKEN}")


def _date_if_late(write: Write, state: SheetState, *, is_first: bool) -> bool:
    """A postponed match's ball, or the first of one that the season has left behind, begins a make-up."""
    if not state.ref.match_id or not (state.is_postponed or (is_first and write.scope.may_be_settled())):
        return False
    with changing_sheet(state.ref, actor=write.actor, action="date") as dating:
        begin_make_up(dating, Match.objects.get(pk=state.ref.match_id))
    return True


def _bowl(write: Write, state: SheetState, side: SideState, key: str) -> SheetLine:
    line = side.up
    if line is None or line.next_ball is None:
        raise Refused(Code.INVALID, "This game is over, so that ball was not recorded.")
    frame, ball = line.next_ball
    try:
        roll = read_key(line.game, key)
        record = replace(line.record, rolls=(*line.record.rolls, roll)).checked(line.scoring)
    except InvalidGame as error:
        raise Refused(Code.INVALID, f"{line.name}, {error}.") from error
    after = replace(line, record=record, sequence=side.next_sequence)
    side.all_lines[side.all_lines.index(line)] = after
    side.sequences[line.game_id].append(after.sequence)
    row = roll_row(roll, game_id=line.game_id, frame=frame, ball=ball, sequence=after.sequence)
    if after.next_ball is None or after.next_ball[0] != frame:
        side.chosen_position = None
    if state.lane and state.lane.lane.stage_id and not line.record.rolls:
        touch_competitions([state.lane.event.tournament_id])  # A round that has begun is not drawn again.
    if record.total is None:
        row.save()
        return after
    # A total feeds later handicaps, so it may not be allowed.
    compared = changing_sheet(state.ref, actor=write.actor, action="ball", kind=Kind.ROUTINE)
    with compared if write.scope.may_be_settled() else nullcontext(write) as finishing:
        row.save()
        finish_game(finishing, line.game_id, record.total)
    return after


def _next_game(side: SideState) -> None:
    if line := side.up:
        raise Refused(Code.NOT_READY, f"{line.name} has not finished game {side.game_number}.")
    number = side.next_game_number
    if number is None:
        raise Refused(Code.INVALID, "That was the last game of the night.")
    is_new = number > side.last_game_number
    if is_new:
        add_next_games(side)
    _move(side, number, made_game=is_new)


def _go_to_game(side: SideState, number: str) -> None:
    if number not in {str(line.number) for line in side.all_lines}:
        raise Refused(Code.INVALID, "There is no such game on this sheet.")
    _move(side, int(number))


def _move(side: SideState, number: int, *, made_game: bool = False) -> None:
    note_step(side, move_words(number), made_game=made_game)
    side.game_number, side.chosen_position = number, None


def _choose(side: SideState, position: str) -> None:
    line = next((line for line in side.lines() if str(line.position) == position and line.next_ball), None)
    if line is None:
        raise Refused(Code.INVALID, "That bowler has no ball left in this game.")
    note_step(side, f"the choice of {line.name} to bowl next")
    side.chosen_position = line.position


def correct(
    ref: SheetRef, *, game: Game, frame: int, player: int | None, was: str, text: str, actor: Actor
) -> None:
    """Rewrite one frame, provided that it is still that `player`'s and still reads `was`."""
    assert game.side is not None
    number = game.number - ref.games_before
    words = f"the correction of {game.player}’s frame {frame} in game {number}"
    with undoably(ref, game.side.number, words, actor=actor, action="correction") as write:
        state = load_sheet(ref, also_game=number)
        check_open(state)
        shown = Shown(was, lambda record: frame_text(record, game.scoring, frame))
        told = "Another device changed this frame first. Check it, and save again if it is wrong."
        write.expect(game, shown, or_refuse=told)
        [line] = (line for side in state.sides.values() for line in side.all_lines if line.game_id == game.pk)
        check_still_in(line)
        if line.record.player_id != player:
            raise Refused(
                Code.STALE, f"Another device changed the lineup first: this row is now {line.name}’s."
            )
        try:
            record = correct_frame(line, frame, text)
        except InvalidGame as error:
            raise Refused(Code.INVALID, f"{line.name}, {error}.") from error
        # Balls on their way from other devices stay right, unless this frame is the one that they continue.
        if line.game.frames[frame - 1].is_complete:
            write.keep_turn()
        write_records(write, {game: record})
