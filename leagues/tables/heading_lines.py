"""Tell the lines that head a table from its titles and rows."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from leagues.tables.figures import is_figure
from leagues.tables.headings import Spellings, heading_key
from leagues.tables.printed import Cell, Printed

NAMING = "name"
"""The role, among the spellings, of a heading that stands over names."""
_LOOK_AHEAD, _WIDEST = 4, 120
_SCORE = re.compile(r"[5-9][1-9]|[1-9]\d\d")


def find_headings(lines: Sequence[Printed], spellings: Spellings) -> list[bool]:
    # `HDCP=135` follows a team's name.
    could = [len(line.cells) <= _WIDEST and "=" not in line.text for line in lines]
    known = [can and _is_known(line, spellings) for can, line in zip(could, lines, strict=True)]
    found = [known[at] or (can and _is_over_figures(lines, at, known)) for at, can in enumerate(could)]
    # Above a heading that is spread over its columns, one run of words is a title, even of known ones.
    for at, (line, below) in enumerate(pairwise(lines)):
        found[at] &= line.is_placed or not (found[at + 1] and below.is_placed)
    return found


def _known_words(line: Printed, spellings: Spellings) -> list[str]:
    return [cell.text for cell in line.cells if not is_figure(cell.text) and spellings.roles_of(cell.text)]


def _is_known(line: Printed, spellings: Spellings) -> bool:
    """Figures can head a column, as `10` and `-1-` do, and a team's name or number can head the names."""
    known, words = _known_words(line, spellings), line.shape.count("w")
    figures = sum(is_figure(cell.text) and not spellings.roles_of(cell.text) for cell in line.cells)
    is_prose = not line.is_grid and sum(it.text.islower() and it.text not in known for it in line.cells) > 2
    # `Ann Lee 258 Game 56 pins over average of 202`
    after = takewhile(lambda cell: cell.text not in known, reversed(line.cells))
    is_prose = is_prose or (
        len(known) < 5 and not line.is_grid and any(_SCORE.fullmatch(it.text) for it in after)
    )
    if is_prose or figures * 4 > len(line.cells) or len(known) * 3 < words:
        return False
    different = len(set(map(heading_key, known)))
    has_names = any(NAMING in spellings.roles_of(word) for word in known)
    if line.is_placed and not line.is_numbered:
        return different > 2 or (different == 2 and has_names and "n" not in line.shape)
    is_enough = different > 2 + line.is_numbered or (has_names and len(known) == words > 2)
    return is_enough and len(known) * 5 >= 2 * words


def _is_over_figures(lines: Sequence[Printed], at: int, known: Sequence[bool]) -> bool:
    """Words that stand over a row's figures are headings, in any language."""
    line, ahead = lines[at], range(at + 1, min(at + 1 + _LOOK_AHEAD, len(lines)))
    first = next((each for each in ahead if lines[each].has_figures or known[each]), None)
    if first is None or known[first] or lines[first].is_grid != line.is_grid or line.is_numbered:
        return False
    most_figures = len(line.cells) // 5 if line.is_placed and not line.is_grid else 0
    if line.shape.count("n") > most_figures or re.search(r"\b\d{3}\b", line.text):
        return False
    below = lines[first]
    figures = [cell for cell in below.cells if is_figure(cell.text)]
    if not line.is_placed:
        # Single spaces leave only the count to tell them from a name.
        is_capitalised = not any(cell.text[0].islower() for cell in line.cells)
        return not below.is_placed and is_capitalised and len(line.cells) > max(len(figures), 4)
    reach = 0 if line.is_grid else -2
    words = [phrase for phrase in line.phrases if not is_figure(phrase.text)]
    over = sum(any(word.overlap(figure) > reach for figure in figures) for word in words)
    is_top = line.is_grid and at < _LOOK_AHEAD and all(len(each.cells) < 2 for each in lines[:at])
    is_full = len(line.cells) >= len(below.cells) and not re.search(r":|\d\d", line.text)
    return over > 1 or (over == 1 and is_top and is_full)


def continues(line: Printed, main: Printed, spellings: Spellings) -> bool:
    """Whether a line next to a heading is more of it."""
    if line.is_numbered or line.has_figures or line.is_grid != main.is_grid or len(line.cells) > _WIDEST:
        return False
    known = len(_known_words(line, spellings)) + line.text.count("+")
    if not main.is_placed:
        return known * 2 > len(line.cells)
    is_indented = line.cells[0].left > main.phrases[0].right
    is_short = all(len(phrase.text.split()) < 4 for phrase in line.phrases)
    return is_indented and is_short and (len(line.phrases) > 1 or known == len(line.cells))


def caption_of(main: Printed, entries: Sequence[Printed], spellings: Spellings) -> list[Cell]:
    """The words that head the names, unless they only say `Name`."""
    names = [name for line in entries if (name := _name_in(line))]
    if not names:
        return []
    span = Cell("", min(name.left for name in names), max(name.right for name in names))
    phrase = max(main.phrases, key=span.overlap)
    cells = [cell for cell in main.cells if cell.overlap(phrase) > 0]
    beyond = [cell.left for line in entries for cell in line.cells if cell.left > span.right]
    # Where single spaces join it to the next headings, those are the ones that are known.
    if not main.is_grid and (not main.is_placed or phrase.right > min(beyond, default=phrase.right)):
        while cells and (roles := spellings.roles_of(cells[-1].text)) and NAMING not in roles:
            cells.pop()
    known = [spellings.roles_of(cell.text) for cell in cells]
    says_name = not main.is_placed and any(NAMING in roles for roles in known[1:] or known)
    return [] if all(known) or says_name or len(cells) == len(main.cells) else cells


def _name_in(line: Printed) -> Cell | None:
    words = [cell for cell in line.cells if not is_figure(cell.text) and len(cell.text) > 1]
    return max(words[:1] if line.is_grid else words, key=lambda cell: len(cell.text), default=None)
