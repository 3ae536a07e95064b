"""The side action's money over a whole season. None of it is for the public."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.core.queries.books import read_ledger
from leagues.core.queries.caches import Cache
from leagues.core.queries.pots import pots_version, read_pots
from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.models.money import SIDE_ACTION
from leagues.rules.pots.accounts import PotBooks
from leagues.rules.pots.facts import Run
from leagues.rules.pots.nights import runs_in
from leagues.rules.pots.results import PotResult, work_out


class _Stakes(NamedTuple):
    """A night's pots without their brackets, which are large, and the runs that they came from."""

    runs: Mapping[int, Run]
    pots: Sequence[PotResult]


_stakes = Cache[dict[int, _Stakes]](8)


def books_by_week(season: Season) -> dict[int, PotBooks]:
    """For each night that has pots or lines, in order. Their pots have only `facts` and `stakes`."""
    nights = _stakes.get(season.pk, pots_version(season), lambda: _work_out(season))
    lines = defaultdict(list)
    for line in read_ledger(season, SIDE_ACTION):
        if line.week:
            lines[line.week].append(line)
    return {
        week: PotBooks(nights[week].pots if week in nights else (), lines[week])
        for week in sorted({*nights, *lines})
    }


def _work_out(season: Season) -> dict[int, _Stakes]:
    result, last = season_result(season), _stakes.latest(season.pk) or {}
    nights = {}
    for number, pots in read_pots(season.pots.all()).items():
        week = result.weeks[number]
        runs = runs_in(result, week, {player for pot in pots for player in pot.entries})
        was = last.get(number)
        if was and was.runs == runs and [pot.facts for pot in was.pots] == pots:
            nights[number] = was
        else:
            worked = (work_out(pot, runs, week.rules.games_per_night) for pot in pots)
            nights[number] = _Stakes(
                runs, [pot._replace(scores={}, brackets=(), field=None) for pot in worked]
            )
    return nights
