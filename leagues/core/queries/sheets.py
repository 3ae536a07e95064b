"""Whose a score sheet is."""

from leagues.models import Sheet

_OWNERS = Sheet.objects.values_list("match__week__season", "lane__event__tournament")


def competition_of_sheet(**lookup: object) -> int | None:
    """Its season or its tournament. A casual sheet has neither."""
    season, tournament = _OWNERS.filter(**lookup).first() or (None, None)
    return season or tournament
