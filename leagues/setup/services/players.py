"""Changes to a person, which reach every season that they are in."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from leagues.accounts.queries import exclusive_players
from leagues.core.queries.fingerprints import fingerprint, is_as_imported
from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.services.names import clean_name
from leagues.core.services.writing import Actor, Kind, Write, changing
from leagues.errors import Code, Refused
from leagues.models import (
    BakerTurn,
    Game,
    HandicapOverride,
    ImportBatch,
    Invitation,
    Member,
    Player,
)
from leagues.models.players import IS_PRIVATE
from leagues.rules.settings import HIGHS
from leagues.rules.wording.notes import Note
from leagues.rules.wording.phrases import listed
from leagues.setup.queries.merges import Carried, Overlap, plan_merge


class Figures(NamedTuple):
    """What someone chose for the kept bowler in one season, where the players' figures differ."""

    carried: Carried | None = None
    entering_average: int | None = None


_NONE: Mapping[int, Figures] = MappingProxyType({})


def rename_player(*, player: Player, name: str, actor: Actor) -> None:
    with changing(Scope(players=(player.pk,)), actor=actor, action="rename") as write:
        rename(write, player, name)


def rename(write: Write, player: Player, name: str) -> None:
    player, name = write.current(player), clean_name(name)
    if name != player.name:
        write.note(Note("Bowler ", player.name, name))
        Player.objects.filter(pk=player.pk).update(name=name)


def merge_players(
    *, keep: Player, duplicates: Sequence[Player], chosen: Mapping[int, Figures] = _NONE, actor: Actor
) -> None:
    """`chosen` is by the season's id."""
    scope = Scope(players=(keep.pk, *(player.pk for player in duplicates)), is_merge=True)
    with changing(scope, actor=actor, action="merge") as write:
        merge(write, keep, chosen)


def merge(write: Write, keep: Player, chosen: Mapping[int, Figures] = _NONE) -> None:
    """Give `keep` all that the scope's other players have. Their rows stay, so that old addresses lead on.

    Raises Refused with the obstacles that `plan_merge` finds.
    """
    players = Player.objects.order_by("pk").in_bulk(write.scope.players)
    plan = plan_merge(list(players.values()), write.actor.user)
    if plan.obstacles:
        raise Refused(Code.INVALID, " ".join(plan.obstacles))
    keep = players.pop(keep.pk)
    others = list(players.values())
    batches = Game.objects.filter(player__in=others, season__isnull=False).values("batch")
    undoable = [each for each in ImportBatch.objects.filter(pk__in=batches) if is_as_imported(each)]

    for other in others:
        _move_registrations(other, keep)
        _move_entrants(write, other, keep)
        overridden = HandicapOverride.objects.filter(player=keep).values("side")
        HandicapOverride.objects.filter(player=other, side__in=overridden).delete()
        HandicapOverride.objects.filter(player=other).update(player=keep)
        keep.account_id = keep.account_id or other.account_id
        keep.is_archived = keep.is_archived and other.is_archived
        keep.is_junior |= other.is_junior
        keep.asks_privacy |= other.asks_privacy
    keep.save(update_fields=["account", "is_archived", "is_junior", "asks_privacy"])
    for model in (Game, Member, BakerTurn):
        model.objects.filter(player__in=others).update(player=keep)
    Invitation.objects.filter(player__in=others).delete()
    Player.objects.filter(merged_into__in=others).update(merged_into=keep)
    Player.objects.filter(pk__in=players).update(merged_into=keep, account=None, is_archived=True)
    for batch in undoable:
        ImportBatch.objects.filter(pk=batch.pk).update(fingerprint=fingerprint(batch))
    write.note(f"Merged {', '.join(other.name for other in others)} into {keep.name}")
    for overlap in plan.overlaps:
        _settle_figures(write, keep, overlap, chosen.get(overlap.season.pk, Figures()))


def _settle_figures(write: Write, keep: Player, overlap: Overlap, chosen: Figures) -> None:
    """No pins that were carried in are dropped or doubled unseen."""
    kept = keep.registrations.filter(season=overlap.season)
    if chosen.entering_average is not None:
        kept.update(entering_average=chosen.entering_average)
    if ways := overlap.ways_to_carry:
        carried = chosen.carried or next(iter(ways))
        kept.update(
            carried_pins=carried.pins,
            carried_games=carried.games,
            carried_points=overlap.points_with(carried),
        )
        both = listed(list(map(str, overlap.carried)))
        write.note(f"of {both} carried into {overlap.season}, counted {carried}")
        if chosen.carried not in ways:
            write.ask(f"They carried {both} into {overlap.season}. {keep} will have {carried}.")


def untie_account(*, player: Player, actor: Actor) -> None:
    """Part a bowler from the account that signs in as them. They can then be invited again."""
    scope = Scope(players=(player.pk,), subject=subject_of(player))
    with changing(scope, actor=actor, action="account", kind=Kind.EVENT) as write:
        if not exclusive_players(actor.user).contains(player):
            raise Refused(Code.FORBIDDEN, f"{player} also bowls in another league. Ask an administrator.")
        if account := write.current(player).account:
            Player.objects.filter(pk=player.pk).update(account=None)
            write.note(f"Untied the account {account} from {player}")


def forget_unused(player_ids: Collection[int]) -> None:
    """Delete those of these players who are in no season, and have no games, account or other record.

    A private one stays, so that earlier reports go on shortening their name.
    """
    Player.objects.exclude(IS_PRIVATE).filter(
        pk__in=player_ids, registrations=None, games=None, account=None, duplicates=None, ledger_lines=None
    ).filter(absences=None, covers=None, contacts=None, entrants=None, baker_turns=None).delete()


def _move_registrations(other: Player, keep: Player) -> None:
    kept = {registration.season_id: registration for registration in keep.registrations.all()}
    for extra in other.registrations.filter(season__in=kept):
        one = kept[extra.season_id]
        if one.team_id is None:
            one.team_id, one.position = extra.team_id, extra.position
        if one.entering_average is None:
            one.entering_average = extra.entering_average
        if not one.carried_games:
            one.carried_pins, one.carried_games = extra.carried_pins, extra.carried_games
        one.carried_points = max(one.carried_points, extra.carried_points)
        for high in (f"carried_{key}" for key in HIGHS):
            setattr(one, high, max(getattr(one, high), getattr(extra, high)))
        one.division = one.division or extra.division
        one.association_number = one.association_number or extra.association_number
        one.needs_confirming = one.needs_confirming and extra.needs_confirming
        one.save()
        extra.delete()
    other.registrations.update(player=keep)


def _move_entrants(write: Write, other: Player, keep: Player) -> None:
    kept = {entrant.tournament_id: entrant for entrant in keep.entrants.all()}
    for extra in other.entrants.filter(tournament__in=kept):
        one = kept[extra.tournament_id]
        if one.average is None:
            one.average, one.average_source = extra.average, extra.average_source
        elif extra.average not in (None, one.average):
            averages = f"averages of {one.average} and {extra.average}"
            write.ask(f"They have {averages} in {one.tournament}. {keep} keeps {one.average}.")
        one.division = one.division or extra.division
        one.contact = one.contact or extra.contact
        one.is_in_all_events |= extra.is_in_all_events
        one.is_checked_in |= extra.is_checked_in
        one.save()
        extra.delete()
    other.entrants.update(player=keep)
