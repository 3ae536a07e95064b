from leagues.core.services.scores import write_records
from leagues.core.services.writing import Actor, Scope, changing
from leagues.errors import Code, Refused
from leagues.models import Game
from leagues.nights.services.match_changes import require_date
from leagues.rules.match.recap_boxes import read_box
from leagues.rules.match.shown import Shown
from scoring import InvalidGame


def correct_game(*, game: Game, typed: str, seen: str, actor: Actor) -> None:
    """Replace one game's score with what a box of a recap would take.

    `seen` is the record's mark when the correction was begun, so that a newer score is not lost.
    """
    with changing(_scope_of(game), actor=actor, action="correction") as write:
        game, stored = write.current(game), write.expect(game, Shown(seen))
        try:
            record = read_box(typed, stored, game.scoring)
        except InvalidGame as error:
            raise Refused(Code.INVALID, f"That score cannot be saved: {error}.") from error
        is_missed = game.entry_id and record.status == Game.Status.ABSENT
        if not (game.season_id or is_missed) and record.status != Game.Status.BOWLED:
            raise Refused(Code.INVALID, "Only a league game can be absent, vacant or partial.")
        if game.side and game.side.match and record.adds_score_to(stored):
            require_date(game.side.match)
        write_records(write, {game: record})


def _scope_of(game: Game) -> Scope:
    if game.entry:
        return Scope(tournament=game.entry.event.tournament_id, event=game.entry.event_id)
    side = game.side
    return Scope.of_match(side.match) if side and side.match else Scope(sheet=side.sheet_id if side else None)
