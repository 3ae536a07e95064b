"""Put rows back as the log remembers them."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, ForeignKey, OuterRef, Q, QuerySet

from leagues.core.queries.books import ledger_lines
from leagues.core.queries.pots import entrants_of
from leagues.core.queries.rows import RULE, TABLES, Row, RowChange, in_batches, read_rows
from leagues.core.services.scores import fill_game, store_record
from leagues.errors import Code, Refused
from leagues.models import EventEntry, Game, HandicapOverride, Player, Pot, Registration, Roll, Season, Side
from leagues.models.players import IS_PRIVATE
from leagues.rules.facts import night_of
from leagues.rules.match.record import GameRecord

CHANGED_SINCE = "This has been changed again since. Revert the later change first, or correct it afresh."
_PEOPLE = ("player", "registration")
_AMOUNTS = {"rates", "prizes"}
_POT_AMOUNTS = {"usual_pots", "pot_currency", "pot_decimals"}
"""They mean nothing apart, so none goes back once another has changed."""
# Rows swap numbers by way of these, as two may never share one.
_SPARE_NUMBERS = 30_000


def restore(changes: Sequence[RowChange], *, if_changed: str = CHANGED_SINCE) -> None:
    """Undo these changes. Refused unless what they left is still there.

    Someone whom they added stays, if anything has come to rely on them.
    """
    altered = {(change.table, change.id) for change in _altered_since(changes)}
    made = [change for change in changes if not change.before]
    if altered - {(change.table, change.id) for change in made if change.table in _PEOPLE}:
        raise Refused(Code.STALE, if_changed)
    updated = [change for change in changes if change.before and change.after]
    renumbered = [change for change in updated if "number" in change.columns]
    reseated = [each.id for each in updated if _is_reseated(each)]
    returning = [each.row["player_id"] for each in changes if each.table == "registration" and not each.after]
    try:
        with transaction.atomic():
            for spare, change in enumerate(renumbered, _SPARE_NUMBERS):
                _rows(change).update(number=spare)
            for some in in_batches(reseated):  # Two may never share a place on a sheet.
                Game.objects.filter(pk__in=some).update(side=None)
            for change in updated:
                _update(change)
            for table in reversed(TABLES):
                ids = [each.id for each in made if each.table == table and (table, each.id) not in altered]
                _delete(table, ids, returning)
            for change in renumbered:
                _rows(change).update(number=change.was("number"))
            for table in TABLES:
                if deleted := [each for each in changes if each.table == table and not each.after]:
                    _create(table, deleted)
    except IntegrityError as error:
        raise Refused(Code.STALE, if_changed) from error
    _check_references(changes)


def _altered_since(changes: Sequence[RowChange]) -> list[RowChange]:
    altered = []
    for table in TABLES:
        own = [change for change in changes if change.table == table]
        now = read_rows(table, [change.id for change in own])
        altered += [change for change in own if not _is_as_left(change, now[change.id])]
    return altered


def _is_as_left(change: RowChange, now: Row | None) -> bool:
    if now is None or change.after is None:
        return now == change.after
    # A score belongs with its bowler, so a game goes back whole or not at all.
    columns = set(change.after) - {"replaces"} if change.table == "game" else change.columns
    if change.table == "season" and change.before:
        columns |= _tied_to(columns, has_books=bool(change.before.get("currency")))
        if columns & _POT_AMOUNTS:
            columns |= _POT_AMOUNTS
    return all(now.get(column) == change.after[column] for column in columns)


def _tied_to(columns: set[str], *, has_books: bool) -> set[str]:
    """An amount means nothing without its decimals, so neither goes back once the other has changed."""
    if "decimals" in columns and has_books:
        return _AMOUNTS
    return {"decimals"} if columns & _AMOUNTS else set()


def _rows(change: RowChange) -> Any:
    return TABLES[change.table]._default_manager.filter(pk=change.id)


def _as_stored(table: str, row: Row) -> dict[str, Any]:
    fields = TABLES[table]._meta.concrete_fields
    return {field.attname: field.to_python(row[field.attname]) for field in fields if field.attname in row}


def _is_reseated(change: RowChange) -> bool:
    """Whether it is a tournament's game that moved to another lane, or another place on its own."""
    return change.table == "game" and bool(
        change.row.get("entry_id") and change.columns & {"side_id", "position"}
    )


