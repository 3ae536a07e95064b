"""The one writer of games' scores. The sheet, the recap, the admin and imports all come through here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby

from leagues.core.queries.games import leave_to_bits, read_records
from leagues.core.queries.rows import RowChange, in_batches, read_rows
from leagues.core.services.outdating import outdate_for_last_ball, touch_competitions
from leagues.core.services.writing import Kind, Write
from leagues.errors import Code, Refused
from leagues.models import Game, Player, Roll
from leagues.rules.facts import BESIDE_LINEUP
from leagues.rules.match.lineups import Seat, replaced
from leagues.rules.match.record import GameRecord, play
from leagues.rules.wording.notes import Note, changed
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


def in_order_of_play(rolls: list[Roll]) -> list[Roll]:
    """Number a side's rolls as they would have been entered, so that undo takes back the latest."""
    rolls.sort(key=lambda roll: (roll.game.number, roll.frame, roll.game.position, roll.ball))
    for sequence, roll in enumerate(rolls, 1):
        roll.sequence = sequence
    return rolls


def write_records(write: Write, records: Mapping[Game, GameRecord]) -> None:
    """Replace what games hold, and say so."""
    before = read_records(list(Game.objects.filter(pk__in=[game.pk for game in records]).order_by("pk")))
    names = names_in([*before.values(), *records.values()])
    after = {game: _checked(game, records[game].in_place_of(old), names) for game, old in before.items()}
    by_total = defaultdict(list)  # A file can bring thousands, but only a few hundred different totals.
    for game, new in after.items():
        if new != (old := before[game]):
            _check_beside(game, old, new, names)
            if not old.rolls and replace(old, total=new.total) == new:
                game.total = new.total
                by_total[new.total].append(game.pk)
            else:
                store_record(game, new)
    for total, ids in by_total.items():
        for some in in_batches(ids):
            Game.objects.filter(pk__in=some).update(total=total)
    account_for(write, before, after, names)


def account_for(
    write: Write,
    before: Mapping[Game, GameRecord],
    after: Mapping[Game, GameRecord],
    names: Mapping[int | None, str],
) -> None:
    """Say how games have changed, and store whom any new bowler in them replaces."""
    differing = {game: old for game, old in before.items() if after[game] != old}
    write.note(*(_note(game, old, after[game], names) for game, old in differing.items()))
    handed_over = (game for game, old in differing.items() if after[game].player_id != old.player_id)
    store_replaced({game: before[game] for game in handed_over if game.season_id})


def names_in(records: Iterable[GameRecord]) -> dict[int | None, str]:
    players = Player.objects.filter(pk__in={record.player_id for record in records} - {None})
    return dict(players.values_list("pk", "name"))


def store_replaced(displaced: Mapping[Game, GameRecord]) -> None:
    """Store whom each position replaces, given the old records of the games that changed hands."""
    before = {game.pk: record for game, record in displaced.items()}
    changed = {(game.side_id, game.number) for game in displaced}
    games = Game.objects.filter(side__in={side for side, _ in changed}).in_lineups()
    moved = []
    for key, group in groupby(games.order_by("side", "number", "position"), lambda g: (g.side_id, g.number)):
        lineup = list(group) if key in changed else []
        held = [before.get(game.pk, game) for game in lineup]
        old = [
            Seat(each.player_id, each.is_substitute, game.replaces)
            for each, game in zip(held, lineup, strict=True)
        ]
        for game, regular in zip(lineup, replaced(old, [game.player_id for game in lineup]), strict=True):
            if game.replaces != regular:
                game.replaces = regular
                moved.append(game)
    Game.objects.bulk_update(moved, ["replaces"])


def _check_beside(game: Game, old: GameRecord, new: GameRecord, names: Mapping[int | None, str]) -> None:
    """A game beside the lineup is always a finished one, by someone who is not in that game's lineups."""
    if old.status in BESIDE_LINEUP and (new.status not in BESIDE_LINEUP or new.total is None):
        raise Refused(
            Code.INVALID, "An extra or pacer’s game is a whole score. Remove it under Extra scores."
        )
    if game.season_id and new.player_id not in (None, old.player_id):
        theirs = Game.objects.filter(
            side__match__sides=game.side_id, number=game.number, player=new.player_id
        )
        if theirs.beside_lineups().exists():
            raise Refused(
                Code.INVALID,
                f"{names[new.player_id]} has an extra score in game {game.number}. Remove that first.",
            )


def finish_game(write: Write, game_id: int, total: int) -> None:
    """Store the total that a last ball has made. It is not logged, as the balls are the record."""
    game = Game.objects.get(pk=game_id)
    game.total = total
    game.save(update_fields=["total"])
    if write.scope.tournament:
        touch_competitions([write.scope.tournament])
        if game.stage_id:
            _tell_steps(write, game_id)
    elif game.season_id and write.kind is Kind.KEY_PRESS:
        outdate_for_last_ball(game)
        _tell_steps(write, game_id)


def _tell_steps(write: Write, game_id: int) -> None:
    """A key press compares no rows, so the steps are told of the game that it finished."""
    row = read_rows("game", [game_id])[game_id] or {}
    unlogged = Write(write.scope, write.actor, write.action, Kind.ROUTINE)
    unlogged.run_steps([RowChange("game", game_id, row | {"total": None}, row)])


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


def _note(game: Game, old: GameRecord, new: GameRecord, names: Mapping[int | None, str]) -> Note:
    was, now = old.describe(game.scoring), new.describe(game.scoring)
    old_name, new_name = names.get(old.player_id, "Nobody"), names.get(new.player_id, "nobody")
    if old.player_id == new.player_id:
        return changed(f"{old_name}, game {game.number}", was, now)
    place = f"Game {game.number}, position {game.position}"
    if replace(old, player_id=new.player_id, is_substitute=new.is_substitute) == new:
        return changed(place, old_name, new_name)
    return changed(place, f"{old_name}, {was}", f"{new_name}, {now}")
