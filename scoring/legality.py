"""Why a ball cannot be bowled."""

from scoring.errors import IllegalRoll, quoted
from scoring.pins import is_pin
from scoring.positions import RACK, Position
from scoring.rolls import Roll

# A split needs the head pin down and two pins standing.
SPLIT_COUNTS = range(1, 9)


def illegal(position: Position, reason: str) -> IllegalRoll:
    return IllegalRoll(reason, position.frame, position.ball)


def check_unfinished(position: Position) -> None:
    if position.is_finished:
        raise illegal(position, "invalid number of frames or balls: the game is already over")


def check_roll(roll: Roll, position: Position, standing: frozenset[int] | None) -> None:
    """Raise IllegalRoll unless `roll` can be the next ball."""
    check_unfinished(position)
    pins = roll.pins
    if type(pins) is not int or not 0 <= pins <= RACK:
        raise illegal(position, f"{quoted(pins)} is not a whole number of pins from 0 to 10")
    if pins > position.pins_standing:
        raise illegal(position, f"{RACK - position.pins_standing} and {pins} is more than 10 pins")
    if roll.foul and pins:
        raise illegal(position, f"a foul scores 0, not {pins}")
    if roll.leave is not None:
        check_leave(roll.leave, position, standing)
        if len(roll.leave) != position.pins_standing - pins:
            raise illegal(position, f"{pins} of {position.pins_standing} pins cannot leave {len(roll.leave)}")
    elif roll.split and position.pins_standing < RACK:
        raise illegal(position, "only a ball at a full rack can leave a split")
    elif roll.split and pins not in SPLIT_COUNTS:
        raise illegal(position, f"a count of {pins} cannot leave a split")


def check_leave(leave: frozenset[int], position: Position, standing: frozenset[int] | None) -> None:
    """Raise IllegalRoll unless the next ball can leave these pins."""
    for pin in leave:
        if not is_pin(pin):
            raise illegal(position, f"there is no pin {quoted(pin)}: pins are numbered 1 to 10")
    if standing is not None and not leave <= standing:
        raise illegal(position, f"pin {min(leave - standing)} is already down")
    if len(leave) > position.pins_standing:
        raise illegal(position, f"{len(leave)} pins cannot be left from {position.pins_standing}")
