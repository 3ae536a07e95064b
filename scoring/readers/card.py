"""The card: a player count, the names, then one frame on each line."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from operator import ne

from scoring.errors import InvalidGame, quoted
from scoring.game import BowlingGame
from scoring.positions import FRAMES
from scoring.readers.card_frames import FrameLines, resembles_frame
from scoring.readers.cells import split_cells
from scoring.readers.faults import Fault, InvalidFile, refusal
from scoring.readers.lines import SAMPLE_LINES, Lines
from scoring.readers.players import PlayerGame, Progress, name_mark, reporting, used_twice

BY_FRAME, BY_PLAYER = ORDERS = ("by-frame", "by-player")
LINES_PER_PLAYER = 1 + FRAMES
NO_COUNT = "there is no player count: a card starts with the number of players, then their names"

_COUNT = re.compile(
    r"(?:(?:number of )?(?:player|bowler)s[\s:,;=]+)?([0-9]{1,30})(?:\.0+)?(?:\s(?:player|bowler)s?)?",
    re.IGNORECASE,
)


def possible_counts(content: Sequence[str]) -> dict[int, int]:
    """The opening lines that could be the player count, as index: count. A title can be a number too."""
    counts: dict[int, int] = {}
    for index, line in enumerate(content[:SAMPLE_LINES]):
        if match := _COUNT.fullmatch(line):
            is_before_name = not all(map(resembles_frame, content[index + 1 : index + 2]))
            if is_before_name or not counts:
                counts[index] = int(match[1])
        elif counts and resembles_frame(line):
            break
    return counts


def read_card(
    lines: Lines, *, scoring: str, order: str | None, progress: Progress | None
) -> Iterator[PlayerGame]:
    card = _Card(lines, scoring)
    chosen = order or BY_FRAME
    card.check_length(chosen)
    if not card.has_legal_frames(chosen):
        other = BY_PLAYER if chosen == BY_FRAME else BY_FRAME
        hint = Fault(f"these lines are valid only in the other order: use --order {other}")
        hints = [hint] if card.has_legal_frames(other) else []
        raise InvalidFile(chain(hints, card.name_faults(), card.frame_faults(chosen)))
    if any(card.name_faults()):
        raise InvalidFile(card.name_faults())
    if order is None and card.is_laid_out_by_player():
        raise refusal(
            "the frames are in blocks of ten lines, and valid in either order: "
            f"use --order {BY_PLAYER} or --order {BY_FRAME}"
        )
    return card.games(chosen, progress)


class _Card:
    def __init__(self, lines: Lines, scoring: str) -> None:
        self._lines = lines
        self._scoring = scoring
        counts = possible_counts(lines.head)
        self._count_at = min(counts, key=lambda index: abs(self._spare_lines(index, counts[index])))
        self._count = counts[self._count_at]
        self._names_at = self._count_at + 1
        self._frames_at = self._names_at + self._count
        self._readers = [FrameLines(scoring, is_tenth=False)] * (FRAMES - 1)
        self._readers.append(FrameLines(scoring, is_tenth=True))

    def check_length(self, order: str) -> None:
        """Refuse a card whose count does not fit: past that point no line has a sure owner."""
        content, count_line = self._lines.content, self._lines.number(self._count_at)
        if not self._count:
            raise refusal("the player count must be at least 1", count_line)
        spare = self._spare_lines(self._count_at, self._count)
        if not spare and not _is_several_balls(content[self._frames_at - 1]):
            return
        named = sum(1 for _ in takewhile(lambda line: not resembles_frame(line), content.run(self._names_at)))
        if not named and self._count_at:
            raise refusal(NO_COUNT, self._lines.number(0))
        if named != self._count:
            follow = "1 name follows" if named == 1 else f"{named:,} names follow"
            raise refusal(f"the player count is {self._count:,}, but {follow} it", count_line)
        needed = FRAMES * self._count
        message = f"invalid number of frames: expected {needed:,} frame lines, found {needed + spare:,}"
        if spare > 0:
            frame_lines = range(self._frames_at, len(content))
            stray = next((index for index in frame_lines if not resembles_frame(content[index])), None)
            if stray is not None:
                raise refusal(
                    f"{message}; {quoted(content[stray])} is not a frame", self._lines.number(stray)
                )
            raise refusal(
                f"{message}; this is the first one too many", self._lines.number(frame_lines[needed])
            )
        player, frame = self._owner(needed + spare, order)
        name = self._name(player)
        raise InvalidFile(
            [Fault(f"{message}; the file ends before this frame", self._lines.number(-1), name, frame)]
        )

    def has_legal_frames(self, order: str) -> bool:
        try:
            for reader, column in self._columns(order):
                for line in column:
                    reader[line]
        except InvalidGame:
            return False
        return True

    def is_laid_out_by_player(self) -> bool:
        """Whether blank lines set off ten frames for each player, and reading them so would differ."""
        if self._count in (1, FRAMES) or self._lines.gap_count < self._count - 1:
            return False
        later_lines = range(1, FRAMES * self._count)
        return (
            all(self._lines.follows_gap(self._frames_at + at) == (at % FRAMES == 0) for at in later_lines)
            and self.has_legal_frames(BY_PLAYER)
            and any(map(ne, self._frame_by_frame(BY_PLAYER), self._frame_by_frame(BY_FRAME)))
        )

    def games(self, order: str, progress: Progress | None) -> Iterator[PlayerGame]:
        columns = [map(reader.__getitem__, column) for reader, column in self._columns(order)]
        players = zip(self._names(), zip(*columns, strict=True), strict=True)
        for name, frames in reporting(players, self._count, progress):
            yield PlayerGame(name, BowlingGame(chain.from_iterable(frames), self._scoring))

    def name_faults(self) -> Iterator[Fault]:
        first_at: dict[bytes, int] = {}
        for index, name in enumerate(self._names(), self._names_at):
            first = first_at.setdefault(name_mark(name), index)
            if first != index:
                yield Fault(used_twice(self._lines.number(first)), self._lines.number(index), name)

    def frame_faults(self, order: str) -> Iterator[Fault]:
        for offset, line in enumerate(self._lines.content.run(self._frames_at)):
            player, frame = self._owner(offset, order)
            try:
                self._readers[frame - 1][line]
            except InvalidGame as error:
                yield Fault(
                    error.reason, self._lines.number(self._frames_at + offset), self._name(player), frame
                )

    def _spare_lines(self, count_at: int, count: int) -> int:
        """How many lines more, or fewer, the file has than this count needs."""
        return len(self._lines.content) - (count_at + 1) - LINES_PER_PLAYER * count

    def _owner(self, offset: int, order: str) -> tuple[int, int]:
        """The player and frame of a frame line."""
        if order == BY_FRAME:
            frame, player = divmod(offset, self._count)
        else:
            player, frame = divmod(offset, FRAMES)
        return player, frame + 1

    def _name(self, player: int) -> str:
        return self._lines.content[self._names_at + player]

    def _names(self) -> Iterator[str]:
        return self._lines.content.run(self._names_at, self._count)

    def _frame_by_frame(self, order: str) -> Iterator[str]:
        return chain.from_iterable(column for _, column in self._columns(order))

    def _columns(self, order: str) -> Iterator[tuple[FrameLines, Iterator[str]]]:
        """For each frame, its reader and everyone's line."""
        for frame, reader in enumerate(self._readers):
            if order == BY_FRAME:
                start = self._frames_at + frame * self._count
                yield reader, self._lines.content.run(start, self._count)
            else:
                yield reader, self._lines.content.run(self._frames_at + frame, step=FRAMES)


def _is_several_balls(line: str) -> bool:
    return len(split_cells(line)) > 1 and resembles_frame(line)
