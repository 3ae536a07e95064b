"""What every write owes the contacts. A bowler's own link needs no moving: it is read through a merge."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q

from leagues.core.queries.rows import RowChange
from leagues.core.services.letters import drop_letters
from leagues.core.services.writing import Write
from leagues.models import Contact, Letter, Link, Player, Registration
from leagues.models.tokens import new_secret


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
        for name in (name for name in other.lent if getattr(kept, name) == getattr(other, name)):
            setattr(kept, name, getattr(Contact(), name))
            if name == "email":
                kept.email_set_by, kept.secret = None, new_secret()
                drop_letters(Letter.objects.filter(player=kept_id, address=other.email))
        kept.is_shared = kept.is_shared and bool(kept.email or kept.phone)
        kept.save()
    Contact.objects.filter(pk=other.pk).update(lent=[])


def forget_leavers(write: Write, changes: Sequence[RowChange]) -> None:
    """No secretary can see the link or details of someone in none of a league's seasons, so they go."""
    removed = {each.row["player_id"] for each in changes if each.table == "registration" and not each.after}
    if not removed:
        return
    players = Player.objects.filter(Q(pk__in=removed) | Q(merged_into__in=removed))
    is_theirs = Q(player=OuterRef("player")) | Q(player__duplicates=OuterRef("player"))
    stays = Exists(Registration.objects.filter(is_theirs, season__league=OuterRef("league")))
    for contact in Contact.objects.filter(~stays, player__in=players):
        drop_letters(Letter.objects.filter(season__league=contact.league_id, player=contact.player_id))
        contact.delete()
    Link.objects.filter(~stays, player__in=players).delete()
