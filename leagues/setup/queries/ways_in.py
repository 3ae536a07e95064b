"""Every way that one person has into a league, besides being one of its bowlers."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from leagues.accounts.duties import Duty, duties_of
from leagues.models import Invitation, League, Letter, Link, Recipient, Registration, Side


class WaysIn(NamedTuple):
    is_secretary: bool
    duties: list[Duty]
    links: list[Link]
    invitations: QuerySet[Invitation]
    """Those that they made, and so can use."""
    recipients: list[Recipient]
    letters: QuerySet[Letter]


def ways_in(league: League, account: User) -> WaysIn:
    is_secretary = league.secretaries.contains(account)
    links = Link.objects.filter(
        Q(league=league) | Q(team__season__league=league) | Q(sheet__match__week__season__league=league)
    )
    if not is_secretary:  # A secretary is shown them all.
        links = links.filter(_may_have(links, account))
    bowlers = Registration.objects.filter(season__league=league).values("player")
    letters = Letter.objects.filter(season__league=league, player__account=account)
    addresses = {
        account.email,
        account.get_username(),
        *letters.filter(topic=Letter.STATEMENT).values_list("address", flat=True),
        *league.contacts.filter(player__account=account).values_list("email", flat=True),
    }
    recipients = league.recipients.alias(address=Lower("email")).filter(
        address__in=[address.lower() for address in addresses], unsubscribed_at=None
    )
    return WaysIn(
        is_secretary=is_secretary,
        duties=[duty for duty, leagues in duties_of(account).items() if league in leagues],
        links=list(links.select_related("team__season").order_by("team__number", "pk")),
        invitations=Invitation.objects.filter(Q(league=league) | Q(player__in=bowlers), created_by=account),
        recipients=list(recipients.order_by("email")),
        letters=letters,
    )


def _may_have(links: QuerySet[Link], account: User) -> Q:
    """A link works with no account, so they are taken to have each that was handed to their league or team.

    So too each that a browser of theirs has opened, and all that those lead to.
    """
    opened = links.filter(grants__device__in=account.browsers.values("device"))
    own_teams = Registration.objects.filter(player__account=account).values("team")
    teams = Q(team__in=own_teams) | Q(team__in=opened.values("team"))
    sides = Side.objects.filter(teams | Q(pk__in=opened.values("side")))
    return (
        Q(kind__in=[Link.Kind.LEAGUE, Link.Kind.CALENDAR])
        | Q(player__account=account)
        | Q(player__merged_into__account=account)
        | Q(pk__in=opened)
        | teams
        | Q(side__in=sides)
        | Q(kind=Link.Kind.WATCH, sheet__in=sides.values("sheet"))
    )
