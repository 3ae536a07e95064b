"""Closing and reopening weeks and matches, and confirming the substitutes that captains added."""

from collections.abc import Collection, Sequence
from typing import Literal

from leagues.core.queries.replays import season_result
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Match, Registration, Week
from leagues.nights.queries import hand_ins
from leagues.nights.rules.playoff_closing import outcomes_of_closing
from leagues.nights.services.match_changes import changing_match, match_title, move_match
from leagues.rules.facts import night_of
from leagues.rules.match.hand_in import CONFIRMED
from leagues.rules.match.results import MatchResult
from leagues.rules.season.weeks import WeekResult

Decision = Literal["postpone", "close"]


def undecided(week: WeekResult) -> list[MatchResult]:
    """The open matches with scores missing and no plan to bowl them later."""
    return [match for match in week.outstanding if night_of(week.date, match.facts.date) == week.date]


def close_week(*, week: Week, actor: Actor, unfinished: Decision | None = None) -> None:
    """Close a week.

    Matches to be made up later stay open. Other unfinished ones are postponed or closed, as decided.
    """
    with changing(Scope.of_week(week), actor=actor, action="close", kind=Kind.EVENT) as write:
        week = write.current(week)
        if week.is_closed:
            return
        result = season_result(write.season).weeks[week.number]
        waiting = undecided(result)
        if waiting and unfinished is None:
            titles = ", ".join(match.title for match in waiting)
            raise Refused(
                Code.NOT_READY,
                f"Scores are missing for {titles}. Choose whether to postpone or close anyway.",
            )
        closing = [match for match in result.matches if match.finished]
        is_short = bool(waiting) and unfinished == "close"
        write.note(f"Closed week {week.number}{', with scores missing' if is_short else ''}")
        closing, postponing = (closing + waiting, []) if is_short else (closing, waiting)
        _ask_before_closing(write, [match for match in closing if not match.facts.closed])
        for match in week.matches.filter(pk__in=[each.facts.id for each in postponing]):
            move_match(write, match, None, postponed=True)
        Week.objects.filter(pk=week.pk).update(is_closed=True)
        week.matches.filter(pk__in=[match.facts.id for match in closing]).update(is_closed=True)


def close_confirmed(*, week: Week, among: Collection[int], actor: Actor) -> int:
    """Close those of these matches that both captains still agree on, and return how many that is."""
    scope = Scope(season=week.season_id, week=week.pk)
    with changing(scope, actor=actor, action="close", kind=Kind.EVENT) as write:
        result = season_result(write.season).weeks[write.current(week).number]
        shown = [match for match in result.matches if match.facts.id in among and not match.facts.closed]
        states = hand_ins(shown)
        closing = [match for match in shown if states[match.facts.id].state == CONFIRMED]
        week.matches.filter(pk__in=[match.facts.id for match in closing]).update(is_closed=True)
        write.note(*(f"Week {week.number}, {match.title}: closed as confirmed" for match in closing))
    return len(closing)


def _ask_before_closing(write: Write, matches: Sequence[MatchResult]) -> None:
    for outcome in outcomes_of_closing(season_result(write.season), matches):
        write.ask(outcome)
    states = hand_ins(matches)
    for match in matches:
        for dispute in states[match.facts.id].disputes:
            if dispute.stands:
                write.ask(f"{dispute.team.name} dispute the scores of {match.title}: {dispute.note}")


def reopen_week(*, week: Week, actor: Actor) -> None:
    with changing(Scope.of_week(week), actor=actor, action="reopen", kind=Kind.EVENT) as write:
        if Week.objects.filter(pk=week.pk, is_closed=True).update(is_closed=False):
            week.matches.update(is_closed=False)
            write.note(f"Reopened week {week.number}")


def close_match(*, match_id: int, actor: Actor, even_unfinished: bool = False) -> None:
    with changing_match(match_id, actor=actor, action="close", kind=Kind.EVENT) as (write, match):
        if match.is_closed:
            return
        result = season_result(write.season).matches[match_id]
        if not (even_unfinished or result.finished):
            raise Refused(
                Code.NOT_READY,
                "Scores are missing. Enter them, or confirm that the match closes without them.",
            )
        _ask_before_closing(write, [result])
        Match.objects.filter(pk=match_id).update(is_closed=True)
        write.note(f"{match_title(match)}: closed")


def reopen_match(*, match_id: int, actor: Actor) -> None:
    with changing_match(match_id, actor=actor, action="reopen", kind=Kind.EVENT) as (write, match):
        if Match.objects.filter(pk=match_id, is_closed=True).update(is_closed=False):
            write.note(f"{match_title(match)}: reopened")


def confirm_substitute(*, registration: Registration, entering_average: int | None, actor: Actor) -> None:
    with changing(Scope(season=registration.season_id), actor=actor, action="substitute") as write:
        registration = write.current(registration)
        if (registration.needs_confirming, registration.entering_average) != (False, entering_average):
            Registration.objects.filter(pk=registration.pk).update(
                needs_confirming=False, entering_average=entering_average
            )
            average = (
                "no entering average" if entering_average is None else f"entering average {entering_average}"
            )
            write.note(f"Confirmed the substitute {registration}, with {average}")
