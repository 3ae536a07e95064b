"""A scope's rows before and after a write. Their difference is what the write changed.

In the log, rows are `{table: {id: {column: value}}}`, and a row that does not exist is null. A game's balls
are its column `rolls`, and each of a season's rules is a column such as `rules.handicap_percent`.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Max, Model, Q

from leagues import models
from leagues.core.queries.games import rolls_by_game
from leagues.core.queries.scopes import Scope
from leagues.rules.match.record import rolls_to_json
from leagues.rules.settings import Rules

Row = dict[str, Any]
Rows = dict[str, dict[str, Row | None]]

TABLES: dict[str, type[Model]] = {
    "league": models.League,
    "season": models.Season,
    "tournament": models.Tournament,
    "player": models.Player,
    "entrant": models.Entrant,
    "event": models.Event,
    "squad": models.Squad,
    "stage": models.Stage,
    "evententry": models.EventEntry,
    "member": models.Member,
    "teamtotal": models.TeamTotal,
    "team": models.Team,
    "registration": models.Registration,
    "week": models.Week,
    "pot": models.Pot,
    "sheet": models.Sheet,
    "lane": models.Lane,
    "match": models.Match,
    "side": models.Side,
    "handicapoverride": models.HandicapOverride,
    "importbatch": models.ImportBatch,
    "game": models.Game,
    "bakerturn": models.BakerTurn,
}
"""Each comes after those that it points to."""
RULE = "rules."
# These follow from other columns, or from the turn of play. Contact details are never logged.
_LEFT_OUT = {
    "league": ("site_url",),
    "season": ("holds_mail", "pots_revision"),
    "tournament": ("pots_revision",),
    "entrant": ("is_checked_in", "contact"),
    "sheet": ("setup_revision", "active_at"),
    "side": ("head", "game_number", "chosen_position", "steps", "undone"),
    "game": ("date",),
}
_IDS_PER_QUERY = 5000

_Stored = dict[int, tuple[Any, ...]]


class RowChange(NamedTuple):
    """One row before and after. It has no `before` if it was made, and no `after` if it was deleted."""

    table: str
    id: int
    before: Row | None
    after: Row | None

    @property
    def row(self) -> Row:
        return self.after or self.before or {}

    @property
    def is_competition(self) -> bool:
        return issubclass(TABLES[self.table], models.Competition)

    @property
    def columns(self) -> set[str]:
        """Those that differ."""
        if self.before is None or self.after is None:
            return set(self.row)
        return {column for column, value in self.after.items() if self.before.get(column) != value}

    def was(self, column: str) -> Any:
        return self.before and self.before[column]

    def sets(self, column: str) -> bool:
        """Whether it leaves this column with a value that it did not have."""
        return self.after is not None and column in self.columns


class Snapshot:
    """A scope's rows as they are now."""

    def __init__(self, scope: Scope) -> None:
        filters = scope.filters()
        self._filters = {table: filters[model] for table, model in TABLES.items() if model in filters}
        self._stored = {table: _read(table, rows) for table, rows in self._filters.items()}
        self._last_player = models.Player.objects.aggregate(last=Max("pk"))["last"] or 0 if filters else 0

    def changes(self) -> list[RowChange]:
        return [change for table in self._filters for change in self._changes_in(table)]

    def _changes_in(self, table: str) -> Iterator[RowChange]:
        old, rows = self._stored[table], self._filters[table]
        if table == "player":
            # Someone who joins or leaves a season has not been made or deleted.
            rows = Q(pk__in=old) | rows & Q(pk__gt=self._last_player)
        new = _read(table, rows)
        for pk in sorted(old | new):
            if old.get(pk) != new.get(pk):
                change = RowChange(table, pk, _as_row(table, old.get(pk)), _as_row(table, new.get(pk)))
                if change.before != change.after:
                    yield change


def read_rows(table: str, ids: list[int]) -> dict[int, Row | None]:
    stored = {pk: row for some in in_batches(ids) for pk, row in _read(table, Q(pk__in=some)).items()}
    return {pk: _as_row(table, stored.get(pk)) for pk in ids}


def in_batches(ids: list[int]) -> Iterator[list[int]]:
    """SQLite limits the parameters of one query."""
    return (ids[start : start + _IDS_PER_QUERY] for start in range(0, len(ids), _IDS_PER_QUERY))


def to_log(changes: list[RowChange]) -> tuple[Rows, Rows]:
    before: Rows = {}
    after: Rows = {}
    for change in changes:
        before.setdefault(change.table, {})[str(change.id)] = change.before
        after.setdefault(change.table, {})[str(change.id)] = change.after
    return before, after


def from_log(before: Rows, after: Rows) -> list[RowChange]:
    return [
        RowChange(table, int(pk), row, after[table][pk])
        for table in TABLES
        for pk, row in before.get(table, {}).items()
    ]


@cache
def _columns(table: str) -> list[str]:
    columns = (field.attname for field in TABLES[table]._meta.concrete_fields if not field.primary_key)
    return [column for column in columns if column not in ("revision", *_LEFT_OUT.get(table, ()))]


def _read(table: str, rows: Q) -> _Stored:
    query = TABLES[table]._default_manager.filter(rows).order_by()
    stored = {row[0]: row[1:] for row in query.values_list("pk", *_columns(table))}
    if table != "game":
        return stored
    rolls = rolls_by_game(models.Game.objects.filter(rows))
    return {pk: (*row, rolls.get(pk, ())) for pk, row in stored.items()}


def _as_row(table: str, stored: tuple[Any, ...] | None) -> Row | None:
    if stored is None:
        return None
    row = {column: _as_json(value) for column, value in zip(_columns(table), stored, strict=False)}
    if table == "game":
        row["rolls"] = rolls_to_json(stored[-1])
    if table == "season":
        row |= {RULE + name: value for name, value in Rules.from_dict(row.pop("rules")).to_dict().items()}
    return row


def _as_json(value: object) -> Any:
    return value if value is None or isinstance(value, int | str | list | dict) else str(value)
