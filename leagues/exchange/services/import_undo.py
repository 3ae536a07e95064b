"""Take back a whole import, unless that would destroy something done since."""

from dataclasses import replace

from django.utils import timezone

from leagues.core.queries.fingerprints import is_as_imported
from leagues.core.queries.games import read_records
from leagues.core.queries.log import after_merges
from leagues.core.queries.rows import RowChange
from leagues.core.services.actors import Actor
from leagues.core.services.restoring import restore
from leagues.core.services.scores import account_for, names_in
from leagues.errors import Code, Refused
from leagues.exchange.services.bulk_games import delete_games
from leagues.exchange.services.imports import changing_imports
from leagues.models import Game, ImportBatch
from leagues.nights.services.reverting import check_lineups

_EDITED = (
    "Some of this import's games have been changed since, and undoing it would lose that work. "
    "Take back the later changes or imports first."
)


def undo_import(*, batch: ImportBatch, actor: Actor) -> None:
    """The rows that it replaced and the people that it added go back as in any revert.

    The games that it added are deleted in bulk. As logged rows, 200,000 took 600 MB and 5 times as long.
    """
    # The age of the page does not matter, as each game is compared with what the import left.
    with changing_imports(batch.season_id, actor=replace(actor, seen=None), action="undo import") as write:
        batch = write.current(batch)
        if batch.undone_at:
            raise Refused(Code.REPEAT, "This import has already been undone.")
        sides = Game.objects.filter(batch=batch).in_lineups().exclude(side=None).values("side")
        if not is_as_imported(batch) or Game.objects.filter(side__in=sides).exclude(batch=batch):
            raise Refused(Code.STALE, _EDITED)
        write.note(
            f"Undid the import of {batch.file_name}: {batch.added:,} removed, {batch.changed:,} put back"
        )
        games, people = after_merges(_replaced_games(batch)), _newcomers(batch)
        replaced = Game.objects.filter(pk__in=batch.replaced).order_by("pk")
        before = read_records(list(replaced))
        restore(games, if_changed=_EDITED)
        after = read_records(list(replaced.all()))
        account_for(write, before, after, names_in([*before.values(), *after.values()]))
        delete_games(batch)
        restore(people)
        if batch.season_id:
            check_lineups(games, batch.season_id)
        ImportBatch.objects.filter(pk=batch.pk).update(undone_at=timezone.now(), replaced={})


def _replaced_games(batch: ImportBatch) -> list[RowChange]:
    return [RowChange("game", int(pk), before, after) for pk, (before, after) in batch.replaced.items()]


def _newcomers(batch: ImportBatch) -> list[RowChange]:
    """As the import left them. One who has joined a team or been given an average since will stay."""
    substitute = {"team_id": None, "entering_average": None, "carried_games": 0}
    return [
        *(RowChange("player", pk, None, {"merged_into_id": None}) for pk in batch.new_players),
        *(RowChange("registration", pk, None, substitute) for pk in batch.new_registrations),
    ]
