"""The points on offer in a match, and what they are given for."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from leagues.moving.draft.findings import Finding, one_of
from leagues.moving.draft.periods import contested, printed, ranked
from leagues.rules.points import format_points
from leagues.rules.settings import MAX_POINTS, Rules
from leagues.rules.wording.phrases import counted
from leagues.setup.rules.presets import PRESETS
from leagues.setup.sheets import Sheet

POINT_SETTINGS = ("game_points", "series_points", "individual_game_points", "individual_series_points")
# Byes and make-ups leave the points a little short.
_MOST_OFF = Decimal("0.03")
_MOST_OFFERED = 8


class _Share(NamedTuple):
    game: int
    series: int


_NONE = _Share(0, 0)
_USUAL_INDIVIDUAL = (_Share(1, 1), _Share(1, 0))


def points_a_night(sheet: Sheet, week: int) -> int | None:
    """None unless the year's points come to a whole number a week."""
    each = contested([printed(team).year for team in ranked(sheet)]) / week
    return round(each) if each and abs(each - round(each)) <= _MOST_OFF * each else None


def find_points(sheet: Sheet, week: int, rules: Rules) -> Finding:
    """`rules` give the games and the team size. Their own points are offered too, if they fit."""
    total, individual = points_a_night(sheet, week), _individual_points(sheet, rules)
    ways = list(_ways(total, individual, rules))[:_MOST_OFFERED] if total else []
    if total and individual and not ways and (own := list(_ways(total, 0, rules))):
        how = f"A team’s {total} points a week are too few to include each bowler’s {individual}."
        return Finding(how, {points_in_words(way): way for way in own})
    if rules.points_on_offer == total and not individual:
        ways.append(points_of(rules))
    if not ways:
        how = "The sheet does not show it: the teams’ points do not come to a usual number a week."
        usual = [points_of(each) for each in (rules, *(preset.rules for preset in PRESETS.values()))]
        return Finding(how, {points_in_words(way): way for way in usual})
    options = {points_in_words(way): way for way in ways}
    how = f"A team has bowled for {counted(total or 0, 'point')} a week"
    how += f", and each bowler for {individual}." if individual else "."
    return one_of(how + " This is the only usual way to share them." * (len(options) == 1), options)


def points_of(rules: Rules) -> dict[str, Any]:
    settings = rules.to_dict()
    return {name: settings[name] for name in POINT_SETTINGS}


def points_in_words(settings: Mapping[str, Any]) -> str:
    game, series, own_game, own_series = (
        format_points(Decimal(str(settings[name]))) for name in POINT_SETTINGS
    )
    individual = f"; each bowler {own_game} a game and {own_series} for the series"
    return f"{game} a game and {series} for the series" + individual * ((own_game, own_series) != ("0", "0"))


def _individual_points(sheet: Sheet, rules: Rules) -> int:
    """What one bowler bowls for in a night."""
    rows = [
        (sheet.shown[bowler.entry].figures, bowler.carried_games)
        for bowler in sheet.bowlers
        if bowler.entry in sheet.shown and bowler.carried_games
    ]
    won, lost = (sum(figures.get(role, 0) for figures, _ in rows) for role in ("won", "lost"))
    games = sum(games for _, games in rows)
    return round((won + (lost or won)) * rules.games_per_night / games) if won else 0


def _ways(total: int, individual: int, rules: Rules) -> Iterator[dict[str, Any]]:
    """A sheet that prints no individual points may still count them."""
    games = rules.games_per_night
    unprinted = (_NONE, *_USUAL_INDIVIDUAL) if rules.team_size > 1 else (_NONE,)
    for own in _shares(individual, games) if individual else unprinted:
        left = total - (own.game * games + own.series) * rules.team_size
        for team in [_NONE] if individual and not left else _shares(left, games):
            yield dict(zip(POINT_SETTINGS, (*team, *own), strict=True))


def _shares(points: int, games: int) -> list[_Share]:
    """Leagues give whole points, and no more for the series than for all its games."""
    shares = [_Share(game, points - game * games) for game in range(1, min(points // games, MAX_POINTS) + 1)]
    usual = [each for each in shares if each.series <= min(each.game * games, MAX_POINTS)]
    return sorted(usual, key=lambda each: abs(each.game - each.series))
