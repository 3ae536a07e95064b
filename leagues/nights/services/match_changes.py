"""What a secretary decides about a match: its date, forfeits and overrides.

Each returns its line of the log, which `reverting.revert` can take back, or None if nothing differs.
"""

import datetime
from decimal import Decimal
from typing import Any

from django.db import transaction

from leagues.core.services.audit import Actor, check_reason, log_change
from leagues.core.services.locks import lock_open_season, touch_season, touch_sheet
from leagues.errors import Refused
from leagues.models import Change, Game, HandicapOverride, Match, Registration, Side
from leagues.models.tokens import new_revision
from leagues.rules.dates import format_date
from leagues.rules.facts import night_of
from leagues.rules.points import format_points, is_points
from leagues.rules.settings import MAX_SCORE, Rules

_FURTHEST_MOVE = datetime.timedelta(days=366)


def current_match(match_id: int) -> Match:
    """Lock the match's season, and fetch the match as it is under the lock."""
    matches = Match.objects.filter(pk=match_id)
    for season_id in matches.values_list("week__season", flat=True):
        lock_open_season(season_id)
    if match := matches.select_related("week__season").first():
        return match
    raise Refused("That match is no longer in the schedule.")


def lock_match(match_id: int, *, reason: str) -> Match:
    """The current match, for a change that needs a reason once the match is closed."""
    match = current_match(match_id)
    check_reason(reason, needed=match.is_closed, why="This match is closed, so a change needs a reason.")
    return match


def match_title(match: Match) -> str:
    teams = match.sides.values_list("team__name", flat=True)
    return f"Week {match.week.number}, {' v '.join(teams)}"


@transaction.atomic
def set_date(
    *, match_id: int, date: datetime.date | None, postponed: bool, actor: Actor, reason: str = ""
) -> Change | None:
    """Move or postpone a match. A `date` before the week's is a pre-bowl, and one after it a make-up."""
    match = lock_match(match_id, reason=reason)
    week = match.week
    if date and abs(date - week.date) > _FURTHEST_MOVE:
        raise Refused(f"Choose a date within a year of week {week.number}, {format_date(week.date)}.")
    if date and postponed and date <= week.date:
        raise Refused(f"A postponed match is made up after its league night, {format_date(week.date)}.")
    old, new = (match.date, match.is_postponed), (None if date == week.date else date, postponed)
    if old == new:
        return None
    was_postponed = match.is_postponed
    match.date, match.is_postponed = new
    games = Game.objects.filter(side__match=match)
    if (
        postponed
        and not was_postponed
        and (not games.exists() or games.filter(total=None, status="bowled").exists())
    ):
        match.is_closed = False  # It still has to be bowled.
    match.save(update_fields=["date", "is_postponed", "is_closed"])
    games.update(date=night_of(week.date, match.date))
    summary = f"{match_title(match)}: {_when(week.date, *old)} → {_when(week.date, *new)}"
    before, after = (
        {"match_id": match.pk, "date": day and day.isoformat(), "postponed": flag} for day, flag in (old, new)
    )
    return _finish(match, "date", summary, before, after, actor, reason)


def begin_make_up(*, match_id: int, actor: Actor) -> None:
    """Note that a postponed match is being bowled.

    With no date agreed it is today's, so it changes no settled week.
    """
    match = current_match(match_id)
    today = match.week.season.league.today()
    is_later = match.week.date < today <= match.week.date + _FURTHEST_MOVE
    set_date(
        match_id=match_id, date=match.date or (today if is_later else None), postponed=False, actor=actor
    )


def _when(week_date: datetime.date, date: datetime.date | None, postponed: bool) -> str:
    if date is None:
        return "postponed" if postponed else "on the league night"
    return f"pre-bowled on {format_date(date)}" if date < week_date else f"made up on {format_date(date)}"


