"""Keep an event's games and score sheets in step with its entries. No score is ever dropped for it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from django.db.models import Max, OuterRef, Subquery
from django.db.models.functions import Coalesce

from leagues.core.queries.rows import in_batches
from leagues.core.services.scores import fill_game
from leagues.errors import Code, Refused
from leagues.models import BakerTurn, Event, EventEntry, Game, Lane, Member, Player, Sheet, Side
from leagues.models.players import NAME_LENGTH
from leagues.models.tokens import new_revision
from leagues.rules.facts import ABSENT
from leagues.rules.match.record import GameRecord
from leagues.tournaments.rules.facts import MISSED, Cell
from leagues.tournaments.services.baker_orders import new_turns

MOST_ON_A_LANE = 16
_BATCH = 2000


class _Key(NamedTuple):
    entry: int
    player: int
    number: int


class _Seat(NamedTuple):
    side: int | None
    position: int


def fit_event(event: Event, scores: Mapping[str, Sequence[Sequence[Cell]]] = MappingProxyType({})) -> None:
    """Give each entry its qualifying games, on the sheet of its lane if it has one.

    A game that is new takes any of the `scores`, which are by its entry's code.
    """
    entries = list(event.entries.select_related("squad", "guest"))
    members = members_of(event)
    _fit_guests(event, entries, members)
    holders = {each.pk: [each.guest_id] if each.guest_id else members[each.pk] for each in entries}
    seats = _seats(event, entries, holders)
    stored = Game.objects.filter(entry__event=event, stage=None)
    games = {_Key(game.entry_id or 0, game.player_id or 0, game.number): game for game in stored}
    wanted = {
        _Key(entry.pk, player, number): entry
        for entry in entries
        for player in holders[entry.pk]
        for number in range(1, event.game_count + 1)
    }
    drop_games([game.pk for key, game in games.items() if key not in wanted])
    _move([(games[key], seats[key.entry, key.player]) for key in wanted if key in games])
    new = []
    for key, entry in wanted.items():
        if key not in games:
            lines = scores.get(entry.code)
            cell = lines[holders[entry.pk].index(key.player)][key.number - 1] if lines else None
            new.append(new_game(event, entry, key.player, key.number, cell))
            new[-1].side_id, new[-1].position = seats[key.entry, key.player]
    Game.objects.bulk_create(new, _BATCH)
    _fit_stage_games(event, holders)
    _fit_all_games(event)
    _fit_sheets(event)


def members_of(event: Event) -> Mapping[int, list[int]]:
    """Each entry's players, in order."""
    members = defaultdict(list)
    for entry, player in Member.objects.filter(entry__event=event).values_list("entry", "player"):
        members[entry].append(player)
    return members


def new_game(event: Event, entry: EventEntry, player: int, number: int, cell: Cell = None) -> Game:
    """Unsaved, and on no sheet. `fit_event` gives a Baker game its order."""
    day = (entry.squad and entry.squad.date) or event.tournament.date
    game = Game(entry=entry, number=number, date=day, scoring=event.scoring, is_baker=event.is_baker)
    fill_game(game, record_of(player, cell))
    return game


def record_of(player: int, cell: Cell) -> GameRecord:
    return GameRecord(player, status=ABSENT) if cell == MISSED else GameRecord(player, total=cell)


def drop_games(ids: list[int]) -> None:
    """Refused if one of them has a score, or is marked as missed."""
    for some in in_batches(ids):
        games = Game.objects.filter(pk__in=some)
        if game := games.begun().select_related("player", "entry__event").first():
            raise Refused(
                Code.IN_USE,
                f"{game.player} has a score in game {game.number} of {game.entry and game.entry.event}, "
                "which this would lose. Clear that score first.",
            )
        if game := games.filter(status=ABSENT).select_related("player", "entry__event").first():
            raise Refused(
                Code.IN_USE,
                f"{game.player} is marked as missing game {game.number} of "
                f"{game.entry and game.entry.event}, which this would lose. Clear that box first.",
            )
        games.delete()


def date_games(tournament_id: int) -> None:
    """A qualifying game counts for its squad's day."""
    entry = EventEntry.objects.filter(pk=OuterRef("entry"))
    day = Subquery(entry.values(day=Coalesce("squad__date", "event__tournament__date")))
    Game.objects.filter(entry__event__tournament=tournament_id).exclude(date=day).update(date=day)


