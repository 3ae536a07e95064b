"""Changes to a person, which reach every season that they are in."""

from collections.abc import Collection, Sequence

from django.contrib.auth.models import User
from django.db import transaction

from leagues.core.services.audit import Actor, log_change
from leagues.core.services.locks import lock_season, touch_season
from leagues.core.services.names import clean_name
from leagues.errors import Refused
from leagues.models import Change, Game, HandicapOverride, Invitation, Player, Registration, Season, Sheet
from leagues.models.tokens import new_revision
from leagues.setup.queries.merges import plan_merge


@transaction.atomic
def rename_player(*, player: Player, name: str, actor: Actor) -> None:
    name = clean_name(name)
    seasons = _lock_seasons([player])
    old_name = Player.objects.get(pk=player.pk).name
    player.name = name
    if name != old_name:
        player.save(update_fields=["name"])
        _announce(player, seasons, actor=actor, action="rename", summary=f"Bowler {old_name} → {name}")


@transaction.atomic
def merge_players(*, keep: Player, duplicates: Sequence[Player], user: User, reason: str = "") -> None:
    """Give `keep` all that the duplicates have. Their rows stay, so that old addresses still lead on.

    Raises Refused with the obstacles that `plan_merge` finds.
    """
    chosen = [keep.pk, *(player.pk for player in duplicates)]
    seasons = _lock_seasons([keep, *duplicates])
    players = Player.objects.select_for_update(no_key=True).order_by("pk").in_bulk(chosen)
    if obstacles := plan_merge(list(players.values()), user).obstacles:
        raise Refused(" ".join(obstacles))
    keep = players.pop(keep.pk)
    others = list(players.values())

    for other in others:
        _move_registrations(other, keep)
        overridden = HandicapOverride.objects.filter(player=keep).values("side")
        HandicapOverride.objects.filter(player=other, side__in=overridden).delete()
        HandicapOverride.objects.filter(player=other).update(player=keep)
        keep.account_id = keep.account_id or other.account_id
        keep.is_archived = keep.is_archived and other.is_archived
    keep.save(update_fields=["account", "is_archived"])
    Game.objects.filter(player__in=others).update(player=keep)
    Invitation.objects.filter(player__in=others).delete()
    Player.objects.filter(merged_into__in=others).update(merged_into=keep)
    Player.objects.filter(pk__in=players).update(merged_into=keep, account=None, is_archived=True)
    _repoint_log(seasons, players, keep)
    _announce(
        keep,
        seasons,
        actor=Actor.of(user),
        action="merge",
        summary=f"Merged {', '.join(other.name for other in others)} into {keep.name}",
        reason=reason,
    )


def forget_unused(player_ids: Collection[int]) -> None:
    """Delete those of these players who are in no season, and have no games and no account."""
    Player.objects.filter(
        pk__in=player_ids, registrations=None, games=None, account=None, duplicates=None
    ).delete()


def _lock_seasons(players: Sequence[Player]) -> list[Season]:
    """Lock the seasons in a fixed order, so that two writers cannot each hold what the other needs."""
    season_ids = Registration.objects.filter(player__in=players).values_list("season", flat=True)
    return [lock_season(season_id) for season_id in sorted(set(season_ids))]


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
        one.division = one.division or extra.division
        one.needs_confirming = one.needs_confirming and extra.needs_confirming
        one.save()
        extra.delete()
    other.registrations.update(player=keep)


def _repoint_log(seasons: Sequence[Season], merged: Collection[int], keep: Player) -> None:
    """Point the log at the kept player, so that undoing a correction brings no duplicate back.

    Its words stay as written.
    """
    for change in Change.objects.filter(season__in=seasons, before__has_key="games"):
        records = [*change.before["games"].values(), *change.after["games"].values()]
        if outdated := [record for record in records if record["player_id"] in merged]:
            for record in outdated:
                record["player_id"] = keep.pk
            change.save(update_fields=["before", "after"])


def _announce(
    player: Player, seasons: Sequence[Season], *, actor: Actor, action: str, summary: str, reason: str = ""
) -> None:
    Sheet.objects.filter(pk__in=player.games.values("side__sheet")).update(revision=new_revision())
    for season in seasons:
        touch_season(season.pk)
    season_ids: list[int | None] = [season.pk for season in seasons]
    for season_id in season_ids or [None]:
        log_change(actor=actor, action=action, summary=summary, season_id=season_id, reason=reason)
