"""Gather teams and bowlers, whatever form the text has, and note each fault with its line."""

import re
from collections.abc import Mapping
from decimal import Decimal

from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import DIVISION_LENGTH
from leagues.rules.facts import as_carried
from leagues.rules.names import is_vacancy, name_key
from leagues.rules.settings import HIGHS, MAX_CARRIED_GAMES, MAX_GAMES, MAX_LINEUP, MAX_SCORE
from leagues.setup.sheets.cells import is_blank, is_name, number_in, small_number
from leagues.setup.sheets.headings import NAMES, POINT_ROLES, TEAM_ROLES
from leagues.setup.sheets.values import (
    SUBSTITUTES,
    Sheet,
    SheetBowler,
    SheetTeam,
    Shown,
)
from scoring.errors import quoted

_SUBSTITUTES = re.compile(
    r"(?:temporary |league )?(?:substitutes?|subs?)(?: bowlers| list)?:?|suplentes|remplaçants|ersatzspieler"
)
_SHORTEST_CUT = 12
_MOST_POINTS, _MOST_PINS, _MOST_NUMBER = 999_999, 2_000_000_000, 32_767


def names_substitutes(text: str) -> bool:
    return _SUBSTITUTES.fullmatch(name_key(text)) is not None


def _most_for(high: str) -> int:
    return MAX_SCORE * (MAX_GAMES if "series" in high else 1) * (2 if "handicap" in high else 1)


