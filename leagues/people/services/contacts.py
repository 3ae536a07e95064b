"""Change how bowlers are reached. The log says that details changed, and never what they are."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from leagues.core.queries.contacts import taking_mail
from leagues.core.services.describing import describe_changes
from leagues.core.services.letters import drop_letters, remember_site_url
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Contact, League, Letter, Player, Recipient, Season, Team
from leagues.models.tokens import new_secret
from leagues.reports.services.bowlers import follow_address, follow_contacts
from leagues.reports.services.deliveries import drop_unsent
from leagues.rules.wording.notes import Note
from leagues.rules.wording.phrases import counted


class Edit(NamedTuple):
    """What a page showed for one detail, and what was typed over it."""

    was: Any
    now: Any


Edits = Mapping[str, Edit]


def save_contacts(
    *, season: Season, edits: Mapping[int, Edits], captains: Mapping[Team, int | None], actor: Actor
) -> int:
    """`edits` are by player. Returns how many bowlers' details changed."""
    scope = Scope(season=season.pk) if captains else Scope(competition=season.pk)
    with changing(scope, actor=actor, action="contacts") as write:
        bowlers = Player.objects.filter(registrations__season=season).in_bulk(edits)
        if len(bowlers) < len(edits):
            raise Refused(Code.GONE, "One of these bowlers has just left the season, so nothing was saved.")
        for team, captain in captains.items():
            _set_captain(write, write.current(team), captain)
        count = sum(_edit(season.league, bowlers[pk], own, actor.account) for pk, own in edits.items())
        if count:
            write.note(
                Note(f"Changed the contact details of {counted(count, 'bowler')}", outlasts_revert=True)
            )
            remember_site_url(season.league_id, actor.site_url)
            follow_contacts(season.league_id)
    return count


def save_own(*, league: League, player: Player, edits: Edits, actor: Actor) -> None:
    """What a bowler says for themself, which includes `stops_mail` and `asks_privacy`."""
    details = {name: edit for name, edit in edits.items() if name not in ("stops_mail", "asks_privacy")}
    with changing(Scope(players=(player.pk,)), actor=actor, action="privacy") as write:
        player = write.current(player)
        if privacy := edits.get("asks_privacy"):
            write.note(*describe_changes(player, {"asks_privacy": privacy.now}))
            Player.objects.filter(pk=player.pk).update(asks_privacy=privacy.now)
        _edit(league, player, details, actor.account)
        if stop := edits.get("stops_mail"):
            contact, _ = Contact.objects.get_or_create(league=league, player=player)
            _stop_or_resume(contact, Contact.objects.filter(pk=contact.pk), stops=stop.now)
        if not league.site_url:
            remember_site_url(league.pk, actor.site_url)
        follow_contacts(league.pk)


def resume_reports(*, league: League, player: Player, actor: Actor) -> None:
    with changing(Scope(players=(player.pk,)), actor=actor, action="recipients"):
        address = Contact.objects.get(league=league, player=player).email.lower()
        league.recipients.filter(is_from_contacts=True, email=address).update(unsubscribed_at=None)


def set_stopped(contact: Contact, *, stops: bool) -> None:
    """By the link in a letter. Its reader has the mailbox, so this holds for all who share the address."""
    with changing(Scope(players=(contact.player_id,)), actor=Actor("A bowler"), action="recipients") as write:
        contact = write.current(contact)
        sharing = Contact.objects.filter(league=contact.league_id, email__iexact=contact.email)
        _stop_or_resume(contact, sharing if contact.email else sharing.filter(pk=contact.pk), stops=stops)
        follow_contacts(contact.league_id)


def _stop_or_resume(contact: Contact, contacts: QuerySet[Contact], *, stops: bool) -> None:
    """All that one stop ends gets the same time, so that resuming starts just those again."""
    league, address = contact.league_id, contact.email.lower()
    listed = Recipient.objects.filter(league=league, email=address)
    if not stops:
        for rows in (contacts, listed) if contact.unsubscribed_at else ():
            rows.filter(unsubscribed_at=contact.unsubscribed_at).update(unsubscribed_at=None)
        return
    now = timezone.now()
    contacts.filter(unsubscribed_at=None).update(unsubscribed_at=now)
    letters = Letter.objects.filter(season__league=league).exclude(stop_url="")
    if not taking_mail(league).filter(email__iexact=address).exists():
        listed.filter(unsubscribed_at=None).update(unsubscribed_at=now)
        for recipient in listed:
            drop_unsent(recipient.deliveries.all())
        drop_letters(letters.filter(address__iexact=address))
    drop_letters(letters.filter(player__in=contacts.values("player")))


def _set_captain(write: Write, team: Team, player_id: int | None) -> None:
    captain = team.roster.get(player=player_id).player if player_id else None
    write.note(*describe_changes(team, {"captain": captain}))
    Team.objects.filter(pk=team.pk).update(captain=captain)


def _edit(league: League, player: Player, edits: Edits, by: User | None) -> bool:
    """The log cannot vouch for a contact, so each edit says what it replaces."""
    contact = league.contacts.filter(player=player).first() or Contact(league=league, player=player)
    new = {name: edit.now for name, edit in edits.items() if getattr(contact, name) != edit.now}
    if any(getattr(contact, name) != edits[name].was for name in new):
        raise Refused(
            Code.STALE,
            f"Nothing was saved, as the details of {player} have changed since you opened the page. "
            "Save again to replace them with what you typed.",
        )
    if not new:
        return False
    old_address = contact.email
    store_contact(contact, new, by)
    if old_address and new.get("email"):
        follow_address(league.pk, old_address, contact.email)
    return True


def store_contact(contact: Contact, values: Mapping[str, Any], by: User | None = None) -> None:
    """`by` typed any new address. With nobody, no reset link may go to it."""
    if values.get("email", contact.email) != contact.email:
        # The old mailbox keeps no hold on them, and what waited for it may open an account.
        contact.email_set_by, contact.secret = by, new_secret()
        theirs = Letter.objects.filter(season__league=contact.league_id, player=contact.player_id)
        drop_letters(theirs.exclude(stop_url=""))
    for name, value in values.items():
        setattr(contact, name, value)
    contact.save()


def clear_contact(contact: Contact, names: Iterable[str]) -> None:
    """With nothing left to share, their agreeing to share it ends too."""
    values = {name: getattr(Contact(), name) for name in names}
    is_empty = not any(values.get(name, getattr(contact, name)) for name in ("email", "phone"))
    store_contact(contact, values | ({"is_shared": False} if is_empty else {}))
