"""Put a week's standings report together."""

from collections.abc import Iterator, Sequence

from leagues.models import Season
from leagues.reports.printout.leaders import achievement_lines, leader_sections
from leagues.reports.printout.particulars import particulars_line
from leagues.reports.printout.playoffs import playoff_sections
from leagues.reports.printout.rosters import rosters_section
from leagues.reports.printout.teams import lanes_section, results_section, standings_sections
from leagues.reports.printout.value import Note, Printout, Section, lanes
from leagues.rules.match.results import NOT_BEGUN, MatchResult
from leagues.rules.playoffs.places import is_decided
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult
from leagues.standings.queries.honours import earlier_bests

_MOST_NOTE_LINES = 40


def build_report(season: Season, result: SeasonResult, week: WeekResult) -> Printout:
    """The sheet as a first revision, with no corrections."""
    next_week = result.next_week(week.number)
    is_latest = week.number == result.last_week
    is_drawn = any(each.matches for each in result.playoff_weeks)
    is_final = is_latest and is_decided(result)
    earlier = earlier_bests(season) if week.rules.achievements else {}
    sections = [
        *(playoff_sections(result) if is_latest and is_drawn else []),
        *standings_sections(result, week),
        results_section(week),
        *([lanes_section(result, next_week)] if next_week and not is_final else []),
        *leader_sections(result, week, season.award_minimum_games),
        rosters_section(result, week.number, compact=season.league.compact_report),
    ]
    return headed(season, result, week, "Final standings" if is_final else "Standings", sections)._replace(
        message=season.report_message,
        notes=[
            *note("Missing matches", list(_missing(result, week.number))),
            *note("Achievements", achievement_lines(result, week.number, earlier)),
        ],
        provisional=week.is_provisional,
    )


def headed(
    season: Season, result: SeasonResult, week: WeekResult, title: str, sections: Sequence[Section]
) -> Printout:
    return Printout(
        season.league.name, season.name, title, week.number, max(result.weeks), week.date, sections
    )._replace(particulars=particulars_line(season))


def note(title: str, lines: list[str]) -> list[Note]:
    """A note cut to a length that suits a sheet, or none if there is nothing to say."""
    if len(lines) > _MOST_NOTE_LINES:
        lines = [*lines[: _MOST_NOTE_LINES - 1], f"And {len(lines) - _MOST_NOTE_LINES + 1} more."]
    return [Note(title, lines)] if lines else []


def _missing(result: SeasonResult, through: int) -> Iterator[str]:
    for week in reversed(result.weeks.values()):
        for match in week.matches:
            if week.number <= through and not match.finished:
                yield f"Week {week.number}, lanes {lanes(match.facts.lane)}, {match.title}: {_state(match)}."


def _state(match: MatchResult) -> str:
    if match.postponed:
        return "postponed"
    if match.facts.closed:
        return "closed with scores missing"
    return "no scores yet" if match.state == NOT_BEGUN else f"waiting for {'; '.join(match.missing)}"
