"""In a league that mails its reports to all its bowlers, their addresses are among the recipients."""

from django.db.models import Q

from leagues.core.queries.contacts import taking_mail
from leagues.models import League, Recipient, Registration, Season


def follow_contacts(league_id: int) -> None:
    """Call this inside a write. An address that unsubscribed is kept, so that it is not added again."""
    league = League.objects.get(pk=league_id)
    wanted = _addresses(league) if league.reports_to_bowlers else set()
    theirs = league.recipients.filter(is_from_contacts=True)
    theirs.filter(unsubscribed_at=None).exclude(email__in=wanted).delete()
    if wanted:
        new = wanted - set(league.recipients.values_list("email", flat=True))
        rows = (Recipient(league=league, email=address, is_from_contacts=True) for address in sorted(new))
        Recipient.objects.bulk_create(rows, ignore_conflicts=True)
        if league.site_url:
            theirs.exclude(site_url=league.site_url).update(site_url=league.site_url)


def follow_address(league_id: int, old: str, new: str) -> None:
    """A bowler's new address takes the old one's place, so it keeps what was sent and any unsubscribing."""
    listed = Recipient.objects.filter(league=league_id)
    if not (listed.filter(email=new).exists() or taking_mail(league_id).filter(email__iexact=old).exists()):
        listed.filter(email=old.lower(), is_from_contacts=True).update(email=new)


def _addresses(league: League) -> set[str]:
    """The newest season counts even once archived, as its final report may still be on its way."""
    newest = Season.objects.filter(league=league).order_by("-pk").values("pk")[:1]
    bowling = Registration.objects.filter(
        Q(season__is_archived=False) | Q(season=newest), season__league=league
    )
    contacts = taking_mail(league.pk).filter(player__in=bowling.values("player"))
    return {address.lower() for address in contacts.values_list("email", flat=True)}
