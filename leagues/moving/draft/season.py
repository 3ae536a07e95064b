"""A sheet's teams and bowlers, as they will be stored."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import count
from typing import Any

from leagues.moving.draft.periods import POINTS, Figures, Split, by_period, contested, printed
from leagues.rules.facts import RegistrationFacts, SeasonFacts, TeamFacts, WeekFacts, as_carried
from leagues.rules.points import ZERO
from leagues.rules.season.replay import SeasonResult, replay
from leagues.rules.settings import HIGHS, MAX_SCORE, Rules
from leagues.setup.sheets import Sheet, SheetBowler, SheetTeam

_HALF = 0.5


def teams_of(sheet: Sheet, rules: Rules | None = None) -> list[SheetTeam]:
    """Each with a number of its own, and true entering averages."""
    numbers = [team.number for team in sheet.teams]
    free = (number for number in count(1) if number not in numbers)
    drops = (
        dict.fromkeys(held_up(sheet, rules), rules.drop_limit)
        if rules and rules.drop_limit is not None
        else {}
    )
    return [
        replace(
            team,
            number=team.number
            if team.is_substitutes or (team.number and numbers.index(team.number) == at)
            else next(free),
            bowlers=[_with_entering_average(bowler, sheet, drops) for bowler in team.bowlers],
            standing=_with_lost(team.standing, [each.standing for each in sheet.teams], rules),
            year=_with_lost(team.year, [each.year for each in sheet.teams], rules),
            segment=_with_lost(team.segment, [each.segment for each in sheet.teams], rules),
        )
        for at, team in enumerate(sheet.teams)
    ]


def _with_lost(own: dict[str, Decimal], table: Sequence[Figures], rules: Rules | None) -> dict[str, Decimal]:
    """Where only points won are printed, and they show that every match was bowled, the rest were lost."""
    rows = [figures for figures in table if figures]
    if not (rules and rules.points_on_offer and "won" in own) or any("lost" in figures for figures in rows):
        return own
    total = contested(rows)
    is_complete = total % rules.points_on_offer == 0 and all(each.get("won", ZERO) <= total for each in rows)
    return own | {"lost": total - own["won"]} if is_complete else own


def _with_entering_average(bowler: SheetBowler, sheet: Sheet, drops: Mapping[int, int]) -> SheetBowler:
    """The average on the sheet is an entering one only if the pins and games do not make it.

    `drops` are how far below their entering averages the held ones stand, by entry.
    """
    shown = sheet.shown.get(bowler.entry)
    if not shown or shown.is_book_average or "entering" in shown.figures or not bowler.carried_games:
        return bowler
    if bowler.entry in drops:
        return bowler._replace(
            entering_average=min(shown.figures["average"] + drops[bowler.entry], MAX_SCORE)
        )
    is_current = abs(bowler.carried_pins / bowler.carried_games - (bowler.entering_average or 0)) < 1
    return bowler._replace(entering_average=None) if is_current else bowler


def held_up(sheet: Sheet, rules: Rules) -> list[int]:
    """The entries whose own average stands above what they bowled, as under a drop limit."""
    gaps = {
        bowler.entry: shown.figures["average"] - bowler.carried_pins / bowler.carried_games
        for bowler in sheet.bowlers
        if (shown := sheet.shown.get(bowler.entry)) and "average" in shown.figures
        if bowler.carried_games >= rules.entering_average_games and not shown.is_book_average
    }
    drops_fractions = any(gap <= -_HALF for gap in gaps.values())
    return [entry for entry, gap in gaps.items() if gap > (0 if drops_fractions else _HALF)]


def carried_by(team: SheetTeam, rules: Rules, split: Split) -> dict[str, Any]:
    """A team's fields, from its rows of the standings."""
    segment, year = (_with_both_pins(figures, rules) for figures in by_period(team, split))
    if split.week + 1 in split.restarts:
        segment, year = {}, {**segment, **year}
    earlier = {role: max(total - segment.get(role, ZERO), ZERO) for role, total in year.items()}
    tables = printed(team)
    highs = {key: max(figures.get(key, ZERO) for figures in tables) for key in HIGHS}
    has_both = any(earlier.values()) and (team.year or team.segment)
    own_highs = {key: tables.segment[key] for key in HIGHS if has_both and all(key in it for it in tables)}
    figures = {
        prefix + role: figure if role in (*POINTS, "games_won") else int(figure)
        for prefix, own in (("", {**segment, **highs}), ("earlier_", earlier), ("segment_", own_highs))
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


def result_of(sheet: Sheet, rules: Rules, split: Split) -> SeasonResult:
    """The season before its first week here, which is all that it needs of a schedule."""
    teams, first = teams_of(sheet, rules), split.week + 1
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
