"""Find a table's headings, and settle what each column holds."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from leagues.exchange.spreadsheets.cells import is_blank, ordinal, whole_number
from leagues.exchange.spreadsheets.dates import readings
from leagues.exchange.spreadsheets.headings import IGNORED, LABELS, MOST_BALLS, Role, role_of
from leagues.exchange.spreadsheets.table import HEADING_ROWS, Row
from leagues.exchange.spreadsheets.values import Column, spaceless_key
from scoring.errors import quoted
from scoring.positions import FRAMES

_SAMPLE_ROWS = 300
_SHOWN_SAMPLES = 3
_LOWEST_USUAL_SCORE = 30
_SHORTEST_NOTATION = 10
_SCORE_ROLE = re.compile(r"score|named|frames|(?:game|frame|ball)-\d.*")
_FRAME_ROLE = re.compile(r"frame-(\d+)")
_SUBHEADING = re.compile(
    r"(?:ball|throw|roll|shot|b|t|r)? ?[123](?:st|nd|rd)?|fill|total|score", re.IGNORECASE
)


@dataclass
class Layout:
    """What each column holds.

    `roles` runs beside the heading's cells. `problems` say why the columns cannot be read.
    """

    heading: Row
    roles: list[str]
    samples: list[list[str]]
    problems: list[str] = field(default_factory=list)

    @cached_property
    def at(self) -> dict[str, int]:
        """The column of each role."""
        return {role: column for column, role in enumerate(self.roles) if role}

    def numbered(self, prefix: str) -> list[tuple[int, int]]:
        """(number, column) for the roles `prefix-1`, `prefix-2` and so on, in order."""
        found = ((role.removeprefix(f"{prefix}-"), column) for role, column in self.at.items())
        return sorted((int(number), column) for number, column in found if number.isdigit())

    @property
    def has_scores(self) -> bool:
        return any(map(_SCORE_ROLE.fullmatch, self.roles))

    @property
    def has_dates(self) -> bool:
        return "date" in self.at or {"year", "month", "day"} <= self.at.keys()

    @property
    def has_names(self) -> bool:
        return bool({"bowler", "first-name", "last-name", "named"} & self.at.keys())

    def columns(self) -> list[Column]:
        return [
            Column(letter_of(index), self.heading.cell(index), role, samples[:_SHOWN_SAMPLES])
            for index, (role, samples) in enumerate(zip(self.roles, self.samples, strict=True))
            if samples or self.heading.cell(index)
        ]


def letter_of(column: int) -> str:
    """A column's letter: 0 is A and 26 is AA."""
    return (letter_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def is_heading(row: Row) -> bool:
    """Whether a row among the scores starts a new table."""
    # A row of scores can hold `Game 1` and `Player`, but it has a score too.
    has_number = any(whole_number(cell) is not None and len(cell) > 2 for cell in row.cells)
    return len(_worded_roles(row)) > 1 and not has_number


def _worded_roles(row: Row) -> set[str]:
    """The roles that a row's cells name in words.

    `7-2` could head a ball's column, but is more likely a frame. No heading is a date.
    """
    roles = {role_of(cell).name for cell in row.cells if not cell[:1].isdigit()} - {IGNORED}
    return set() if roles and any(map(readings, row.cells)) else roles


def find_heading(rows: Sequence[Row], assigned: Mapping[str, str]) -> int | None:
    """The index of the row of headings, or None when the scores start at once."""
    names = {spaceless_key(heading) for heading in assigned}
    top = rows[:HEADING_ROWS]
    counts = [
        len(
            {
                role_of(cell).name or cell
                for cell in row.cells
                if role_of(cell).name or spaceless_key(cell) in names
            }
        )
        for row in top
    ]
    for index, row in enumerate(top):
        has_scores = any(_SCORE_ROLE.fullmatch(role_of(cell).name) for cell in row.cells)
        if has_scores and is_heading(row) and counts[index] >= max(counts[index : index + 2]):
            return index
    worded = [
        index
        for index, row in enumerate(top)
        if _worded_roles(row) or names & set(map(spaceless_key, row.cells))
    ]
    if worded:
        return max(worded, key=lambda index: (counts[index], len(top[index].cells)))
    widest = max(range(len(top)), key=lambda index: len(top[index].cells))
    return None if any(whole_number(cell) is not None for cell in top[widest].cells) else widest


def is_subheading(row: Row) -> bool:
    """Whether this is the `Ball 1, Ball 2` row under a row of frames."""
    cells = [cell for cell in row.cells if cell]
    return len(cells) >= 2 * FRAMES and all(map(_SUBHEADING.fullmatch, cells))


def read_layout(heading: Row, rows: Sequence[Row], assigned: Mapping[str, str]) -> Layout:
    sample = [*rows[:_SAMPLE_ROWS], *rows[_SAMPLE_ROWS :: len(rows) // _SAMPLE_ROWS + 1]]
    width = max(len(row.cells) for row in (heading, *sample))
    samples = [[cell for row in sample if not is_blank(cell := row.cell(column))] for column in range(width)]
    headings = [heading.cell(column) for column in range(width)]
    roles = [_checked(role, cells) for role, cells in zip(_from_headings(headings), samples, strict=True)]
    for column, role in assigned_roles(headings, assigned).items():
        roles[column] = Role(role, -1)
    names, problems = _one_column_each(roles, headings, samples)
    free = [column for column, role in enumerate(roles) if role.rank >= 0]
    _infer(names, free, headings, samples)
    if "frame-number" in names:
        problems = ["this sheet has a row for each frame: put each game on one row, with a column per ball"]
    return Layout(heading, names, samples, problems)


def assigned_roles(headings: Sequence[str], assigned: Mapping[str, str]) -> dict[int, str]:
    """The roles that the user gave to columns.

    A key names a column by its heading or, failing that, by its letter. `:C` is always a letter.
    """
    roles: dict[int, str] = {}
    for key, role in assigned.items():
        by_heading = [
            column for column, heading in enumerate(headings) if spaceless_key(heading) == spaceless_key(key)
        ]
        by_letter = [
            column for column in range(len(headings)) if letter_of(column) == key.upper().lstrip(":")
        ]
        roles |= dict.fromkeys(by_heading or by_letter, role)
    return roles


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
        case _:
            fits = True
    return Role(role.name, role.rank + (0 if cells else 20)) if fits else Role(IGNORED)


def _one_column_each(
    roles: Sequence[Role], headings: Sequence[str], samples: Sequence[Sequence[str]]
) -> tuple[list[str], list[str]]:
    claims = defaultdict(list)
    for column, role in enumerate(roles):
        claims[role.name].append(column)
    names, problems = [role.name if role.name == "named" else IGNORED for role in roles], []
    for name, columns in claims.items():
        if name in (IGNORED, "named"):
            continue
        best, *others = sorted(columns, key=lambda column: roles[column].rank)
        names[best] = name
        rivals = [each for each in others if roles[each] == roles[best] and samples[each] != samples[best]]
        if rivals and (name in ("date", "bowler") or _SCORE_ROLE.fullmatch(name)):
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
    if "game" in names and not any(map(_SCORE_ROLE.fullmatch, names)):
        numbers = [ordinal(cell) or 0 for cell in samples[names.index("game")]]
        if min(numbers, default=0) >= _LOWEST_USUAL_SCORE:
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
