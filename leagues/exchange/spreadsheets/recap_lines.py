"""Find the games in a recap's lines by their sums, as its headings may be foreign, wrong or missing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from leagues.exchange.spreadsheets.cells import LOWEST_USUAL_SCORE, pins_in
from leagues.exchange.spreadsheets.side_columns import HANDICAP
from leagues.rules.settings import MAX_GAMES_A_NIGHT, MAX_SCORE
from leagues.tables.dates import readings
from leagues.tables.figures import is_figure
from leagues.tables.printed import Cell, Printed, runs_of

# A column of handicaps also adds up to a total, but is much lower than the games beside it.
_LOWEST_SHARE = 0.6


class Summed(NamedTuple):
    """A line in which `cells` are some games, and then their sum."""

    line: Printed
    cells: Sequence[Cell]

    @property
    def series(self) -> float:
        return pins_in(self.cells[-1].text) or 0

    def distance_to(self, other: "Summed") -> float:
        """How far apart the two sums stand across the page, or else in cells."""
        if self.line.is_placed and other.line.is_placed:
            return abs(self.cells[-1].right - other.cells[-1].right)
        return abs(self.line.cells.index(self.cells[-1]) - other.line.cells.index(other.cells[-1]))


def in_runs(line: Printed) -> Printed:
    return line if line.is_grid else line.part(runs_of(line.cells))


def words_in(line: Printed) -> list[Cell]:
    return [cell for cell in line.cells if not is_figure(cell.text)]


def figures_in(line: Printed) -> list[float]:
    """Those that are too high to be points, lanes or places."""
    return [pins for cell in line.cells if (pins := pins_in(cell.text) or 0) >= LOWEST_USUAL_SCORE]


def _sums_in(line: Printed) -> Iterator[Summed]:
    pins = [pins_in(cell.text) or 0 for cell in line.cells]
    name = next((at for at, cell in enumerate(line.cells) if not is_figure(cell.text)), len(pins))
    for end in range(name + 3, len(pins)):
        for start in range(max(name + 1, end - MAX_GAMES_A_NIGHT), end - 1):
            games = pins[start:end]
            if sum(games) == pins[end] and all(games) and LOWEST_USUAL_SCORE <= max(games) <= MAX_SCORE:
                yield Summed(line, line.cells[start : end + 1])


def games_per_line(pages: Sequence[Sequence[Printed]]) -> int:
    counts = Counter(
        count for page in pages for line in page for count in {len(it.cells) - 1 for it in _sums_in(line)}
    )
    return max(counts, key=lambda count: (counts[count], count), default=0)


def summed(lines: Sequence[Printed], games: int) -> list[Summed]:
    """The lines that add up. Where the games are printed again with handicap, the lower are scratch."""
    found = ([it for it in _sums_in(line) if len(it.cells) == games + 1] for line in lines)
    ranked = [sorted(own, key=lambda it: it.series) for own in found if own]
    twice = [own for own in ranked if own[0].series < own[-1].series] or [own for own in ranked if own[1:]]
    if not twice:
        return [own[0] for own in ranked]
    scratch, model = [], twice[0]
    for own in ranked:
        model = own if own[0].series < own[-1].series else model
        best = min((it for it in own if it.series == own[0].series), key=model[0].distance_to)
        # A slip in the scratch games leaves only those with handicap adding up.
        is_scratch = best.distance_to(model[0]) <= best.distance_to(model[-1])
        # With single spaces, a line that has only one set of games does not show which.
        is_whole = best.line.is_placed or len(best.line.cells) > len(model[0].line.cells) - games
        if (is_scratch and is_whole) or own[1:]:
            scratch.append(best)
    return scratch


def is_recap(lines: Sequence[Printed], games: int) -> bool:
    """Whether a page's sums are those of bowlers' games, and no coincidence."""
    found = summed(lines, games)
    named = [line for line in lines if words_in(line) and len(figures_in(line)) > games]
    like_bowlers = [line for line in named if sum(pins <= MAX_SCORE for pins in figures_in(line)) >= games]
    if not found or len(found) * 2 < len(like_bowlers):
        return False
    names = [words_in(it.line)[0].text for it in found]
    # A column of dates or teams before the names makes it an ordinary table.
    if any(readings(cell.text) for it in found for cell in words_in(it.line)):
        return False
    if sum(above == below for above, below in pairwise(names)) * 3 > len(names):
        return False
    means = [mean(pins_in(it.cells[game].text) or 0 for it in found) for game in range(games)]
    return min(means) >= _LOWEST_SHARE * max(means) and not _is_headed_handicap(lines, found[0])


def _is_headed_handicap(lines: Sequence[Printed], first: Summed) -> bool:
    above = lines[: lines.index(first.line)][-1:] if first.line.is_placed else ()
    headings = (cell for line in above for cell in line.cells if re.fullmatch(HANDICAP, cell.text.lower()))
    return any(heading.overlap(cell) > 0 for heading in headings for cell in first.cells[:-1])


def second_name(line: Printed, games: int) -> Cell | None:
    """The name of a second bowler, in a line of two blocks that stand side by side."""
    ends = [it.cells[-1].right for it in _sums_in(line) if len(it.cells) == games + 1]
    return next((it for it in words_in(line) if ends and ends[0] < it.left < ends[-1] and it.text[1:]), None)


def one_across(lines: Sequence[Printed], games: int, most: int = 4) -> list[Printed]:
    """The lines of the left-hand blocks, and then those of the others."""
    pairs = [(words_in(it)[0], name) for it in lines if it.is_placed and (name := second_name(it, games))]
    if not pairs:
        return list(lines)
    indent = min(first.left for first, _ in pairs) - min(line.cells[0].left for line in lines)
    cut = min(second.left for _, second in pairs) - indent
    left = [line.part(own) for line in lines if (own := [it for it in line.cells if it.right <= cut])]
    right = [line.part(own) for line in lines if (own := [it for it in line.cells if it.right > cut])]
    return left + one_across(right, games, most - 1) if left and most > 1 else list(lines)


def under(model: Summed, line: Printed) -> list[str]:
    """What a line that does not add up holds where a line that does has its games and their sum."""
    if line.is_placed and model.line.is_placed:
        cells = ((it.text for it in line.cells if it.overlap(column) > 0) for column in model.cells)
        return list(map(" ".join, cells))
    if len(line.cells) != len(model.line.cells):
        return [""] * len(model.cells)
    return [it.text for it, other in zip(line.cells, model.line.cells, strict=True) if other in model.cells]
