"""Whose winnings differ between two replays of a night."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property, partial
from typing import NamedTuple, Self

from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import PAYOUT, MoneyLine, standing_lines
from leagues.rules.pots.accounts import PotAccount, PotBooks
from leagues.rules.pots.facts import BRACKETS, PotFacts, Run
from leagues.rules.pots.nights import runs_in
from leagues.rules.pots.results import placed_in, work_out
from leagues.rules.pots.workings import mispaid_words
from leagues.rules.season.compare import Consequence
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult

_ReadRuns = Callable[[Collection[int]], Mapping[int, Run]]
_Decided = dict[int, dict[int, int]]
"""Each player's prize, by the number of each decided bracket, or under 0 for a decided field."""


class NightFacts:
    """All that a night's pots are worked out from. Nothing is worked out until it is asked for."""

    def __init__(self, pots: Sequence[PotFacts], read_runs: _ReadRuns, run_length: int) -> None:
        self.pots, self._read_runs, self.run_length = pots, read_runs, run_length

    @classmethod
    def of_week(cls, season: SeasonResult, week: WeekResult, pots: Sequence[PotFacts]) -> Self:
        return cls(pots, partial(runs_in, season, week), week.rules.games_per_night)

    @cached_property
    def runs(self) -> Mapping[int, Run]:
        return self._read_runs({player for pot in self.pots for player in pot.entries})

    def scores(self, pot: PotFacts, player: int) -> list[int | None]:
        games = pot.terms.games_of(self.run_length)
        return [self.runs[player].score(number, handicap=pot.terms.handicap) for number in games]

    def decided(self, pot: PotFacts | None) -> _Decided:
        if pot is None or pot.is_selling:
            return {}
        result = work_out(pot, self.runs, self.run_length)
        if result.field and result.field.is_decided:
            return {0: {player: stake.prize for player, stake in result.stakes.items()}}
        return {
            bracket.number: {player: win.amount for player, win in bracket.wins.items()}
            for bracket in result.brackets
            if bracket.final.is_decided
        }

    def books_for(self, players: Set[int], lines: Sequence[MoneyLine]) -> PotBooks:
        """They are right only about what these players have won and are due."""
        parts = (_part_with(pot, players) for pot in self.pots if not players.isdisjoint(pot.entries))
        return PotBooks([work_out(pot, self.runs, self.run_length) for pot in parts], lines)


class Mispaid(NamedTuple):
    """Above zero, a bowler is underpaid. Below it, they are overpaid."""

    before: int
    after: int


def week_pairs(before: SeasonResult, after: SeasonResult) -> Iterator[tuple[WeekResult, WeekResult]]:
    """Each week as it was and as it is. One that is made anew under its old number is the same."""
    by_id = {week.facts.id: week for week in before.weeks.values()}
    kept = {week.facts.id for week in after.weeks.values()}
    removed = {week.number: week for week in before.weeks.values() if week.facts.id not in kept}
    for week in after.weeks.values():
        if was := by_id.get(week.facts.id) or removed.get(week.number):
            yield was, week


def is_bowled_alike(before: WeekResult, after: WeekResult) -> bool:
    """A replay keeps the matches that a write did not reach, so this is quick."""
    return (
        (before.facts.closed, before.date, before.rules) == (after.facts.closed, after.date, after.rules)
        and len(before.matches) == len(after.matches)
        and all(was is now for was, now in zip(before.matches, after.matches, strict=True))
    )


class NightChange:
    """A night before a write and after it. Only the brackets that the write can reach are played.

    `merged` gives the id under which to count a bowler whom the write joins to another, or parts from one.
    """

    def __init__(self, before: NightFacts, after: NightFacts, merged: Mapping[int, int]) -> None:
        self.before, self.after, self.merged = before, after, merged
        self.mispaid: dict[int, Mispaid] = {}
        """By player, where it differs. `find_mispaid` fills it in."""

    @cached_property
    def moved(self) -> dict[int, int]:
        """What each gains or loses of the prizes that were decided. One that was waiting only arrives."""
        return self._difference(
            (prizes, now.get(contest, {})) for was, now in self._prizes for contest, prizes in was.items()
        )

    def find_mispaid(self, lines: Sequence[MoneyLine]) -> None:
        """`lines` are the night's."""
        if any(line.kind == PAYOUT for line in standing_lines(lines)):
            books = self.after.books_for(self.moved.keys(), lines)
            for player, by in self.moved.items():
                before, after = books.account(player).mispaid_around(by)
                if before != after:
                    self.mispaid[player] = Mispaid(before, after)

    def consequences(self, week: int, names: Mapping[int, str], currency: Currency) -> Iterator[Consequence]:
        differing = self._difference(
            (was.get(contest, {}), now.get(contest, {})) for was, now in self._prizes for contest in was | now
        )
        if not (players := differing.keys() | self.mispaid.keys()):
            return
        everyone = players | self.merged.keys()
        nights = [night.books_for(everyone, ()) for night in (self.before, self.after)]
        for player in sorted(players, key=lambda player: (names[player], player)):
            if player in differing:
                ids = [each for each in everyone if self.merged.get(each, each) == player]
                texts = (_winnings_words(list(map(books.account, ids)), currency) for books in nights)
                yield Consequence(names[player], f"winnings, week {week}", *texts)
            if player in self.mispaid:
                texts = (mispaid_words(amount, currency) for amount in self.mispaid[player])
                yield Consequence(names[player], f"what was paid for week {week}", *texts)

    @cached_property
    def _prizes(self) -> list[tuple[_Decided, _Decided]]:
        """For each pot that may differ: the prizes that were decided, and those that are."""
        before, after = self.before, self.after
        changed = {player for player, run in before.runs.items() if after.runs.get(player) != run}
        old, new = ({pot.terms.key: pot for pot in night.pots} for night in (before, after))
        found = []
        for key in old | new:
            was, now = old.get(key), new.get(key)
            if was and was == now:
                entrants = changed & was.entries.keys()
                rescored = {each for each in entrants if before.scores(was, each) != after.scores(was, each)}
                if not rescored:
                    continue
                was = now = _part_with(was, rescored)
            found.append((before.decided(was), after.decided(now)))
        return found

    def _difference(self, pairs: Iterable[tuple[Mapping[int, int], Mapping[int, int]]]) -> dict[int, int]:
        gained: Counter[int] = Counter()
        for pair in pairs:
            for sign, prizes in zip((-1, 1), pair, strict=True):
                for player, amount in prizes.items():
                    gained[self.merged.get(player, player)] += sign * amount
        return {player: amount for player, amount in gained.items() if amount}


def _part_with(pot: PotFacts, players: Set[int]) -> PotFacts:
    """As little of a pot as these players are in. Each bracket stands alone, and a refund cancels its fee."""
    if pot.terms.kind != BRACKETS or not pot.draw or pot.is_selling:
        return pot
    part = pot._replace(draw=[places for places in pot.draw if not players.isdisjoint(places)])
    return part._replace(entries=placed_in(part))


def _winnings_words(accounts: Sequence[PotAccount], currency: Currency) -> str:
    amount = sum(account.winnings for account in accounts)
    if any(account.is_waiting for account in accounts):
        return f"{currency.show(amount)} so far" if amount else "waiting"
    return currency.show(amount)
