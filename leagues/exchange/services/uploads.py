"""Files that wait between an import's preview and its commit, and what is remembered of them."""

import hashlib
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from leagues.core.queries.scopes import Scope
from leagues.core.services.actors import Actor
from leagues.core.services.writing import changing
from leagues.exchange.spreadsheets import ReadOptions, read_scores
from leagues.models import RememberedReading, Season, Upload
from leagues.models.imports import FILE_NAME_LENGTH
from scoring.text import terminal_safe

MAX_PAGE_ROWS = 20_000
SEASON_FILE = {"is_season_file": True}
"""An upload's choices, if it holds a whole season."""
_KEPT_FOR = timedelta(days=1)
_MOST_PER_USER = 5


def waiting_uploads(user: User) -> QuerySet[Upload]:
    return Upload.objects.filter(user=user, created_at__gte=timezone.now() - _KEPT_FOR).order_by("-pk")


def keep_upload(
    *, season: Season | None, file_name: str, data: bytes, choices: dict[str, Any] | None = None, actor: Actor
) -> Upload:
    with changing(Scope(season=season.pk if season else None), actor=actor, action="upload", watched=False):
        clear_old_uploads()
        surplus = waiting_uploads(actor.user).values_list("pk", flat=True)[_MOST_PER_USER - 1 :]
        Upload.objects.filter(pk__in=list(surplus)).delete()
        name = terminal_safe(file_name)[:FILE_NAME_LENGTH]
        return Upload.objects.create(
            user=actor.user, season=season, file_name=name, data=data, choices=choices or {}
        )


def save_choices(*, upload: Upload, choices: dict[str, Any]) -> None:
    upload.choices = choices
    Upload.objects.filter(pk=upload.pk).update(choices=choices)


def discard_upload(upload: Upload) -> None:
    Upload.objects.filter(pk=upload.pk).delete()


def clear_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR).delete()


def remembered(user: User, data: bytes) -> dict[str, Any]:
    """What the user said of their last file that had this one's headings."""
    own = RememberedReading.objects.filter(user=user)
    found = own.filter(headings=_headings_of(data)).first() if own.exists() else None
    return found.choices if found else {}


def remember(*, upload: Upload, choices: dict[str, Any]) -> None:
    if headings := _headings_of(bytes(upload.data)):
        RememberedReading.objects.update_or_create(
            user=upload.user, headings=headings, defaults={"choices": choices}
        )


def _headings_of(data: bytes) -> str:
    """A digest of the headings that a file has before anything is said about it."""
    file = read_scores(data, ReadOptions(max_rows=MAX_PAGE_ROWS))
    if file.needs_encoding:
        # The encoding is among what is remembered, so until then the headings are told apart by their bytes.
        file = read_scores(data, ReadOptions(max_rows=MAX_PAGE_ROWS, encoding="latin-1"))
    headings = [(column.letter, column.heading.casefold()) for column in file.columns]
    return hashlib.sha256(repr(headings).encode()).hexdigest() if headings else ""
