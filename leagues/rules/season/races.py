"""What teams bowl for: a segment, a division, a division's segment, or the whole year."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from leagues.rules.divisions import by_division, division_title
from leagues.rules.playoffs.plan import BOTH, DIVISIONS, NOTHING, SEGMENTS, Plan
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing
from leagues.rules.settings import Rules


class Span(NamedTuple):
    """Some weeks' numbers: a segment's, or with no `segment` all that are not playoffs.

    A segment that ended before the league moved here has no weeks.
    """

    weeks: tuple[int, ...]
    segment: int | None = None

    @property
    def is_before_move(self) -> bool:
        return self.segment is not None and not self.weeks

    def is_known(self, season: SeasonResult) -> bool:
        """Segments before the move are carried in as one total, which tells nothing of each of several."""
        return not (self.is_before_move and season.earlier_segments > 1)

    def has_begun(self, season: SeasonResult) -> bool:
        return self.is_before_move or any(week <= season.last_week for week in self.weeks)

    def standings(self, season: SeasonResult) -> Sequence[Standing]:
        """As they are now, which leaves out pre-bowls. A segment must have begun."""
        if not self.is_known(season):
            return [Standing(team) for team in season.facts.teams]
        if self.is_before_move:
            return season.earlier_standings
        through = min(max(self.weeks, default=0), season.last_week)
        return season.standings(through, segment=self.segment is not None)

    def rankings(self, season: SeasonResult) -> list[Rules]:
        """The rules that order its table now, and those of each later week that it may yet end on."""
        if self.is_before_move:
            return [season.facts.rules]
        later = [season.weeks[week] for week in self.weeks if week > season.last_week]
        now = season.ranking_rules(min(max(self.weeks, default=0), season.last_week))
        possible = [now, *(week.rules for week in later if week.has_result or not week.is_complete)]
        return list({rules.since: rules for rules in possible}.values())


class Race(NamedTuple):
    """`title` follows "won". `teams` are ids."""

    title: str
    span: Span
    division: str
    teams: frozenset[int]

    @property
    def heading(self) -> str:
        title = self.title if self.division else self.title.removeprefix("the ")
        return title[0].upper() + title[1:]

    def leaders(self, season: SeasonResult) -> list[Standing]:
        lines = [line for line in self.span.standings(season) if line.team.id in self.teams]
        return [line for line in lines if line.place == lines[0].place]


def year_of(season: SeasonResult) -> Span:
    return Span(tuple(week.number for week in season.regular_weeks))


def races_of(season: SeasonResult, *, segments: bool, divisions: bool) -> list[Race]:
    spans = [year_of(season)]
    if segments:
        runs = groupby(season.regular_weeks, lambda week: week.facts.segment)
        spans = [Span((), segment) for segment in range(1, season.earlier_segments + 1)]
        spans += [Span(tuple(week.number for week in weeks), segment) for segment, weeks in runs]
    groups = by_division(season.facts.teams, lambda team: team.division if divisions else "")
    return [
        Race(_title(season, span, division), span, division, frozenset(team.id for team in teams))
        for span in spans
        for division, teams in groups.items()
        if division or not divisions
    ]


def titled_races(season: SeasonResult) -> list[Race]:
    """Those that have a winner besides the champion: each segment, and each division."""
    by_segment = races_of(season, segments=True, divisions=season.has_divisions) if season.split else []
    known = [race for race in by_segment if race.span.is_known(season)]
    return known + races_of(season, segments=False, divisions=True)


def qualifying_races(season: SeasonResult, plan: Plan) -> list[Race]:
    """The races whose winners are in the playoffs. A team that has withdrawn is in none."""
    if plan.winners_of == NOTHING:
        return []
    playing = {team.id for team in season.facts.teams if not team.withdrawn_week}
    races = races_of(
        season, segments=plan.winners_of in (SEGMENTS, BOTH), divisions=plan.winners_of in (DIVISIONS, BOTH)
    )
    return [race._replace(teams=race.teams & playing) for race in races if race.teams & playing]


def _title(season: SeasonResult, span: Span, division: str) -> str:
    parts = [
        division and division_title(division),
        season.segment_phrase(span.segment) if span.segment else "",
    ]
    return " in ".join(filter(None, parts)) or "first place"
