"""A file's text as the lines that carry something."""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, count, islice

from scoring.errors import InvalidGame
from scoring.readers.cells import unquote
from scoring.readers.faults import refusal
from scoring.readers.players import TOO_MANY_PLAYERS
from scoring.variants import VARIANTS, variant_named

MAX_LINE_LENGTH = 2000
SAMPLE_LINES = 100

# Spaces, a spreadsheet's empty cells, and the invisible characters that pasting leaves behind.
_PADDING = " \t,;\xa0\u2003\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"
_LINE_END = re.compile(r"\n|\r(?:\r?\n)?")
_CHUNK = 1 << 16
_COMMENT = re.compile(r"#+(?:\s|$)|sep=.?$|```", re.IGNORECASE)
_SCORING = re.compile(r"(#*)\s*scoring\s*[:=][\s,;]*(.*)", re.IGNORECASE)


class Lines:
    """A file's lines. `content` is every one but blanks and comments, without its padding."""

    def __init__(self, text: str, *, limit: int) -> None:
        self._every_line: list[str] = []
        self.content: list[str] = []
        self._scoring_lines: dict[str, int] = {}
        for raw_lines in _chunks(text):
            self._add(raw_lines)
            if len(self.content) > limit:
                raise refusal(TOO_MANY_PLAYERS)

    def number(self, index: int) -> int:
        """The line number in the file of `content[index]`."""
        return self._numbers[index]

    def follows_gap(self, index: int) -> bool:
        """Whether a blank line or a comment stands above `content[index]`."""
        return self.number(index) > self.number(index - 1) + 1

    @property
    def gap_count(self) -> int:
        return len(self._every_line) - len(self.content)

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

    @cached_property
    def _numbers(self) -> Sequence[int]:
        return array("L", compress(count(1), self._every_line))

    def _add(self, raw_lines: list[str]) -> None:
        # Most lines of a big file are repeats: each is tidied, and held in memory, once.
        tidied = {raw: _tidy(raw) for raw in dict.fromkeys(raw_lines)}
        first_number = len(self._every_line) + 1
        for raw, line in tidied.items():
            if len(line) > MAX_LINE_LENGTH:
                message = f"this line is longer than {MAX_LINE_LENGTH:,} characters"
                raise refusal(message, first_number + raw_lines.index(raw))
            if line and line[0] in "#sS`" and _is_remark(line):
                tidied[raw] = ""
                if (name := _scoring_named(line)) is not None and name not in self._scoring_lines:
                    self._scoring_lines[name] = first_number + raw_lines.index(raw)
        lines = list(map(tidied.__getitem__, raw_lines))
        self._every_line += lines
        self.content += filter(None, lines)


def first_lines(text: str) -> list[str]:
    """The start of the content, found without reading the whole text."""
    return list(islice(_sample(text), SAMPLE_LINES))


def last_lines(text: str) -> list[str]:
    return list(_sample(text[-_CHUNK // 8 :]))[-SAMPLE_LINES:]


def _sample(text: str) -> Iterator[str]:
    for raw_lines in _chunks(text):
        tidied = {raw: _tidy(raw) for raw in set(raw_lines)}
        content = {raw: line[:MAX_LINE_LENGTH] for raw, line in tidied.items() if not _is_remark(line)}
        yield from filter(None, map(content.get, raw_lines))


def _chunks(text: str) -> Iterator[list[str]]:
    start = 0
    while start < len(text):
        line_end = _LINE_END.search(text, start + _CHUNK)
        end = line_end.end() if line_end else len(text)
        # Two carriage returns are what a second conversion to Windows line endings leaves.
        yield text[start:end].replace("\r\r\n", "\n").splitlines()
        start = end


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