@transaction.atomic
def set_forfeit(*, side_id: int, forfeit: bool, actor: Actor, reason: str = "") -> Change | None:
    """Set or clear a forfeit. Games already stored are kept, and still count in their bowlers' averages."""
    match, side = _lock_side(side_id, reason)
    if side.forfeit == forfeit:
        return None
    Side.objects.filter(pk=side_id).update(forfeit=forfeit, head=new_revision())
    summary = f"Week {match.week.number}: {side} {'forfeit' if forfeit else 'no longer forfeit'}"
    before, after = ({"side_id": side_id, "forfeit": value} for value in (side.forfeit, forfeit))
    return _finish(match, "forfeit", summary, before, after, actor, reason)


@transaction.atomic
def override_points(*, side_id: int, points: Decimal | None, actor: Actor, reason: str) -> Change | None:
    """Set what a team won in a match, or with None leave it to the rules. The recap shows the reason."""
    check_reason(reason, needed=True)
    match, side = _lock_side(side_id, reason)
    on_offer = Rules.from_dict(match.week.season.rules).points_on_offer
    if points is not None and not is_points(points, most=on_offer, places=3):
        raise Refused(f"A team can win from 0 to {format_points(on_offer)} points in a match.")
    old, new = (side.points_override, side.points_reason), (points, "" if points is None else reason)
    if old == new:
        return None
    side.points_override, side.points_reason = new
    side.save(update_fields=["points_override", "points_reason"])
    was, now = ("by the rules" if value is None else format_points(value) for value, _ in (old, new))
    before, after = (
        {"side_id": side_id, "points": None if value is None else f"{value:.3f}", "reason": why}
        for value, why in (old, new)
    )
    summary = f"Week {match.week.number}, points of {side}: {was} → {now}"
    return _finish(match, "points", summary, before, after, actor, reason)


@transaction.atomic
def override_handicap(
    *, side_id: int, player_id: int, handicap: int | None, actor: Actor, reason: str
) -> Change | None:
    """Set a bowler's handicap for one match, or with None leave it to the rules again."""
    check_reason(reason, needed=True)
    match, side = _lock_side(side_id, reason)
    registration = Registration.objects.filter(season=match.week.season, player=player_id).first()
    if registration is None:
        raise Refused("That bowler is not in this season.")
    if handicap is not None and abs(handicap) > MAX_SCORE:
        raise Refused(f"A handicap is from −{MAX_SCORE} to {MAX_SCORE}.")
    stored = HandicapOverride.objects.filter(side=side, player=player_id)
    old = stored.values_list("handicap", "reason").first() or (None, "")
    new = (handicap, "" if handicap is None else reason)
    if old == new:
        return None
    stored.delete()
    if handicap is not None:
        HandicapOverride.objects.create(side=side, player_id=player_id, handicap=handicap, reason=reason)
    was, now = ("by the rules" if value is None else value for value, _ in (old, new))
    before, after = (
        {"side_id": side_id, "player_id": player_id, "handicap": value, "reason": why}
        for value, why in (old, new)
    )
    summary = f"Week {match.week.number}, handicap of {registration}: {was} → {now}"
    return _finish(match, "handicap", summary, before, after, actor, reason)


def _lock_side(side_id: int, reason: str) -> tuple[Match, Side]:
    match_id = Side.objects.filter(pk=side_id).values_list("match", flat=True).first()
    match = lock_match(match_id or 0, reason=reason)
    return match, match.sides.select_related("team").get(pk=side_id)


def _finish(
    match: Match,
    action: str,
    summary: str,
    before: dict[str, Any],
    after: dict[str, Any],
    actor: Actor,
    reason: str,
) -> Change:
    touch_sheet(match.sheet_id)
    touch_season(match.week.season_id, night=match.week.date)
    return log_change(
        actor=actor,
        action=action,
        summary=summary,
        season_id=match.week.season_id,
        sheet_id=match.sheet_id,
        before={action: before},
        after={action: after},
        reason=reason,
    )
