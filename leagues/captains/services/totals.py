"""Totals and changes of bowler, a box at a time.

Each says whose box it was and what it showed, so a score goes to the bowler that it was typed for, and
replaces nothing unseen, however long it has waited.
"""

from typing import NamedTuple

from leagues.captains.queries import Captain, candidates
from leagues.captains.rules.totals import NOBODY, bowler_shown, shown_whole, text_shown, typed_over
from leagues.captains.services.captains import handing_in
from leagues.core.queries.games import read_records
from leagues.core.services.names import clean_name
from leagues.core.services.scores import write_records
from leagues.core.services.writing import Actor, Kind, Write
from leagues.errors import Code, Refused
from leagues.lanes.queries.sheets import SheetRef, SheetState, SideState, load_sheet
from leagues.lanes.services.lineups import CHANGE_OF_LINEUP, write_lineups
from leagues.lanes.services.sheets import changing_sheet, check_open, check_still_in, claim_entry
from leagues.lanes.services.undoing import undoably
from leagues.models import Game, Match, Side, SignOff
from leagues.nights.services.match_changes import begin_make_up
from leagues.rules.facts import AWAY
from leagues.rules.match.hand_in import mark_of, place_of
from leagues.rules.match.lineups import Place
from leagues.rules.match.shown import Shown
from leagues.rules.match.turns import SheetLine
from leagues.rules.names import name_key, one_line
from leagues.rules.wording.notes import Note
from leagues.setup.services.rosters import NewSubstitute, add_substitute
from scoring import InvalidGame


class SeenBox(NamedTuple):
    """A box as the captain saw it. `side` is an id."""

    side: int
    position: int
    game: int
    text: str
    bowler: str


def type_total(captain: Captain, *, token: str, box: SeenBox, text: str, actor: Actor) -> None:
    """Put a total, `a`, `v` or nothing in a box."""
    with handing_in(captain, token=token, actor=actor, action="score") as (_, said):
        side, line = _fill_box(load_sheet(captain.ref, also_game=box.game), box, text, actor)
        _agree(said, side, typed=[line.game_id])


def type_lane_total(ref: SheetRef, *, token: str, box: SeenBox, text: str, actor: Actor) -> None:
    """Put a total, `a` or nothing in a box of a tournament's lane."""
    with changing_sheet(ref, actor=actor, action="score", kind=Kind.KEY_PRESS):
        state = load_sheet(ref, also_game=box.game)
        claim_entry(state.sides[1].id, token)
        check_open(state)
        _fill_box(state, box, text, actor)


def _fill_box(state: SheetState, box: SeenBox, text: str, actor: Actor) -> tuple[SideState, SheetLine]:
    ref = state.ref
    side, line = _find(state, box)
    check_still_in(line)
    stored = line.record
    try:
        record = typed_over(stored, text, line.scoring)
    except InvalidGame as error:
        raise Refused(Code.INVALID, f"{box.bowler}, game {box.game}: {error}.") from error
    is_make_up = state.is_postponed and record.total is not None
    is_routine = not (is_make_up or stored.has_score) and record.status == stored.status
    is_last = ref.match_id and is_routine and record.total is not None and _is_last_empty_box(side, line)
    # Filling an empty box is no more history than a ball is. One line says who handed a team in.
    kind = Kind.EVENT if is_last else Kind.ROUTINE if is_routine else Kind.EDIT
    words = f"the total typed over {line.name}’s balls"
    with (
        undoably(ref, side.number, words, actor=actor, action="score")
        if stored.rolls
        else changing_sheet(ref, actor=actor, action="score", kind=kind)
    ) as write:
        if is_make_up:
            begin_make_up(write, Match.objects.get(pk=ref.match_id or 0))
        game, now = Game(pk=line.game_id), record.describe(line.scoring)
        if record != stored:
            question = f"{line.name}, game {line.number} {_holds(line)}. Replace it with {now}?"
            write.expect(game, Shown(box.text, shown_whole), or_ask=question)
        write_records(write, {game: record})
        if is_last:
            week, team = Side.objects.values_list("match__week__number", "team__name").get(pk=side.id)
            write.notes = [Note(f"Week {week}: handed in the scores of {team}")]
    return side, line


