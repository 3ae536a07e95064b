"""The seasons that a write may move, replayed before it and after."""

from collections.abc import Iterable

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.compare import Comparison, compare
from leagues.rules.settled import alters_settled, is_settled, settled_meetings


class Replayed:
    """Make this before the write changes anything. Ask for what comes after only once it has outdated them.

    What comes after is cached like any replay, so the pages that follow the write start with it.
    """

    def __init__(self, seasons: Iterable[Season] = ()) -> None:
        self._before = {season: season_result(season) for season in seasons}

    def was_settled(self, match_id: int) -> bool:
        return any(is_settled(before, before.matches[match_id]) for before in self._before.values())

    def alters_settled(self) -> bool:
        return any(
            settled_meetings(before) and alters_settled(before, season_result(season))
            for season, before in self._before.items()
        )

    def consequences(self) -> dict[Season, Comparison]:
        return {season: compare(before, season_result(season)) for season, before in self._before.items()}
