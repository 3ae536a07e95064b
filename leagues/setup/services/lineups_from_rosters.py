"""Carry a change of roster into the lineups that were prepared from it and not touched since."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from leagues.core.queries.matches import used_matches, used_sides
from leagues.core.queries.rosters import read_rosters
from leagues.core.services.scores import store_record
from leagues.core.services.writing import Write
from leagues.models import Game, Side
from leagues.rules.match.record import GameRecord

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
    sides = list(unused.filter(pk__in=season.games.values("side")).prefetch_related("games"))
    begun = set(used_matches(season).filter(sides__in=sides).values_list("pk", flat=True))
    # A lineup of vacancies needs no scores, so once its opponent has bowled it is part of a result.
    as_rostered = [
        side
        for side in sides
        if _is_as_prepared(side, before) and (before[side.team_id] or side.match_id not in begun)
    ]
    others = Game.objects.filter(side__match__in={side.match_id for side in as_rostered}).exclude(
        side__in=as_rostered
    )
    opposite = set(others.exclude(player=None).values_list("side__match", "player"))
    # The log has these rows. In words, the change of roster says it all.
    for side in as_rostered:
        for game in side.games.all():
            player = _at(after[side.team_id], game.position)
            record = _unbowled(None if (side.match_id, player) in opposite else player)
            if (game.player_id, game.status) != (record.player_id, record.status):
                store_record(game, record)


def _at(roster: Sequence[int], position: int) -> int | None:
    return roster[position - 1] if position <= len(roster) else None


def _unbowled(player: int | None) -> GameRecord:
    return GameRecord(player, Game.Status.BOWLED.value if player else Game.Status.VACANT.value)


def _is_as_prepared(side: Side, rosters: _Rosters) -> bool:
    return all(
        GameRecord(game.player_id, game.status) == _unbowled(_at(rosters[side.team_id], game.position))
        for game in side.games.all()
    )
