"""What a roster's columns hold, where their figures say more than their headings."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations, permutations

from leagues.rules.settings import HIGHS, MAX_SCORE
from leagues.setup.sheets.cells import number_in
from leagues.setup.sheets.headings import IGNORE, NAMES, UNSURE
from leagues.setup.sheets.tables import Table

_ROWS_TRIED, _COLUMNS_TRIED = 30, 16
_TOTALS = ("pins", "games", "average")


def infer_roster(table: Table, roles: list[str], *, singles: bool) -> None:
    figures = [at for at in range(len(roles)) if table.holds_figures(at)]
    for at, role in enumerate(roles):
        # `Last` can head last year's average, and `HS` a high school.
        is_spare_name = role in NAMES and sum(each in NAMES for each in roles) > 1
        if is_spare_name if at in figures else role in HIGHS:
            roles[at] = IGNORE
    is_foreign = not NAMES & set(roles)
    if is_foreign:
        _infer_names(
            table,
            roles,
            [at for at, role in enumerate(roles) if not role and at not in figures and table.column(at)],
        )
    elif not singles and not {"team", "number"} & set(roles):
        _doubt_teams(table, roles, figures)
    if "scratch_pins" in roles and "pins" not in roles:
        roles[roles.index("scratch_pins")] = "pins"
    headed = [roles.index(role) for role in _TOTALS if role in roles]
    if len(headed) < len(_TOTALS) or not _divides(table, *headed):
        # Headings that only spaces separate may be out of step with their figures.
        free = [at for at in figures if table.is_spaced or roles[at] in ("", *_TOTALS)][:_COLUMNS_TRIED]
        found = next((each for each in permutations(free, len(_TOTALS)) if _divides(table, *each)), None)
        if found:
            is_out_of_step = any(roles[at] not in ("", role) for at, role in zip(found, _TOTALS, strict=True))
            for at in figures:
                roles[at] = "" if roles[at] in _TOTALS or (table.is_spaced and is_out_of_step) else roles[at]
            for at, role in zip(found, _TOTALS, strict=True):
                roles[at] = role
    if "average" in roles and "handicap" not in roles:
        falling = [
            at for at in figures if not roles[at] and _falls_as_it_rises(table, roles.index("average"), at)
        ]
        if falling:
            roles[falling[0]] = "handicap"
    if is_foreign and not {"average", "entering"} & set(roles):
        for at in figures:
            # One figure after a name, with no heading to say otherwise, is an average, as it is in a list.
            roles[at] = roles[at] or ("average" if len(figures) == 1 and not table.headings else UNSURE)


def _doubt_teams(table: Table, roles: list[str], figures: Sequence[int]) -> None:
    """With no team's name on a row of its own, a full column under an unknown heading may hold them."""
    rows = [row for row in table.rows if row.cells]
    for at, role in enumerate(roles):
        if not role and at not in figures and rows and len(table.column(at)) == len(rows):
            roles[at] = UNSURE


def _infer_names(table: Table, roles: list[str], texts: Sequence[int]) -> None:
    """A team's name repeats, and a bowler's does not."""
    variety = {at: len(set(table.column(at))) for at in texts}
    if len(texts) == 1:
        roles[texts[0]] = "name"
    elif len(texts) == 2 and len(set(variety.values())) == 2 and "team" not in roles:
        team, name = sorted(texts, key=variety.__getitem__)
        roles[team], roles[name] = "team", "name"
    else:
        for at in texts:
            roles[at] = UNSURE


def _numbers(table: Table, *columns: int) -> list[list[Decimal]]:
    rows = ([number_in(row.cell(at)) for at in columns] for row in table.rows[:_ROWS_TRIED])
    return [[each for each in row if each] for row in rows if all(row)]


def _divides(table: Table, pins: int, games: int, average: int) -> bool:
    """Whether these columns hold pins, games and the average that they make."""
    rows = _numbers(table, pins, games, average)
    right = sum(
        1 < count < mean <= MAX_SCORE and abs(total / count - mean) < 1 for total, count, mean in rows
    )
    return right * 2 > len(rows)


def _falls_as_it_rises(table: Table, average: int, other: int) -> bool:
    pairs = [(a - c) * (b - d) for (a, b), (c, d) in combinations(_numbers(table, average, other), 2)]
    return len(pairs) >= 10 and sum(each < 0 for each in pairs) > 0.85 * len(pairs)
