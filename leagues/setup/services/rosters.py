"""Who is in a season, and on which team. Games already bowled keep the bowler and team that they had."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db.models import Max

from leagues.core.queries.books import books_of
from leagues.core.queries.doubts import namesake_key
from leagues.core.services.describing import describe_changes
from leagues.core.services.matches import register
from leagues.core.services.names import clean_name
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import HandicapOverride, Player, Registration, Season, Team
from leagues.rules.names import name_key
from leagues.rules.settings import MAX_BOWLERS
from leagues.rules.wording.dates import format_date
from leagues.rules.wording.phrases import named_weeks
from leagues.setup.services.lineups_from_rosters import lineups_following
from leagues.setup.services.players import forget_unused, merge, rename
from leagues.setup.services.teams import team_named
from leagues.setup.sheets import SheetBowler, SheetTeam


class NewSubstitute(NamedTuple):
    name: str
    entering_average: int | None = None


def add_rosters(
    *,
    season: Season,
    teams: Sequence[SheetTeam],
    known: Mapping[SheetBowler, Player],
    asked_about: Collection[str] = (),
    actor: Actor,
) -> None:
    """Store pasted rosters. `asked_about` are the names whose bearers the secretary has chosen.

    Teams are matched by name. A bowler is new unless `known`; what the text leaves out stays as it was.
    """
    with _changing_rosters(Scope(season=season.pk), actor) as write:
        enter_rosters(write, teams, known, asked_about)


def enter_rosters(
    write: Write,
    teams: Sequence[SheetTeam],
    known: Mapping[SheetBowler, Player],
    asked_about: Collection[str],
) -> None:
    season = write.season
    write.already_asked(*map(namesake_key, asked_about))
    for pasted in teams:
        team = None if pasted.is_substitutes else team_named(season, pasted.name)
        for bowler in pasted.bowlers:
            player = known.get(bowler)
            registration = season.registrations.filter(player=player).first() if player else None
            values = {name: value for name, value in bowler._asdict().items() if value}
            del values["entry"], values["name"]
            if registration:
                _update(write, registration, {**values, "team": team})
            else:
                _enter(write, player, bowler.name, {**values, "team": team})
        write.note(f"{pasted.name}: {', '.join(bowler.name for bowler in pasted.bowlers) or 'no bowlers'}")


def add_bowler(
    *,
    season: Season,
    player: Player | None,
    name: str,
    values: Mapping[str, Any],
    is_someone_new: bool = False,
    actor: Actor,
) -> None:
    """Add a returning `player`, or a new one called `name`. `values` are their team and figures."""
    with _changing_rosters(Scope(season=season.pk), actor) as write:
        if player and season.registrations.filter(player=player).exists():
            raise Refused(Code.TAKEN, f"{player} is already in this season.")
        registration = _enter(write, player, name, values)
        if is_someone_new:
            write.already_asked(namesake_key(registration.player.name))
        write.note(f"Added {registration} to {registration.team or 'the substitutes'}")


def add_substitute(write: Write, substitute: NewSubstitute, *, needs_confirming: bool) -> int:
    """Add someone new who is put straight into a lineup, and return their player's id."""
    name = clean_name(substitute.name)
    if name_key(name) in map(name_key, write.season.registrations.values_list("player__name", flat=True)):
        raise Refused(
            Code.TAKEN,
            f"{name} is already in this season: choose them from the list. "
            "If this is someone else, add an initial.",
        )
    values = {"entering_average": substitute.entering_average, "needs_confirming": needs_confirming}
    registration = _enter(write, None, name, {**values, "team": None})
    write.note(f"Added {registration} to the substitutes")
    return registration.player_id


def registered(write: Write, bowler: int | NewSubstitute) -> int:
    """The id of a player whom the secretary chose, or has just named."""
    if isinstance(bowler, NewSubstitute):
        return add_substitute(write, bowler, needs_confirming=False)
    if not write.season.registrations.filter(player=bowler).exists():
        raise Refused(Code.GONE, "That bowler is not in this season.")
    return bowler


