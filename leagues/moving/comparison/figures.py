"""Pair a sheet's rows with our teams and bowlers, and set each figure beside ours."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from leagues.rules.bowlers import BowlerFigures, BowlerNight
from leagues.rules.names import Likenesses, spaceless_key
from leagues.rules.points import format_points
from leagues.rules.results import Score
from leagues.rules.season import SeasonResult
from leagues.rules.settings import HIGHS
from leagues.rules.standings import Standing
from leagues.setup.sheets import Sheet, SheetBowler, SheetTeam, Shown

Value = int | Decimal | str | None
_Ours = TypeVar("_Ours")
_BOWLER_FIGURES = ("games", "pins", "average", "handicap", *HIGHS)
_LETTERS_ALIKE = {"b": "a", "x": ""}


class Figure(NamedTuple):
    ours: Value
    theirs: Value

    @property
    def differs(self) -> bool:
        return self.ours != self.theirs

    @property
    def gap(self) -> Decimal:
        """How much more their figure is."""
        return Decimal(self.theirs or 0) - Decimal(self.ours or 0)


@dataclass
class Pair(Generic[_Ours]):
    """A team or bowler that both have. `figures` are by the roles of the sheet's columns."""

    name: str
    ours: _Ours
    figures: dict[str, Figure]

    def gap(self, role: str) -> Decimal:
        return self.figures[role].gap if role in self.figures else Decimal(0)

    def differs(self, role: str) -> bool:
        return role in self.figures and self.figures[role].differs


@dataclass
class Pairs:
    teams: list[Pair[Standing]] = field(default_factory=list)
    bowlers: list[Pair[BowlerFigures]] = field(default_factory=list)
    only_theirs: list[str] = field(default_factory=list)
    only_ours: list[str] = field(default_factory=list)


def shown_as(value: Value) -> str:
    if isinstance(value, str) or value is None:
        return value or "–"
    return f"{int(value):,}" if value % 1 == 0 else format_points(value)


def night_of_week(figures: BowlerFigures, week: int) -> BowlerNight | None:
    return next((night for night in figures.nights if night.week == week), None)


def pair_up(sheet: Sheet, result: SeasonResult, week: int) -> Pairs:
    pairs = Pairs()
    # A split season's sheet may give the half, or the year to date.
    ways = [_teams(sheet, result.standings(week, segment=segment)) for segment in (False, True)]
    pairs.teams, pairs.only_theirs, pairs.only_ours = min(
        ways, key=lambda way: sum(pair.differs("won") for pair in way[0])
    )
    found = _bowlers(sheet, result, week)
    pairs.only_theirs += [bowler.name for bowler in sheet.bowlers if bowler.entry not in found]
    if sheet.bowlers:
        listed = {each.bowler.player for each in found.values()}
        pairs.only_ours += [
            each.bowler.name
            for each in result.bowlers(week)
            if each.games and each.bowler.player not in listed
        ]
    rows = [(found[entry], shown) for entry, shown in sheet.shown.items() if entry in found]
    # Some sheets print the handicap for next week, and some the one that was used.
    is_used = (
        sum(
            (shown.figures.get("handicap") == _handicap_used(ours, week))
            - (shown.figures.get("handicap") == ours.next_handicap)
            for ours, shown in rows
        )
        > 0
    )
    pairs.bowlers = [
        Pair(ours.bowler.name, ours, _of_bowler(ours, shown, week, is_used=is_used)) for ours, shown in rows
    ]
    return pairs


def _teams(sheet: Sheet, lines: Sequence[Standing]) -> tuple[list[Pair[Standing]], list[str], list[str]]:
    theirs = [team for team in sheet.teams if team.standing]
    found = _matched(dict(enumerate(team.name for team in theirs)), {line: line.team.name for line in lines})
    for at, team in enumerate(theirs):
        by_number = (line for line in lines if line.team.number == team.number and line not in found.values())
        if at not in found and (line := next(by_number, None)):
            found[at] = line
    return (
        [Pair(line.team.name, line, _of_team(line, theirs[at])) for at, line in sorted(found.items())],
        [team.name for at, team in enumerate(theirs) if at not in found],
        [line.team.name for line in lines if theirs and line not in found.values()],
    )


