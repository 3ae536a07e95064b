"""Tells whether an import's games are still as it left them, without keeping a copy of them."""

import hashlib
from itertools import islice

from django.db.models import BigIntegerField, F, IntegerField, Sum
from django.db.models.functions import Cast, Coalesce

from leagues.models import ImportBatch, Roll

CONTENT_COLUMNS = ("scoring", "status", "total", "first_frame", "last_frame", "is_substitute")
_ROWS_PER_FETCH = 10_000
_PRIME, _MULTIPLIER = 2**31 - 1, 48_271


def is_as_imported(batch: ImportBatch) -> bool:
    return fingerprint(batch) == batch.fingerprint


def fingerprint(batch: ImportBatch) -> str:
    """A digest that changes with any edit to the batch's games.

    A practice game's bowler is not part of it. A merge renews it for a season's games.
    It is stored, so a new formula or chunk size would leave earlier imports impossible to undo.
    """
    who = ("player",) if batch.season_id else ("date", "number")
    digest = hashlib.sha256(str(_checksum_of_rolls(batch)).encode())
    games = batch.games.order_by("pk").values_list("pk", *who, *CONTENT_COLUMNS).iterator(_ROWS_PER_FETCH)
    while chunk := list(islice(games, _ROWS_PER_FETCH)):
        digest.update(repr(chunk).encode())
    return digest.hexdigest()


def _checksum_of_rolls(batch: ImportBatch) -> int:
    """A checksum of the balls, worked out by the database, as there can be millions.

    Squaring keeps two changes from cancelling.
    """
    place = (F("game") * 11 + F("frame")) * 4 + F("ball")
    flags = Cast("foul", IntegerField()) * 2 + Cast("split", IntegerField())
    packed = ((place * 11 + F("pins")) * 4 + flags) * 1025 + Coalesce(
        "leave", 1024, output_field=BigIntegerField()
    )
    scattered = packed % _PRIME * _MULTIPLIER % _PRIME
    rolls = Roll.objects.filter(game__batch=batch)
    return int(
        rolls.aggregate(sum=Sum(scattered * scattered % _PRIME, output_field=BigIntegerField()))["sum"] or 0
    )
