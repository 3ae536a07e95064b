"""Whose address may be sent a way into an account.

Whoever sets an address can read what goes to it. So it must open no more than they could open already.
"""

from collections.abc import Sequence
from functools import cache

from django.contrib.auth.models import User

from leagues.accounts.queries import exclusive_players, resettable_accounts
from leagues.models import League, Registration
from leagues.people.queries.contacts import Person


def why_no_reset(person: Person, user: User) -> str:
    account, setter = person.player.account, person.contact.email_set_by
    if account is None:
        return "no account"
    if not resettable_accounts(user).contains(account):
        return "only an administrator can reset their password"
    if person.why_unreached or setter == account:
        return person.why_unreached
    if setter and setter.is_active and resettable_accounts(setter).contains(account):
        return ""
    return "their address was given through a link, or by someone who may not reset their password"


def why_no_invitations(league: League, people: Sequence[Person], user: User) -> dict[int, str]:
    """By player. Whoever could set the address speaks for that bowler in this league, but in no other."""

    @cache
    def invitable_by(account_id: int | None) -> set[int]:
        account = User.objects.filter(pk=account_id or 0, is_active=True).first()
        return set(exclusive_players(account).values_list("pk", flat=True)) if account else set()

    theirs = Registration.objects.filter(player__in=[each.player for each in people])
    elsewhere = set(theirs.exclude(season__league=league).values_list("player", flat=True))

    def why(person: Person) -> str:
        pk = person.player.pk
        if pk not in invitable_by(user.pk):
            return "also in a league that you do not run"
        if person.why_unreached or pk not in elsewhere or pk in invitable_by(person.contact.email_set_by_id):
            return person.why_unreached
        return "also in another league, and their address was given by someone who does not run it"

    return {person.player.pk: why(person) for person in people}
