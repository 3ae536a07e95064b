"""The one writer of games' scores. The sheet, the recap, the admin and imports all come through here."""

from collections.abc import Mapping
from dataclasses import replace

from django.db import transaction

from leagues.core.queries.games import leave_to_bits, read_records
from leagues.core.services.audit import Actor, log_change
from leagues.core.services.locks import lock_sheet, touch_season, touch_sheet
from leagues.errors import Refused
from leagues.models import Change, Game, Player, Roll, Side
from leagues.models.tokens import new_revision
from leagues.rules.record import GameRecord, play
from scoring import InvalidGame
from scoring import Roll as Ball

_RECORD_FIELDS = ("player_id", "status", "total", "first_frame", "last_frame", "is_substitute")


def roll_row(roll: Ball, **place: object) -> Roll:
    """An unsaved row. `place` names its game, frame and ball."""
    return Roll(pins=roll.pins, foul=roll.foul, leave=leave_to_bits(roll.leave), split=roll.split, **place)


def fill_game(game: Game, record: GameRecord) -> list[Roll]:
    """Check a record and copy it onto a game, saving nothing. Returns its roll rows, for bulk inserts.

    Raises InvalidGame.
    """
    record = record.checked(game.scoring)
    for name in _RECORD_FIELDS:
        setattr(game, name, getattr(record, name))
    if not record.rolls:
        return []
    return [
        roll_row(roll, game=game, frame=frame.number, ball=ball)
        for frame in play(record.rolls, game.scoring, record.first_frame).frames[record.first_frame - 1 :]
        for ball, roll in enumerate(frame.rolls, 1)
    ]


@transaction.atomic
def write_records(
    records: Mapping[Game, GameRecord],
    *,
    actor: Actor,
    action: str = "score",
    reason: str = "",
    keep_turn: bool = False,
) -> Change | None:
    """Replace what games of one season or sheet hold, and log it. Returns None if nothing differs.

    The log's `before` and `after` are {"games": {id: GameRecord.to_json()}}. Entries already on their way
    to these games' sides are refused, unless `keep_turn` vouches that the same ball is still next.
    """
    if not records:
        return None
    some_game = next(iter(records))
    sides = Side.objects.filter(pk__in={game.side_id for game in records})
    sheet_ids = set(sides.values_list("sheet", flat=True))
    lock_sheet(min(sheet_ids, default=0), some_game.season_id)

    before = read_records(list(Game.objects.filter(pk__in=[game.pk for game in records])))
    players = Player.objects.in_bulk({r.player_id for r in (*before.values(), *records.values())} - {None})
    names = {pk: player.name for pk, player in players.items()}
    after = {game: _checked(game, records[game], names) for game in before}
    changed = [game for game in before if after[game] != before[game]]
    if not changed:
        return None
    for game in changed:
        _store(game, after[game])

    if not keep_turn:
        sides.filter(pk__in={game.side_id for game in changed}).update(head=new_revision())
    for sheet_id in sheet_ids:
        touch_sheet(sheet_id)
    if some_game.season_id:
        touch_season(some_game.season_id, night=min(game.date for game in changed))
    return log_change(
        actor=actor,
        action=action,
        summary="; ".join(_summary(game, before[game], after[game], names) for game in changed),
        season_id=some_game.season_id,
        sheet_id=min(sheet_ids) if len(sheet_ids) == 1 else None,
        before={"games": {str(game.pk): before[game].to_json() for game in changed}},
        after={"games": {str(game.pk): after[game].to_json() for game in changed}},
        reason=reason,
    )


def _checked(game: Game, record: GameRecord, names: Mapping[int | None, str]) -> GameRecord:
    try:
        return record.checked(game.scoring)
    except InvalidGame as error:
        who = names.get(record.player_id, f"Position {game.position}")
        raise Refused(f"{who}, game {game.number}: {error}.") from error


def _store(game: Game, record: GameRecord) -> None:
    # A corrected frame keeps its place in the order of entry, so undo still takes back the latest ball.
    sequences = dict(game.rolls.order_by("ball").values_list("frame", "sequence"))
    rolls = fill_game(game, record)
    for roll in rolls:
        roll.sequence = sequences.get(roll.frame, 0)
    game.save(update_fields=_RECORD_FIELDS)
    game.rolls.all().delete()
    Roll.objects.bulk_create(rolls)


def _summary(game: Game, old: GameRecord, new: GameRecord, names: Mapping[int | None, str]) -> str:
    was, now = old.describe(game.scoring), new.describe(game.scoring)
    old_name, new_name = names.get(old.player_id, "Nobody"), names.get(new.player_id, "nobody")
    if old.player_id == new.player_id:
        return f"{old_name}, game {game.number}: {was} → {now}"
    if replace(old, player_id=new.player_id, is_substitute=new.is_substitute) == new:
        return f"Game {game.number}, position {game.position}: {old_name} → {new_name}"
    return f"Game {game.number}, position {game.position}: {old_name}, {was} → {new_name}, {now}"
