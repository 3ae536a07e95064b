"""Read the log: what a line changed, whichever release wrote it, and which lines a page has not seen.

Version 2 holds rows, as `rows.py` describes. Version 1 held one of six kinds of value.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import Max, Q, QuerySet

from leagues.core.queries.rosters import merged_into
from leagues.core.queries.rows import RULE, Row, RowChange, from_log
from leagues.core.queries.scopes import Scope
from leagues.errors import Code, Refused
from leagues.models import Change, Game, HandicapOverride
from leagues.models.audit import LOG_VERSION
from leagues.rules.match.record import GameRecord
from leagues.rules.money.amounts import Currency
from leagues.rules.wording.notes import Note

_NO_ID = 0
_LINES_SEARCHED = 20


def last_line() -> int:
    """Where the log stands. A page that is made now has seen every change up to this one."""
    return Change.objects.aggregate(last=Max("pk"))["last"] or 0


def lines_since(seen: int, scope: Scope, competitions: Collection[int]) -> QuerySet[Change]:
    """The later lines that may concern a write to this scope, the earliest first."""
    near = Q(competition__in=competitions) | Q(competition=None) & (Q(sheet=None) | Q(sheet=scope.sheet))
    return Change.objects.filter(near, pk__gt=seen, version=LOG_VERSION).order_by("pk")


def notes_of(line: Change) -> list[Note]:
    return [Note(**note) for note in line.notes]


def changed_meanwhile(game: Game, stored: GameRecord) -> str:
    who = ("" if stored.rolls else _last_to_change(game)) or "someone at the lanes"
    return f"{who} has just saved this game: {game.player or 'no one'}, {stored.describe(game.scoring)}"


def _last_to_change(game: Game) -> str:
    """Who last changed a game, as far as the latest lines of the log know. Balls are not in it."""
    lines = Change.objects.filter(version=LOG_VERSION, sheet=game.side.sheet_id if game.side else 0)
    return next(
        (line.actor for line in lines[:_LINES_SEARCHED] if str(game.pk) in line.after.get("game", {})), ""
    )


def changes_of(line: Change) -> list[RowChange]:
    """The rows that a line changed."""
    if line.version > LOG_VERSION:
        raise Refused(Code.NOT_READY, "A newer version of the site made this change. Upgrade to revert it.")
    changes = from_log(line.before, line.after) if line.version == LOG_VERSION else _version_1(line)
    for row in (row for each in changes for row in (each.before, each.after) if row and "currency" in row):
        row.setdefault("decimals", Currency(row["currency"]).digits if row["currency"] else None)
    return after_merges(changes)


def after_merges(changes: list[RowChange]) -> list[RowChange]:
    """Have a bowler who has been merged since go by the kept one's id."""
    rows = [row for change in changes for row in (change.before, change.after) if row and "player_id" in row]
    merged_here = {each.id for each in changes if each.table == "player" and each.before and each.columns}
    kept = merged_into({row["player_id"] for row in rows} - merged_here)
    for row in rows:
        row["player_id"] = kept.get(row["player_id"], row["player_id"])
    return changes


def _version_1(line: Change) -> list[RowChange]:
    [(kind, before)], [after] = line.before.items(), line.after.values()
    if kind == "games":
        return [RowChange("game", int(pk), row, after[pk]) for pk, row in before.items()]
    if kind == "rules":
        old, new = ({RULE + name: value for name, value in each.items()} for each in (before, after))
        return [RowChange("season", line.competition_id or _NO_ID, old, new)]
    if kind == "handicap":
        return [RowChange("handicapoverride", _override_id(after), _override(before), _override(after))]
    table, columns = {
        "date": ("match", {"date": "date", "is_postponed": "postponed"}),
        "forfeit": ("side", {"forfeit": "forfeit"}),
        "points": ("side", {"points_override": "points", "points_reason": "reason"}),
    }[kind]
    old, new = ({column: each[key] for column, key in columns.items()} for each in (before, after))
    return [RowChange(table, after[f"{table}_id"], old, new)]


def _override(values: dict[str, Any]) -> Row | None:
    return None if values["handicap"] is None else dict(values)


def _override_id(values: dict[str, Any]) -> int:
    player = values["player_id"]
    stored = HandicapOverride.objects.filter(
        Q(player=player) | Q(player__duplicates=player), side=values["side_id"]
    )
    return stored.values_list("pk", flat=True).first() or _NO_ID
