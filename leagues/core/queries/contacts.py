"""Who can be reached, and who speaks for a team."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from leagues.core.queries.site_settings import site_url_in_mail
from leagues.models import Contact, League, Registration, Season


def captains_of(season: Season) -> dict[int, int]:
    """Each captain's player id by their team's id. One who has left its roster is captain no more."""
    named = Q(team__captain=F("player")) | Q(team__captain__merged_into=F("player"))
    return dict(Registration.objects.filter(named, season=season).values_list("team", "player"))


def by_mail(season: Season, players: Iterable[int]) -> QuerySet[Contact]:
    """The contacts of those among these players who take the league's mail."""
    theirs = taking_mail(season.league_id).filter(player__in=list(players))
    return theirs.select_related("player").order_by("pk")


def taking_mail(league_id: int) -> QuerySet[Contact]:
    """Those who have an address, unless they stopped the league's mail or their access is revoked."""
    shut_out = League.shut_out.through.objects.filter(league=league_id).values("user")
    contacts = Contact.objects.filter(league=league_id, unsubscribed_at=None, player__merged_into=None)
    return contacts.exclude(email="").exclude(player__account__in=shut_out)


def site_url_of(league_id: int) -> str:
    """The start of the links in a league's letters."""
    return site_url_in_mail(League.objects.values_list("site_url", flat=True).get(pk=league_id))
