"""The season that a pasted sheet would make. Nothing here is stored."""

from dataclasses import replace
from itertools import count
from statistics import mode
from typing import Any

from leagues.rules.averages import in_force
from leagues.rules.awards import high_keys
from leagues.rules.facts import RegistrationFacts, SeasonFacts, TeamFacts, as_carried
from leagues.rules.handicap_search import Row, Search, find_handicap_rules
from leagues.rules.points import format_points
from leagues.rules.season import SeasonResult, replay
from leagues.rules.settings import HIGHS, Rules
from leagues.rules.words import listed
from leagues.setup.sheets import Sheet, SheetBowler, SheetTeam
from leagues.setup.sheets.headings import POINT_ROLES

_MOST_NAMED = 6


def teams_of(sheet: Sheet) -> list[SheetTeam]:
    """The sheet's teams as they will be stored: each with a number of its own, and true entering averages."""
    numbers = [team.number for team in sheet.teams]
    free = (number for number in count(1) if number not in numbers)
    return [
        replace(
            team,
            number=team.number
            if team.is_substitutes or (team.number and numbers.index(team.number) == at)
            else next(free),
            bowlers=[_with_entering_average(bowler, sheet) for bowler in team.bowlers],
        )
        for at, team in enumerate(sheet.teams)
    ]


def _with_entering_average(bowler: SheetBowler, sheet: Sheet) -> SheetBowler:
    """The average on the sheet is an entering one only if the pins and games do not make it."""
    shown = sheet.shown.get(bowler.entry)
    if not shown or shown.is_book_average or "entering" in shown.figures or not bowler.carried_games:
        return bowler
    is_current = abs(bowler.carried_pins / bowler.carried_games - (bowler.entering_average or 0)) < 1
    return bowler._replace(entering_average=None) if is_current else bowler


def carried_by(team: SheetTeam, rules: Rules) -> dict[str, Any]:
    """A team's fields, from its row of the standings."""
    figures = dict(team.standing)
    if not rules.has_handicaps and (pins := figures.get("scratch_pins") or figures.get("handicap_pins")):
        figures |= {"scratch_pins": pins, "handicap_pins": pins}
    points = {name: figures[name] for name in ("won", "lost", "unearned") if name in figures}
    whole = {
        name: int(figures[name]) for name in ("scratch_pins", "handicap_pins", *HIGHS) if name in figures
    }
    return {"number": team.number, "name": team.name, "division": team.division} | as_carried(points | whole)


def facts_of(bowler: SheetBowler, team: int | None = None) -> RegistrationFacts:
    """Its entry stands in for a player's id."""
    fields = bowler._asdict()
    return RegistrationFacts(player=fields.pop("entry"), code="", team=team, **fields)


def result_of(sheet: Sheet, rules: Rules) -> SeasonResult:
    teams = teams_of(sheet)
    return replay(
        SeasonFacts(
            rules,
            [
                TeamFacts(id=team.number or 0, **carried_by(team, rules))
                for team in teams
                if not team.is_substitutes
            ],
            [facts_of(bowler, team.number) for team in teams for bowler in team.bowlers],
            weeks=[],
        )
    )


def search_handicaps(sheet: Sheet, rules: Rules) -> tuple[list[Row], Search]:
    """The rows that have a handicap, and the rules that explain them.

    A sheet can show a bowler's true average while the entering one still sets the handicap. Both are tried.
    """
    shown_rows, forced_rows = [], []
    for bowler in (bowler for team in teams_of(sheet) for bowler in team.bowlers):
        figures = sheet.shown[bowler.entry].figures if bowler.entry in sheet.shown else {}
        forced = in_force(rules, facts_of(bowler)).average
        if "handicap" in figures and (average := figures.get("average", forced)):
            shown_rows.append(Row(bowler.name, average, figures["handicap"], bowler.division))
            forced_rows.append(shown_rows[-1]._replace(average=forced or average))
    tries = [shown_rows] if shown_rows == forced_rows else [shown_rows, forced_rows]
    searches = [(rows, find_handicap_rules(rows, rules)) for rows in tries]
    return max(searches, key=lambda pair: [each.explained for each in pair[1].candidates[:1]])


def lacks_of(sheet: Sheet, rules: Rules) -> list[str]:
    """What a mid-season start usually carries in, and this sheet does not give."""
    teams = [team for team in sheet.teams if not team.is_substitutes]
    ranked = [team for team in teams if team.standing]
    lacks = []
    if not ranked:
        lacks.append("There are no standings, so every team would start with no points.")
    elif unranked := [team for team in teams if not team.standing]:
        lacks.append(f"No row of the standings was found for {_named(unranked)}.")
    if empty := [team for team in teams if not team.bowlers]:
        lacks.append(f"No bowlers were found for {_named(empty)}.")
    if sheet.bowlers and not any(bowler.carried_games for bowler in sheet.bowlers):
        lacks.append("No bowler has pins and games, so each average would count as an entering one.")
    words = {"lost": "points lost", "scratch_pins": "scratch pins", "handicap_pins": "pins with handicap"}
    given = {name for team in ranked for name in carried_by(team, rules)}
    if ranked and (missing := [text for name, text in words.items() if f"carried_{name}" not in given]):
        lacks.append(
            f"The standings give no {listed(missing)}. They start at 0, "
            "until you type them on each team’s page."
        )
    return lacks + _uneven_points(ranked) + _lacking_highs(sheet, ranked, rules)


def _uneven_points(ranked: list[SheetTeam]) -> list[str]:
    """Our standings are made from the same reading as theirs, so comparing them cannot show a misread."""
    contested = [
        (team, sum(team.standing.get(name, 0) for name in POINT_ROLES))
        for team in ranked
        if "lost" in team.standing
    ]
    usual = mode([points for _, points in contested] or [0])
    odd = [team for team, points in contested if points != usual]
    advice = "Unless a match is still to be made up, check the columns."
    return (
        [
            f"Points won and lost add up to {format_points(usual)} for most teams, "
            f"but not for {_named(odd)}. {advice}"
        ]
        if odd
        else []
    )


def _lacking_highs(sheet: Sheet, ranked: list[SheetTeam], rules: Rules) -> list[str]:
    given = {
        "bowlers": {role for each in sheet.shown.values() for role in each.figures},
        "teams": {role for team in ranked for role in team.standing if rules.team_size > 1},
    }
    highs = {"bowlers": high_keys(rules, of_teams=False), "teams": high_keys(rules, of_teams=True)}
    return [
        f"The sheet gives the {who} no high {listed(missing)}, so those lists will start with next week."
        for who, roles in given.items()
        if roles and (missing := [HIGHS[key] for key in highs[who] if key not in roles])
    ]


def _named(teams: list[SheetTeam]) -> str:
    return f"{len(teams)} teams" if len(teams) > _MOST_NAMED else listed([team.name for team in teams])
