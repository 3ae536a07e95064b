"""Take back a whole import, unless that would destroy something done since."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from leagues.core.queries.games import read_records
from leagues.core.services.audit import Actor, log_change
from leagues.core.services.locks import touch_season
from leagues.errors import Refused
from leagues.exchange.services.bulk_games import delete_games, fingerprint
from leagues.exchange.services.imports import lock_imports, touch_sides, write_by_match
from leagues.models import Game, ImportBatch, Player, Registration
from leagues.rules.record import GameRecord

_IDS_PER_QUERY = 5000
_EDITED = (
    "Some of this import's games have been changed since, and undoing it would lose that work. "
    "Take back the later changes or imports first."
)


@transaction.atomic
def undo_import(*, batch: ImportBatch, actor: Actor) -> None:
    lock_imports(batch.season_id)
    batch = ImportBatch.objects.get(pk=batch.pk)
    if batch.undone_at:
        raise Refused("This import has already been undone.")
    sides = list(batch.games.exclude(side=None).values_list("side", flat=True).distinct())
    if fingerprint(batch) != batch.fingerprint or Game.objects.filter(side__in=sides).exclude(batch=batch):
        raise Refused(_EDITED)
    _put_back(batch, actor)
    delete_games(batch)
    _remove_newcomers(batch)
    ImportBatch.objects.filter(pk=batch.pk).update(undone_at=timezone.now(), replaced={})
    if batch.season_id:
        touch_sides(sides)
        touch_season(batch.season_id)
    summary = f"Undid the import of {batch.file_name}: {batch.added:,} removed, {batch.changed:,} put back"
    log_change(actor=actor, action="undo import", summary=summary, season_id=batch.season_id)


def _put_back(batch: ImportBatch, actor: Actor) -> None:
    stored = read_records(list(Game.objects.filter(pk__in=batch.replaced)))
    if len(stored) < len(batch.replaced):
        raise Refused(_EDITED)
    named = {record["player_id"] for pair in batch.replaced.values() for record in pair} - {None}
    merged = dict(Player.objects.filter(pk__in=named).values_list("pk", "merged_into"))
    records = {}
    for game, now in stored.items():
        before, after = (
            GameRecord.from_json(each | {"player_id": merged.get(each["player_id"]) or each["player_id"]})
            for each in batch.replaced[str(game.pk)]
        )
        if now != after:
            raise Refused(_EDITED)
        records[game] = before
    if batch.season:
        returning = {record.player_id for record in records.values()} - {None}
        if batch.season.registrations.filter(player__in=returning).count() < len(returning):
            raise Refused("A bowler whom this would put back in a lineup is no longer in the season.")
    write_by_match(records, actor=actor, reason=f"Undid the import of {batch.file_name}")
    # Someone whom a substitute replaced may have been put elsewhere in that game since.
    twice = Game.objects.filter(
        side__match=OuterRef("side__match"), number=OuterRef("number"), player=OuterRef("player")
    ).exclude(pk=OuterRef("pk"))
    if batch.season and Game.objects.filter(Exists(twice), pk__in=batch.replaced).exists():
        raise Refused(_EDITED)


def _remove_newcomers(batch: ImportBatch) -> None:
    """Delete the bowlers that an import added, unless something else has come to rely on them."""
    games = Game.objects.filter(season=OuterRef("season"), player=OuterRef("player"))
    Registration.objects.filter(
        ~Exists(games), pk__in=batch.new_registrations, team=None, entering_average=None, carried_games=0
    ).delete()
    for start in range(0, len(batch.new_players), _IDS_PER_QUERY):
        Player.objects.filter(
            pk__in=batch.new_players[start : start + _IDS_PER_QUERY],
            games=None,
            registrations=None,
            handicap_overrides=None,
            invitations=None,
            account=None,
            duplicates=None,
            merged_into=None,
        ).delete()
