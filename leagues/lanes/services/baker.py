"""Baker teams on a sheet: starting them, their order, and their substitutes."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from leagues.core.services.names import clean_name
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.lanes.queries.baker import everyone_at, free_bowlers, team_bowlers
from leagues.lanes.queries.sheets import SheetRef, load_sheet
from leagues.lanes.services.baker_orders import change_turns, store_turns
from leagues.lanes.services.casual import join, start_sheet
from leagues.lanes.services.sheets import changing_sheet, check_open, check_still_in
from leagues.lanes.services.undoing import undoably
from leagues.models import BakerTurn, Entrant, Event, Game, Link, Player
from leagues.rules import baker
from leagues.rules.baker import TEAM_SIZES, Order
from leagues.rules.match.turns import SheetLine
from leagues.rules.names import name_key
from leagues.rules.wording.notes import Note, changed
from scoring import BowlingGame

MOST_TEAMS = 6
MOST_IN_A_TEAM = 20
"""Substitutes and all."""


class NewTeam(NamedTuple):
    """Among its `bowlers`, a name makes a guest, and a player's frames are their practice."""

    name: str
    bowlers: Sequence[str | Player]


class Ball(NamedTuple):
    """A ball, and the player whose it was shown to be."""

    frame: int
    ball: int
    player: int


def start_baker_sheet(*, teams: Sequence[NewTeam], scoring: str, actor: Actor) -> Link:
    """Returns the link that makes a browser its owner."""
    if not 1 <= len(teams) <= MOST_TEAMS:
        raise Refused(Code.INVALID, f"Enter from 1 to {MOST_TEAMS} teams.")
    with changing(Scope(), actor=actor, action="start"):
        link = start_sheet(names=[team.name for team in teams], scoring=scoring, actor=actor.continuing())
        games = Game.objects.filter(side=link.side)
        games.update(is_baker=True)
        for game, team in zip(games.order_by("position"), teams, strict=True):
            _seat(game, team)
        return link


def add_team(ref: SheetRef, *, team: NewTeam, actor: Actor) -> None:
    with undoably(ref, 1, "the adding of a team", actor=actor, action="join") as write:
        side = load_sheet(ref).sides[1]
        if len({line.position for line in side.all_lines}) >= MOST_TEAMS:
            raise Refused(Code.LIMIT, f"A Baker sheet can have at most {MOST_TEAMS} teams.")
        _seat(join(write, side, team.name), team)


def _seat(game: Game, team: NewTeam) -> None:
    _check_size(team.name, len(team.bowlers))
    store_turns(game.pk, baker.starting_turns([_casual_bowler(each).pk for each in team.bowlers]))
    names = [name_key(name) for name in everyone_at(game).values_list("name", flat=True)]
    if twin := next((each for each in team.bowlers if names.count(name_key(str(each))) > 1), None):
        raise Refused(Code.TAKEN, f"Two bowlers are called {twin}. Add an initial to tell them apart.")


def _casual_bowler(who: str | Player) -> Player:
    return who if isinstance(who, Player) else Player.objects.create(name=clean_name(who), is_guest=True)


def _check_size(team: object, size: int) -> None:
    if size not in TEAM_SIZES:
        sizes = f"from {TEAM_SIZES[0]} to {TEAM_SIZES[-1]}"
        raise Refused(Code.INVALID, f"{team}: a Baker team has {sizes} bowlers, not {size}.")


def give_ball(
    ref: SheetRef, *, game: Game, shown: Ball, to: int | str, is_just_that: bool, actor: Actor
) -> None:
    """Give a ball `to` a player or a new name. They keep the place, unless it `is_just_that`."""
    frame, ball, was = shown
    words = f"the change of who has frame {frame}, ball {ball}" if is_just_that else "the substitution"
    with undoably(ref, 1, words, actor=actor, action="substitution") as write:
        line, order = _line(ref, game)
        if (frame, ball) not in balls_to_give(line) or baker.thrower(order.turns, frame, ball) != was:
            raise Refused(Code.STALE, f"Frame {frame} has changed since this page was opened. Choose again.")
        player = _bowler(write, game, to)
        if is_just_that:
            turns = baker.reassigned(order.turns, line.game, frame, ball, player.pk)
        else:
            turns = baker.substituted(order.turns, frame, ball, player.pk)
            orders = baker.order_at(turns, frame, ball), baker.last_order(turns)
            if any(each.count(player.pk) > 1 for each in orders):
                raise Refused(
                    Code.TAKEN,
                    "That bowler already has another place in the order. "
                    "If they bowled out of turn, choose “Only this ball”.",
                )
        if set(turns) != set(order.turns):
            change_turns(game, order.turns, turns)
            balls = f"{'' if is_just_that else 'from '}frame {frame}, ball {ball}"
            write.note(
                changed(f"{line.name}, game {line.number}, {balls}", order.name_at(frame, ball), player.name)
            )


