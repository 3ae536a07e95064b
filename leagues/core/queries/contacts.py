"""Who can be reached, and who speaks for a team."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from leagues.models import Contact, Registration, Season


def captains_of(season: Season) -> dict[int, int]:
    """Each captain's player id by their team's id. One who has left its roster is captain no more."""
    named = Q(team__captain=F("player")) | Q(team__captain__merged_into=F("player"))
    return dict(Registration.objects.filter(named, season=season).values_list("team", "player"))


def by_mail(season: Season, players: Iterable[int]) -> QuerySet[Contact]:
    """The contacts of those among these players who take the league's mail."""
    theirs = Contact.objects.filter(league=season.league_id, player__in=list(players), unsubscribed_at=None)
    return theirs.exclude(email="").select_related("player").order_by("pk")
