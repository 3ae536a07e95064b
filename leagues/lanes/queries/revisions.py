"""Tells watchers whether a sheet, or the centre board, has changed."""

import hashlib
from collections.abc import Collection

from leagues.lanes.queries.sheet_lists import board_sheets
from leagues.models import Sheet

BOARD = "/board/"
"""Stands for the centre board among sheets' keys."""
_REVISIONS = Sheet.objects.values_list(
    "revision", "is_on_board", "match__week__season__league__is_public", "lane__event__tournament__is_public"
)


def live_revisions(keys: Collection[str]) -> dict[str, str]:
    revisions = dict(Sheet.objects.filter(key__in=keys).values_list("key", "revision"))
    return revisions | ({BOARD: board_revision(board_sheets())} if BOARD in keys else {})


def board_revision(sheets: list[tuple[str, str]]) -> str:
    return hashlib.sha256(repr(sheets).encode()).hexdigest()[:16]


def sheet_revision(key: str) -> tuple[str, bool]:
    """A sheet's revision, empty if there is no such sheet, and whether anyone may watch it."""
    for revision, *public in _REVISIONS.filter(key=key):
        return revision, any(public)
    return "", False
