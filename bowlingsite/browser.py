"""Opens a page in this computer's web browser."""

import sys
import webbrowser
from pathlib import Path

from django.conf import settings
from django.utils.html import format_html


def open_in_browser(url: str, *, is_secret: bool) -> bool:
    """On Linux every user can read a browser's arguments, so there a secret goes by way of a private file."""
    if is_secret and sys.platform == "linux":
        page = Path(settings.DATA_DIR, "open.html")
        page.touch(mode=0o600)
        page.write_text(format_html('<meta http-equiv="refresh" content="0; url={}">', url), encoding="utf-8")
        return webbrowser.open(page.as_uri())
    return webbrowser.open(url)
