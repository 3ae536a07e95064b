"""Who is in a season, and on which team. Games already bowled keep the bowler and team that they had."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from leagues.core.services.audit import Actor
from leagues.core.services.editing import changing, describe_changes, still_there
from leagues.core.services.matches import register
from leagues.core.services.names import clean_name
from leagues.errors import Refused
from leagues.models import HandicapOverride, Player, Registration, Season, Team
from leagues.rules.dates import format_date
from leagues.rules.settings import MAX_BOWLERS
from leagues.setup.roster_text import PastedBowler, PastedTeam
from leagues.setup.services.lineups_from_rosters import lineups_following
from leagues.setup.services.players import forget_unused, merge_players, rename_player
from leagues.setup.services.teams import team_named


class NewSubstitute(NamedTuple):
    name: str
    entering_average: int | None = None


def add_rosters(
    *, season: Season, teams: Sequence[PastedTeam], known: Mapping[PastedBowler, Player], actor: Actor
) -> None:
    """Store pasted rosters.

    Teams are matched by name. A bowler is new unless `known`; what the text leaves out stays as it was.
    """
    with changing(season.pk, actor=actor, action="roster") as notes, lineups_following(season, actor=actor):
        for pasted in teams:
            team = None if pasted.is_substitutes else team_named(season, pasted.name)
            for bowler in pasted.bowlers:
                player = known.get(bowler)
                registration = season.registrations.filter(player=player).first() if player else None
                values = {name: value for name, value in bowler._asdict().items() if value}
                del values["line"], values["name"]
                if registration:
                    notes += _update(registration, {**values, "team": team})
                else:
                    _enter(season, player, bowler.name, {**values, "team": team})
            notes.append(
                f"{pasted.name}: {', '.join(bowler.name for bowler in pasted.bowlers) or 'no bowlers'}"
            )


def add_bowler(
    *, season: Season, player: Player | None, name: str, values: Mapping[str, Any], actor: Actor
) -> None:
    """Add a returning `player`, or a new one called `name`.

    `values` are the registration's team and figures.
    """
    with changing(season.pk, actor=actor, action="roster") as notes, lineups_following(season, actor=actor):
        if player and season.registrations.filter(player=player).exists():
            raise Refused(f"{player} is already in this season.")
        registration = _enter(season, player, name, values)
        notes.append(f"Added {registration} to {registration.team or 'the substitutes'}")


def add_substitute(*, season: Season, substitute: NewSubstitute, needs_confirming: bool, actor: Actor) -> int:
    """Add someone new who is put straight into a lineup, and return their player's id."""
    name = clean_name(substitute.name)
    with changing(season.pk, actor=actor, action="substitute") as notes:
        if name.casefold() in map(str.casefold, season.registrations.values_list("player__name", flat=True)):
            raise Refused(
                f"{name} is already in this season: choose them from the list. "
                "If this is someone else, add an initial."
            )
        values = {"entering_average": substitute.entering_average, "needs_confirming": needs_confirming}
        registration = _enter(season, None, name, {**values, "team": None})
        notes.append(f"Added {registration} to the substitutes")
    return registration.player_id


@transaction.atomic
def update_bowler(*, registration: Registration, name: str, values: Mapping[str, Any], actor: Actor) -> None:
    """Change a bowler's registration. This also confirms a substitute whom a captain added."""
    season = registration.season
    if name != registration.player.name:
        # First, as it locks all of the player's seasons in their proper order.
        rename_player(player=registration.player, name=name, actor=actor)
    with changing(season.pk, actor=actor, action="roster") as notes, lineups_following(season, actor=actor):
        notes += _update(still_there(registration), {**values, "needs_confirming": False})


def move_up(*, registration: Registration, actor: Actor) -> None:
    season = registration.season
    with changing(season.pk, actor=actor, action="roster") as notes, lineups_following(season, actor=actor):
        registration = still_there(registration)
        roster = list(registration.team.roster.all() if registration.team else [registration])
        if at := roster.index(registration):
            roster[at - 1], roster[at] = roster[at], roster[at - 1]
            for position, member in enumerate(roster, 1):
                member.position = position
            Registration.objects.bulk_update(roster, ["position"])
            notes.append(f"Moved {registration} up to position {at} of {registration.team}")


def remove_bowler(*, registration: Registration, actor: Actor) -> None:
    season = registration.season
    with changing(season.pk, actor=actor, action="roster") as notes:
        registration = still_there(registration)
        player = registration.player
        with lineups_following(season, actor=actor):
            registration.delete()
        if game := season.games.filter(player=player).order_by("date").first():
            raise Refused(
                f"{player} is in a lineup of {format_date(game.date)}, so must stay in the season. "
                "To take them off the team, make them a substitute."
            )
        HandicapOverride.objects.filter(player=player, side__team__season=season).delete()
        notes.append(f"Removed {player} from the season")
        forget_unused([player.pk])


@transaction.atomic
def identify_substitute(*, registration: Registration, player: Player, by: User) -> None:
    """Record that a substitute whom a captain added is really `player`, who gets their games."""
    merge_players(keep=player, duplicates=[registration.player], user=by)
    with changing(registration.season_id, actor=Actor.of(by), action="roster") as notes:
        player.registrations.filter(season=registration.season_id).update(needs_confirming=False)
        notes.append(f"The substitute {registration} is {player}")


def _enter(season: Season, player: Player | None, name: str, values: Mapping[str, Any]) -> Registration:
    if season.registrations.count() >= MAX_BOWLERS:
        raise Refused(f"A season can have at most {MAX_BOWLERS:,} bowlers.")
    player = player or Player.objects.create(name=clean_name(name))
    return register(season, player, position=_last_position(values["team"]), **values)


def _update(registration: Registration, values: Mapping[str, Any]) -> list[str]:
    moved = {} if values["team"] == registration.team else {"position": _last_position(values["team"])}
    Registration.objects.filter(pk=registration.pk).update(**values, **moved)
    return describe_changes(registration, values)


def _last_position(team: Team | None) -> int:
    return (still_there(team).roster.aggregate(last=Max("position"))["last"] or 0) + 1 if team else 0
