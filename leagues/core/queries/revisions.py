from leagues.models import Season


def season_revision(season: Season) -> str:
    """As it is stored now, even if `season` was fetched before a write."""
    return Season.objects.values_list("revision", flat=True).get(pk=season.pk)
