"""The people in a season or tournament file, as this site's players."""

from collections.abc import Mapping, Sequence
from typing import Protocol
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Q

from leagues.accounts.queries import exclusive_players
from leagues.core.queries.access import managed_players
from leagues.core.services.writing import Actor
from leagues.errors import Code, Refused
from leagues.exchange.season_file.people import Person
from leagues.models import Player
from leagues.rules.masks import NameMask, short_name


class Named(Protocol):
    @property
    def player(self) -> int: ...
    @property
    def code(self) -> str: ...
    @property
    def name(self) -> str: ...


def secretary_of(actor: Actor) -> User | None:
    """The actor's account, unless they may reach every league."""
    return None if actor.account is None or actor.account.is_superuser else actor.account


def find_players(
    bowlers: Sequence[Named], uids: Mapping[int, UUID], former: Mapping[str, Player], secretary: User | None
) -> dict[int, Player]:
    """Find or make the file's players.

    Only a uid, or the same id and name in what it replaces, shows that a bowler is already here.
    """
    known = Player.objects.in_bulk(uids.values(), field_name="uid")
    if secretary:
        own = set(managed_players(secretary).values_list("pk", flat=True))
        others = {uid for uid, player in known.items() if (player.merged_into_id or player.pk) not in own}
        uids = {player: uid for player, uid in uids.items() if uid not in others}
    players: dict[int, Player] = {}
    codes: dict[int, str] = {}
    for index, bowler in enumerate(bowlers):
        uid, before = uids.get(bowler.player), former.get(bowler.code)
        player = known.get(uid) if uid else None
        if player is None and before and before.name == bowler.name and before.uid not in known:
            player = before
        if player is None:
            players[bowler.player] = Player(name=bowler.name, **({"uid": uid} if uid else {}))
            continue
        is_shortened = player.is_private and bowler.name == short_name(player.name)  # As in a public copy.
        is_renamed = player == before and player.name != bowler.name and not is_shortened
        if is_renamed and (not secretary or exclusive_players(secretary).contains(player)):
            player.name = bowler.name
            player.save(update_fields=["name"])
        while player.merged_into:
            player = player.merged_into
        if codes.setdefault(player.pk, bowler.code) != bowler.code:
            raise Refused(
                Code.INVALID,
                f"bowlers[{index}].uid: this is the same person here as bowler {codes[player.pk]!r}.",
            )
        players[bowler.player] = player
    Player.objects.bulk_create(player for player in players.values() if player.pk is None)
    return players


def erased_among(uids: Mapping[int, UUID], secretary: User | None) -> dict[int, Player]:
    """Those of a file's bowlers who have been erased here since it was made."""
    players = managed_players(secretary) if secretary else Player.objects.all()
    known = Player.objects.filter(Q(pk__in=players) | Q(merged_into__in=players), uid__in=uids.values())
    by_uid = {player.uid: player for player in known if player.name == player.erased_name}
    return {bowler: by_uid[uid] for bowler, uid in uids.items() if uid in by_uid}


def erasing_mask(bowlers: Sequence[Named], erased: Mapping[int, Player]) -> NameMask:
    instead = {each.name: erased[each.player].name for each in bowlers if each.player in erased}
    return NameMask(instead, (each.name for each in bowlers))


def mark_private(people: Mapping[int, Person]) -> None:
    """By player id. A file only ever adds a mark."""
    Player.objects.filter(pk__in=[pk for pk, each in people.items() if each.junior]).update(is_junior=True)
    asking = [pk for pk, each in people.items() if each.asks_privacy]
    Player.objects.filter(pk__in=asking).update(asks_privacy=True)
