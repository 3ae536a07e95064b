"""Settle what each column holds, from its heading and its cells."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.exchange.spreadsheets.cells import LOWEST_USUAL_SCORE, ordinal
from leagues.exchange.spreadsheets.headings import IGNORED, LABELS, MOST_BALLS, Role, role_of, words_of
from leagues.exchange.spreadsheets.side_columns import role_with_handicap
from leagues.tables.dates import readings
from leagues.tables.figures import whole_number
from leagues.tables.rows import letter_of
from scoring.errors import quoted
from scoring.positions import FRAMES

_REPEATABLE = (IGNORED, "named", "status", "remarks", "absent", "ball-by")
_SHORTEST_NOTATION = 10
SCORE_ROLE = re.compile(r"score|named|frames|(?:game|frame|ball)-\d.*")
_FRAME_ROLE = re.compile(r"frame-(\d+)")
_BALL = re.compile(r"(?:10|0?\d)(?:\.0+)?|[xX/fFgG–—-]|[sS]\d|\(\d\)|\d[sS]")
_FRAME = re.compile(r"[\dxX/fFsS(), -]{1,9}")
_BALLS_OF_FRAME = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fill": 3}


class Roles(NamedTuple):
    """`free` are the columns whose roles the user has not chosen."""

    names: list[str]
    free: list[int]
    problems: list[str]
    includes_handicap: bool


def settle_roles(headings: Sequence[str], samples: list[list[str]], assigned: Mapping[int, str]) -> Roles:
    roles = [_checked(role, cells) for role, cells in zip(_from_headings(headings), samples, strict=True)]
    for column, role in assigned.items():
        roles[column] = Role(role, -1)
    names, problems = _one_column_each(roles, headings, samples)
    free = [column for column in range(len(roles)) if column not in assigned]
    includes_handicap = _take_scores_with_handicap(names, free, headings)
    _infer(names, free, headings, samples)
    if "frame-number" in names:
        _infer_balls_of_frame(names, free, headings, samples)
    return Roles(names, free, problems, includes_handicap)


def _from_headings(headings: Sequence[str]) -> list[Role]:
    roles = [role_of(heading) for heading in headings]
    bare = {column: int(text) for column, text in enumerate(headings) if re.fullmatch("[1-9][0-9]?", text)}
    numbers = list(bare.values())
    if len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)) and len(numbers) <= MOST_BALLS:
        kind = "game" if len(numbers) < FRAMES else "frame" if len(numbers) == FRAMES else "ball"
        # Beside a column of scores, a few bare numbers are more likely to be pins than games.
        if kind != "game" or not any(role.name == "score" and role.rank < 3 for role in roles):
            for column, number in bare.items():
                roles[column] = Role(f"{kind}-{number}", 9)
    frames = [column for column, role in enumerate(roles) if _FRAME_ROLE.fullmatch(role.name)]
    # A heading merged over its frame's boxes is saved in the first of them.
    if len(frames) == FRAMES and not any(any(headings[column + 1 : column + 2]) for column in frames):
        for column in frames:
            frame = roles[column].name
            for ball in range(3):
                name, box = f"{frame}-ball-{ball + 1}", column + ball
                if name in LABELS and box < len(headings) and not (ball and headings[box]):
                    roles[box] = Role(name)
    return roles


def _checked(role: Role, cells: Sequence[str]) -> Role:
    """Ignore a column whose heading fits a role, but whose cells are something else altogether."""
    numbers = [whole_number(cell) is not None for cell in cells]
    match role.name:
        case "date":
            fits = role.rank == 0 or any(map(readings, cells))
        case "bowler" | "first-name" | "last-name" if cells and all(numbers):
            return Role(role.name, role.rank + 10) if role.name == "bowler" else Role(IGNORED)
        case "score":
            fits = role.rank < 3 or any(numbers)
        case "game" | "week" | "day" | "frame-number":
            fits = any(ordinal(cell) is not None for cell in cells)
        case "frames":
            fits = any(len(cell) >= _SHORTEST_NOTATION and re.search(r"[\dXx]", cell) for cell in cells)
        case name if "-ball-" in name and sum(map(bool, map(_BALL.fullmatch, cells))) * 2 < len(cells):
            return Role(name, role.rank + 10)  # It gives way to a rival that holds pin counts.
        case _:
            fits = True
    return Role(role.name, role.rank + (0 if cells else 20)) if fits else Role(IGNORED)


def _one_column_each(
    roles: Sequence[Role], headings: Sequence[str], samples: Sequence[Sequence[str]]
) -> tuple[list[str], list[str]]:
    claims = defaultdict(list)
    for column, role in enumerate(roles):
        claims[role.name].append(column)
    names, problems = [role.name if role.name in _REPEATABLE else IGNORED for role in roles], []
    for name, columns in claims.items():
        if name in _REPEATABLE:
            continue
        best, *others = sorted(columns, key=lambda column: roles[column].rank)
        names[best] = name
        rivals = [each for each in others if roles[each] == roles[best] and samples[each] != samples[best]]
        if rivals and (name in ("date", "bowler") or SCORE_ROLE.fullmatch(name)):
            both = " and ".join(f"{letter_of(each)} ({quoted(headings[each])})" for each in (best, rivals[0]))
            problems.append(
                f"columns {both} could both be the {LABELS[name].lower()}: say what each holds "
                f"(such as --column {letter_of(rivals[0])}=ignore)"
            )
    return names, problems


def _infer(names: list[str], free: Sequence[int], headings: Sequence[str], samples: list[list[str]]) -> None:
    """Settle from the cells what the headings leave open. Only `free` columns are not the user's choice."""

    def change(old: str, new: str) -> None:
        for column in free:
            if names[column] == old:
                names[column] = new

    if "date" not in names and not {"year", "month", "day"} <= set(names):
        dated = [
            column
            for column in free
            if not names[column]
            and re.fullmatch("|day|week|wk|time|session|series", headings[column].lower())
            and sum(bool(readings(cell)) and not cell.isdigit() for cell in samples[column]) * 2
            > len(samples[column])
        ]
        if len(dated) == 1:
            names[dated[0]] = "date"
    if "game" in names and set(filter(SCORE_ROLE.fullmatch, names)) <= {"score"}:
        numbers = [ordinal(cell) or 0 for cell in samples[names.index("game")]]
        if min(numbers, default=0) >= LOWEST_USUAL_SCORE:
            change("score", IGNORED)  # Beside such a `Game`, it has handicap in it.
            change("game", "score")
    if any(name.startswith("game-") for name in names):
        change("score", IGNORED)  # It is the series.
        change("game", IGNORED)
    # `Name` beside `Surname` is the first name, and the other way round.
    is_just_name = "bowler" in names and role_of(headings[names.index("bowler")]) == role_of("name")
    if is_just_name and ("first-name" in names) != ("last-name" in names):
        change("bowler", "last-name" if "first-name" in names else "first-name")
    if "bowler" in names:
        change("first-name", IGNORED)
        change("last-name", IGNORED)


