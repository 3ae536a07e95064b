"""Tells watchers whether a sheet has changed."""

from collections.abc import Collection

from leagues.models import Sheet


def sheet_revisions(keys: Collection[str]) -> dict[str, str]:
    return dict(Sheet.objects.filter(key__in=keys).values_list("key", "revision"))


def sheet_revision(key: str) -> tuple[str, bool]:
    """A sheet's revision, empty if there is no such sheet, and whether anyone may watch it."""
    rows = Sheet.objects.filter(key=key)
    for revision, *public in rows.values_list(
        "revision", "is_on_board", "match__week__season__league__is_public"
    ):
        return revision, any(public)
    return "", False
