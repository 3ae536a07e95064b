"""Files that wait between an import's preview and its commit."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from leagues.core.services.writing import Actor, Scope, changing
from leagues.models import Season, Upload
from leagues.models.imports import FILE_NAME_LENGTH
from scoring.text import terminal_safe

MAX_PAGE_ROWS = 20_000
SEASON_FILE = {"is_season_file": True}
"""An upload's choices, if it holds a whole season."""
_KEPT_FOR = timedelta(days=1)
_MOST_PER_USER = 5


def waiting_uploads(user: User, *, event: int | None = None) -> QuerySet[Upload]:
    """One for a tournament's event has that event's id among its choices."""
    return (
        _recent(user).filter(choices__event=event)
        if event
        else _recent(user).exclude(choices__has_key="event")
    )


def _recent(user: User) -> QuerySet[Upload]:
    return Upload.objects.filter(user=user, created_at__gte=timezone.now() - _KEPT_FOR).order_by("-pk")


def keep_upload(
    *, season: Season | None, file_name: str, data: bytes, choices: dict[str, Any] | None = None, actor: Actor
) -> Upload:
    with changing(Scope(competition=season.pk if season else None), actor=actor, action="upload"):
        clear_old_uploads()
        surplus = _recent(actor.user).values_list("pk", flat=True)[_MOST_PER_USER - 1 :]
        Upload.objects.filter(pk__in=list(surplus)).delete()
        name = terminal_safe(file_name)[:FILE_NAME_LENGTH]
        return Upload.objects.create(
            user=actor.user, season=season, file_name=name, data=data, choices=choices or {}
        )


def save_choices(*, upload: Upload, season: Season | None, choices: dict[str, Any]) -> None:
    """Keep where an upload's scores are to go, and what was said of them."""
    Upload.objects.filter(pk=upload.pk).update(season=season, choices=choices)


def discard_upload(upload: Upload) -> None:
    Upload.objects.filter(pk=upload.pk).delete()


def clear_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR).delete()