class Builder:
    """In a singles league, a bowler with no team is their own."""

    def __init__(self, *, singles: bool) -> None:
        self.singles = singles
        self.sheet = Sheet()
        self.teams: dict[str, SheetTeam] = {}
        self.team: SheetTeam | None = None
        self.line = self._entries = 0
        self._seen: dict[tuple[str, str], int] = {}

    def known_team(self, name: str, number: int | None = None) -> SheetTeam | None:
        """The team that is meant. A narrow column can cut its name short, so a number comes first."""
        ranked = [team for team in self.teams.values() if team.standing]
        key = name_key(name)
        by_number = [team for team in ranked if number and team.number == number]
        cut_short = [
            team
            for team in ranked
            if name_key(team.name).startswith(key) or key.startswith(name_key(team.name))
        ]
        is_cut = len(cut_short) == 1 and min(len(key), len(cut_short[0].name)) >= _SHORTEST_CUT
        alike = [
            team for team in ranked if name_key(team.name).removeprefix("the ") == key.removeprefix("the ")
        ]
        same = [team for each, team in self.teams.items() if each.rstrip(".") == key.rstrip(".")]
        return self.teams.get(key) or next(iter(same or alike or by_number or cut_short[:is_cut]), None)

    def start_team(self, name: str, number: int | None = None) -> SheetTeam:
        if (bare := small_number(name)) is not None and bare < 100:
            name, number = f"Team {bare}" if bare else SUBSTITUTES, bare
        elif names_substitutes(name):
            name, number = SUBSTITUTES, None
        self.checked_name(name)
        self.team = self.known_team(name, number) or self.teams.setdefault(name_key(name), SheetTeam(name))
        self.team.number = self.team.number or number or None
        return self.team

    def add_standing(self, team: SheetTeam, cells: Mapping[str, str]) -> None:
        most = dict.fromkeys(POINT_ROLES, _MOST_POINTS) | {key: _most_for(key) * MAX_LINEUP for key in HIGHS}
        most |= {"scratch_pins": _MOST_PINS, "handicap_pins": _MOST_PINS, "place": _MOST_NUMBER}
        for role, limit in most.items():
            cell = cells.get(role, "").strip("T=.") if role == "place" else cells.get(role, "")
            figure = self._figure(
                cell, f"the {TEAM_ROLES[role].lower()}", limit, may_be_grouped=role not in POINT_ROLES
            )
            if figure is not None:
                team.standing[role] = figure

    def add_bowler(self, name: str, cells: Mapping[str, str]) -> None:
        """`cells` are by the roles of their columns."""
        if is_vacancy(name):
            return self.leave_out(f"{name}: an empty place needs no bowler")
        if not is_name(name):
            return self.fault(f"{quoted(name)} is not a bowler's name")
        self.checked_name(name)
        division = self.division(cells.get("division", ""))
        team = self.team
        if not team and self.singles:
            team = self.teams.setdefault(name_key(name), SheetTeam(name))
        if not team:
            return self.fault(f"{quoted(name)} has no team. Name one, or write Substitutes")
        if key := self._seen.get((team.name, name_key(name))):
            self.fault(f"{quoted(name)} is also on line {key}. If they are two people, add an initial")
        self._seen[team.name, name_key(name)] = self.line
        self._entries += 1
        figures = self._figures_of_bowler(cells)
        is_book = "bk" in cells.get("average", "").lower()
        if NAMES & cells.keys():
            scores = {
                number: cell
                for number in range(1, MAX_GAMES + 1)
                if not is_blank(cell := cells.get(f"game-{number}", ""))
            }
            self.sheet.shown[self._entries] = Shown(figures, is_book, scores)
        if self.singles and "won" in cells and not team.is_substitutes:
            self.add_standing(
                team,
                {role: cells.get(role, "") for role in POINT_ROLES} | {"scratch_pins": cells.get("pins", "")},
            )
        entering = figures.get("entering") or (
            figures.get("average") if is_book or "entering" not in cells else None
        )
        highs = as_carried({key: figures[key] for key in HIGHS if key in figures})
        return team.bowlers.append(
            SheetBowler(
                self._entries,
                name,
                entering,
                division,
                figures.get("pins", 0),
                figures.get("games", 0),
                **highs,
            )
        )

    def _figures_of_bowler(self, cells: Mapping[str, str]) -> dict[str, int]:
        games = self._figure(cells.get("games", ""), "a number of games", MAX_CARRIED_GAMES)
        found = {
            "games": games,
            "pins": self._figure(
                cells.get("pins", ""), f"the pins of {int(games or 0)} games", int(games or 0) * MAX_SCORE
            ),
        }
        # A handicap is never stored, so `TBD` is no fault. A huge one shows that the columns are out of step.
        if number_in(handicap := cells.get("handicap", "")) is not None:
            found["handicap"] = self._figure(handicap, "a handicap", 2 * MAX_SCORE, least=-MAX_SCORE)
        if games and is_blank(cells.get("pins", "")):
            self.fault("games carried in need their pins, in a column headed Pins")
        # Programs show a missing average or high as 0.
        for role in ("average", "entering"):
            # `163.667` is an average, but `1,010` is a count of pins in the wrong column.
            cell = cells.get(role, "")
            found[role] = (
                self._figure(cell, "an average", MAX_SCORE, may_be_grouped=len(cell) == len("1,010")) or None
            )
        # With no games there are no highs, and a PDF has the week's absent scores in their place.
        for key, words in HIGHS.items() if games != 0 else ():
            found[key] = self._figure(cells.get(key, ""), f"a high {words}", _most_for(key)) or None
        return {role: int(figure) for role, figure in found.items() if figure is not None}

    def _figure(
        self, cell: str, what: str, most: int, *, least: int = 0, may_be_grouped: bool = True
    ) -> Decimal | None:
        if is_blank(cell):
            return None
        number = number_in(cell, may_be_grouped=may_be_grouped)
        if number is not None and least <= number <= most:
            return number
        self.fault(f"{quoted(cell)} is not {what}, from {least} to {most:,}")
        return None

    def division(self, name: str) -> str:
        if len(name) > DIVISION_LENGTH:
            self.fault(f"a division's name can have at most {DIVISION_LENGTH} characters")
        return name

    def checked_name(self, name: str) -> str:
        if not 0 < len(name) <= NAME_LENGTH:
            self.fault(f"a name has 1 to {NAME_LENGTH} characters")
        return name

    def leave_out(self, text: str) -> None:
        self.sheet.unread.append((self.line, text))

    def fault(self, message: str) -> None:
        self.sheet.faults.append(f"Line {self.line}: {message}.")