def update_bowler(*, registration: Registration, name: str, values: Mapping[str, Any], actor: Actor) -> None:
    """Change a bowler's registration. This also confirms a substitute whom a captain added."""
    with _changing_rosters(
        Scope(season=registration.season_id, players=(registration.player_id,)), actor
    ) as write:
        registration = write.current(registration)
        _update(write, registration, {**values, "needs_confirming": False})
        rename(write, registration.player, name)


def move_up(*, registration: Registration, actor: Actor) -> None:
    with _changing_rosters(Scope(season=registration.season_id), actor) as write:
        registration = write.current(registration)
        roster = list(registration.team.roster.all() if registration.team else [registration])
        if at := roster.index(registration):
            roster[at - 1], roster[at] = roster[at], roster[at - 1]
            for position, member in enumerate(roster, 1):
                member.position = position
            Registration.objects.bulk_update(roster, ["position"])
            write.note(f"Moved {registration} up to position {at} of {registration.team}")


def remove_bowler(*, registration: Registration, actor: Actor) -> None:
    with changing(Scope(season=registration.season_id), actor=actor, action="roster") as write:
        registration = write.current(registration)
        player = registration.player
        if write.season.currency and (fees := books_of(write.season).accounts[player.pk].fees):
            weeks = named_weeks(sorted({fee.week for fee in fees}))
            write.ask(f"{player} is charged for {weeks}. That will fall to their substitute, or to nobody.")
        with lineups_following(write):
            registration.delete()
        if game := write.season.games.filter(player=player).order_by("date").first():
            raise Refused(
                Code.IN_USE,
                f"{player} is in a lineup of {format_date(game.date)}, so must stay in the season. "
                "To take them off the team, make them a substitute.",
            )
        HandicapOverride.objects.filter(player=player, side__team__season=write.season).delete()
        write.note(f"Removed {player} from the season")
        forget_unused([player.pk])


def identify_substitute(*, registration: Registration, player: Player, actor: Actor) -> None:
    """Record that a substitute whom a captain added is really `player`, who gets their games."""
    scope = Scope(players=(player.pk, registration.player_id), is_merge=True)
    with changing(scope, actor=actor, action="merge") as write:
        if write.current(registration).season.is_archived:
            raise Refused(Code.ARCHIVED, "This season is archived, so it cannot be changed.")
        merge(write, player)
        player.registrations.filter(season=registration.season_id).update(needs_confirming=False)


@contextmanager
def _changing_rosters(scope: Scope, actor: Actor) -> Iterator[Write]:
    with changing(scope, actor=actor, action="roster") as write, lineups_following(write):
        yield write


def _enter(write: Write, player: Player | None, name: str, values: Mapping[str, Any]) -> Registration:
    if write.season.registrations.count() >= MAX_BOWLERS:
        raise Refused(Code.LIMIT, f"A season can have at most {MAX_BOWLERS:,} bowlers.")
    player = write.current(player) if player else Player.objects.create(name=clean_name(name))
    if player.merged_into:
        raise Refused(Code.STALE, f"{player} has just been merged into {player.merged_into}. Choose again.")
    return register(write.season, player, position=_last_position(write, values["team"]), **values)


def _update(write: Write, registration: Registration, values: Mapping[str, Any]) -> None:
    moved = {} if values["team"] == registration.team else {"position": _last_position(write, values["team"])}
    Registration.objects.filter(pk=registration.pk).update(**values, **moved)
    write.note(*describe_changes(registration, values))


def _last_position(write: Write, team: Team | None) -> int:
    if team is None:
        return 0
    team = write.current(team)
    if team.withdrawn_week:
        raise Refused(Code.INVALID, f"{team} has withdrawn. Bring the team back first.")
    return (team.roster.aggregate(last=Max("position"))["last"] or 0) + 1