def _update(change: RowChange) -> None:
    old = {column: change.was(column) for column in change.columns - {"number"}}
    if _is_reseated(change):
        old["side_id"] = change.was("side_id")
    values = _as_stored(change.table, old)
    if rules := {
        column.removeprefix(RULE): value for column, value in old.items() if column.startswith(RULE)
    }:
        values["rules"] = Season.objects.get(pk=change.id).rules | rules
    if values:
        _rows(change).update(**values)
    if "rolls" in old:
        store_record(_rows(change).get(), GameRecord.from_json(change.before or {}))


def _delete(table: str, ids: list[int], returning: Collection[int]) -> None:
    for some in in_batches(ids):
        rows: Any = TABLES[table]._default_manager.filter(pk__in=some)
        if table in _PEOPLE:
            rows = _unused_players(rows) if table == "player" else _unused_registrations(rows, returning)
        rows.delete()


def _unused_registrations(rows: QuerySet[Registration], returning: Collection[int]) -> QuerySet[Registration]:
    """Ledger lines and entries do not need the registration of a player who is `returning` under another."""
    theirs = {"player": OuterRef("player")}
    games = Game.objects.filter(season=OuterRef("season"), **theirs)
    overrides = HandicapOverride.objects.filter(side__team__season=OuterRef("season"), **theirs)
    lines = ledger_lines().filter(competition=OuterRef("season"), bowler=OuterRef("player"))
    unused = rows.filter(~Exists(games), ~Exists(overrides), ~Exists(lines) | Q(player__in=returning))
    for season, players in entrants_of(Pot.objects.filter(competition__in=rows.values("season"))).items():
        unused = unused.exclude(season=season, player__in=players.difference(returning))
    return unused


def _unused_players(rows: QuerySet[Player]) -> QuerySet[Player]:
    relations = ["games", "registrations", "handicap_overrides", "invitations", "account", "duplicates"]
    relations += ["entrants", "baker_turns"]
    rows = rows.exclude(IS_PRIVATE).filter(absences=None, covers=None)
    return rows.filter(merged_into=None, ledger_lines=None, **dict.fromkeys(relations))


def _create(table: str, changes: Sequence[RowChange]) -> None:
    model: Any = TABLES[table]
    rows = [model(pk=change.id or None, **_as_stored(table, change.row)) for change in changes]
    rolls = []
    if table == "game":
        sides = Side.objects.filter(pk__in={game.side_id for game in rows}, match__isnull=False)
        dates = sides.values_list("pk", "match__week__date", "match__date")
        nights = {side: night_of(week_date, date) for side, week_date, date in dates}
        entries = EventEntry.objects.filter(pk__in={game.entry_id for game in rows} - {None})
        days = dict(entries.values_list("pk", "event__tournament__date"))  # A step then gives it its squad's.
        for game, change in zip(rows, changes, strict=True):
            if not (date := days.get(game.entry_id) or nights.get(game.side_id)):
                raise Refused(Code.STALE, CHANGED_SINCE)
            game.date = date
            rolls += fill_game(game, GameRecord.from_json(change.row))
    model.objects.bulk_create(rows)
    Roll.objects.bulk_create(rolls)


def _check_references(changes: Sequence[RowChange]) -> None:
    """The database would find a dangling reference only at the commit, too late for a plain refusal."""
    for table, model in TABLES.items():
        restored = [change for change in changes if change.table == table and change.before]
        for field in model._meta.concrete_fields:
            if isinstance(field, ForeignKey):
                wanted = {each.was(field.attname) for each in restored if field.attname in each.columns} - {
                    None
                }
                target: Any = field.related_model
                if wanted and target._default_manager.filter(pk__in=wanted).count() < len(wanted):
                    raise Refused(Code.GONE, "Something that this would bring back has been removed since.")
