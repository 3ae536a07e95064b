"""The backups that this site keeps, and whether one may be restored over it."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User

from bowlingsite.backups.making import dated
from leagues.demo.services import DEMO_SLUG, find_demo
from leagues.models import League, Player, Season, Sheet, Tournament

_OCCASIONS = {
    "nightly": "Nightly",
    "backup": "On request",
    "before-upgrade": "Before an upgrade",
    "before-replace": "Before a season was replaced",
    "before-restore": "Before a restore",
}
_DEMO_SEASON = f"^{DEMO_SLUG}(-[0-9]{{4}})?$"


class Kept(NamedTuple):
    path: Path
    made: datetime
    occasion: str
    size: int


def kept_backups() -> list[Kept]:
    """Those in the data folder, the latest first. One that was put there may have any name."""
    found, stamps = [], dated("*")
    for path in (settings.DATA_DIR / "backups").glob("[!.]*.zip"):
        occasion = next((words for start, words in _OCCASIONS.items() if path.name.startswith(start)), "")
        with suppress(FileNotFoundError):  # It has just been pruned.
            file = path.stat()
            made = stamps.get(path) or datetime.fromtimestamp(file.st_mtime, UTC)
            found.append(Kept(path, made, occasion or path.name, file.st_size))
    return sorted(found, key=lambda kept: kept.made, reverse=True)


def kept_backup(name: str) -> Kept | None:
    return next((kept for kept in kept_backups() if kept.path.name == name), None)


def is_unused() -> bool:
    """Whether the site has only been tried out: one account at most, the demo, and casual games."""
    demo = find_demo()
    return not (
        User.objects.count() > 1
        or League.objects.count() > bool(demo.league)
        or Season.objects.exclude(slug__regex=_DEMO_SEASON).exists()
        or Tournament.objects.count() > bool(demo.tournament)
    )


def has_games() -> bool:
    return Player.objects.exists() or Sheet.objects.exists()