def _fit_guests(event: Event, entries: Sequence[EventEntry], members: Mapping[int, list[int]]) -> None:
    if not event.is_baker:
        for entry in (each for each in entries if each.guest_id):
            entry.guest = None
            entry.save(update_fields=["guest"])
        return
    names = dict(Player.objects.filter(memberships__entry__event=event).values_list("pk", "name"))
    for entry in entries:
        name = entry.name or f"{names[members[entry.pk][0]][: NAME_LENGTH - 10]}’s team"
        if entry.guest is None:
            entry.guest = Player.objects.create(name=name, is_guest=True)
            entry.save(update_fields=["guest"])
        elif entry.guest.name != name:
            Player.objects.filter(pk=entry.guest.pk).update(name=name)


def _seats(
    event: Event, entries: Sequence[EventEntry], holders: Mapping[int, Sequence[int]]
) -> dict[tuple[int, int], _Seat]:
    """By entry and player."""
    lanes = Lane.objects.filter(event=event, stage=None).values_list("squad", "number", "sheet__sides")
    sides = {(squad, number): side for squad, number, side in lanes}
    taken: defaultdict[int, int] = defaultdict(int)
    seats: dict[tuple[int, int], _Seat] = {}
    for entry in entries:
        side = None
        if entry.squad_id and entry.lane:
            if (entry.squad_id, entry.lane) not in sides:
                lane = Lane(event=event, squad=entry.squad, number=entry.lane)
                sides[entry.squad_id, entry.lane] = open_sheet(lane).pk
            side = sides[entry.squad_id, entry.lane]
        for position, player in enumerate(holders[entry.pk], taken[side] + 1 if side else 1):
            seats[entry.pk, player] = _Seat(side, position)
        if side:
            taken[side] += len(holders[entry.pk])
            if taken[side] > MOST_ON_A_LANE:
                place = f"{event}, {entry.squad}, lane {entry.lane}"
                raise Refused(Code.LIMIT, f"{place}: a lane can have at most {MOST_ON_A_LANE} bowlers.")
    return seats


def open_sheet(lane: Lane) -> Side:
    """Store a lane, with a new sheet that has one side."""
    lane.sheet = Sheet.objects.create()
    lane.save()
    return Side.objects.create(sheet=lane.sheet)


def _move(placed: Sequence[tuple[Game, _Seat]]) -> None:
    moving = [(game, seat) for game, seat in placed if (game.side_id, game.position) != seat]
    left = {game.side_id for game, _ in moving}
    by_seat = defaultdict(list)
    for game, seat in moving:
        by_seat[seat].append(game.pk)
    for some in in_batches([game.pk for game, _ in moving]):
        Game.objects.filter(pk__in=some).update(side=None)  # Two may never share a place on a sheet.
    for seat, ids in by_seat.items():
        for some in in_batches(ids):
            Game.objects.filter(pk__in=some).update(side=seat.side, position=seat.position)
    sides = (left | {seat.side for seat in by_seat}) - {None}
    Side.objects.filter(pk__in=sides).update(head=new_revision(), chosen_position=None, steps=[], undone="")


def _fit_stage_games(event: Event, holders: Mapping[int, Collection[int]]) -> None:
    games = Game.objects.filter(stage__event=event).values_list("pk", "entry", "player")
    drop_games([pk for pk, entry, player in games if player not in holders[entry or 0]])


def _fit_all_games(event: Event) -> None:
    games = Game.objects.filter(entry__event=event)
    unlike = games.exclude(scoring=event.scoring)
    if game := unlike.filter(rolls__isnull=False).select_related("player").first():
        raise Refused(
            Code.IN_USE,
            f"{game.player} has been scored ball by ball in {event}, so its scoring cannot change.",
        )
    unlike.update(scoring=event.scoring)
    if event.is_baker:
        give_orders(event)


def give_orders(event: Event) -> None:
    BakerTurn.objects.bulk_create(list(new_turns(event, members_of(event))), _BATCH)


def _fit_sheets(event: Event) -> None:
    Sheet.objects.filter(lane__event=event, sides__games=None).delete()
    last = Game.objects.filter(side=OuterRef("pk")).values("side").annotate(last=Max("number")).values("last")
    sides = Side.objects.filter(sheet__lane__event=event)
    sides.filter(game_number__gt=Subquery(last)).update(game_number=Subquery(last), steps=[])