def balls_to_give(line: SheetLine) -> list[tuple[int, int]]:
    """A game with a typed total has no balls, but can still say who had each frame."""
    return baker.open_balls(line.game if line.record.rolls else BowlingGame())


def set_order(
    ref: SheetRef, *, game: Game, shown: Sequence[int], bowlers: Sequence[int | str], actor: Actor
) -> None:
    """Replace the order that was `shown` for a game that has not begun. A name is a new bowler's."""
    with undoably(ref, 1, "the change of order", actor=actor, action="order") as write:
        line, order = _line(ref, game)
        if line.record.has_score:
            raise Refused(Code.IN_USE, f"{line.name} has begun game {line.number}, so its order is fixed.")
        old = baker.order_at(order.turns, 1, 1)
        if old != list(shown):
            raise Refused(Code.STALE, "The order has changed since this page was opened. Check it again.")
        if game.entry_id and len(bowlers) != len(old):
            raise Refused(Code.INVALID, f"A team in this event has {len(old)} bowlers, not {len(bowlers)}.")
        _check_size(line.name, len(bowlers))
        if len(set(bowlers)) < len(bowlers):
            raise Refused(Code.INVALID, "A bowler can have only one place in the order.")
        players = [_bowler(write, game, each) for each in bowlers]
        if (new := [player.pk for player in players]) != old:
            change_turns(game, order.turns, baker.starting_turns(new))
            was = ", ".join(dict(order.bowlers)[player] for player in old)
            write.note(changed(f"{line.name}, game {line.number}", was, ", ".join(map(str, players))))


def _line(ref: SheetRef, game: Game) -> tuple[SheetLine, Order]:
    state = load_sheet(ref)
    check_open(state)
    for line in state.sides[1].all_lines:
        if line.game_id == game.pk and line.order:
            check_still_in(line)
            return line, line.order
    raise Refused(Code.GONE, "That game is no longer on this sheet.")


def _bowler(write: Write, game: Game, who: int | str) -> Player:
    team = team_bowlers(game)
    if team.count() >= MOST_IN_A_TEAM and not (isinstance(who, int) and team.filter(pk=who).exists()):
        raise Refused(Code.LIMIT, f"A team can use at most {MOST_IN_A_TEAM} bowlers.")
    if isinstance(who, str):
        name = clean_name(who)
        return _new_entrant(write, game.entry.event, name) if game.entry else _casual_bowler(name)
    if player := free_bowlers(game).filter(pk=who).first():
        return player
    raise Refused(Code.TAKEN, "That bowler is with another team, or is no longer here. Choose again.")


def _new_entrant(write: Write, event: Event, name: str) -> Player:
    """A write of its own, which Undo leaves alone: by then they may have an entry, or have paid."""
    actor, tournament = write.actor.continuing(), event.tournament_id
    player, scope = Player.objects.create(name=name), Scope(tournament=tournament, event=event.pk)
    with changing(scope, actor=actor, action="substitute", kind=Kind.EVENT) as entering:
        codes = set(Entrant.objects.filter(tournament=tournament).values_list("code", flat=True))
        code = next(code for number in count(1) if (code := f"substitute-{number}") not in codes)
        Entrant.objects.create(tournament_id=tournament, player=player, code=code)
        entering.note(f"{name} joined as a substitute")
    return player


def rename_guest(ref: SheetRef, *, player: int, name: str, actor: Actor) -> None:
    with undoably(ref, 1, "the change of name", actor=actor, action="rename") as write:
        guest, name = _on_sheet(ref, player), clean_name(name)
        if not guest.is_guest:
            raise Refused(Code.FORBIDDEN, "That name belongs to an account, and cannot be changed here.")
        if name != guest.name:
            write.note(Note("", guest.name, name))
            Player.objects.filter(pk=guest.pk).update(name=name)


def set_practice(ref: SheetRef, *, bowler: int, player: Player, counts: bool, actor: Actor) -> None:
    """Count one bowler's frames, in every game, as this player's practice; or stop counting them."""
    with changing_sheet(ref, actor=actor, action="practice") as write:
        holder, turns = _on_sheet(ref, bowler), BakerTurn.objects.filter(game__side__sheet=ref.id)
        if not (holder.is_guest if counts else holder == player):
            raise Refused(Code.FORBIDDEN, "That place belongs to someone else.")
        if counts and turns.filter(player=player).exists():
            raise Refused(Code.TAKEN, "You are already on this sheet.")
        new = player if counts else Player.objects.create(name=player.name, is_guest=True)
        turns.filter(player=holder).update(player=new)
        write.note(f"{holder}’s frames {'count' if counts else 'no longer count'} as {player}’s practice")


def _on_sheet(ref: SheetRef, player: int) -> Player:
    if found := Player.objects.filter(pk=player, baker_turns__game__side__sheet=ref.id).first():
        return found
    raise Refused(Code.GONE, "That bowler is no longer on this sheet.")