def _of_team(line: Standing, team: SheetTeam) -> dict[str, Figure]:
    figures = {role: Figure(getattr(line, role) or 0, theirs) for role, theirs in team.standing.items()}
    if "place" in figures and figures["place"].differs:
        figures["place"] = figures["place"]._replace(ours=line.table_place)
    if "won" in figures and figures["won"].theirs == line.points:  # Their column has the bonus in it.
        figures["won"] = figures["won"]._replace(ours=line.points)
    return dict(sorted(figures.items(), key=lambda item: item[0] != "place"))


def _bowlers(sheet: Sheet, result: SeasonResult, week: int) -> dict[int, BowlerFigures]:
    """Ours for each entry. Namesakes are told apart by their teams, so those are matched first."""
    ours = {each.bowler.player: each for each in result.bowlers(week)}
    teams = {team.id: spaceless_key(team.name) for team in result.teams.values()}
    found: dict[int, int] = {}
    groups: list[tuple[Sequence[SheetBowler], str | None]] = [
        (team.bowlers, spaceless_key(team.name)) for team in sheet.teams
    ]
    for bowlers, team in [*groups, (sheet.bowlers, None)]:
        taken = set(found.values())
        free = {
            player: each.bowler.name
            for player, each in ours.items()
            if player not in taken and team in (None, teams.get(each.bowler.team or 0, ""))
        }
        found |= _matched({each.entry: each.name for each in bowlers if each.entry not in found}, free)
    return {entry: ours[player] for entry, player in found.items()}


def _matched(theirs: Mapping[int, str], ours: Mapping[_Ours, str]) -> dict[int, _Ours]:
    """By the same name, or else by the only one left that is like it."""
    by_name, found = defaultdict(list), {}
    for each, name in ours.items():
        by_name[spaceless_key(name)].append(each)
    for key, name in theirs.items():
        if same := by_name[spaceless_key(name)]:
            found[key] = same.pop(0)
    left = Likenesses[_Ours]()
    for each in (each for same in by_name.values() for each in same):
        left.add(ours[each], each)
    for key, name in theirs.items():
        if key not in found and len(like := left.like(name)) == 1 and like[0] not in found.values():
            found[key] = like[0]
    return found


def _handicap_used(ours: BowlerFigures, week: int) -> int | None:
    night = night_of_week(ours, week)
    return night.in_force.handicap if night else ours.next_handicap


def _of_bowler(ours: BowlerFigures, shown: Shown, week: int, *, is_used: bool) -> dict[str, Figure]:
    theirs = shown.figures
    own: dict[str, Value] = {
        "average": ours.next_average
        if shown.is_book_average or theirs.get("average") == ours.next_average
        else ours.average,
        "handicap": _handicap_used(ours, week) if is_used else ours.next_handicap,
    }
    # With no average there is no handicap yet, whatever a program prints in its place.
    roles = [
        role for role in _BOWLER_FIGURES if role in theirs and (role != "handicap" or own[role] is not None)
    ]
    figures = {
        role: Figure(own[role] if role in own else getattr(ours, role), theirs[role]) for role in roles
    }
    if night := night_of_week(ours, week):
        scores = {score.game.number: score for score in night.scores}
        figures |= {
            f"game-{number}": _of_game(scores.get(number), text) for number, text in shown.scores.items()
        }
    return figures


def _of_game(score: Score | None, text: str) -> Figure:
    letter = text[0].lower() if text[0].isalpha() else ""
    theirs = _LETTERS_ALIKE.get(letter, letter) + text[len(letter) :]
    return Figure(score.text if score else "0" * (theirs == "0"), theirs)
