"""The one writer of games' scores. The sheet, the recap, the admin and imports all come through here."""

from collections.abc import Mapping
from dataclasses import replace

from leagues.core.queries.games import leave_to_bits, read_records
from leagues.core.services.following import follow_last_ball
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.models import Game, Player, Roll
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


def write_records(write: Write, records: Mapping[Game, GameRecord]) -> None:
    """Replace what games hold, and say so."""
    before = read_records(list(Game.objects.filter(pk__in=[game.pk for game in records]).order_by("pk")))
    players = Player.objects.in_bulk({r.player_id for r in (*before.values(), *records.values())} - {None})
    names = {pk: player.name for pk, player in players.items()}
    for game, old in before.items():
        new = _checked(game, records[game], names)
        if new != old:
            store_record(game, new)
            write.note(_summary(game, old, new, names))


def finish_game(game_id: int, total: int, season_revision: str | None) -> None:
    """Store the total that a last ball has made. It is not logged, as the balls are the record."""
    game = Game.objects.get(pk=game_id)
    game.total = total
    game.save(update_fields=["total"])
    if season_revision:
        follow_last_ball(game, season_revision)


def _checked(game: Game, record: GameRecord, names: Mapping[int | None, str]) -> GameRecord:
    try:
        return record.checked(game.scoring)
    except InvalidGame as error:
        who = names.get(record.player_id, f"Position {game.position}")
        raise Refused(Code.INVALID, f"{who}, game {game.number}: {error}.") from error


def store_record(game: Game, record: GameRecord) -> None:
    # A corrected frame keeps its place in the order of entry, so undo still takes back the latest ball.
    stored = list(game.rolls.order_by("ball").values_list("frame", "ball", "sequence"))
    by_ball = {(frame, ball): sequence for frame, ball, sequence in stored}
    by_frame = {frame: sequence for frame, _, sequence in stored}
    rolls = fill_game(game, record)
    for roll in rolls:
        roll.sequence = by_ball.get((roll.frame, roll.ball), by_frame.get(roll.frame, 0))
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
