"""What a secretary decides about the playoffs: their plan, the seeds and tie-breaks. The rounds follow."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from leagues.core.queries.replays import season_result
from leagues.core.services.matches import delete_matches
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Match, Season, Side, Team
from leagues.rules.playoffs.checks import plan_faults
from leagues.rules.playoffs.draw import ties
from leagues.rules.playoffs.plan import ROLL_OFF, Plan
from leagues.rules.playoffs.qualifying import qualifiers, seeded
from leagues.rules.season.decided import are_standings_final
from leagues.rules.season.replay import SeasonResult
from leagues.rules.terms import FIELD, Playoff, Terms
from leagues.rules.wording.dates import format_date
from leagues.rules.wording.phrases import listed, named_weeks
from leagues.setup.queries.schedule import last_fixed_week
from leagues.setup.services.schedule import append_weeks


@dataclass(frozen=True, kw_only=True)
class Rounds:
    """When and how the rounds are bowled."""

    first_date: datetime.date
    every_days: int
    format: str
    games: int | None = None
    in_averages: bool = True


def have_begun(season: Season, result: SeasonResult) -> bool:
    """Whether a round holds anything that a new plan or new seeds would lose."""
    return bool(result.playoff_weeks) and result.playoff_weeks[0].number <= last_fixed_week(season)


def plan_playoffs(*, season: Season, plan: Plan, rounds: Rounds, actor: Actor) -> None:
    """Add a week for each round, in place of any playoffs that have not begun."""
    with _before_they_begin(season, actor) as (write, result):
        if not result.regular_weeks:
            raise Refused(Code.NOT_READY, "Make the schedule first.")
        for _, fault in plan_faults(result.facts, plan):
            raise Refused(Code.INVALID, f"That cannot be bowled: {fault}.")
        if plan.teams > (playing := sum(not team.withdrawn_week for team in result.facts.teams)):
            raise Refused(Code.INVALID, f"That cannot be bowled: only {playing} teams have not withdrawn.")
        last = result.regular_weeks[-1]
        if rounds.first_date < last.date:
            raise Refused(
                Code.INVALID,
                f"The playoffs cannot come before week {last.number}, on {format_date(last.date)}.",
            )
        is_field = plan.kind == ROLL_OFF and plan.teams > 2
        rules = result.rules_after(last.number)
        if is_field and rules.team_difference and rules.has_handicaps:
            raise Refused(
                Code.INVALID,
                "A roll-off of more than two teams needs each to have its own handicap, "
                "but this league gives handicap only to the lower of two. Choose a knockout or a stepladder.",
            )
        _remove(write)
        terms = Terms(in_averages=rounds.in_averages, games=rounds.games)
        append_weeks(
            season,
            [
                (
                    rounds.first_date + datetime.timedelta(at * rounds.every_days),
                    terms._replace(playoff=Playoff(name, FIELD if is_field else rounds.format)),
                )
                for at, name in enumerate(plan.round_names)
            ],
        )
        Season.objects.filter(pk=season.pk).update(playoffs=plan._asdict())
        write.note(f"Planned {plan}, from {format_date(rounds.first_date)}")


def remove_playoffs(*, season: Season, actor: Actor) -> None:
    with _before_they_begin(season, actor) as (write, result):
        if result.playoff_weeks:
            _remove(write)
            write.note("Removed the playoffs")


def set_seeds(*, season: Season, teams: Sequence[int], actor: Actor) -> None:
    """Seed these teams, by id, which draws the first round. With none, the seeds are taken back."""
    with _before_they_begin(season, actor) as (write, result):
        plan = result.facts.playoffs
        if plan is None or len(set(teams)) not in (0, plan.teams):
            raise Refused(Code.STALE, "The plan of the playoffs has changed. Check the seeds again.")
        if [team.id for team in seeded(result)] == list(teams):
            return
        names = [result.teams[team].name for team in teams]
        if withdrawn := [result.teams[team].name for team in teams if result.teams[team].withdrawn_week]:
            raise Refused(Code.INVALID, f"{withdrawn[0]} has withdrawn. Bring the team back first.")
        if teams:
            _ask_about_seeds(write, result, plan, teams)
        _unseed(season)
        for seed, team in enumerate(teams, 1):
            Team.objects.filter(pk=team).update(seed=seed)
        write.note(f"Seeded {', '.join(names)}" if teams else "Took back the seeds")


def record_tie_break(*, season: Season, winner: int, among: Sequence[int], actor: Actor) -> None:
    """Say which of some tied sides, by id, won. Any that this leaves level need their own tie-break."""
    with changing(_scope(season), actor=actor, action="playoffs") as write:
        result = season_result(write.season)
        for each, tied in ties(result):
            if {side.facts.id for side in tied} == set(among) and winner in among:
                place = tied[0].facts.tie_break if all(side.facts.tie_break for side in tied) else 1
                Side.objects.filter(pk__in=among).update(tie_break=(place or 1) + 1)
                Side.objects.filter(pk=winner).update(tie_break=place)
                write.note(f"{each.name}: {Side.objects.get(pk=winner)} won the tie-break")
                return
        raise Refused(Code.STALE, "Those teams are no longer tied.")


def clear_tie_breaks(*, season: Season, week: int, actor: Actor) -> None:
    with changing(_scope(season), actor=actor, action="playoffs") as write:
        recorded = Side.objects.filter(match__week__season=season, match__week__number=week).exclude(
            tie_break=None
        )
        if recorded.update(tie_break=None):
            write.note(f"Took back the tie-breaks of week {week}")


def _scope(season: Season) -> Scope:
    return Scope(season=season.pk, subject=f"playoffs:{season.pk}")


@contextmanager
def _before_they_begin(season: Season, actor: Actor) -> Iterator[tuple[Write, SeasonResult]]:
    with changing(_scope(season), actor=actor, action="playoffs", kind=Kind.EVENT) as write:
        result = season_result(write.season)
        if have_begun(season, result):
            raise Refused(
                Code.IN_USE,
                "The playoffs have scores or a closed week, "
                "so their plan and seeds stay. To redraw, clear those first.",
            )
        yield write, result


def _ask_about_seeds(write: Write, result: SeasonResult, plan: Plan, teams: Sequence[int]) -> None:
    if unfinished := [week.number for week in result.regular_weeks if not week.is_complete]:
        write.ask(
            f"Matches of {named_weeks(unfinished)} are not finished, so the standings may still change."
        )
    elif not are_standings_final(result):
        write.ask("Scores that are still to come may change the standings.")
    qualified = qualifiers(result, plan)
    for each in qualified:
        if each.level and each.team.id in teams:
            write.ask(f"{each.team.name}: {each.level}")
    proposed = [each.team for each in qualified]
    if [team.id for team in proposed] != list(teams):
        write.ask(f"The standings now give other seeds: {listed([team.name for team in proposed])}.")


def _unseed(season: Season) -> None:
    delete_matches(Match.objects.filter(week__season=season).exclude(week__playoff_format=""))
    season.teams.update(seed=None)


def _remove(write: Write) -> None:
    _unseed(write.season)
    write.season.weeks.exclude(playoff_format="").delete()
    Season.objects.filter(pk=write.season.pk).update(playoffs={})
