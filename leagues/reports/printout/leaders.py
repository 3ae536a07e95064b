"""The report's top-three lists."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import floor

from leagues.reports.printout.value import HUNDREDTHS, LEADERS, NAME, POINTS, Cell, Column, Section, Table
from leagues.rules.bowlers import BowlerFigures, figures
from leagues.rules.season import SeasonResult
from leagues.rules.standings import Standing
from leagues.rules.weeks import WeekResult

_PLACES = 3
_MOST_ROWS = 8
_HIGHS = {
    "scratch game": "high_game",
    "scratch series": "high_series",
    "handicap game": "high_handicap_game",
    "handicap series": "high_handicap_series",
}

Entrant = tuple[str, Standing | BowlerFigures]


def leader_sections(season: SeasonResult, week: WeekResult, minimum_games: int) -> Iterator[Section]:
    bowlers = season.bowlers(week.number)
    weeks_teams = [Standing(side.team).after(side) for match in week.matches for side in match.sides]
    weeks_bowlers = [
        figures(season.rules, each.bowler, [n for n in each.nights if n.week == week.number], week.date)
        for each in bowlers
    ]
    sections = [
        _highs(season, f"Week {week.number} top scores", weeks_teams, weeks_bowlers),
        _highs(season, "Season high scores", season.standings(week.number), bowlers),
        _averages(season, bowlers, minimum_games),
    ]
    return (section for section in sections if section.tables)


def _highs(
    season: SeasonResult, title: str, teams: Sequence[Standing], bowlers: Sequence[BowlerFigures]
) -> Section:
    rules = season.rules
    tables = []
    if rules.team_size > 1:
        entrants = [(line.team.name, line) for line in teams]
        tables += _high_tables("Team ", entrants, handicap=bool(rules.handicap_percent))
    for prefix, members in _divisions(bowlers):
        named = [(each.bowler.name, each) for each in members]
        tables += _high_tables(prefix, named, handicap=rules.has_own_handicaps)
    return Section(LEADERS, title, tables, across=4)


def _high_tables(prefix: str, entrants: Sequence[Entrant], *, handicap: bool) -> list[Table]:
    tables = [
        _top(prefix + title, Column("Pins"), ((name, getattr(line, figure)) for name, line in entrants))
        for title, figure in _HIGHS.items()
        if handicap or "handicap" not in figure
    ]
    return [table for table in tables if table.rows]


def _averages(season: SeasonResult, bowlers: Sequence[BowlerFigures], minimum_games: int) -> Section:
    tables = []
    for prefix, members in _divisions(bowlers):
        averages = [
            (each.bowler, each.exact_average)
            for each in members
            if each.exact_average is not None and each.games >= minimum_games
        ]
        gains = [
            (bowler.name, average - bowler.entering_average)
            for bowler, average in averages
            if bowler.entering_average is not None and average > bowler.entering_average
        ]
        points = [(each.bowler.name, Fraction(each.points)) for each in members if each.points]
        tables += [
            _top(f"{prefix}high average", Column("Avg", HUNDREDTHS), ((b.name, avg) for b, avg in averages)),
            _top(f"{prefix}most improved", Column("Gain", HUNDREDTHS), gains),
            _top(f"{prefix}individual points", Column("Won", POINTS), points),
        ]
    return Section(
        LEADERS,
        "Season leaders",
        [table for table in tables if table.rows],
        across=3 if season.rules.has_individual_points else 4,
        footnote=f"Averages need {minimum_games} or more games. Gain is over the entering average.",
    )


def _divisions(bowlers: Sequence[BowlerFigures]) -> list[tuple[str, list[BowlerFigures]]]:
    """The words that start each division's titles, and its bowlers."""
    divisions: dict[str, list[BowlerFigures]] = {}
    for each in sorted(bowlers, key=lambda each: (not each.bowler.division, each.bowler.division.casefold())):
        divisions.setdefault(each.bowler.division.casefold(), []).append(each)
    if set(divisions) <= {""}:
        return [("", list(bowlers))]
    return [(f"{members[0].bowler.division or 'Others'}: ", members) for members in divisions.values()]


def _top(title: str, column: Column, scores: Iterable[tuple[str, Fraction | int | None]]) -> Table:
    """The best three, and whoever ties with the third."""
    ranked = sorted((-score, name) for name, score in scores if score is not None)
    best = {score for score, _ in ranked[:_PLACES]}
    rows: list[list[Cell]] = [[name, _cell(column, -score)] for score, name in ranked if score in best]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS - 1 :] = [[f"and {len(rows) - _MOST_ROWS + 1} more", _cell(column, -max(best))]]
    return Table(title[0].upper() + title[1:], [Column("Name", NAME), column], rows)


def _cell(column: Column, score: Fraction | int) -> Cell:
    if column.kind == HUNDREDTHS:
        return floor(score * 100) / 100
    return int(score) if score.denominator == 1 else float(score)
