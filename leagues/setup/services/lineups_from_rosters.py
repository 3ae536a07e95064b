"""Carry a change of roster into the lineups that were prepared from it and not touched since."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from leagues.core.queries.absences import out_by_date
from leagues.core.queries.matches import used_matches, used_sides
from leagues.core.queries.rosters import read_rosters
from leagues.core.services.lineups import store_expected
from leagues.core.services.writing import Write
from leagues.models import Game, Match, Side
from leagues.rules.facts import ABSENT, BOWLED, VACANT
from leagues.rules.match.expected import Expected, Out, expected_lineups

_Rosters = Mapping[int | None, Sequence[int]]


@contextmanager
def lineups_following(write: Write) -> Iterator[None]:
    """Keep lineups in step with the rosters that are changed inside this block."""
    season = write.season
    before = read_rosters(season.registrations.all())
    yield
    after = read_rosters(season.registrations.all())
    changed = [team for team in {*before, *after} if team and before[team] != after[team]]
    unused = Side.objects.filter(team__in=changed, match__week__is_closed=False).exclude(
        pk__in=used_sides(season)
    )
    stored = unused.filter(pk__in=season.games.values("side"))
    sides = list(stored.select_related("match__week").prefetch_related("games"))
    begun = set(used_matches(season).filter(sides__in=sides).values_list("pk", flat=True))
    out = out_by_date(season)
    # A lineup of vacancies needs no scores, so once its opponent has bowled it is part of a result.
    as_rostered: defaultdict[Match, list[Side]] = defaultdict(list)
    for side in sides:
        roster = before[side.team_id]
        is_free = roster or side.match_id not in begun
        if is_free and side.match and _is_as_prepared(side, roster, _out_of(side.match, out)):
            as_rostered[side.match].append(side)
    # The log has these rows. In words, the change of roster says it all.
    for match, own in as_rostered.items():
        _prepare_again(match, own, after, _out_of(match, out), has_begun=match.pk in begun)


def _out_of(match: Match, out: Mapping[datetime.date, Out]) -> Out:
    return {} if match.needs_a_date else out.get(match.date or match.week.date, {})


def _prepare_again(
    match: Match, sides: Sequence[Side], rosters: _Rosters, out: Out, *, has_begun: bool
) -> None:
    others = list(Game.objects.filter(side__match=match).exclude(side__in=sides))
    # Whoever joins a team gives up any place that they were to fill against it.
    opposite = {game.player_id for game in others if has_begun or not _stands_in(game, out)}
    games = [game for side in sides for game in side.games.all()]
    lineups = expected_lineups(
        {side.pk: rosters[side.team_id] for side in sides},
        max(game.position for game in games),
        out,
        taken=opposite,
        may_be_decided=any(game.status == BOWLED for game in others),
    )
    for game in games:
        expected = lineups[game.side_id or 0][game.position - 1]
        store_expected(game, Expected(None, VACANT) if expected.player_id in opposite else expected)


def _stands_in(game: Game, out: Out) -> bool:
    return game.player_id is not None and out.get(game.replaces or 0) == game.player_id


def _is_as_prepared(side: Side, roster: Sequence[int], out: Out) -> bool:
    for game in side.games.all():
        regular = roster[game.position - 1] if game.position <= len(roster) else None
        statuses = (BOWLED, ABSENT) if regular in out else (BOWLED,) if regular else (VACANT,)
        holder = game.replaces if _stands_in(game, out) else game.player_id
        if holder != regular or game.status not in statuses:
            return False
    return True
