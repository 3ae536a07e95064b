"""A file's text as the lines that carry something."""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import compress, count

from scoring.errors import InvalidGame
from scoring.readers.cells import unquote
from scoring.readers.content import Content
from scoring.readers.faults import refusal
from scoring.readers.players import TOO_MANY_PLAYERS
from scoring.variants import VARIANTS, variant_named

MAX_LINE_LENGTH = 2000
SAMPLE_LINES = 100

# Spaces, a spreadsheet's empty cells, and the invisible characters that pasting leaves behind.
_PADDING = " \t,;\xa0\u2003\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"
_LONGEST_WITH_PADDING = 1 << 20
_COMMENT = re.compile(r"#+(?:\s|$)|sep=.?$|```", re.IGNORECASE)
_SCORING = re.compile(r"(#*)\s*scoring\s*[:=][\s,;]*(.*)", re.IGNORECASE)


class Lines:
    """A file's lines. `content` is every one but blanks and comments, without its padding."""

    def __init__(self, pieces: Iterable[str], *, limit: int) -> None:
        self.content = Content()
        self._numbers = array("I")
        self._count = 0
        self._scoring_lines: dict[str, int] = {}
        for raw_lines in _split(pieces):
            self._add(raw_lines)
            if len(self.content) > limit:
                raise refusal(TOO_MANY_PLAYERS)

    @property
    def head(self) -> list[str]:
        return list(self.content.run(0, SAMPLE_LINES))

    @property
    def tail(self) -> list[str]:
        return list(self.content.run(max(len(self.content) - SAMPLE_LINES, 0)))

    def number(self, index: int) -> int:
        """The line number in the file of `content[index]`."""
        return self._numbers[index]

    def follows_gap(self, index: int) -> bool:
        """Whether a blank line or a comment stands above `content[index]`."""
        return self.number(index) > self.number(index - 1) + 1

    @property
    def gap_count(self) -> int:
        return self._count - len(self.content)

    def declared_scoring(self) -> str | None:
        """The variant that a `# scoring: NAME` line asks for."""
        declared = None
        for name, line in self._scoring_lines.items():
            try:
                variant_named(name)
            except InvalidGame as error:
                raise refusal(error.reason, line) from None
            if declared:
                raise refusal(f"a file has one scoring, and this one already asked for {declared}", line)
            declared = name
        return declared

    def _add(self, raw_lines: list[str]) -> None:
        # Most lines of a big file are repeats: each is tidied once.
        tidied = {raw: _tidy(raw) for raw in dict.fromkeys(raw_lines)}
        first_number = self._count + 1
        for raw, line in tidied.items():
            if len(line) > MAX_LINE_LENGTH or len(raw) > _LONGEST_WITH_PADDING:
                message = f"this line is longer than {MAX_LINE_LENGTH:,} characters"
                raise refusal(message, first_number + raw_lines.index(raw))
            if line and line[0] in "#sS`" and _is_remark(line):
                tidied[raw] = ""
                if (name := _scoring_named(line)) is not None and len(self._scoring_lines) < 2:
                    self._scoring_lines.setdefault(name, first_number + raw_lines.index(raw))
        lines = list(map(tidied.__getitem__, raw_lines))
        self._count += len(lines)
        self._numbers.extend(compress(count(first_number), lines))
        self.content.extend(list(filter(None, lines)))


def _split(pieces: Iterable[str]) -> Iterator[list[str]]:
    rest = ""
    for piece in pieces:
        # Two carriage returns are what a second conversion to Windows line endings leaves.
        text = (rest + piece).replace("\r\r\n", "\n")
        # The next piece may go on with the last line, or with its ending.
        ended = text.removesuffix("\r").removesuffix("\r")
        *lines, last = f"{ended}.".splitlines()
        rest = last[:-1] + text[len(ended) :]
        if len(rest) > _LONGEST_WITH_PADDING:
            lines, rest = [*lines, rest], ""
        yield lines
    yield rest.splitlines()


def _tidy(raw: str) -> str:
    line = raw.strip(_PADDING)
    if '"' not in line or len(line) > MAX_LINE_LENGTH:
        return line
    while line.endswith((',""', ';""', '\t""')):
        line = line[:-2].rstrip(_PADDING)
    return unquote(line)


def _is_remark(line: str) -> bool:
    return _COMMENT.match(line) is not None or _scoring_named(line) is not None


def _scoring_named(line: str) -> str | None:
    match = _SCORING.match(line)
    if not match:
        return None
    name = "-".join(re.findall(r"[^\W_]+", match[2].lower()))
    # Without its # the line still counts, unless it could be a title or someone's game.
    return name if match[1] or name in VARIANTS or "tap" in name else None
