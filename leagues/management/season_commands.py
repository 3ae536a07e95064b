"""What the commands that print a season share."""

import io
import sys

from django.core.management.base import BaseCommand, CommandError

from leagues.models import Season
from scoring.text import terminal_safe


def season_named(slug: str) -> Season:
    season = Season.objects.select_related("league").filter(slug=terminal_safe(slug)).first()
    if season is None:
        slugs = Season.objects.order_by("-pk").values_list("slug", flat=True)[:20]
        known = f"The seasons here: {', '.join(slugs)}." if slugs else "There are no seasons yet."
        raise CommandError(f"There is no season {slug!r}. {known}")
    return season


def print_document(command: BaseCommand, text: str) -> None:
    """Print a document as UTF-8 with its own line ends.

    Whatever the system's habits, it can then be sent to a file.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    command.stdout.write(text, ending="")
