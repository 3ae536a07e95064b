"""The seasons that a write may move, replayed before it and after."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from leagues.core.queries.books import read_ledger
from leagues.core.queries.next_season import Carry, carry_from
from leagues.core.queries.pots import read_pots
from leagues.core.queries.replays import season_result
from leagues.models import Competition, Season
from leagues.rules.season.compare import Comparison, Consequence, compare
from leagues.rules.season.settled import alters_results, alters_settled, is_settled

_Later = Callable[[], Sequence[Consequence]]


class Replayed:
    """Make this before the write changes anything. Ask for what comes after only once it has outdated them.

    What comes after is cached like any replay, so the pages that follow the write start with it.
    """

    def __init__(self, seasons: Iterable[Season] = (), *, is_whole: bool = False) -> None:
        """`is_whole`: the write is not confined to a week, so it can change pots too."""
        self.before = {season: season_result(season) for season in seasons}
        self.with_pots = {season: result for season, result in self.before.items() if season.pot_currency}
        self.pots_before = {season: read_pots(season.pots.all()) for season in self.with_pots if is_whole}
        self.ledgers_before = {season: read_ledger(season) for season in self.before if season.currency}
        self.has_more_settled_moved = False
        """A step sets this if it finds that a settled figure of its own subject has moved."""
        self.more_consequences: dict[Season, dict[str, _Later]] = defaultdict(dict)
        """A step adds its own subject's, by their field of Comparison."""
        self.beside_seasons: dict[Competition, Comparison] = {}
        """A step adds what follows in another kind of competition."""

    def watch_pots(self, season: Season) -> None:
        """Replay a season for its side action alone. Nothing else in it can be settled."""
        self.with_pots[season] = season_result(season)

    def count_as_settled(self, season: Season) -> None:
        """Paid winnings have moved, so all of this season's consequences are shown."""
        self.before[season], self.has_more_settled_moved = self.with_pots[season], True

    def was_settled(self, match_id: int) -> bool:
        return any(is_settled(before, before.matches[match_id]) for before in self.before.values())

    def alters_settled(self) -> bool:
        return self.has_more_settled_moved or any(
            any(is_settled(before, match) for match in before.matches.values())
            and alters_settled(before, season_result(season))
            for season, before in self.before.items()
        )

    def alters_results(self) -> bool:
        """Whether a finished match, settled or not, has another result."""
        return any(alters_results(before, season_result(season)) for season, before in self.before.items())

    def carries(self, *, even_early: bool) -> list[Carry]:
        """What later seasons entered with and has now changed. `even_early`: before a season is complete."""
        sources = (each for each in self.before.items() if even_early or each[1].is_complete)
        return [carry for season, before in sources if (carry := carry_from(season, before))]

    def consequences(self) -> Callable[[], dict[Competition, Comparison]]:
        """They are slow to work out, so that can wait until the lock is let go."""
        after = {season: season_result(season) for season in self.before}

        def of(season: Season) -> Comparison:
            found = compare(self.before[season], after[season], minimum_games=season.award_minimum_games)
            return replace(found, **{kind: more() for kind, more in self.more_consequences[season].items()})

        return lambda: {**{season: of(season) for season in after}, **self.beside_seasons}
