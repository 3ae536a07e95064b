"""A game on each line: `Name: X 7/ 9- ...` or `Name,10,7,3,...`."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile

from scoring.errors import InvalidGame
from scoring.game import BowlingGame
from scoring.notation import is_mark
from scoring.positions import FRAMES, STRIKE
from scoring.readers.cells import (
    resembles_balls,
    resembles_joined_game,
    split_cells,
    split_quoted,
    whole_numbers,
)
from scoring.readers.faults import Fault, refusal, until_a_fault
from scoring.readers.lines import Lines
from scoring.readers.players import (
    MAX_PLAYERS,
    TOO_MANY_PLAYERS,
    PlayerGame,
    Progress,
    is_label,
    name_key,
    name_mark,
    reporting,
    unfinished,
    used_twice,
)
from scoring.text import terminal_safe

_SEPARATORS = "\t;,"
_SEPARATOR = re.compile(f"[{_SEPARATORS}]")
_DATE = re.compile(r"(?<![\w/.-])(?:\d{1,4}([-/.])\d\d?\1\d{1,4}|(?:19|20)\d\d(?:[-/]\d{2,4})?)(?![\w/-])")
_TIME = re.compile(r"\b\d\d?(?::\d\d){1,2}\b")
_FRAME_WITH_MARK = re.compile(r"X+|[-\dF]/|\d-|-\d", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"(?!scoring\b)[^\W\d_][\w .'’()-]*", re.IGNORECASE)
_COLUMN_NUMBERS = [str(number + 1) for number in range(FRAMES)]
_RUN_OF_BALLS = 7
_MAX_WRITTEN_NAME = 200
_EXPECTED = (
    "expected a name and a game, as in 'Kim: X 7/ 9- ...' or 'Kim,10,7,3,...' (a note starts with '# ')"
)


def resembles_game(line: str) -> bool:
    """Whether a line holds a long run of balls, rightly or wrongly written."""
    name, colon, balls = _DATE.sub("", line).partition(":")
    cells = split_cells(f"{name} {balls}")
    could_be_joined = split_cells(balls) if colon else cells[1:][-1:]
    return sum(map(resembles_balls, cells)) >= _RUN_OF_BALLS or any(
        map(resembles_joined_game, could_be_joined)
    )


def read_game_lines(lines: Lines, *, scoring: str, progress: Progress | None) -> Iterator[PlayerGame]:
    start = sum(1 for _ in takewhile(lambda line: _is_title(line, scoring), lines.head))
    indexes = range(start, len(lines.content))
    if len(indexes) > MAX_PLAYERS:
        raise refusal(TOO_MANY_PLAYERS)
    if not indexes:
        raise refusal(f"there is no finished game: {_EXPECTED}", lines.number(0))
    return until_a_fault(_read(lines, reporting(indexes, len(indexes), progress), scoring))


def write_games(games: Iterable[tuple[str, BowlingGame]]) -> str:
    """The text of a file that `read_games` reads back to the same scores.

    A second player of one name becomes `Name (2)`. An unfinished game is kept as a comment.
    """
    players = [PlayerGame(_one_line(name), game) for name, game in games]
    variants = {game.scoring for _, game in players}
    if len(variants) != 1:
        raise ValueError("a file holds one or more games, all with the same scoring")
    lines = [f"# scoring: {variants.pop()}"]
    for name, (_, game) in zip(_told_apart([name for name, _ in players]), players, strict=True):
        is_plain = _PLAIN_NAME.fullmatch(name) and not _hides_game(name)
        written = name if is_plain else '"' + name.replace('"', '""') + '"'
        lines.append(f"{'' if game.is_finished else '# unfinished: '}{written}: {game.notation}")
    return "\n".join(lines) + "\n"


def _read(lines: Lines, indexes: Iterable[int], scoring: str) -> Iterator[PlayerGame | Fault]:
    first_at: dict[bytes, int] = {}
    for index in indexes:
        line = lines.content[index]
        name, balls = _split(line)
        if not name or not balls:
            yield Fault(_EXPECTED, lines.number(index))
            continue
        if _hides_game(name) and not line.startswith('"'):
            yield Fault("this looks like two games: give each its own line", lines.number(index))
            continue
        first = first_at.setdefault(name_mark(name), index)
        if first != index:
            yield Fault(used_twice(lines.number(first)), lines.number(index), name)
        try:
            yield PlayerGame(name, _read_game(balls, scoring))
        except InvalidGame as error:
            yield Fault(error.reason, lines.number(index), name, error.frame)
        else:
            if is_mark(name) and _is_game(line, scoring):
                message = f"{name} could be a name or the first ball: put a colon after a name"
                yield Fault(message, lines.number(index))


def _split(line: str) -> tuple[str, str]:
    """A line's name and its balls."""
    quoted = split_quoted(line)
    if quoted and quoted[1].startswith((":", *_SEPARATORS)):
        name, balls = quoted[0], quoted[1][1:]
        return (name.removesuffix(":") if quoted[1][0] != ":" else name).strip(), balls
    name, colon, balls = line.rpartition(":")
    separator = max(_SEPARATORS, key=line.count)
    # In `Team 1: Kim,10,7,3` the colon is part of the name.
    if colon and (separator not in balls or all(map(resembles_balls, split_cells(balls)[:1]))):
        return name.strip(), balls
    name, _, balls = line.partition(separator)
    first_name, _, rest = balls.partition(",")
    if (
        separator == ","
        and re.match(r" [^\W\d_]{2}", first_name)
        and not resembles_balls(first_name.split()[0])
    ):
        name, balls = f"{name},{first_name}", rest  # `Lee, Kim,10,7,3`
    return name.strip(), balls


