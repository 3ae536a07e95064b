"""Take back a change that the log holds."""

import datetime
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from leagues.core.services.audit import Actor, check_reason
from leagues.core.services.locks import lock_open_season
from leagues.core.services.scores import write_records
from leagues.errors import Refused
from leagues.models import Change, Game, Registration
from leagues.nights.services.match_changes import override_handicap, override_points, set_date, set_forfeit
from leagues.rules.record import GameRecord
from leagues.setup.services.rule_changes import change_rules

_REVERTIBLE = ("games", "date", "forfeit", "points", "handicap", "rules")


def can_revert(change: Change) -> bool:
    """Whether it is a kind of change that `revert` takes back. What it changed may have moved on since."""
    kinds = list(change.before)
    return (
        change.reverted_at is None
        and change.season_id is not None
        and len(kinds) == 1
        and kinds[0] in _REVERTIBLE
        and kinds == list(change.after)
    )


@transaction.atomic
def revert(*, change: Change, actor: Actor, reason: str) -> Change:
    """Put back what a change replaced, as a new change. Refused if any of it has changed again since."""
    check_reason(reason, needed=True)
    if change.season_id is None or not can_revert(change):
        raise Refused("This change cannot be reverted.")
    lock_open_season(change.season_id)
    if not Change.objects.filter(pk=change.pk, reverted_at=None).update(reverted_at=timezone.now()):
        raise Refused("This change has already been reverted.")
    [(kind, values)] = change.before.items()
    undone = _put_back(change.season_id, kind, values, actor, reason)
    # What the write found must be what the change left. If not, the refusal rolls the write back.
    if undone is None or undone.before != change.after:
        raise Refused(
            "This has been changed again since. Revert the later change first, or correct it afresh."
        )
    undone.action, undone.reason, undone.summary = "revert", reason, f"Reverted. {undone.summary}"
    undone.save(update_fields=["action", "reason", "summary"])
    return undone


def _put_back(season_id: int, kind: str, values: dict[str, Any], actor: Actor, reason: str) -> Change | None:
    if kind == "games":
        return _put_back_games(season_id, values, actor)
    if kind == "rules":
        return change_rules(season_id=season_id, settings=values, actor=actor, reason=reason)
    # An override comes back with the reason that the recap showed for it.
    arguments: dict[str, Any] = {**values, "actor": actor, "reason": values.get("reason") or reason}
    if kind == "date":
        arguments["date"] = values["date"] and datetime.date.fromisoformat(values["date"])
        return set_date(**arguments)
    if kind == "points":
        arguments["points"] = values["points"] and Decimal(values["points"])
        return override_points(**arguments)
    return set_forfeit(**arguments) if kind == "forfeit" else override_handicap(**arguments)


def _put_back_games(season_id: int, values: dict[str, Any], actor: Actor) -> Change | None:
    games = Game.objects.filter(season=season_id, pk__in=values)
    records = {game: GameRecord.from_json(values[str(game.pk)]) for game in games}
    players = {record.player_id for record in records.values()} - {None}
    if Registration.objects.filter(season=season_id, player__in=players).count() < len(players):
        raise Refused("A bowler whom this would bring back is no longer in the season.")
    undone = write_records(records, actor=actor)
    lineups = Game.objects.filter(side__match__in=games.values("side__match"), player__in=players)
    if lineups.values("side__match", "number", "player").annotate(times=Count("pk")).filter(times__gt=1):
        raise Refused("This would put a bowler in one game twice. Revert the later change of lineup first.")
    return undone
