from leagues.models import Season


def season_revision(season: Season) -> str:
    """The season's revision as it is stored now, even if `season` was fetched before a write."""
    return Season.objects.values_list("revision", flat=True).get(pk=season.pk)
