"""The seasons that a write may move, replayed before it and after."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from leagues.core.queries.books import books_of, money_of, read_ledger
from leagues.core.queries.next_season import Carry, carry_from
from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.money.books import Books, keep_books
from leagues.rules.money.changes import alters_payout, balance_changes, drops_a_night, prize_changes
from leagues.rules.money.facts import PAYOUT, standing_lines
from leagues.rules.season.compare import Comparison, compare
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.settled import alters_results, alters_settled, is_settled, settled_meetings


class Replayed:
    """Make this before the write changes anything. Ask for what comes after only once it has outdated them.

    What comes after is cached like any replay, so the pages that follow the write start with it.
    """

    def __init__(self, seasons: Iterable[Season] = ()) -> None:
        self._before = {season: season_result(season) for season in seasons}
        self._ledgers = {season: read_ledger(season) for season in self._before if season.currency}

    def before(self) -> Iterable[SeasonResult]:
        return self._before.values()

    def was_settled(self, match_id: int) -> bool:
        return any(is_settled(before, before.matches[match_id]) for before in self._before.values())

    def alters_settled(self) -> bool:
        return any(
            (settled_meetings(before) and alters_settled(before, season_result(season)))
            or self._alters_books(season)
            for season, before in self._before.items()
        )

    def alters_results(self) -> bool:
        """Whether a finished match, settled or not, has another result."""
        return any(alters_results(before, season_result(season)) for season, before in self._before.items())

    def carries(self, *, even_early: bool) -> list[Carry]:
        """What later seasons entered with and has now changed. `even_early`: before a season is complete."""
        sources = (each for each in self._before.items() if even_early or each[1].is_complete)
        return [carry for season, before in sources if (carry := carry_from(season, before))]

    def consequences(self) -> dict[Season, Comparison]:
        return {season: self._compared(season) for season in self._before}

    @cached_property
    def moved_payouts(self) -> dict[Season, Books]:
        """The books as they were, where prizes have moved that were being paid out."""
        return {season: before for season in self._ledgers if (before := self._before_a_moved_payout(season))}

    def _before_a_moved_payout(self, season: Season) -> Books | None:
        is_paid_out = any(line.kind == PAYOUT for line in standing_lines(self._ledgers[season]))
        books = self._books(season) if is_paid_out else None
        return books[0] if books and alters_payout(*books) else None

    def _alters_books(self, season: Season) -> bool:
        """Fees that have fallen due are settled, and so are final prizes once any is paid out."""
        if season not in self._ledgers:
            return False
        return season in self.moved_payouts or drops_a_night(self._before[season], season_result(season))

    def _compared(self, season: Season) -> Comparison:
        before, after = self._before[season], season_result(season)
        comparison = compare(before, after, minimum_games=season.award_minimum_games)
        if not (books := self._books(season)):
            return comparison
        return replace(comparison, balances=list(balance_changes(*books)), prizes=list(prize_changes(*books)))

    def _books(self, season: Season) -> tuple[Books, Books] | None:
        """Before and after, if there are both. `season` is its row from before."""
        if season not in self._ledgers or not (now := Season.objects.get(pk=season.pk)).currency:
            return None
        money = money_of(season, self._ledgers[season])
        before = keep_books(self._before[season], money, minimum_games=season.award_minimum_games)
        return before, books_of(now)
