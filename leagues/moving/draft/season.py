"""A sheet's teams and bowlers, as they will be stored."""

import datetime
from dataclasses import replace
from itertools import count
from typing import Any

from leagues.moving.draft.periods import POINTS, UNSPLIT, Figures, Split, by_period, printed
from leagues.rules.facts import RegistrationFacts, SeasonFacts, TeamFacts, WeekFacts, as_carried
from leagues.rules.points import ZERO
from leagues.rules.season import SeasonResult, replay
from leagues.rules.settings import HIGHS, Rules
from leagues.setup.sheets import Sheet, SheetBowler, SheetTeam


def teams_of(sheet: Sheet) -> list[SheetTeam]:
    """Each with a number of its own, and true entering averages."""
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


def carried_by(team: SheetTeam, rules: Rules, split: Split = UNSPLIT) -> dict[str, Any]:
    """A team's fields, from its rows of the standings."""
    segment, year = (_with_both_pins(figures, rules) for figures in by_period(team, split))
    if split.week + 1 in split.restarts:
        segment, year = {}, {**segment, **year}
    earlier = {role: max(total - segment.get(role, ZERO), ZERO) for role, total in year.items()}
    highs = {key: max(figures.get(key, ZERO) for figures in printed(team)) for key in HIGHS}
    figures = {
        prefix + role: figure if role in (*POINTS, "games_won") else int(figure)
        for prefix, own in (("", {**segment, **highs}), ("earlier_", earlier))
        for role, figure in own.items()
    }
    return {"number": team.number, "name": team.name, "division": team.division} | as_carried(figures)


def _with_both_pins(figures: Figures, rules: Rules) -> Figures:
    """A scratch league's sheet has one column for the two."""
    pins = figures.get("scratch_pins") or figures.get("handicap_pins")
    return (
        {**figures, "scratch_pins": pins, "handicap_pins": pins}
        if pins and not rules.has_handicaps
        else figures
    )


def facts_of(bowler: SheetBowler, team: int | None = None) -> RegistrationFacts:
    """Its entry stands in for a player's id."""
    fields = bowler._asdict()
    return RegistrationFacts(player=fields.pop("entry"), code="", team=team, **fields)


def result_of(sheet: Sheet, rules: Rules, split: Split = UNSPLIT) -> SeasonResult:
    """The season before its first week here, which is all that it needs of a schedule."""
    teams, first = teams_of(sheet), split.week + 1
    return replay(
        SeasonFacts(
            rules,
            [
                TeamFacts(id=team.number or 0, **carried_by(team, rules, split))
                for team in teams
                if not team.is_substitutes
            ],
            [facts_of(bowler, team.number) for team in teams for bowler in team.bowlers],
            weeks=[WeekFacts(first, first, datetime.date.max, segment=split.segment_of(first))]
            if split.restarts
            else [],
        )
    )
