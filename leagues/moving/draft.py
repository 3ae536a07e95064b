"""The season that a pasted sheet would make. Nothing here is stored."""

from dataclasses import replace
from itertools import count
from typing import Any

from leagues.rules.averages import in_force
from leagues.rules.facts import RegistrationFacts, SeasonFacts, TeamFacts, as_carried
from leagues.rules.handicap_search import Row, Search, find_handicap_rules
from leagues.rules.season import SeasonResult, replay
from leagues.rules.settings import HIGHS, Rules
from leagues.rules.words import listed
from leagues.setup.roster_text import PastedBowler, PastedSheet, PastedTeam

_MOST_NAMED = 6


def teams_of(sheet: PastedSheet) -> list[PastedTeam]:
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


def _with_entering_average(bowler: PastedBowler, sheet: PastedSheet) -> PastedBowler:
    """The average on the sheet is an entering one only if the pins and games do not make it."""
    shown = sheet.shown.get(bowler.line)
    if not shown or shown.is_book_average or "entering" in shown.figures or not bowler.carried_games:
        return bowler
    is_current = abs(bowler.carried_pins / bowler.carried_games - (bowler.entering_average or 0)) < 1
    return bowler._replace(entering_average=None) if is_current else bowler


def carried_by(team: PastedTeam, rules: Rules) -> dict[str, Any]:
    """A team's fields, from its row of the standings."""
    figures = dict(team.standing)
    if not rules.has_handicaps and (pins := figures.get("scratch_pins") or figures.get("handicap_pins")):
        figures |= {"scratch_pins": pins, "handicap_pins": pins}
    points = {name: figures[name] for name in ("won", "lost", "unearned") if name in figures}
    whole = {
        name: int(figures[name]) for name in ("scratch_pins", "handicap_pins", *HIGHS) if name in figures
    }
    return {"number": team.number, "name": team.name, "division": team.division} | as_carried(points | whole)


def facts_of(bowler: PastedBowler, team: int | None = None) -> RegistrationFacts:
    """Its line stands in for a player's id."""
    fields = bowler._asdict()
    return RegistrationFacts(player=fields.pop("line"), code="", team=team, **fields)


def result_of(sheet: PastedSheet, rules: Rules) -> SeasonResult:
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


def search_handicaps(sheet: PastedSheet, rules: Rules) -> tuple[list[Row], Search]:
    """The rows that have a handicap, and the rules that explain them.

    A sheet can show a bowler's true average while the entering one still sets the handicap. Both are tried.
    """
    shown_rows, forced_rows = [], []
    for bowler in (bowler for team in teams_of(sheet) for bowler in team.bowlers):
        figures = sheet.shown[bowler.line].figures if bowler.line in sheet.shown else {}
        forced = in_force(rules, facts_of(bowler)).average
        if "handicap" in figures and (average := figures.get("average", forced)):
            shown_rows.append(Row(bowler.name, average, figures["handicap"], bowler.division))
            forced_rows.append(shown_rows[-1]._replace(average=forced or average))
    tries = [shown_rows] if shown_rows == forced_rows else [shown_rows, forced_rows]
    searches = [(rows, find_handicap_rules(rows, rules)) for rows in tries]
    return max(searches, key=lambda pair: [each.explained for each in pair[1].candidates[:1]])


def lacks_of(sheet: PastedSheet, rules: Rules) -> list[str]:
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
    return lacks


def _named(teams: list[PastedTeam]) -> str:
    return f"{len(teams)} teams" if len(teams) > _MOST_NAMED else listed([team.name for team in teams])
