from django.db import transaction

from leagues.core.queries.games import read_records
from leagues.core.services.audit import Actor
from leagues.core.services.locks import lock_open_season, lock_sheet
from leagues.core.services.scores import write_records
from leagues.errors import Refused
from leagues.models import Game
from leagues.nights.services.recaps import mark_of
from leagues.rules.recap import read_box
from scoring import InvalidGame


@transaction.atomic
def correct_game(*, game: Game, typed: str, seen: str, reason: str, actor: Actor) -> None:
    """Replace one game's score with what a box of a recap would take.

    `seen` is the record's mark when the correction was begun, so that a newer score is not lost.
    """
    if game.season_id:
        lock_open_season(game.season_id)
    elif game.side:
        lock_sheet(game.side.sheet_id, None)
    records = read_records(list(Game.objects.filter(pk=game.pk)))
    if game not in records or mark_of(records[game]) != seen:
        raise Refused("This game has changed since the page was opened. Open it again to see the new score.")
    try:
        record = read_box(typed, records[game], game.scoring)
    except InvalidGame as error:
        raise Refused(f"That score cannot be saved: {error}.") from error
    if not game.season_id and record.status != Game.Status.BOWLED:
        raise Refused("Only a league game can be absent, vacant or partial.")
    write_records({game: record}, actor=actor, reason=reason)
