"""Whose winnings differ between two replays of a night."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from functools import cached_property, partial
from typing import NamedTuple, Self

from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import MoneyLine, standing_lines
from leagues.rules.pots.accounts import PotAccount, PotBooks, overlap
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

    def books_for(self, players: Set[int]) -> PotBooks:
        """They are right only about what these players have won and are due."""
        parts = (_part_with(pot, players) for pot in self.pots if not players.isdisjoint(pot.entries))
        return PotBooks([work_out(pot, self.runs, self.run_length) for pot in parts], ())


class _Contest(NamedTuple):
    """The prizes of a bracket or a field, by player. None while it is waiting."""

    before: Counter[int] | None
    after: Counter[int] | None

    def gains(self) -> dict[int, int]:
        was, now = self.before or Counter(), self.after or Counter()
        return {player: gain for player in {*was, *now} if (gain := now[player] - was[player])}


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

    @cached_property
    def moved(self) -> dict[int, int]:
        """What each gains or loses of the prizes that were decided. One that was waiting only arrives."""
        return _total_gains([each for each in self._contests if each.before is not None])

    @property
    def has_new_winners(self) -> bool:
        """Whether a prize has gone to someone else, as opposed to waiting again."""
        return any(each.before is not None and each.after is not None for each in self._contests)

    def mispaid(self, lines: Sequence[MoneyLine]) -> dict[int, Mispaid]:
        """By player, where it differs. `lines` are the night's.

        Nobody is mispaid while each prize that moves was still to be handed over.
        """
        if not any(line.cash for line in standing_lines(lines)):
            return {}
        accounts = {player: self._accounts(player, lines) for player in self.moved}
        if not any(was.mispaid or self._has_had_prize(player, was) for player, (was, _) in accounts.items()):
            return {}
        found = {
            player: Mispaid(was.mispaid, overlap(was.mispaid + self.moved[player], now.due))
            for player, (was, now) in accounts.items()
            if was.is_paid
        }
        return {player: each for player, each in sorted(found.items()) if each.before != each.after}

    def entered_as(self, player: int) -> int:
        """The id that has their entries after the write."""
        return next((each for each in sorted(self._ids_of(player)) if each in self.after.runs), player)

    def consequences(
        self, week: int, mispaid: Mapping[int, Mispaid], names: Mapping[int, str], currency: Currency
    ) -> Iterator[Consequence]:
        gains = _total_gains(self._contests)
        by_name = sorted({*gains, *mispaid}, key=lambda player: (names[player], player))
        for player in sorted(by_name, key=lambda player: (player not in mispaid, -abs(gains.get(player, 0)))):
            if player in gains:
                texts = (_winnings_words(account, currency) for account in self._accounts(player, ()))
                yield Consequence(names[player], f"winnings, week {week}", *texts)
            if player in mispaid:
                texts = (mispaid_words(amount, currency) for amount in mispaid[player])
                yield Consequence(names[player], f"what was paid for week {week}", *texts)

    def _has_had_prize(self, player: int, was: PotAccount) -> bool:
        """Whether their prizes that move come to more than they were still due."""
        prizes = sum(each.before[player] for each in self._contests if each.before and player in each.gains())
        return was.is_paid and prizes > max(was.due, 0)

    def _accounts(self, player: int, lines: Sequence[MoneyLine]) -> list[PotAccount]:
        """Before and after."""
        ids = self._ids_of(player)
        own = [line for line in lines if line.player in ids]
        return [
            PotAccount([stake for each in ids for stake in books.account(each).stakes], own)
            for books in self._books
        ]

    def _ids_of(self, player: int) -> set[int]:
        return {player, *(each for each, kept in self.merged.items() if kept == player)}

    @cached_property
    def _books(self) -> list[PotBooks]:
        players = {player for each in self._contests for player in each.gains()} | self.merged.keys()
        return [night.books_for(players) for night in (self.before, self.after)]

    @cached_property
    def _contests(self) -> list[_Contest]:
        """Those that differ."""
        before, after = self.before, self.after
        changed = {player for player, run in before.runs.items() if after.runs.get(player) != run}
        old, new = ({pot.terms.key: pot for pot in night.pots} for night in (before, after))
        found: list[_Contest] = []
        for key in old | new:
            was, now = old.get(key), new.get(key)
            if was and was == now:
                entrants = changed & was.entries.keys()
                rescored = {each for each in entrants if before.scores(was, each) != after.scores(was, each)}
                if not rescored:
                    continue
                was = now = _part_with(was, rescored)
            then, since = before.decided(was), after.decided(now)
            found += (
                _Contest(self._joined(then.get(it)), self._joined(since.get(it))) for it in then | since
            )
        return [each for each in found if each.gains()]

    def _joined(self, prizes: Mapping[int, int] | None) -> Counter[int] | None:
        if prizes is None:
            return None
        return Counter({self.merged.get(player, player): prize for player, prize in prizes.items() if prize})


def _total_gains(contests: Sequence[_Contest]) -> dict[int, int]:
    total: Counter[int] = Counter()
    for contest in contests:
        total.update(contest.gains())
    return {player: gain for player, gain in total.items() if gain}


def _part_with(pot: PotFacts, players: Set[int]) -> PotFacts:
    """As little of a pot as these players are in. Each bracket stands alone, and a refund cancels its fee."""
    if pot.terms.kind != BRACKETS or not pot.draw or pot.is_selling:
        return pot
    part = pot._replace(draw=[places for places in pot.draw if not players.isdisjoint(places)])
    return part._replace(entries=placed_in(part))


def _winnings_words(account: PotAccount, currency: Currency) -> str:
    if account.is_waiting:
        return f"{currency.show(account.winnings)} so far" if account.winnings else "waiting"
    return currency.show(account.winnings)
