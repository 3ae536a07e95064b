"""Pair a sheet's rows with our teams and bowlers, and set each figure beside ours."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.moving.comparison.pairs import Figure, Pair, Value, matched
from leagues.moving.comparison.teams import TeamPairs, pair_teams
from leagues.rules.match.results import Score
from leagues.rules.names import spaceless_key
from leagues.rules.season.bowlers import BowlerFigures, BowlerNight
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import HIGHS
from leagues.setup.sheets import Sheet, SheetBowler, Shown

_BOWLER_FIGURES = ("games", "pins", "average", "entering", "handicap", "won", *HIGHS)
_LETTERS_ALIKE = {"b": "a", "x": ""}


class Pairs(NamedTuple):
    teams: TeamPairs
    bowlers: list[Pair[BowlerFigures]]
    only_theirs: list[str]
    only_ours: list[str]


def night_of_week(figures: BowlerFigures, week: int) -> BowlerNight | None:
    return next((night for night in figures.nights if night.week == week), None)


def pair_up(sheet: Sheet, result: SeasonResult, week: int) -> Pairs:
    teams, found = pair_teams(sheet, result, week), _bowlers(sheet, result, week)
    listed = {each.bowler.player for each in found.values()}
    unlisted = [each for each in result.bowlers(week) if each.games and each.bowler.player not in listed]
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
    return Pairs(
        teams,
        [
            Pair(ours.bowler.name, ours, _of_bowler(ours, shown, week, is_used=is_used))
            for ours, shown in rows
        ],
        teams.only_theirs + [bowler.name for bowler in sheet.bowlers if bowler.entry not in found],
        teams.only_ours + [each.bowler.name for each in unlisted if sheet.bowlers],
    )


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
        found |= matched({each.entry: each.name for each in bowlers if each.entry not in found}, free)
    return {entry: ours[player] for entry, player in found.items()}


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
        "entering": ours.bowler.entering_average,
        "won": ours.points,
    }
    # With no average there is no handicap yet, whatever a program prints in its place.
    roles = [
        role for role in _BOWLER_FIGURES if role in theirs and (role != "handicap" or own[role] is not None)
    ]
    figures = {
        role: Figure((own[role] if role in own else getattr(ours, role)) or 0, theirs[role]) for role in roles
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
