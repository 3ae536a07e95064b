"""Blank recap sheets for a coming night, with lineups and handicaps filled in."""

from collections.abc import Sequence

from leagues.models import Season
from leagues.reports.printout.build import headed
from leagues.reports.printout.teams import game_columns, rosters_after
from leagues.reports.printout.value import (
    BOX,
    MATCHES,
    NAME,
    RECAP,
    Cell,
    Column,
    Printout,
    Section,
    Table,
    lanes,
)
from leagues.reports.rules.surnames import by_surname
from leagues.rules.averages import InForce, difference_handicap, full_lineup
from leagues.rules.match.results import MatchResult, SideResult
from leagues.rules.season.bowlers import BowlerFigures
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult
from leagues.rules.settings import Rules
from leagues.rules.wording.explain import explain_terms
from leagues.rules.wording.lineups import as_listed

_BOWLER = [Column("Bowler", NAME), Column("Avg"), Column("Hcp")]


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
        across = 2 if week.rules.games_per_night <= 3 and not _has_own_points(week.rules) else 1
        reserves = [
            row
            for side, lineup in zip(match.sides, lineups, strict=True)
            for row in _reserves(result, week, match, side, rosters[side.team.id], lineup)
        ]
        if reserves:
            table = Table("Reserves", [*_BOWLER, Column("Team", NAME)], reserves)
            tables.append(table if week.rules.has_own_handicaps else table.without("Hcp"))
        sections.append(Section(RECAP, title, tables, across, footnote=" ".join(explain_terms(week.rules))))
    if sections and rosters[None]:
        sections.append(_substitutes(result, week, rosters[None]))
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
        return [as_listed(score) for score in side.games[0].scores]
    return full_lineup(week.rules, _on_the_night(result, week, match, side, roster))


def _on_the_night(
    result: SeasonResult,
    week: WeekResult,
    match: MatchResult,
    side: SideResult,
    roster: Sequence[BowlerFigures],
) -> list[InForce]:
    bowlers = []
    for each in roster:
        held = result.brought_to(each.bowler.player, week, match.facts.date)
        override = side.facts.handicap_overrides.get(each.bowler.player)
        bowlers.append(held._replace(handicap=override.handicap, override=override) if override else held)
    return bowlers


def _reserves(
    result: SeasonResult,
    week: WeekResult,
    match: MatchResult,
    side: SideResult,
    roster: Sequence[BowlerFigures],
    lineup: Sequence[InForce],
) -> list[list[Cell]]:
    """The rest of the roster, less those whom someone stands in for."""
    placed = {game.replaces for game in side.facts.games if game.number == 1}
    placed |= {held.bowler.player for held in lineup if held.bowler}
    others = [each for each in roster if each.bowler.player not in placed]
    return [
        [*_bowler_cells(held), side.team.name] for held in _on_the_night(result, week, match, side, others)
    ]


def _substitutes(result: SeasonResult, week: WeekResult, bowlers: Sequence[BowlerFigures]) -> Section:
    in_order = sorted(bowlers, key=lambda each: by_surname(each.bowler.name))
    rows = [_bowler_cells(result.brought_to(each.bowler.player, week)) for each in in_order]
    table = Table("", _BOWLER, rows)
    table = table if week.rules.has_own_handicaps else table.without("Hcp")
    return Section(MATCHES, f"Substitutes, week {week.number}", [table], across=3)


def _bowler_cells(held: InForce) -> list[Cell]:
    return [
        held.bowler.name if held.bowler else "Vacant",
        "new" if held.new else held.basis,
        None if _awaits_handicap(held) else held.handicap,
    ]


def _has_own_points(rules: Rules) -> bool:
    return rules.has_individual_points and not rules.terms.is_on_pins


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
    columns = [*_BOWLER, *game_columns(rules, BOX), Column("Total", BOX)]
    rows: list[list[Cell]] = [*map(_bowler_cells, lineup), ["Sub:"], ["Scratch total"]]
    if rules.has_handicaps:
        series = None if handicap is None else handicap * games
        rows += [["Handicap", None, None, *[handicap] * games, series], ["Total"]]
    if not rules.terms.is_on_pins:
        rows += [["Points won"]]
    rows += [["Captain’s initials"]]
    rows = [[*row, *[None] * (len(columns) - len(row))] for row in rows]
    table = Table(f"{side.team.number} · {side.team.name}", columns, rows)
    table = _with_points_boxes(rules, table) if _has_own_points(rules) else table
    return table if rules.has_own_handicaps else table.without("Hcp")


def _with_points_boxes(rules: Rules, table: Table) -> Table:
    """A box after each score that wins individual points."""
    columns: list[Column] = []
    rows: list[list[Cell]] = [[] for _ in table.rows]
    for at, column in enumerate(table.columns):
        points = rules.individual_series_points if column.label == "Total" else rules.individual_game_points
        boxes = column.kind == BOX and points > 0
        columns += [column, *[Column("Pts", BOX)] * boxes]
        for row, cells in zip(rows, table.rows, strict=True):
            row += [cells[at], *[None] * boxes]
    return table._replace(columns=columns, rows=rows)
