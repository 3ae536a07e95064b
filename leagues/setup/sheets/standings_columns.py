"""What the columns of team standings hold, where their figures say more than their headings."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import permutations

from leagues.rules.settings import HIGHS
from leagues.setup.sheets.cells import number_in
from leagues.setup.sheets.headings import IGNORE, UNSURE
from leagues.setup.sheets.tables import Table

_FEWEST_TEAM_PINS = Decimal(1000)
_UPPER_HALF = re.compile(r"\b(?:points|scratch|pins|high|hdcp)\b", re.IGNORECASE)


def usual_width(table: Table) -> int:
    """The cells in a team's line of a PDF. A name that ends in a number, or an unearned point, adds one."""
    widths = [len(row.cells) for row in table.rows if row.cells] or [0]
    most = max(widths, key=widths.count)
    return most - 1 if most - 1 in widths else most


def infer_standings(table: Table, roles: list[str]) -> None:
    if table.is_spaced:
        width = usual_width(table)
        table = replace(table, rows=[row for row in table.rows if len(row.cells) == width])
    _infer_team(table, roles)
    _drop_percentages(table, roles)
    if table.is_spaced and (usual_width(table) != len(table.headings) or _UPPER_HALF.search(table.above)):
        _infer_out_of_step(table, roles)
    _choose_points(table, roles)
    if "pins" in roles:
        missing = {"scratch_pins", "handicap_pins"} - set(roles)
        roles[roles.index("pins")] = missing.pop() if len(missing) == 1 else UNSURE if missing else IGNORE


def _infer_team(table: Table, roles: list[str]) -> None:
    has_place = "place" in roles
    for at, heading in enumerate(table.headings[: len(roles)]):
        if roles[at] == "name":
            roles[at] = "team"
        elif heading.lower().strip(".") in ("#", "no"):
            counts_up = table.column(at)[:3] == ["1", "2", "3"][: len(table.column(at))]
            roles[at] = "place" if counts_up and not has_place else "number"
    # `Team` can head the number, with `Name` or `Team Name` beside it.
    for at, role in enumerate(roles):
        if role == "team" and roles.count("team") > 1 and table.holds_figures(at):
            roles[at] = "number"


def _drop_percentages(table: Table, roles: list[str]) -> None:
    """A PDF prints the sign of `% Won` on the line above."""
    won, lost = ([at for at, each in enumerate(roles) if each == role][:4] for role in ("won", "lost"))
    for percent, points in permutations(won, 2):
        for other in lost:
            rows = [
                [number_in(row.cell(at).rstrip("%"), may_be_grouped=False) for at in (percent, points, other)]
                for row in table.rows
            ]
            fits = [
                abs(a - 100 * b / (b + c)) < 1
                for a, b, c in rows
                if a is not None and b and c is not None and b + c
            ]
            if sum(fits) * 2 > len(fits) and roles[points] == "won":
                roles[percent] = IGNORE


def _choose_points(table: Table, roles: list[str]) -> None:
    """Games won, this week's points and the year's can all stand beside the points that rank the teams."""
    rivals = [at for at, role in enumerate(roles) if role in ("won", "lost")]
    if roles.count("won") < 2 and roles.count("lost") < 2:
        return
    named = [at for at in rivals if re.match(r"(?:points|pts)\W*(?:won|lost)", table.headings[at].lower())]
    for at in rivals:
        roles[at] = UNSURE if len(named) != 2 else roles[at] if at in named else IGNORE


def _infer_out_of_step(table: Table, roles: list[str]) -> None:
    """The headings may not match the figures one for one, so past the points their size tells them."""
    last_sure = max(roles.index(role) for role in ("team", "won", "lost") if role in roles)
    if roles.count("lost") > 1:
        last_sure = max(at for at, role in enumerate(roles) if role == "lost")
    width, headed = usual_width(table), roles[last_sure + 1 : len(table.headings)]
    rest = {at: table.typical(at) for at in range(last_sure + 1, min(width, len(roles)))}
    largest = max([_FEWEST_TEAM_PINS, *rest.values()])
    pins = sorted((at for at, typical in rest.items() if typical * 2 > largest), key=rest.__getitem__)
    roles[last_sure + 1 :] = [UNSURE if at in pins else "" for at in range(last_sure + 1, len(roles))]
    words = f"{table.above} {' '.join(table.headings)}".lower()
    if len(pins) == 2:
        roles[pins[0]], roles[pins[1]] = "scratch_pins", "handicap_pins"
    elif len(pins) == 1 and "scratch" in words and "hdcp" not in words:
        roles[pins[0]] = "scratch_pins"
    # Highs are printed last, so they are in step from the right.
    for at, role in zip(reversed(rest), reversed(headed), strict=False):
        if role in HIGHS and not roles[at]:
            roles[at] = role
