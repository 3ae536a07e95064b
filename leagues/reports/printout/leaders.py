"""The report's top-three lists, and the week's achievements."""

from collections.abc import Iterator, Mapping, Sequence

from leagues.reports.printout.value import HUNDREDTHS, LEADERS, NAME, POINTS, Cell, Column, Section, Table
from leagues.reports.rules.rarity import report_thresholds
from leagues.rules.facts import RegistrationFacts
from leagues.rules.season import awards
from leagues.rules.season.achievements import Achievement, Bests, achievements
from leagues.rules.season.awards import AwardList
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult
from leagues.rules.wording.phrases import listed

_MOST_ROWS = 8
_MOST_LEFT_OFF = 12
_COLUMNS = {
    awards.AVERAGE: Column("Avg", HUNDREDTHS),
    awards.IMPROVED: Column("Gain", HUNDREDTHS),
    awards.POINTS: Column("Won", POINTS),
}


def leader_sections(season: SeasonResult, week: WeekResult, minimum_games: int) -> Iterator[Section]:
    so_far = [number for number in season.weeks if number <= week.number]
    highs = awards.high_lists(season, so_far, minimum_games)
    sections = [
        Section(
            LEADERS,
            f"Week {week.number} top scores",
            _tables(awards.high_lists(season, [week.number], None)),
            4,
        ),
        Section(LEADERS, "Season high scores", _tables(highs), across=4, footnote=_left_off(highs)),
        Section(
            LEADERS,
            "Season leaders",
            _tables(awards.average_lists(season, week.number, minimum_games)),
            across=3 if week.rules.so_far.has_individual_points else 4,
            footnote=f"Averages need {minimum_games} or more games. Gain is over the entering average."
            + " Substitutes are left off." * (not week.rules.awards_for_substitutes),
        ),
    ]
    return (section for section in sections if section.tables)


def achievement_lines(season: SeasonResult, week: int, earlier: Mapping[int, Bests]) -> list[str]:
    """A line for each kind of achievement, the grandest first."""
    rules, games = report_thresholds(season, week)
    found: list[tuple[Achievement, RegistrationFacts]] = [
        (each, season.registrations[player])
        for player, nights in season.nights.items()
        if any(night.week == week for night in nights)
        for each in achievements(rules, nights, earlier.get(player, Bests()), week, games)
    ]
    by_title: dict[str, dict[RegistrationFacts, list[str]]] = {}
    for each, bowler in sorted(found, key=lambda item: (item[0].rank, -item[0].figure, item[1].name)):
        by_title.setdefault(each.title, {}).setdefault(bowler, []).append(str(each.figure))
    return [
        f"{title}: {'; '.join(f'{who.name} {listed(own)}' for who, own in bowlers.items())}."
        for title, bowlers in by_title.items()
    ]


def _tables(lists: Sequence[AwardList]) -> list[Table]:
    return [_table(each) for each in lists if each.winners]


def _table(award: AwardList) -> Table:
    rows: list[list[Cell]] = [[entry.name, award.number(entry)] for entry in award.winners]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS - 1 :] = [[f"and {len(rows) - _MOST_ROWS + 1} more", award.number(award.winners[-1])]]
    return Table(award.title, [Column("Name", NAME), _COLUMNS.get(award.key, Column("Pins"))], rows)


def _left_off(lists: Sequence[AwardList]) -> str:
    figures: dict[tuple[str, str], list[str]] = {}
    for each in lists:
        for entry in (entry for entry in each.left_off if not entry.has_another):
            figures.setdefault((entry.name, entry.reason), []).append(each.figure(entry))
    lines = [f"{name} {', '.join(own)} ({reason})" for (name, reason), own in figures.items()]
    if len(lines) > _MOST_LEFT_OFF:
        lines[_MOST_LEFT_OFF:] = [f"and {len(lines) - _MOST_LEFT_OFF} more, on the Awards page"]
    has_moved_up = any(entry.has_another for each in lists for entry in each.left_off)
    one_each = "One award each: a bowler or team is listed only for their best place. " * has_moved_up
    return (one_each + (f"Left off: {'; '.join(lines)}." if lines else "")).strip()
