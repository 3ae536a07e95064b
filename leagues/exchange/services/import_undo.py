"""Take back a whole import, unless that would destroy something done since."""

from django.db.models import Exists, OuterRef
from django.utils import timezone

from leagues.core.queries.fingerprints import is_as_imported
from leagues.core.queries.games import read_records
from leagues.core.queries.rows import in_batches
from leagues.core.services.actors import Actor
from leagues.core.services.restoring import unused_players, unused_registrations
from leagues.core.services.scores import write_records
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.exchange.services.bulk_games import delete_games
from leagues.exchange.services.imports import changing_imports
from leagues.models import Game, ImportBatch, Player, Registration
from leagues.rules.match.record import GameRecord

_EDITED = (
    "Some of this import's games have been changed since, and undoing it would lose that work. "
    "Take back the later changes or imports first."
)


def undo_import(*, batch: ImportBatch, actor: Actor) -> None:
    with changing_imports(
        batch.season_id, actor=actor, action="undo import", takes_back=batch.created_at
    ) as write:
        batch = write.current(batch)
        if batch.undone_at:
            raise Refused(Code.REPEAT, "This import has already been undone.")
        sides = Game.objects.filter(batch=batch).in_lineups().exclude(side=None).values("side")
        if not is_as_imported(batch) or Game.objects.filter(side__in=sides).exclude(batch=batch):
            raise Refused(Code.STALE, _EDITED)
        write.note(
            f"Undid the import of {batch.file_name}: {batch.added:,} removed, {batch.changed:,} put back"
        )
        _put_back(write, batch)
        delete_games(batch)
        _remove_newcomers(batch)
        ImportBatch.objects.filter(pk=batch.pk).update(undone_at=timezone.now(), replaced={})


def _put_back(write: Write, batch: ImportBatch) -> None:
    stored = read_records(list(Game.objects.filter(pk__in=batch.replaced)))
    if len(stored) < len(batch.replaced):
        raise Refused(Code.STALE, _EDITED)
    named = {record["player_id"] for pair in batch.replaced.values() for record in pair} - {None}
    merged = dict(Player.objects.filter(pk__in=named).values_list("pk", "merged_into"))
    records = {}
    for game, now in stored.items():
        before, after = (
            GameRecord.from_json(each | {"player_id": merged.get(each["player_id"]) or each["player_id"]})
            for each in batch.replaced[str(game.pk)]
        )
        if now != after:
            raise Refused(Code.STALE, _EDITED)
        records[game] = before
    if batch.season:
        returning = {record.player_id for record in records.values()} - {None}
        if batch.season.registrations.filter(player__in=returning).count() < len(returning):
            raise Refused(
                Code.GONE, "A bowler whom this would put back in a lineup is no longer in the season."
            )
    write_records(write, records)
    # Someone whom a substitute replaced may have been put elsewhere in that game since.
    twice = Game.objects.filter(
        side__match=OuterRef("side__match"), number=OuterRef("number"), player=OuterRef("player")
    ).exclude(pk=OuterRef("pk"))
    if batch.season and Game.objects.filter(Exists(twice), pk__in=batch.replaced).exists():
        raise Refused(Code.STALE, _EDITED)


def _remove_newcomers(batch: ImportBatch) -> None:
    """Delete the bowlers that an import added, unless something else has come to rely on them."""
    added = Registration.objects.filter(pk__in=batch.new_registrations)
    unused_registrations(added.filter(team=None, entering_average=None, carried_games=0)).delete()
    for some in in_batches(batch.new_players):
        unused_players(Player.objects.filter(pk__in=some)).delete()
