"""What a mid-season start usually carries in, and a sheet does not give."""

from leagues.moving.draft.periods import SEGMENT, Split, contested, printed, ranked
from leagues.moving.draft.season import teams_of
from leagues.rules.season.awards import high_keys
from leagues.rules.settings import HIGHS, Rules
from leagues.rules.wording.phrases import listed
from leagues.setup.sheets import Sheet, SheetTeam

_MOST_NAMED = 6
_TYPE_THEM = "until you type them on each team’s page"


def gaps_of(sheet: Sheet) -> list[str]:
    """What is so much to lack that a move finishes only once it is agreed to."""
    teams = [team for team in sheet.teams if not team.is_substitutes]
    gaps = []
    if not ranked(sheet):
        gaps.append("There are no standings, so every team would start with no points.")
    elif unranked := [team for team in teams if not team.standing]:
        gaps.append(f"No row of the standings was found for {_named(unranked)}.")
    elif not contested([team.standing for team in teams]):
        gaps.append("The standings give no points, so every team would start with none.")
    if not sheet.bowlers:
        gaps.append("There are no bowlers, so every team would start with an empty roster.")
    elif empty := [team for team in teams if not team.bowlers]:
        gaps.append(f"No bowlers were found for {_named(empty)}.")
    if sheet.bowlers and not any(bowler.carried_games for bowler in sheet.bowlers):
        gaps.append("No bowler has pins and games, so each average would count as an entering one.")
    return gaps


def lacks_of(sheet: Sheet, rules: Rules, split: Split) -> list[str]:
    """The lesser figures that will start from nothing."""
    given = {role for team in teams_of(sheet, rules) for figures in printed(team) for role in figures}
    words = {"lost": "points lost", "scratch_pins": "scratch pins", "handicap_pins": "pins with handicap"}
    if not rules.has_handicaps and given & {"scratch_pins", "handicap_pins"}:
        given |= {"scratch_pins", "handicap_pins"}
    lacks = []
    if given and (missing := [text for role, text in words.items() if role not in given]):
        lacks.append(f"The standings give no {listed(missing)}. They start at 0, {_TYPE_THEM}.")
    part = "half" if len(split.restarts) == 1 else "segment"
    for kind, period in split.periods.items() if split.has_restarted else ():
        if period == SEGMENT:
            whose = f"this {part}’s. The year’s lack the earlier weeks"
        elif split.week + 1 not in split.restarts:
            whose = f"the year’s. This {part}’s start at 0"
        else:
            continue
        lacks.append(f"The {kind.replace('_', ' ')} on the sheet are {whose}, {_TYPE_THEM}.")
    if rules.drop_limit is not None and not any("entering" in each.figures for each in sheet.shown.values()):
        lacks.append(
            "The drop limit applies only to those who have an entering average, and the sheet shows few. "
            "Type the others on each bowler’s page."
        )
    return lacks + _lacking_highs(sheet, given, rules)


def _lacking_highs(sheet: Sheet, of_teams: set[str], rules: Rules) -> list[str]:
    given = {
        "bowlers": {role for each in sheet.shown.values() for role in each.figures},
        "teams": of_teams if rules.team_size > 1 else set(),
    }
    highs = {"bowlers": high_keys(rules, of_teams=False), "teams": high_keys(rules, of_teams=True)}
    return [
        f"The sheet gives the {who} no high {listed(missing)}, so those lists will start with next week."
        for who, roles in given.items()
        if roles and (missing := [HIGHS[key] for key in highs[who] if key not in roles])
    ]


def _named(teams: list[SheetTeam]) -> str:
    return f"{len(teams)} teams" if len(teams) > _MOST_NAMED else listed([team.name for team in teams])
