"""Put a week's standings report together."""

from collections.abc import Iterator, Sequence

from leagues.models import Season
from leagues.reports.printout.leaders import leader_sections
from leagues.reports.printout.rosters import rosters_section
from leagues.reports.printout.teams import lanes_section, results_section, standings_sections
from leagues.reports.printout.value import Note, Printout, Section, lanes
from leagues.rules.results import NOT_BEGUN, MatchResult
from leagues.rules.season import SeasonResult
from leagues.rules.weeks import WeekResult

_MOST_NOTE_LINES = 40


def build_report(season: Season, result: SeasonResult, week: WeekResult) -> Printout:
    """The sheet as a first revision, with no corrections."""
    following = result.next_week(week.number)
    sections = [
        *standings_sections(result, week),
        results_section(result.rules, week),
        *([lanes_section(result, following)] if following else []),
        *leader_sections(result, week, season.award_minimum_games),
        rosters_section(result, week.number),
    ]
    return headed(season, result, week, "Standings", sections)._replace(
        message=season.report_message,
        notes=note("Missing matches", list(_missing(result, week.number))),
        provisional=week.is_provisional,
    )


def headed(
    season: Season, result: SeasonResult, week: WeekResult, title: str, sections: Sequence[Section]
) -> Printout:
    return Printout(
        season.league.name, season.name, title, week.number, max(result.weeks), week.date, sections
    )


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
    return "no scores yet" if match.state == NOT_BEGUN else f"waiting for {'; '.join(match.missing)}"
