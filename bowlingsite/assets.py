"""Scripts and styles have a new address in each release, so that no cache can serve an old one."""

import hashlib
from functools import cache
from importlib.metadata import version

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage

from bowlingsite import folders


def release() -> str:
    """A mark of all the static files. While debugging, it follows their edits."""
    return _digest.__wrapped__() if settings.DEBUG else _digest()


@cache
def _digest() -> str:
    digest = hashlib.sha256(version("django-htmx").encode())
    for path in sorted([*(folders.ASSETS_DIR / "static").rglob("*"), *folders.PICTURES_DIR.iterdir()]):
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()[:12]


class ReleasedFiles(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{super().url(name)}?v={release()}"
