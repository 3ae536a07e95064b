"""The report's team tables: standings, the week's results and next week's lanes."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from leagues.reports.printout.value import (
    LABEL,
    MATCHES,
    MOVE,
    NAME,
    NUMBER,
    POINTS,
    STANDINGS,
    TENTHS,
    Cell,
    Column,
    Section,
    Table,
    lanes,
    long_date,
)
from leagues.rules.averages import full_lineup
from leagues.rules.divisions import division_title
from leagues.rules.match.results import NOT_BEGUN, MatchResult, SideResult
from leagues.rules.points import points_number
from leagues.rules.season.bowlers import BowlerFigures
from leagues.rules.season.calendar import waiting_for
from leagues.rules.season.clinch import Outlook
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing, team_divisions
from leagues.rules.season.weeks import WeekResult
from leagues.rules.settings import Rules
from leagues.rules.wording.explain import explain_terms
from leagues.rules.wording.labels import week_tags
from leagues.rules.wording.phrases import listed

_STANDINGS_COLUMNS = [
    Column("Place"),
    Column("Move", MOVE),
    Column("No."),
    Column("Team", NAME),
    Column("Points", POINTS),
    Column("Won", POINTS),
    Column("Lost", POINTS),
    Column("Unearned", POINTS),
    Column("Bonus", POINTS),
    Column("Win %", TENTHS),
    Column("Matches won", POINTS),
    Column("Team avg"),
    Column("Team hcp"),
    Column("Pins + hcp"),
    Column("Scratch pins"),
    Column("High game"),
    Column("High series"),
]


def game_columns(rules: Rules, kind: str = NUMBER) -> list[Column]:
    return [Column(f"G{number}", kind) for number in range(1, rules.games_per_night + 1)]


def rosters_after(season: SeasonResult, week: int) -> dict[int | None, list[BowlerFigures]]:
    """Each team's bowlers in roster order, by team id, with the substitutes under None."""
    rosters: dict[int | None, list[BowlerFigures]] = {team: [] for team in [*season.teams, None]}
    for figures in sorted(season.bowlers(week), key=lambda each: each.bowler.position or 0):
        rosters[figures.bowler.team].append(figures)
    return rosters


def standings_sections(season: SeasonResult, week: WeekResult) -> Iterator[Section]:
    earlier = [each for each in season.weeks.values() if each.number < week.number]
    segment = week.facts.segment
    name = season.segment_name(segment).lower()
    outlook = Outlook(season)
    of_segment, of_year = _clinched(outlook, week, segment=True), _clinched(outlook, week, segment=False)
    if season.earlier_segments or any(each.facts.segment != segment for each in earlier):
        in_segment = [each for each in earlier if each.facts.segment == segment]
        by_segment = _standings(season, week, in_segment, segment=True)
        yield Section(STANDINGS, f"Team standings, {name}", by_segment, footnote=of_segment)
        yield Section(
            STANDINGS, "Team standings, year to date", _standings(season, week, earlier), footnote=of_year
        )
    else:
        title = "Team standings" + f", {name} and year to date" * season.split
        yield Section(
            STANDINGS, title, _standings(season, week, earlier), footnote=f"{of_segment} {of_year}".strip()
        )


