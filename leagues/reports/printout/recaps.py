"""Blank recap sheets for a coming night, with lineups and handicaps filled in."""

from collections.abc import Sequence

from leagues.models import Season
from leagues.reports.printout.build import headed
from leagues.reports.printout.teams import game_columns, rosters_after
from leagues.reports.printout.value import BOX, NAME, RECAP, Cell, Column, Printout, Section, Table, lanes
from leagues.rules.averages import InForce, difference_handicap, full_lineup
from leagues.rules.facts import night_of
from leagues.rules.match.results import MatchResult, SideResult
from leagues.rules.season.bowlers import BowlerFigures, figures
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult
from leagues.rules.settings import Rules
from leagues.rules.wording.explain import explain_terms


def build_recaps(season: Season, result: SeasonResult, week: WeekResult) -> Printout:
    rosters = rosters_after(result, week.number)
    sections = []
    for match in week.matches:
        lineups = [_lineup(result, week, match, side, rosters[side.team.id]) for side in match.sides]
        # A difference from a drawn team is known only from its lineup on the night.
        is_known = not (match.drawn and week.rules.team_difference)
        tables = [
            _table(
                week.rules, side, lineup, _team_handicap(week.rules, lineup, lineups) if is_known else None
            )
            for side, lineup in zip(match.sides, lineups, strict=True)
        ]
        title = f"Lanes {lanes(match.facts.lane)}, week {week.number}" + " (bye)" * match.bye
        title += f", against {match.drawn.team.name}" if match.drawn else ""
        across = 2 if week.rules.games_per_night <= 3 else 1
        sections.append(Section(RECAP, title, tables, across, footnote=" ".join(explain_terms(week.rules))))
    return headed(season, result, week, "Recap sheets", sections)


def _lineup(
    result: SeasonResult,
    week: WeekResult,
    match: MatchResult,
    side: SideResult,
    roster: Sequence[BowlerFigures],
) -> list[InForce]:
    """The lineup that has been set, or else the roster."""
    if side.facts.games:
        return [score.in_force for score in side.games[0].scores]
    night = night_of(week.date, match.facts.date)
    lineup = []
    for each in roster:
        held = figures(week.rules, each.bowler, result.nights[each.bowler.player], night).next
        override = side.facts.handicap_overrides.get(each.bowler.player)
        lineup.append(held._replace(handicap=override.handicap, override=override) if override else held)
    return full_lineup(week.rules, lineup)


def _awaits_handicap(held: InForce) -> bool:
    return held.new and not held.override


def _team_handicap(rules: Rules, own: list[InForce], lineups: list[list[InForce]]) -> int | None:
    """A team's handicap, or None while it depends on what a new bowler bowls tonight."""
    if not rules.team_difference:
        return None if any(map(_awaits_handicap, own)) else sum(held.handicap for held in own)
    if any(held.new for lineup in lineups for held in lineup):
        return None
    highest = max(sum(held.basis for held in lineup) for lineup in lineups)
    given = sum(held.handicap for held in own if held.override)
    return given + difference_handicap(rules, sum(held.basis for held in own), highest)


def _table(rules: Rules, side: SideResult, lineup: list[InForce], handicap: int | None) -> Table:
    games = rules.games_per_night
    columns = [Column("Bowler", NAME), Column("Avg"), Column("Hcp"), *game_columns(rules, BOX)]
    columns.append(Column("Total", BOX))
    rows: list[list[Cell]] = [
        [
            held.bowler.name if held.bowler else "Vacant",
            "new" if held.new else held.basis,
            None if _awaits_handicap(held) else held.handicap,
        ]
        for held in lineup
    ]
    rows += [["Sub:"], ["Scratch total"]]
    if rules.has_handicaps:
        series = None if handicap is None else handicap * games
        rows += [["Handicap", None, None, *[handicap] * games, series], ["Total"]]
    if not rules.terms.is_on_pins:
        rows += [["Points won"]]
    rows += [["Captain’s initials"]]
    rows = [[*row, *[None] * (len(columns) - len(row))] for row in rows]
    table = Table(f"{side.team.number} · {side.team.name}", columns, rows)
    return table if rules.has_own_handicaps else table.without("Hcp")
