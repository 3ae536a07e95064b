"""Erase a person's name and details, and leave their figures."""

from collections.abc import Collection

from axes.models import AccessAttempt, AccessLog
from django.contrib.auth.models import User
from django.core.cache import caches
from django.db import transaction
from django.db.models import Q

from leagues.accounts.duties import with_no_duty
from leagues.accounts.queries import exclusive_players, resettable_accounts
from leagues.core.queries.privacy import every_name
from leagues.core.queries.scopes import subject_of
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import (
    Change,
    Contact,
    Entrant,
    EntryRequest,
    Invitation,
    League,
    Letter,
    Link,
    Player,
    Recipient,
    Registration,
    SignUp,
    Team,
    Upload,
)
from leagues.models.players import erased_code
from leagues.people.services.scrubbing import ERASE, Erasure, scrub_log, scrub_words
from leagues.rules.masks import NameMask
from leagues.rules.names import name_key

_LONGEST_STAND_IN = 3


def erase_player(*, player: Player, actor: Actor) -> str:
    """Returns what they are called from now on. Nothing can take this back."""
    scope = Scope(players=(player.pk,), subject=subject_of(player))
    with transaction.atomic():
        with changing(scope, actor=actor, action=ERASE, kind=Kind.EVENT) as write:
            player = write.current(player)
            if not exclusive_players(actor.user).contains(player):
                raise Refused(Code.FORBIDDEN, f"{player} also bowls in another league. Ask an administrator.")
            erasure = _plan(write, player)
            _forget_details(erasure)
            if erasure.account:
                _forget_account(erasure)
            scrub_words(erasure)
        scrub_log(erasure)  # Last, as the write's own line has the old name too.
        transaction.on_commit(caches["default"].clear)
    return erasure.name


def _plan(write: Write, player: Player) -> Erasure:
    name = player.erased_name
    if player.name == name:
        raise Refused(Code.STALE, f"{name} has already been erased.")
    ids = {player.pk, *player.duplicates.values_list("pk", flat=True)}
    leagues = set(League.objects.filter(seasons__registrations__player=player).values_list("pk", flat=True))
    tournaments = {*player.entrants.values_list("tournament", flat=True), *_tournaments_left(ids)}
    beside = Q(registrations__season__league__in=leagues) | Q(entrants__tournament__in=tournaments)
    others = Player.objects.filter(beside).exclude(pk__in=ids)
    names, other_names = every_name(ids), set(others.values_list("name", flat=True))
    account = _own_account(player, ids, write.actor.user)
    write.note(f"Erased the name and details of {name}")
    write.ask(
        f"{player} becomes “{name}” in every season, tournament, report and line of History. Their email "
        "address, phone and association number are deleted. Their scores and balance stay. "
        "This cannot be taken back."
    )
    if player.account:
        kept = "stays, as it has other uses, but is no longer theirs"
        write.ask(f"The account {player.account} {'is deleted' if account else kept}.")
    if names & other_names:
        write.ask("Another bowler has the same name. In earlier reports and History, theirs is replaced too.")
    theirs = Q(roster__player=player) | Q(sides__games__player=player)
    return Erasure(
        name=name,
        players=ids,
        leagues=leagues,
        tournaments=tournaments,
        teams=set(Team.objects.filter(theirs).values_list("pk", flat=True)),
        old_names=names,
        mask=NameMask({old: name for old in names if not _is_stand_in(old, player)}, other_names),
        account=account.pk if account else None,
        username=account.get_username() if account else "",
    )


def _tournaments_left(ids: Collection[int]) -> set[int]:
    """Those whose History still has them as an entrant."""
    lines = Change.objects.filter(competition__tournament__isnull=False, before__has_key="entrant")
    return {
        tournament
        for tournament, rows in lines.values_list("competition", "before__entrant").iterator()
        if any(row and row["player_id"] in ids for row in rows.values())
    }


def _is_stand_in(former: str, player: Player) -> bool:
    """Such as `Sub` or `X`. It names nobody, and reports and notices have other uses for it."""
    return former.isascii() and len(former) <= _LONGEST_STAND_IN and former not in player.name.split()


def _own_account(player: Player, ids: Collection[int], secretary: User) -> User | None:
    """Their account, if it is for nothing but being this bowler."""
    accounts = resettable_accounts(secretary).filter(is_staff=False, is_superuser=False, tournaments=None)
    account = with_no_duty(accounts, League.objects.all()).filter(pk=player.account_id or 0).first()
    return account if account and not account.players.exclude(pk__in=ids).exists() else None


def _forget_details(erasure: Erasure) -> None:
    theirs = {"player__in": erasure.players}
    contacts, letters = Contact.objects.filter(**theirs), Letter.objects.filter(**theirs)
    addresses = {*contacts.values_list("email", flat=True), *letters.values_list("address", flat=True)}
    # A family may share an address.
    addresses -= set(
        Contact.objects.filter(league__in=erasure.leagues).exclude(**theirs).values_list("email", flat=True)
    )
    for address in filter(None, addresses):
        Recipient.objects.filter(league__in=erasure.leagues, email__iexact=address).delete()
        Letter.objects.filter(season__league__in=erasure.leagues, address__iexact=address).delete()
    for rows in (contacts, letters, Link.objects.filter(**theirs), Invitation.objects.filter(**theirs)):
        rows.delete()
    names = set(map(name_key, erasure.old_names))
    for sign_up in SignUp.objects.filter(season__league__in=erasure.leagues, status=SignUp.Status.WAITING):
        if any(name_key(bowler["name"]) in names for bowler in sign_up.bowlers):
            raise Refused(
                Code.IN_USE,
                f"A sign-up for {sign_up.season.name} has their name. Approve or decline it first.",
            )
    for request in EntryRequest.objects.filter(tournament__in=erasure.tournaments):
        if any(name_key(bowler["name"]) in names for bowler in request.bowlers):
            raise Refused(
                Code.IN_USE,
                f"A request to enter {request.tournament} has their name. Approve or decline it first.",
            )
    # A file that waits to be imported cannot be searched for a name.
    Upload.objects.filter(
        Q(season__league__in=erasure.leagues)
        | Q(season=None, user__leagues__in=erasure.leagues)
        | Q(season=None, user__tournaments__in=erasure.tournaments)
    ).delete()
    for player in erasure.players:
        Registration.objects.filter(player=player).update(code=erased_code(player), association_number="")
        Entrant.objects.filter(player=player).update(code=erased_code(player), average_source="", contact="")
    Player.objects.filter(pk__in=erasure.players).update(
        name=erasure.name, account=None, is_junior=False, asks_privacy=False
    )


def _forget_account(erasure: Erasure) -> None:
    Change.objects.filter(user=erasure.account).update(actor=erasure.name)
    for sign_ins in (AccessLog, AccessAttempt):
        sign_ins.objects.filter(username__iexact=erasure.username).delete()
    User.objects.filter(pk=erasure.account or 0).delete()