def change_bowler(
    captain: Captain, *, token: str, box: SeenBox, bowler: int | NewSubstitute, actor: Actor
) -> None:
    """Put someone in a box, and in the later ones of its row that are the same bowler's.

    If they are in the lineup already, the two trade places, each with their scores.
    """
    with handing_in(captain, token=token, actor=actor, action="lineup") as (_, said):
        side, line = _find(load_sheet(captain.ref), box)
        with undoably(captain.ref, side.number, CHANGE_OF_LINEUP, actor=actor, action="lineup") as write:
            player = _player_id(write, bowler)
            lineups = {
                number: _with_bowler(places, line.position - 1, player)
                for number in range(line.number, side.last_game_number + 1)
                if (places := [Place.of(each.record) for each in side.lines(number)])
                and places[line.position - 1].who == Place.of(line.record).who
            }
            write_lineups(write, Side.objects.get(pk=side.id), lineups)
            changed = [change.id for change in write.changes() if change.table == "game"]
        _agree(said, side, typed=changed)


def _find(state: SheetState, box: SeenBox) -> tuple[SideState, SheetLine]:
    """The box's bowler in its game, even if the order has changed since."""
    for side in state.sides.values():
        lines = side.lines(box.game) if side.id == box.side else []
        theirs = [line for line in lines if name_key(bowler_shown(line)) == name_key(one_line(box.bowler))]
        in_place = [line for line in theirs if line.position == box.position]
        if in_place or (len(theirs) == 1 and box.bowler != NOBODY):
            return side, (in_place or theirs)[0]
    raise Refused(Code.STALE, f"{box.bowler} is not in the lineup of game {box.game}. That was not stored.")


def _holds(line: SheetLine) -> str:
    record = line.record
    if record.rolls and record.total is None:
        return f"is being scored ball by ball, and is in frame {len(line.game.frames)}"
    if record.total is None:
        return f"is now {record.status if record.status in AWAY else 'empty'}"
    return f"already has {record.total}{', scored ball by ball' if record.rolls else ''}"


def _is_last_empty_box(side: SideState, line: SheetLine) -> bool:
    return all(text_shown(other.record) for other in side.all_lines if other is not line)


def _agree(said: SignOff, side: SideState, *, typed: list[int]) -> None:
    """A captain agrees to what they type, and to the absences and vacancies that they found beside it."""
    if side.id != said.side_id:
        # So the other team is asked to confirm, even if it scores by lane card.
        SignOff.objects.bulk_create([SignOff(side_id=side.id)], ignore_conflicts=True)
    for game, record in read_records(Game.objects.filter(side=side.id).in_lineups()).items():
        facts = record.to_facts(game.position, game.number)
        place = place_of(side.id, facts)
        if game.pk in typed or (record.status in AWAY and place not in said.agreed):
            said.agreed[place] = mark_of(facts)


def _with_bowler(places: list[Place], index: int, player: int) -> list[Place]:
    changed = list(places)
    own = next((at for at, place in enumerate(places) if place.who == player and at != index), None)
    if own is None:
        changed[index] = places[index]._replace(who=player, is_absent=False)
    else:
        changed[index], changed[own] = places[own], places[index]
    return changed


def _player_id(write: Write, bowler: int | NewSubstitute) -> int:
    if not isinstance(bowler, NewSubstitute):
        return bowler
    key = name_key(clean_name(bowler.name))
    namesakes = [each for each in candidates(write.season.pk) if name_key(each.name) == key]
    if len(namesakes) != 1:
        return add_substitute(write, bowler, needs_confirming=True)
    write.ask(f"{namesakes[0].name} is already in this season. Is it them? If not, add an initial.")
    return namesakes[0].id
