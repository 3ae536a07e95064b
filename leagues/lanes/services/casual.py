"""Casual sheets, and the bowlers who come and go on them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from leagues.core.queries.games import read_records
from leagues.core.services.audit import Actor, log_change
from leagues.core.services.locks import lock_sheet, touch_sheet
from leagues.core.services.names import clean_name
from leagues.core.services.scores import write_records
from leagues.errors import Refused
from leagues.lanes.queries.sheets import SheetRef, SideState, load_sheet
from leagues.models import Game, Link, Player, Sheet, Side
from leagues.models.tokens import new_revision

MOST_BOWLERS = 12
MOST_GAMES = 30
_MOST_POSITIONS = 100


class TooManyGames(Refused):
    pass


@transaction.atomic
def start_sheet(*, names: Sequence[str], scoring: str, guest_address: str | None = None) -> Link:
    """Start a casual game, and return the link that makes a browser its owner.

    `guest_address` is rate-limited.
    """
    if not 1 <= len(names) <= MOST_BOWLERS:
        raise Refused(f"Enter from 1 to {MOST_BOWLERS} bowlers.")
    now, started_from = timezone.now(), ""
    if guest_address is not None:
        started_from = salted_hmac("guest address", guest_address).hexdigest()[:32]
        recent = Sheet.objects.filter(started_from=started_from, created_at__gte=now - timedelta(hours=1))
        if recent.count() >= settings.GUEST_GAMES_PER_HOUR:
            raise TooManyGames("Too many games were started from this network. Try again later, or sign in.")
    sheet = Sheet.objects.create(active_at=now, started_from=started_from)
    side = Side.objects.create(sheet=sheet)
    players = Player.objects.bulk_create(Player(name=clean_name(name), is_guest=True) for name in names)
    Game.objects.bulk_create(
        Game(side=side, player=player, position=position, scoring=scoring, date=timezone.localdate())
        for position, player in enumerate(players, 1)
    )
    return Link.objects.create(kind=Link.Kind.OWNER, sheet=sheet, side=side)


def add_next_games(side: SideState) -> None:
    if side.game_number >= MOST_GAMES:
        raise Refused(f"A sheet holds {MOST_GAMES} games. Start a new one from the home page.")
    staying = Game.objects.filter(side=side.id, number=side.game_number).exclude(status=Game.Status.LEFT)
    Game.objects.bulk_create(_like(game, number=game.number + 1) for game in staying)


def _like(game: Game, **fields: object) -> Game:
    shared = ("side_id", "player_id", "position", "number", "scoring", "date")
    return Game(**{name: getattr(game, name) for name in shared} | fields)


def _open(ref: SheetRef) -> SideState:
    lock_sheet(ref.id, None)
    return load_sheet(ref).sides[1]


def _current_game(side: SideState, position: int) -> Game:
    game = Game.objects.filter(side=side.id, number=side.game_number, position=position).first()
    if game is None:
        raise Refused("That bowler is not in this game.")
    return game


def _staying(side: SideState) -> int:
    return sum(line.record.status != Game.Status.LEFT for line in side.lines())


def _check_room(side: SideState) -> None:
    if _staying(side) >= MOST_BOWLERS:
        raise Refused(f"A game can have at most {MOST_BOWLERS} bowlers.")


@transaction.atomic
def add_bowler(ref: SheetRef, *, name: str, actor: Actor) -> None:
    side = _open(ref)
    _check_room(side)
    position = max(line.position for line in side.all_lines) + 1
    if position > _MOST_POSITIONS:
        raise Refused("This sheet is full. Start a new one from the home page.")
    player = Player.objects.create(name=clean_name(name), is_guest=True)
    _like(_current_game(side, side.lines()[0].position), player_id=player.pk, position=position).save()
    Side.objects.filter(pk=side.id).update(head=new_revision())
    touch_sheet(ref.id)
    log_change(actor=actor, action="join", summary=f"{player.name} joined", sheet_id=ref.id)


@transaction.atomic
def rename_bowler(ref: SheetRef, *, position: int, name: str, actor: Actor) -> None:
    player = _current_game(_open(ref), position).player
    if player is None or not player.is_guest:
        raise Refused("That name belongs to an account, and cannot be changed here.")
    before, player.name = player.name, clean_name(name)
    if before == player.name:
        return
    player.save(update_fields=["name"])
    touch_sheet(ref.id)
    log_change(
        actor=actor,
        action="rename",
        summary=f"{before} → {player.name}",
        sheet_id=ref.id,
        before={"name": before},
        after={"name": player.name},
    )


@transaction.atomic
def set_left(ref: SheetRef, *, position: int, has_left: bool, actor: Actor) -> None:
    """Mark a bowler as gone, or as back.

    A bowler who leaves keeps the frames bowled, and can come back to them.
    """
    side = _open(ref)
    game = _current_game(side, position)
    if game.total is not None:
        raise Refused(f"{game.player} has finished this game, and can leave once the next one starts.")
    if not has_left:
        _check_room(side)
    elif _staying(side) == 1:
        raise Refused("A game needs at least one bowler.")
    record = replace(read_records([game])[game], status=Game.Status.LEFT if has_left else Game.Status.BOWLED)
    write_records({game: record}, actor=actor, action="leave" if has_left else "return")


@transaction.atomic
def set_practice(ref: SheetRef, *, position: int, player: Player, counts: bool, actor: Actor) -> None:
    """Count one row of the sheet, in every game, as this player's practice; or stop counting it."""
    side = _open(ref)
    holder = _current_game(side, position).player
    if holder is None or not (holder.is_guest if counts else holder == player):
        raise Refused("That row belongs to someone else.")
    if counts and any(line.record.player_id == player.pk for line in side.all_lines):
        raise Refused("You are already on this sheet.")
    new = player if counts else Player.objects.create(name=player.name, is_guest=True)
    records = read_records(Game.objects.filter(side=side.id, position=position))
    changes = {game: replace(record, player_id=new.pk) for game, record in records.items()}
    write_records(changes, actor=actor, action="practice", keep_turn=True)


def set_on_board(ref: SheetRef, *, is_on_board: bool) -> None:
    Sheet.objects.filter(pk=ref.id).update(
        is_on_board=is_on_board, revision=new_revision(), active_at=timezone.now()
    )
