"""How many games make a night, and how many bowl them for a team."""

from math import ceil
from statistics import median

from leagues.moving.draft.findings import Finding
from leagues.moving.draft.periods import printed, ranked
from leagues.rules.averages import Pinfall, handicap_for
from leagues.rules.settings import MAX_GAMES_A_NIGHT, MAX_LINEUP, Rules
from leagues.rules.wording.phrases import counted
from leagues.setup.sheets import Sheet

_UNSHOWN = "The bowlers’ games do not show it."
# Some bowlers leave early, and a few bowl twice in a week.
_WHOLE_NIGHTS, _KEENEST = 0.75, 0.98
# Absences leave a lineup short of its games, and a team's pins are not quite its bowlers'.
_MOST_MISSED, _MOST_OVER, _PINS_OFF = 0.4, 0.1, 0.2
# Where nobody has bowled most weeks, the games are not those of the whole season.
_REGULAR = 0.7


def find_games(sheet: Sheet, week: int) -> Finding:
    """The number that divides the bowlers' games, and fits the most that they have had time to bowl."""
    options = {str(each): {"games_per_night": each} for each in range(1, MAX_GAMES_A_NIGHT + 1)}
    games = sorted(bowler.carried_games for bowler in sheet.bowlers if bowler.carried_games)
    if not games:
        return Finding(_UNSHOWN, options)
    most = games[int(_KEENEST * (len(games) - 1))]
    whole = {night: sum(each % night == 0 for each in games) for night in range(1, MAX_GAMES_A_NIGHT + 1)}
    dividing = [night for night, count in whole.items() if count >= _WHOLE_NIGHTS * len(games)]
    for night in dividing:
        # Where many have missed no week, a longer night can divide their games by chance.
        possible = week * night
        if most == possible or (night == dividing[-1] and most < possible < 2 * games[-1]):
            how = (
                f"The most that anyone has bowled is {counted(games[-1], 'game')} in {counted(week, 'week')}"
            )
            multiples = f", and {whole[night]} of {len(games)} bowlers have a multiple of {night}" * (
                night > 1
            )
            return Finding(f"{how}{multiples}.", options, str(night))
    return Finding(_UNSHOWN, options)


def find_team_size(sheet: Sheet, week: int, rules: Rules) -> Finding:
    """A roster can be longer than a lineup, so this goes by how much was bowled."""
    options = {str(each): {"team_size": each} for each in range(1, MAX_LINEUP + 1)}
    teams, games = sum(not team.is_substitutes for team in sheet.teams), week * rules.games_per_night
    bowled = [bowler.carried_games for bowler in sheet.bowlers]
    if not teams or max(bowled, default=0) < _REGULAR * games:
        return Finding(_UNSHOWN, options)
    by_games, by_pins = sum(bowled) / teams / games, games_in_pins(sheet, rules) / games
    size = round(by_pins)
    if abs(by_pins - size) <= _PINS_OFF and -_PINS_OFF <= size - by_games < 1:
        how = f"The teams’ pins point to {by_pins:.1f} bowlers a game, and the bowlers’ games agree."
    elif (size := ceil(by_games - _MOST_OVER)) - by_games <= _MOST_MISSED and by_pins < size:
        how = f"The bowlers’ games point to {by_games:.1f} bowlers a team."
    else:
        return Finding(
            f"The bowlers’ games point to {by_games:.1f} bowlers a team, which is not enough to tell.",
            options,
        )
    return Finding(how, options, str(size) if str(size) in options else "")


def games_in_pins(sheet: Sheet, rules: Rules) -> float:
    """How many of its own bowlers' games a team's pins would take, or 0 if the sheet does not show."""
    found = []
    for team in ranked(sheet):
        tables = printed(team)
        figures = {**tables.segment, **tables.year}
        average = Pinfall.total(
            Pinfall(each.carried_pins, each.carried_games) for each in team.bowlers
        ).average
        if average and figures.get("scratch_pins"):
            found.append(int(figures["scratch_pins"]) / average)
        elif average and figures.get("handicap_pins"):
            found.append(int(figures["handicap_pins"]) / max(average + handicap_for(rules, average), 1))
    return median(found or [0])
