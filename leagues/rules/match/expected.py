"""Who is expected in a lineup that nobody has set: the roster, less those who are out."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from leagues.rules.facts import ABSENT, BOWLED, VACANT, GameFacts, MatchFacts, SeasonFacts
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import Rules

Out = Mapping[int, int | None]
"""Each bowler who is out on one date, and their substitute if they have one, by their players' ids."""


class Expected(NamedTuple):
    """One position of a lineup, in the columns of its games."""

    player_id: int | None
    status: str = BOWLED
    is_substitute: bool = False
    replaces: int | None = None


def standing_in(regular: int, substitute: int | None, roster: Collection[int]) -> Expected:
    """The position of a regular who is out. A reserve from their own roster is no substitute."""
    if substitute is None:
        return Expected(regular, ABSENT)
    return Expected(substitute, BOWLED, substitute not in roster, regular)


def expected_lineups(
    rosters: Mapping[int, Sequence[int]],
    team_size: int,
    out: Out,
    *,
    taken: Collection[int | None] = (),
    may_be_decided: bool,
) -> dict[int, list[Expected]]:
    """The lineups of these sides of one match, by id: each roster in order, with vacancies if it is short.

    Nobody stands in who is `taken` by another place in the match. Lineups with nobody to bowl would decide
    the match, so unless it `may_be_decided`, those who are out are not yet marked absent in them.
    """
    busy = {*taken, *(player for roster in rosters.values() for player in roster[:team_size])}
    lineups: dict[int, list[Expected]] = {side: [] for side in rosters}
    for side, roster in rosters.items():
        for player in roster[:team_size]:
            substitute = None if out.get(player) in busy else out.get(player)
            busy.add(substitute)
            lineups[side].append(
                standing_in(player, substitute, roster) if player in out else Expected(player)
            )
        lineups[side] += [Expected(None, VACANT)] * (team_size - len(lineups[side]))
    if may_be_decided or any(each.status == BOWLED for lineup in lineups.values() for each in lineup):
        return lineups
    return {
        side: [Expected(each.player_id) if each.player_id else each for each in lineup]
        for side, lineup in lineups.items()
    }


def with_expected_lineups(season: SeasonResult, out: Mapping[datetime.date, Out]) -> SeasonFacts:
    """The season with a lineup for each open side that has none and has someone out.

    It decides no match. Nor does it reopen one, as a lineup would after points were awarded without it.
    """
    facts, here = season.facts, set(season.registrations)
    weeks = [
        week._replace(
            matches=[
                _filled(match, season.weeks[week.number].rules, season.rosters, out[date], here)
                if (date := match.date or week.date) in out
                and is_on(match)
                and not season.matches[match.id].finished
                else match
                for match in week.matches
            ]
        )
        for week in facts.weeks
    ]
    return facts._replace(weeks=weeks)


def is_on(match: MatchFacts) -> bool:
    """Whether it is open and has a date."""
    return not (match.closed or (match.postponed and not match.date))


def _filled(
    match: MatchFacts, rules: Rules, rosters: Mapping[int, Sequence[int]], out: Out, here: set[int]
) -> MatchFacts:
    """A past roster or an absence can name someone who is no longer `here`, in the season."""
    unset = {
        side.id: rosters[side.team.id] if side.roster is None else [pk for pk in side.roster if pk in here]
        for side in match.sides
        if not (side.games or side.forfeit or side.extras)
    }
    is_awaited = any(game.status == BOWLED and game.total is None for game in match.games)
    taken = {game.player for game in match.games} | set(out.values()) - here
    lineups = expected_lineups(unset, rules.team_size, out, taken=taken, may_be_decided=is_awaited)
    sides = [
        side._replace(games=_games(lineups[side.id], rules))
        if any(player in out for player in unset.get(side.id, ())[: rules.team_size])
        else side
        for side in match.sides
    ]
    return match._replace(sides=sides)


def _games(lineup: Sequence[Expected], rules: Rules) -> list[GameFacts]:
    return [
        GameFacts(position, number, player, status, substitute=is_substitute, replaces=replaces)
        for number in range(1, rules.games_per_night + 1)
        for position, (player, status, is_substitute, replaces) in enumerate(lineup, 1)
    ]
