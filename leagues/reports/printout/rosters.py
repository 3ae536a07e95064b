"""The report's rosters and substitutes."""

from collections.abc import Iterator, Sequence

from leagues.reports.printout.teams import game_columns, rosters_after
from leagues.reports.printout.value import AVERAGE, BOOK, NAME, POINTS, ROSTERS, Cell, Column, Section, Table
from leagues.rules.averages import ENTERING
from leagues.rules.facts import BOWLED, EXTRA, INJURED, PACER
from leagues.rules.match.results import Score
from leagues.rules.points import points_number
from leagues.rules.season.bowlers import BowlerFigures, BowlerNight
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import Rules

_FEWEST_HALVED = 9


def rosters_section(season: SeasonResult, week: int, *, compact: bool = False) -> Section:
    rules, rosters = season.weeks[week].rules, rosters_after(season, week)
    unused = [] if season.rules_after(week).has_own_handicaps else ["Next hcp"]
    tables = [
        _table(rules, week, f"{team.number} · {team.name}", rosters[team.id])
        for team in season.facts.teams
        if rosters[team.id]
    ]
    if substitutes := [each for each in rosters[None] if each.games or each.nights]:
        substitutes.sort(key=lambda each: each.bowler.name.casefold())
        half = (len(substitutes) + 1) // 2
        is_halved = compact and len(substitutes) >= _FEWEST_HALVED
        parts = [substitutes[:half], substitutes[half:]] if is_halved else [substitutes]
        tables += [_table(rules, week, "Substitutes", part) for part in parts]
    has_book = any(isinstance(row[2], str) for table in tables for row in table.rows)
    footnote = (
        "Next avg is the average used next week"
        f"{f', and {BOOK} marks a book (entering) average' * has_book}. "
        f"The last columns are week {week}’s scratch scores: "
        "a153 is an absent score, and p153 a partial game."
    )
    if any(side.extras for match in season.weeks[week].matches for side in match.sides):
        footnote += " x153 is an extra score, and (153) a pacer’s."
    if any(game.status == INJURED for match in season.weeks[week].matches for game in match.facts.games):
        footnote += " i153 was worked out for an injured bowler."
    if rules.has_floor:
        footnote += " Next avg counts each game as at least the league’s floor."
    tables = [table.without(*unused) for table in tables]
    return Section(ROSTERS, "Rosters", tables, across=2 if compact else 1, footnote=footnote)


def _table(rules: Rules, week: int, title: str, bowlers: Sequence[BowlerFigures]) -> Table:
    columns = [
        Column("Bowler", NAME),
        Column("Avg"),
        Column("Next avg", AVERAGE),
        *map(Column, ["Next hcp", "Pins", "Games", "High game", "High series"]),
        Column("Points", POINTS),
        *game_columns(rules),
        Column("Total"),
    ]
    table = Table(title, columns, [row for bowler in bowlers for row in _rows(rules, week, bowler)])
    return table if rules.so_far.has_individual_points else table.without("Points")


def _rows(rules: Rules, week: int, each: BowlerFigures) -> Iterator[list[Cell]]:
    """A bowler's row, and one more for each other team that they bowled for that week."""
    nights = [night for night in each.nights if night.week == week]
    nights.sort(key=lambda night: night.side.team.id != each.bowler.team)
    season_figures: list[Cell] = [
        each.average,
        f"{BOOK}{each.next_average}" if each.next.source == ENTERING else each.next_average,
        each.next_handicap,
        each.pins,
        each.games,
        each.high_game,
        each.high_series,
        points_number(each.points),
    ]
    yield [each.bowler.name, *season_figures, *_scores(rules, nights[0] if nights else None)]
    for night in nights[1:]:
        name = f"{each.bowler.name}, for {night.side.team.name}"
        yield [name, *[None] * len(season_figures), *_scores(rules, night)]


def _scores(rules: Rules, night: BowlerNight | None) -> list[Cell]:
    games: list[Cell] = [None] * rules.games_per_night
    scores = [score for score in night.scores if score.score is not None] if night else []
    for score in scores:
        games[score.game.number - 1] = score.score if score.game.status == BOWLED else _marked(score)
    return [*games, sum(score.score or 0 for score in scores) if scores else None]


def _marked(score: Score) -> str:
    return {EXTRA: "x{}", PACER: "({})"}.get(score.game.status, "{}").format(score.text)
