"""What a column that is not understood says beside equal games, which may be how it marks an absence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from leagues.exchange.spreadsheets.layout import OF_THE_NIGHT, Layout
from leagues.exchange.spreadsheets.side_columns import NO, YES
from leagues.tables.figures import number_in
from leagues.tables.rows import Row

_YES_OR_NO = YES | NO | {""}
_GAMES_OF_A_NIGHT, _MOST_CODES = 4, 4


def marks_of_equal_games(layout: Layout, rows: Sequence[Row]) -> dict[int, set[str]]:
    """By column, the cells that stand beside equal games at least as often as beside others."""
    games = [at for _, at in layout.numbered("game")] or [
        at for role, at in layout.at.items() if role == "score"
    ]
    unread = [
        *layout.unclaimed,
        *(at for at, role in enumerate(layout.roles) if role in ("remarks", "games")),
    ]
    marks = {}
    for at in unread:
        cells = {row.cell(at) for row in rows}
        is_flag = all(cell.lower() in _YES_OR_NO or number_in(cell) in (0, 1, -1) for cell in cells)
        if len(cells) < 2 and not (is_flag and "".join(cells).isalpha()):
            continue
        if not (is_flag or "" in cells or len(cells) == 2 or len(games) > 1):
            continue
        equal, partly, other = Counter[str](), Counter[str](), Counter[str]()
        for cell, scores in _nights(layout, rows, games, at):
            (equal if len(set(scores)) == 1 else other)[cell] += len(scores) > 1
            partly[cell] += 1 < len(set(scores)) < len(scores) <= _GAMES_OF_A_NIGHT
        if is_flag:
            # Someone who comes late has an absent score for only some games.
            found = {cell for cell in equal + partly if equal[cell] >= other[cell] - partly[cell]}
        else:
            is_code = len(+other) == 1 or len(+other) < min(other.total(), _MOST_CODES)
            words = {cell for cell in +equal if is_code and not any(map(str.isdigit, cell))}
            found = (words | ({"0"} if equal["0"] and games[1:] else set())) - set(+other)
        if found:
            marks[at] = found
    return marks


def _nights(
    layout: Layout, rows: Sequence[Row], games: Sequence[int], at: int
) -> Iterator[tuple[str, list[str]]]:
    """Each bowler's games of one night that have the same cell beside them. A series of 0 settles itself."""
    nights: defaultdict[tuple[object, str], list[str]] = defaultdict(list)
    night = layout.cells_of(Row(0, ()), *OF_THE_NIGHT)
    for row in rows:
        own = layout.cells_of(row, *OF_THE_NIGHT)
        night = tuple(cell or above for cell, above in zip(own, night, strict=True))
        if layout.cells_of(row, "series") != ("0",):
            nights[night, row.cell(at)] += filter(None, map(row.cell, games))
    return ((cell, scores) for (_, cell), scores in nights.items())
