"""What a secretary decides about a match: its date, forfeits and overrides.

Each returns its line of the log, or None if nothing differs.
"""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from leagues.core.queries.replays import season_result
from leagues.core.queries.terms import rules_of
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Change, Game, HandicapOverride, Match, Side, Week
from leagues.rules.facts import night_of
from leagues.rules.points import format_points, is_points
from leagues.rules.season.settled import is_settled
from leagues.rules.settings import MAX_SCORE
from leagues.rules.wording.dates import format_date
from leagues.rules.wording.notes import changed

_FURTHEST_MOVE = datetime.timedelta(days=366)
_BY_RULE = "by the rules"


@contextmanager
def changing_match(
    match_id: int, *, actor: Actor, action: str, kind: Kind = Kind.EDIT
) -> Iterator[tuple[Write, Match]]:
    """A write to one match, with the match as it is under the lock."""
    match = Match.objects.select_related("week").filter(pk=match_id).first()
    if match is None:
        raise Refused(Code.GONE, "That match is no longer in the schedule.")
    with changing(Scope.of_match(match), actor=actor, action=action, kind=kind) as write:
        yield write, write.current(match)


def match_title(match: Match) -> str:
    teams = match.sides.values_list("team__name", flat=True)
    return f"Week {match.week.number}, {' v '.join(teams)}"


def set_date(*, match_id: int, date: datetime.date | None, postponed: bool, actor: Actor) -> Change | None:
    with changing_match(match_id, actor=actor, action="date") as (write, match):
        move_match(write, match, date, postponed=postponed)
    return write.change


def move_match(write: Write, match: Match, date: datetime.date | None, *, postponed: bool) -> None:
    """Move or postpone a match. A `date` before the week's is a pre-bowl, and one after it a make-up."""
    week = match.week
    if date and abs(date - week.date) > _FURTHEST_MOVE:
        raise Refused(
            Code.INVALID, f"Choose a date within a year of week {week.number}, {format_date(week.date)}."
        )
    if date and postponed and date <= week.date:
        raise Refused(
            Code.INVALID, f"A postponed match is made up after its league night, {format_date(week.date)}."
        )
    old, new = (match.date, match.is_postponed), (None if date == week.date else date, postponed)
    if old == new:
        return
    games = Game.objects.filter(side__match=match).in_lineups()
    is_unfinished = not games.exists() or games.filter(total=None, status=Game.Status.BOWLED).exists()
    is_put_off = (postponed and not match.is_postponed) or (date and date > week.date and date != match.date)
    if is_put_off and is_unfinished:
        match.is_closed = False
    match.date, match.is_postponed = new
    match.save(update_fields=["date", "is_postponed", "is_closed"])
    write.note(changed(match_title(match), _when(week.date, *old), _when(week.date, *new)))


def require_date(match: Match) -> None:
    """Call before giving a match a new score. With no date, it would count on the league night."""
    if match.needs_a_date:
        raise Refused(
            Code.NOT_READY,
            "This match is postponed and has no date. Say when it was bowled, in its settings.",
        )


def postpone_week(*, week: Week, actor: Actor) -> Change | None:
    """Postpone each match of a week that is still to be bowled on its night."""
    with changing(Scope.of_week(week), actor=actor, action="date") as write:
        waiting = season_result(write.season).weeks[write.current(week).number].outstanding
        for match in week.matches.filter(
            pk__in=[each.facts.id for each in waiting], is_closed=False, date=None
        ):
            move_match(write, match, None, postponed=True)
    return write.change


def begin_make_up(write: Write, match: Match) -> None:
    """Note that a match is being bowled late.

    Unless a date was agreed that has not been overtaken, it is today's, so it changes no settled week.
    """
    result = season_result(write.season)
    night, today = night_of(match.week.date, match.date), result.facts.today
    is_overtaken = any(
        is_settled(result, each) and night < night_of(week.date, each.facts.date)
        for week in result.weeks.values()
        for each in week.matches
    )
    is_today = is_overtaken or match.needs_a_date
    is_possible = night < today <= match.week.date + _FURTHEST_MOVE
    move_match(write, match, today if is_today and is_possible else match.date, postponed=False)


def _when(week_date: datetime.date, date: datetime.date | None, postponed: bool) -> str:
    if date is None:
        return "postponed" if postponed else "on the league night"
    return f"pre-bowled on {format_date(date)}" if date < week_date else f"made up on {format_date(date)}"


def set_forfeit(*, side_id: int, forfeit: bool, actor: Actor) -> Change | None:
    """Set or clear a forfeit. Games already stored are kept, and still count in their bowlers' averages."""
    with changing_match(_match_of(side_id), actor=actor, action="forfeit") as (write, match):
        side = match.sides.get(pk=side_id)
        if side.forfeit != forfeit:
            Side.objects.filter(pk=side_id).update(forfeit=forfeit)
            write.note(f"Week {match.week.number}: {side} {'forfeit' if forfeit else 'no longer forfeit'}")
    return write.change


def override_points(*, side_id: int, points: Decimal | None, actor: Actor) -> Change | None:
    """Set what a team won in a match, or with None leave it to the rules. The recap shows the reason."""
    with changing_match(_match_of(side_id), actor=actor, action="points") as (write, match):
        write.require_reason(is_public=True)
        side, on_offer = match.sides.get(pk=side_id), rules_of(write.season, match.week).points_on_offer
        if points is not None and not is_points(points, most=on_offer, places=3):
            raise Refused(
                Code.INVALID, f"A team can win from 0 to {format_points(on_offer)} points in a match."
            )
        reason = "" if points is None else actor.reason
        if (side.points_override, side.points_reason) != (points, reason):
            Side.objects.filter(pk=side_id).update(points_override=points, points_reason=reason)
            was, now = (
                _BY_RULE if each is None else format_points(each) for each in (side.points_override, points)
            )
            write.note(changed(f"Week {match.week.number}, points of {side}", was, now))
    return write.change


def override_handicap(*, side_id: int, player_id: int, handicap: int | None, actor: Actor) -> Change | None:
    """Set a bowler's handicap for one match, or with None leave it to the rules again."""
    with changing_match(_match_of(side_id), actor=actor, action="handicap") as (write, match):
        write.require_reason(is_public=True)
        registration = write.season.registrations.filter(player=player_id).first()
        if registration is None:
            raise Refused(Code.GONE, "That bowler is not in this season.")
        if handicap is not None and abs(handicap) > MAX_SCORE:
            raise Refused(Code.INVALID, f"A handicap is from −{MAX_SCORE} to {MAX_SCORE}.")
        stored = match.sides.get(pk=side_id).handicap_overrides.filter(player=player_id)
        old = stored.values_list("handicap", "reason").first() or (None, "")
        if old != (handicap, "" if handicap is None else actor.reason):
            stored.delete()
            if handicap is not None:
                HandicapOverride.objects.create(
                    side_id=side_id, player_id=player_id, handicap=handicap, reason=actor.reason
                )
            was, now = (_BY_RULE if each is None else each for each in (old[0], handicap))
            write.note(changed(f"Week {match.week.number}, handicap of {registration}", was, now))
    return write.change


def _match_of(side_id: int) -> int:
    return Side.objects.filter(pk=side_id).values_list("match", flat=True).first() or 0
