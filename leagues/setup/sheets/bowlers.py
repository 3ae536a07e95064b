"""Check a bowler's row against its own sums, and against the bowlers before it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import permutations

from leagues.rules.names import is_vacancy, name_key
from leagues.rules.settings import MAX_SCORE
from leagues.setup.sheets.builder import AS_PRINTED, Builder, figures_of, name_faults
from leagues.setup.sheets.names import is_name
from leagues.setup.sheets.roster_kind import AVERAGE_DIFFERS, PINS_DIFFER, ROSTER
from leagues.setup.sheets.standings_kind import POINT_ROLES
from leagues.setup.sheets.values import Sheet, SheetBowler, SheetLine, SheetTeam
from leagues.tables.figures import number_in
from leagues.tables.grids import MAX_WIDTH
from leagues.tables.printed import Printed
from scoring.errors import quoted

_ADD = "add"
_MOST_HELD_UP, _LEAST_AVERAGE = 15, 50
_SUMMED = ("carried_pins", "carried_games", "carried_points")


def has_record(line: Printed) -> bool:
    """Whether two figures look like a bowler's pins and games, as a third is their average."""
    figures = [it for cell in line.cells[:MAX_WIDTH] if (it := number_in(cell.text, may_be_grouped=True))]
    averages = {int(each) for each in figures if _LEAST_AVERAGE <= each <= MAX_SCORE}
    return any(
        not games % 1 and 3 <= games < pins // games and pins // games in averages
        for pins, games in permutations(figures, 2)
    )


def why_no_bowler(cells: Mapping[str, str], team: SheetTeam | None) -> str:
    """A row with no name is a bowler's all the same if its figures are one bowler's."""
    if is_name(cells["name"]):
        return "an empty place" if is_vacancy(cells["name"]) else ""
    figures, faults = figures_of(ROSTER, cells)
    if not faults and not any(figures.get(role) for role in ("pins", "games", "average", "entering")):
        return "an empty place, or a team’s totals"
    return "a team’s totals" if _sums_up(team, figures) or faults or ROSTER.complaints(cells) else ""


def is_named_total(cells: Mapping[str, str], team: SheetTeam | None) -> bool:
    """`Bob Total` has figures of his own."""
    figures, faults = figures_of(ROSTER, cells)
    is_own = "pins" in cells and "average" in figures and not _sums_up(team, figures)
    is_named = re.fullmatch(r"(?i)(?!team|scratch|handicap|hdcp|grand|sub)\w+ total", cells["name"])
    return bool(is_named and is_own and not faults and not ROSTER.complaints(cells))


def _sums_up(team: SheetTeam | None, figures: Mapping[str, Decimal]) -> bool:
    return team is not None and figures.get("pins") == sum(each.carried_pins for each in team.bowlers) > 0


def is_listed_again(cells: Mapping[str, str], team: SheetTeam | None, sheet: Sheet) -> str:
    """A list of averages repeats the rosters, and the substitutes can repeat a bowler with no games."""
    figures, key = figures_of(ROSTER, cells)[0], name_key(cells["name"])
    own = figures.get("pins", 0), figures.get("games", 0)
    is_again = any(
        own == (each.carried_pins, each.carried_games) if any(own) else not team or team.is_substitutes
        for each in sheet.bowlers
        if name_key(each.name) == key
    )
    return "a bowler who is listed again" if is_again else ""


def add_checked(line: SheetLine, team: SheetTeam | None, cells: Mapping[str, str], builder: Builder) -> None:
    name = cells["name"]
    if not team:
        builder.stop(
            line, name_faults(name) or [f"{quoted(name)} has no team. Name one, or write Substitutes"], {}
        )
        return
    # A substitute's empty record gives way to one with their games.
    for each in (each for each in builder.sheet.teams if each.is_substitutes):
        each.bowlers = [it for it in each.bowlers if it.carried_games or name_key(it.name) != name_key(name)]
    namesakes = [
        (each, at)
        for each in (builder.sheet.teams if team.is_substitutes else [team])
        for at, bowler in enumerate(each.bowlers)
        if name_key(bowler.name) == name_key(name)
    ]
    faults = builder.add_bowler(team, name, cells) + name_faults(team.name, is_team=True)
    figures, doubts = figures_of(ROSTER, cells)[0], ROSTER.complaints({"pins": "", "games": "", **cells})
    if builder.singles and "won" in cells and not team.is_substitutes and not team.standing:
        team.standing = {role: figures[role] for role in POINT_ROLES if role in figures}
        team.standing |= {"scratch_pins": figures["pins"]} if "pins" in figures else {}
    if faults or PINS_DIFFER in doubts:
        builder.stop(line, faults or [PINS_DIFFER], {})
    elif namesakes:
        home, at = namesakes[0]
        twice = f"{quoted(name)} is also under {home.name}. If they are two people, correct one name"
        if builder.stop(line, [twice, *doubts], {_ADD: "One bowler: add these games to theirs"}) == _ADD:
            home.bowlers[at] = _added_up(home.bowlers[at], team.bowlers.pop(), builder.sheet)
    elif (
        doubts == [AVERAGE_DIFFERS]
        and 0 < figures["average"] - figures["pins"] / figures["games"] <= _MOST_HELD_UP
    ):
        builder.held_up.append(line)
    else:
        builder.stop(line, doubts, AS_PRINTED)


def _added_up(one: SheetBowler, other: SheetBowler, sheet: Sheet) -> SheetBowler:
    """Their printed average and handicap no longer hold, unless a book average gave them."""
    figures = {name: getattr(one, name) + getattr(other, name) for name in _SUMMED}
    figures |= {name: max(getattr(one, name), getattr(other, name)) for name in one._fields if "high" in name}
    shown = sheet.shown[one.entry]
    kept = {
        role: shown.figures[role]
        for role in ("entering", "average")[: 1 + shown.is_book_average]
        if role in shown.figures
    }
    sheet.shown[one.entry] = shown._replace(
        figures=kept | {"pins": figures["carried_pins"], "games": figures["carried_games"]}
    )
    return one._replace(**figures, entering_average=one.entering_average if kept else None)
