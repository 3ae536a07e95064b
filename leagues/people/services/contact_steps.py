"""What every write owes the contacts. A bowler's own link needs no moving: it is read through a merge."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from leagues.core.queries.rows import RowChange
from leagues.core.services.letters import drop_letters
from leagues.core.services.writing import Write
from leagues.models import Change, Contact, Letter, Link, Player, Registration
from leagues.models.tokens import new_secret
from leagues.people.services.contacts import clear_contact, store_contact

_KEPT_FOR = timedelta(days=30)


def follow_merges(write: Write, changes: Sequence[RowChange]) -> None:
    """The kept bowler gets the details that they lack. A reverted merge takes those away again."""
    for change in changes:
        if change.table == "player" and change.before and change.sets("merged_into_id"):
            was, now = change.was("merged_into_id"), change.row["merged_into_id"]
            for contact in Contact.objects.filter(player=change.id):
                if not was:
                    _lend(contact, now)
                elif not now:
                    _take_back(contact, was)


def _lend(other: Contact, kept_id: int) -> None:
    kept, _ = Contact.objects.get_or_create(league_id=other.league_id, player_id=kept_id)
    other.lent = [
        name
        for name in ("email", "phone", "will_substitute", "unsubscribed_at")
        if getattr(other, name) and not getattr(kept, name)
    ]
    if {"email", "phone"} & set(other.lent):
        kept.is_shared = other.is_shared and (kept.is_shared or not (kept.email or kept.phone))
    for name in other.lent:
        setattr(kept, name, getattr(other, name))
    if "email" in other.lent:
        kept.email_set_by_id = other.email_set_by_id
    kept.save()
    other.save(update_fields=["lent"])


def _take_back(other: Contact, kept_id: int) -> None:
    for kept in Contact.objects.filter(league=other.league_id, player=kept_id):
        clear_contact(kept, [name for name in other.lent if getattr(kept, name) == getattr(other, name)])
    Contact.objects.filter(pk=other.pk).update(lent=[])


def forget_leavers(write: Write, changes: Sequence[RowChange]) -> None:
    """Someone who is in none of a league's seasons loses their links and mail at once."""
    removed = {each.row["player_id"] for each in changes if each.table == "registration" and not each.after}
    if not removed:
        return
    players = Player.objects.filter(Q(pk__in=removed) | Q(merged_into__in=removed))
    for contact in Contact.objects.filter(_has_left(), player__in=players):
        drop_letters(Letter.objects.filter(season__league=contact.league_id, player=contact.player_id))
        store_contact(contact, {"secret": new_secret()})
    Link.objects.filter(_has_left(), player__in=players).delete()


def forget_old_contacts() -> None:
    """No secretary can see a leaver's details, so they wait only a while for the removal to be reverted."""
    left = Contact.objects.filter(_has_left())
    if not left.exists():
        return
    lines = Change.objects.filter(at__gte=timezone.now() - _KEPT_FOR, before__registration__isnull=False)
    lately = {
        row["player_id"]
        for rows in lines.values_list("before__registration", flat=True)
        for row in rows.values()
        if row
    }
    left.exclude(player__in=lately).exclude(player__merged_into__in=lately).delete()


def _has_left() -> Q:
    is_theirs = Q(player=OuterRef("player")) | Q(player__duplicates=OuterRef("player"))
    return Q(~Exists(Registration.objects.filter(is_theirs, season__league=OuterRef("league"))))