def _standings(
    season: SeasonResult, week: WeekResult, earlier: list[WeekResult], *, segment: bool = False
) -> list[Table]:
    rules, coming = season.rules_in(week.number).so_far, season.rules_after(week.number)
    ranked_before = any(each.begun for each in earlier)
    before = season.standings(earlier[-1].number, segment=segment) if ranked_before else []
    places = {line.team.id: line.table_place for line in before}
    rosters = rosters_after(season, week.number)

    def row(line: Standing) -> list[Cell]:
        lineup = full_lineup(coming, [figures.next for figures in rosters[line.team.id]])
        percent = line.win_percent
        return [
            line.table_place,
            places[line.team.id] - line.table_place if places else None,
            line.team.number,
            line.team.name,
            *map(points_number, (line.points, line.won, line.lost, line.unearned, line.bonus)),
            None if percent is None else float(percent.quantize(Decimal("0.1"), ROUND_HALF_UP)),
            points_number(line.matches_won),
            sum(held.basis for held in lineup),
            sum(held.handicap for held in lineup),
            line.handicap_pins,
            line.scratch_pins,
            line.high_game,
            line.high_series,
        ]

    unused = {
        "Move": not places,
        "Points": not rules.has_bonus,
        "Bonus": not rules.has_bonus,
        "Matches won": "matches_won" not in season.ranking_rules(week.number).tie_breaks,
        "Team hcp": not coming.has_own_handicaps,
        "Pins + hcp": not rules.has_handicaps,
    }
    return [
        Table(
            division_title(division) * season.has_divisions, _STANDINGS_COLUMNS, [*map(row, lines)]
        ).without(*(label for label in unused if unused[label]))
        for division, lines in team_divisions(season.standings(week.number, segment=segment)).items()
    ]


def _clinched(outlook: Outlook, week: WeekResult, *, segment: bool) -> str:
    """What teams have made sure of, in the segment or the year. It is known only for the latest week."""
    season = outlook.season
    if week.number != season.last_week or week.playoff:
        return ""
    teams: dict[str, list[str]] = {}
    for team, marks in sorted(outlook.marks(segment=segment).items()):
        for mark in marks:
            if mark.is_good:
                teams.setdefault(mark.label, []).append(season.teams[team].name)
    return " ".join(f"{label}: {listed(names)}." for label, names in teams.items())


def results_section(week: WeekResult) -> Section:
    rules = week.rules
    columns = [
        Column("Lanes", LABEL),
        Column("Team", NAME),
        *game_columns(rules),
        Column("Total"),
        Column("Won", POINTS),
        Column("Bonus", POINTS),
    ]
    rows: list[list[Cell]] = []
    for match in week.matches:
        for index, side in enumerate(match.sides):
            bonus = points_number(week.bonus(side).points) if side.team.id in week.bonuses else None
            rows.append([None if index else lanes(match.facts.lane), *_result(match, side), bonus])
        if match.bye:
            bye = f"Bye, against {match.drawn.team.name}" if match.drawn else "Bye"
            rows.append([None, bye, *[None] * (len(columns) - 2)])
    unused = ["Won"] * rules.terms.is_on_pins + ["Bonus"] * (not week.bonuses)
    return Section(
        MATCHES,
        f"Week {week.number} results",
        [Table("", columns, rows, band=2).without(*unused)],
        across=2 if rules.games_per_night + bool(week.bonuses) <= 3 else 1,
        footnote=" ".join(["Scores include handicap."] * rules.has_handicaps + explain_terms(rules)),
    )


def _result(match: MatchResult, side: SideResult) -> list[Cell]:
    state = "postponed" if match.postponed else "" if match.finished else "missing"
    games: list[Cell] = [
        game.total if game.counts else "forfeit" if game.forfeited else None for game in side.games
    ]
    return [
        f"{side.team.name} ({state})" if state else side.team.name,
        *games,
        side.handicap_pins if side.has_pins else None,
        None if match.state == NOT_BEGUN else points_number(side.points.won),
    ]


def lanes_section(result: SeasonResult, week: WeekResult) -> Section:
    number = Column("No.")
    columns = [Column("Lanes", LABEL), number, Column("Team", NAME), number, Column("Opponent", NAME)]
    rows: list[list[Cell]] = [
        [
            lanes(match.facts.lane),
            *(cell for side in match.sides for cell in (side.team.number, side.team.name)),
            *[None, "Bye"] * match.bye,
        ]
        for match in week.matches
    ]
    remarks = [
        "Position round." * week.facts.position_round,
        *(f"{tag}." for tag in week_tags(week.rules)),
        waiting_for(result, week),
    ]
    return Section(
        MATCHES,
        f"Lanes for week {week.number}: {long_date(week.date)}",
        [Table("", columns, rows)] if rows else [],
        across=2,
        footnote=" ".join(filter(None, remarks)),
    )
