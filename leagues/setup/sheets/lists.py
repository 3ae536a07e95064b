"""Teams and bowlers with no headings: a list, or a team on each line."""

import re
from collections.abc import Iterator, Sequence

from leagues.rules.names import one_line
from leagues.setup.sheets.builder import Builder, names_substitutes
from leagues.setup.sheets.cells import cells_of, is_blank, is_name
from leagues.setup.sheets.headings import IGNORE, role_of
from leagues.setup.sheets.tables import DELIMITERS
from scoring.errors import quoted

_BULLET = re.compile(r"\s*(?:[-*•]\s+|\d{1,2}[.)]\s+|\d{1,2}\t)")
# A short number after a mere space, as in "Bowler 12", is part of the name.
_AVERAGE_AT_END = re.compile(
    r"(?:[,;:|=(]|\s[-–—]\s)\s?((?:bk)?[-−]?\d[\w.,]*)\)?$|\s((?:bk)?[-−]?(?:[3-9]\d|\d\d\w)[\w.,]*)$"
)
_NUMBERED_TEAM = re.compile(r"team ?#?\d+ ?[-–:.] ?([^,;\d]+)", re.IGNORECASE)


def read_lines(lines: Sequence[str], builder: Builder) -> None:
    filled = [line for line in lines if one_line(line.strip(",;|"))]
    for delimiter in DELIMITERS:
        if any(delimiter in line for line in filled):
            rows = [(number, cells_of(line, delimiter)) for number, line in enumerate(lines, 1)]
            rows = [(number, cells) for number, cells in rows if "".join(cells).strip("-:")]
            if rows and _start_with_teams([cells for _, cells in rows], delimiter, singles=builder.singles):
                return _read_rows(rows, builder)
    return _read_list(lines, builder)


def _start_with_teams(rows: Sequence[Sequence[str]], delimiter: str, *, singles: bool) -> bool:
    """In singles, "Lee, Ann" is just a name."""
    if delimiter != "\t" and (singles or any(":" in cells[0] for cells in rows)):
        return False
    return bool(rows[0][0]) and all(any(map(is_name, cells[1:])) for cells in rows)


def _read_rows(rows: Sequence[tuple[int, list[str]]], builder: Builder) -> None:
    """A row has a team, or a blank for the one above, then bowlers, each perhaps with an average."""
    numbered = all(cells[0].isdecimal() and sum(map(is_name, cells)) > 1 for _, cells in rows)
    for builder.line, cells in rows:
        team, *rest = cells[1:] if numbered else cells
        if team:
            builder.start_team(team)
        _add_bowlers(rest, builder)


def _read_list(lines: Sequence[str], builder: Builder) -> None:
    """A team's name comes first, or after an empty line, or before a colon, or is not indented."""
    indented = [_is_indented(line) for line in lines if line.strip()][:2] == [False, True]
    for builder.line, line in enumerate(lines, 1):
        bullet = _BULLET.match(line)
        cells = cells_of(line[bullet.end() if bullet else 0 :], "\t")
        text = ", ".join(cell for cell in cells if not is_blank(cell)).strip(" ,;|")
        team, colon, rest = text.partition(":")
        roles = [role_of(word) for word in text.replace(",", " ").split()]
        if not text:
            builder.team = builder.team if indented else None
        elif all(roles) and IGNORE not in roles and (roles == ["team"] or "name" in roles):
            _read_heading(text, roles, builder)
        elif not builder.singles and (numbered := _NUMBERED_TEAM.fullmatch(text)):
            builder.start_team(numbered[1])
        elif colon and (is_name(rest.strip()) or not rest):
            builder.start_team(team.strip())
            _add_bowlers(cells_of(rest, ";" if ";" in rest else ","), builder)
        elif names_substitutes(text):
            builder.start_team(text)
        elif builder.singles or (builder.team and (_is_indented(line) or not indented)):
            name, average = _split_average(text)
            if average and _split_average(name)[1]:
                builder.fault(
                    f"{quoted(text)} has two figures. Give only the average, or add a row of headings"
                )
            builder.add_bowler(name, {"average": average})
        elif re.search(r"[,;|] ?\d{2,3}$", text):
            builder.fault(f"{quoted(text)} looks like a bowler. Put the team's name on the line above")
        else:
            builder.start_team(text)


def _read_heading(text: str, roles: Sequence[str], builder: Builder) -> None:
    if "team" in roles and "name" in roles:
        builder.fault(f"{quoted(text)} looks like headings. Put a tab or a comma between the columns")
    else:
        builder.leave_out(text)


def _add_bowlers(cells: Sequence[str], builder: Builder) -> None:
    for name, average in _pairs([cell for cell in cells if not is_blank(cell)]):
        builder.add_bowler(name, {"average": average})


def _is_indented(line: str) -> bool:
    return bool(line[:1].isspace() or _BULLET.match(line))


def _split_average(text: str) -> tuple[str, str]:
    average = _AVERAGE_AT_END.search(text)
    if not average:
        return text, ""
    return text[: average.start()].strip(' ,;"'), average[1] or average[2]


def _pairs(cells: list[str]) -> Iterator[tuple[str, str]]:
    """Each name with its average, which is at the end of its cell or in the next."""
    cells.reverse()
    while cells:
        name = cells.pop()
        yield (name, cells.pop()) if cells and not is_name(cells[-1]) else _split_average(name)