def _take_scores_with_handicap(names: list[str], free: Sequence[int], headings: Sequence[str]) -> bool:
    """Where there are no scratch scores, take those with handicap, to be asked about."""
    found = {
        role: column
        for column in free
        if not names[column] and (role := role_with_handicap(headings[column]))
    }
    scratch = set(filter(SCORE_ROLE.fullmatch, names))
    if scratch - {"score"} or (scratch and "game-2" not in found):
        return False
    for role, column in found.items():
        names[column] = role
    return bool(found)


def _infer_balls_of_frame(
    names: list[str], free: Sequence[int], headings: Sequence[str], samples: Sequence[Sequence[str]]
) -> None:
    """Find the balls of a sheet that has a row for each frame."""
    for column in free:
        text = "".join(words_of(headings[column]))
        if ball := _BALLS_OF_FRAME.get(re.sub("(?:ball|roll|throw)?(?:pins|score)?$", "", text)):
            names[column] = f"ball-{ball}"
        elif "score" not in names and re.fullmatch("(?:running|cumulative)(?:total|score)?", text):
            names[column] = "score"
    if "ball-1" not in names and "frames" not in names:
        for column in free:
            cells = samples[column]
            has_marks = any(re.search("[xX/]", cell) for cell in cells) and all(map(_FRAME.fullmatch, cells))
            is_pins = names[column] == "score" and all(map(_BALL.fullmatch, cells))
            if is_pins or (has_marks and names[column] in (IGNORED, "score")):
                names[column] = "frames"
                return