def _hides_game(name: str) -> bool:
    """Whether a name holds another player's balls, as when a line end has been lost."""
    return len(name) > FRAMES and resembles_game(name)


def _read_game(balls: str, scoring: str) -> BowlingGame:
    balls = whole_numbers(balls).replace('"', "")
    game = BowlingGame.from_notation(balls, scoring)
    _check_empty_cells([cell.strip() for cell in _SEPARATOR.split(balls)], game)
    if error := unfinished(game):
        raise error
    return game


def _check_empty_cells(cells: list[str], game: BowlingGame) -> None:
    """Refuse a gap inside a frame: it is a lost ball, and would shift the rest.

    A sheet has one after each strike.
    """
    if all(cells) or not all(is_mark(cell) for cell in cells if cell):
        return
    balls = [(frame, ball) for frame in game.frames for ball in range(len(frame.rolls))]
    for cell, bowled in zip(cells, accumulate(map(bool, cells), initial=0), strict=False):
        if not cell and bowled < len(balls):
            frame, ball = balls[bowled]
            if ball and frame.marks[ball - 1] != STRIKE:
                raise InvalidGame("a ball's cell is empty: write 0 for a miss", frame.number, ball + 1)


def _is_game(balls: str, scoring: str) -> bool:
    try:
        _read_game(balls, scoring)
    except InvalidGame:
        return False
    return True


def _is_title(line: str, scoring: str) -> bool:
    """Whether a line is a title to skip.

    Whatever could be someone's game, even a short or wrong one, is not.
    """
    name, balls = _split(line)
    if _is_game(balls, scoring):
        return False
    if list(dict.fromkeys(re.findall(r"\d+", balls)))[:FRAMES] == _COLUMN_NUMBERS:
        return True
    if resembles_game(line):
        return False
    line = _TIME.sub("", _DATE.sub("", line))
    if sum(_FRAME_WITH_MARK.fullmatch(cell) is not None for cell in split_cells(line)) > 1:
        return False
    name, balls = _split(line)
    cells = split_cells(balls)
    if not cells or not all(map(resembles_balls, cells)):
        return True
    return STRIKE not in balls.upper() and (is_label(name) or (":" not in line and len(cells) == 1))


def _one_line(name: str) -> str:
    return terminal_safe(" ".join(name.split())[:_MAX_WRITTEN_NAME].strip()) or "Bowler"


def _told_apart(names: list[str]) -> Iterator[str]:
    reserved = {name_key(name).casefold() for name in names}
    last_number: dict[str, int] = {}
    for name in names:
        key = name_key(name).casefold()
        number = last_number.get(key, 0) + 1
        while number > 1 and f"{key} ({number})" in reserved:
            number += 1
        last_number[key] = number
        yield name if number == 1 else f"{name} ({number})"
