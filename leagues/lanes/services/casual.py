"""Casual sheets, and the bowlers who come and go on them."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone

from leagues.core.queries.games import read_records
from leagues.core.services.allowances import BALL, NEW_SHEET, charge
from leagues.core.services.names import clean_name
from leagues.core.services.scores import write_records
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.lanes.queries.sheets import SheetRef, SideState, load_sheet
from leagues.lanes.services.baker_orders import carry_orders
from leagues.lanes.services.sheets import changing_sheet
from leagues.lanes.services.undoing import undoably
from leagues.models import Game, Link, Player, Sheet, Side
from leagues.rules.facts import BOWLED
from leagues.rules.wording.notes import Note

MOST_BOWLERS = 12
MOST_GAMES = 30
_MOST_POSITIONS = 100


def start_sheet(*, names: Sequence[str | Player], scoring: str, actor: Actor) -> Link:
    """Start a casual game, and return the link that makes a browser its owner.

    A name makes a guest. A player's row is their practice.
    """
    if not 1 <= len(names) <= MOST_BOWLERS:
        raise Refused(Code.INVALID, f"Enter from 1 to {MOST_BOWLERS} bowlers.")
    with changing(Scope(), actor=actor, action="start") as write:
        charge(actor, Scope(), NEW_SHEET - BALL)  # Any write costs a ball.
        sheet = Sheet.objects.create(active_at=timezone.now())
        side = Side.objects.create(sheet=sheet)
        players = [
            write.current(each) if isinstance(each, Player) else Player(name=clean_name(each), is_guest=True)
            for each in names
        ]
        Player.objects.bulk_create(player for player in players if player.is_guest)
        Game.objects.bulk_create(
            Game(side=side, player=player, position=position, scoring=scoring, date=timezone.localdate())
            for position, player in enumerate(players, 1)
        )
        return Link.objects.create(kind=Link.Kind.OWNER, sheet=sheet, side=side)


def add_next_games(side: SideState) -> None:
    if side.last_game_number >= MOST_GAMES:
        raise Refused(Code.LIMIT, f"A sheet holds {MOST_GAMES} games. Start a new one from the home page.")
    staying = Game.objects.filter(side=side.id, number=side.last_game_number).exclude(status=Game.Status.LEFT)
    Game.objects.bulk_create(_like(game, number=game.number + 1) for game in staying)
    carry_orders(side)


def _like(game: Game, **fields: object) -> Game:
    shared = ("side_id", "player_id", "position", "number", "scoring", "date", "is_baker")
    return Game(**{name: getattr(game, name) for name in shared} | fields)


def _current_game(side: SideState, position: int) -> Game:
    game = Game.objects.filter(side=side.id, number=side.game_number, position=position).first()
    if game is None:
        raise Refused(Code.GONE, "That bowler is not in this game.")
    return game


def _check_room(side: SideState) -> None:
    if sum(line.record.status != Game.Status.LEFT for line in side.lines()) >= MOST_BOWLERS:
        raise Refused(Code.LIMIT, f"A game can have at most {MOST_BOWLERS} bowlers.")


def add_bowler(ref: SheetRef, *, name: str, actor: Actor) -> None:
    with undoably(ref, 1, "the adding of a bowler", actor=actor, action="join") as write:
        side = load_sheet(ref).sides[1]
        if side.is_baker:
            raise Refused(
                Code.INVALID, "On a Baker sheet, add a team or a bowler under Order and substitutes."
            )
        join(write, side, name)


def join(write: Write, side: SideState, name: str) -> Game:
    """Give a new guest a row in the game being bowled."""
    _check_room(side)
    position = max(line.position for line in side.all_lines) + 1
    if position > _MOST_POSITIONS:
        raise Refused(Code.LIMIT, "This sheet is full. Start a new one from the home page.")
    player = Player.objects.create(name=clean_name(name), is_guest=True)
    game = _like(_current_game(side, side.lines()[0].position), player_id=player.pk, position=position)
    game.save()
    write.note(f"{player.name} joined")
    return game


def rename_bowler(ref: SheetRef, *, position: int, name: str, actor: Actor) -> None:
    with undoably(ref, 1, "the change of name", actor=actor, action="rename") as write:
        player, name = _current_game(load_sheet(ref).sides[1], position).player, clean_name(name)
        if player is None or not player.is_guest:
            raise Refused(Code.FORBIDDEN, "That name belongs to an account, and cannot be changed here.")
        if name != player.name:
            write.note(Note("", player.name, name))
            Player.objects.filter(pk=player.pk).update(name=name)


def step_out(ref: SheetRef, *, position: int, is_for_good: bool, actor: Actor) -> None:
    """Have a bowler leave, or sit out just this game. One who leaves keeps the frames bowled."""
    action = "leave" if is_for_good else "sit out"
    with undoably(ref, 1, "the change of who is bowling", actor=actor, action=action) as write:
        side = load_sheet(ref).sides[1]
        game = _current_game(side, position)
        record = read_records([game])[game]
        if game.total is not None:
            raise Refused(
                Code.IN_USE, f"{game.player} has finished this game, and can leave once the next one starts."
            )
        if record.rolls and not is_for_good:
            raise Refused(Code.IN_USE, f"{game.player} has begun this game. Choose Leave to stop in it.")
        if not any(line.position != position and line.record.status == BOWLED for line in side.lines()):
            raise Refused(Code.INVALID, "A game needs at least one bowler.")
        status = Game.Status.LEFT if is_for_good else Game.Status.ABSENT
        write_records(write, {game: replace(record, status=status)})


def come_back(ref: SheetRef, *, position: int, actor: Actor) -> None:
    """Bring back someone who is sitting out, or who left in this game or another."""
    with undoably(ref, 1, "the change of who is bowling", actor=actor, action="return") as write:
        side = load_sheet(ref).sides[1]
        theirs = Game.objects.filter(side=side.id, position=position)
        game = theirs.filter(number=side.game_number).first()
        if game is None or game.status == Game.Status.LEFT:
            _check_room(side)
        if game:
            write_records(write, {game: replace(read_records([game])[game], status=BOWLED)})
        else:
            other = theirs.latest("number")
            _like(other, number=side.game_number).save()
            carry_orders(side)
            write.note(f"{other.player} came back for game {side.game_number}")


def set_practice(ref: SheetRef, *, position: int, player: Player, counts: bool, actor: Actor) -> None:
    """Count one row of the sheet, in every game, as this player's practice; or stop counting it."""
    with changing_sheet(ref, actor=actor, action="practice") as write:
        write.keep_turn()
        side = load_sheet(ref).sides[1]
        if side.is_baker:
            raise Refused(
                Code.INVALID, "A Baker game is the team’s. Count your own place under Order and substitutes."
            )
        holder = _current_game(side, position).player
        if holder is None or not (holder.is_guest if counts else holder == player):
            raise Refused(Code.FORBIDDEN, "That row belongs to someone else.")
        if counts and any(line.record.player_id == player.pk for line in side.all_lines):
            raise Refused(Code.TAKEN, "You are already on this sheet.")
        new = player if counts else Player.objects.create(name=player.name, is_guest=True)
        records = read_records(Game.objects.filter(side=side.id, position=position))
        write_records(write, {game: replace(record, player_id=new.pk) for game, record in records.items()})


def set_on_board(ref: SheetRef, *, is_on_board: bool, actor: Actor) -> None:
    with changing_sheet(ref, actor=actor, action="share") as write:
        if Sheet.objects.filter(pk=ref.id, is_on_board=not is_on_board).update(is_on_board=is_on_board):
            write.note("Put on Live lanes" if is_on_board else "Taken off Live lanes")
