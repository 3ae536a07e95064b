"""What a write does to the side action's winnings. Those that have been paid are settled."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from leagues.core.queries.books import read_ledger
from leagues.core.queries.pots import pot_currency, read_pots
from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RowChange
from leagues.core.services.writing import Write
from leagues.models import Season
from leagues.models.money import SIDE_ACTION
from leagues.pots.rules.changes import Mispaid, NightChange, NightFacts, is_bowled_alike, week_pairs
from leagues.pots.services.paying import enter
from leagues.rules.money.facts import OVERPAID, UNDERPAID, MoneyLine
from leagues.rules.pots.nights import PotNight
from leagues.rules.season.compare import Consequence
from leagues.rules.season.replay import SeasonResult


class _Winnings:
    """A season's nights that a write reaches, by their numbers. `season` is its row from before the write."""

    def __init__(self, write: Write, season: Season, nights: Mapping[int, NightChange]) -> None:
        self.write, self.season, self.nights = write, season, nights
        self.names = {**write.replayed.with_pots[season].bowler_names, **season_result(season).bowler_names}
        write.replayed.more_consequences[season]["winnings"] = self.consequences

    @cached_property
    def mispaid(self) -> dict[int, dict[int, Mispaid]]:
        """By week, for those that have any. A night with no lines is not worked out."""
        lines = self.season.ledger.filter(fund=SIDE_ACTION, week__in=self.nights)
        with_lines = lines.order_by("week").values_list("week", flat=True).distinct()
        moved = [week for week in with_lines if week and self.nights[week].moved]
        ledger = read_ledger(self.season, SIDE_ACTION, weeks=moved) if moved else []
        found = {week: self.nights[week].mispaid([it for it in ledger if it.week == week]) for week in moved}
        return {week: each for week, each in found.items() if each}

    def consequences(self) -> list[Consequence]:
        currency = pot_currency(self.season)
        return [
            each
            for week, night in self.nights.items()
            for each in night.consequences(week, self.mispaid.get(week, {}), self.names, currency)
        ]

    def note_in_ledger(self) -> None:
        """So the pay list can tell these bowlers from those who have simply not been paid yet."""
        lines = []
        for week, bowlers in self.mispaid.items():
            for player, (before, after) in bowlers.items():
                kind, today = UNDERPAID if (after or before) > 0 else OVERPAID, self.season.league.today()
                note = "" if after else "Put right by another correction"
                bowler = self.nights[week].entered_as(player)
                lines.append(MoneyLine(0, today, kind, abs(after), bowler, note, week=week))
        if lines:
            enter(self.write, lines, self.season)


def compare_winnings(write: Write, changes: Sequence[RowChange]) -> None:
    """Run this after any step that refuses what would break a pot."""
    if all(each.table == "game" and each.columns == {"rolls"} for each in changes):
        return
    for season in write.replayed.with_pots:
        if not (nights := dict(_nights_reached(write, season, changes))):
            continue
        winnings = _Winnings(write, season, nights)
        if _is_only_previewed(write):
            continue
        winnings.note_in_ledger()
        if any(_needs_agreeing(write, changes, nights[week]) for week in winnings.mispaid):
            write.replayed.count_as_settled(season)


def compare_pots(write: Write, night: PotNight) -> bool:
    """For a write that has just stored a night's pots. Returns whether it has moved paid winnings."""
    season, number = write.season, night.week.number
    old = [pot.facts for pot in night.pots]
    new = read_pots(season.pots.filter(week=night.week.facts.id)).get(number, ())
    before, after = (NightFacts.of_week(night.season, night.week, pots) for pots in (old, new))
    write.replayed.watch_pots(season)
    write.replayed.count_as_settled(season)
    winnings = _Winnings(write, season, {number: NightChange(before, after, {})})
    winnings.note_in_ledger()
    return bool(winnings.mispaid)


def _is_only_previewed(write: Write) -> bool:
    """Whether it will be taken back for a preview anyway. Its winnings can then wait for the lock to go.

    They are worked out from the ledger as it is by then, which a write to one week leaves as it was.
    """
    has_agreed = write.actor.agrees_to_all or write.actor.agreed
    return bool(write.scope.week) and not has_agreed and write.replayed.alters_settled()


def _needs_agreeing(write: Write, changes: Sequence[RowChange], night: NightChange) -> bool:
    """A late bowler's games are never refused because others were paid, and nor is reopening a match."""
    if not write.scope.week or any(
        each.table == "game" and each.was("total") is not None for each in changes
    ):
        return True
    return write.actor.may_correct and night.has_new_winners


def _nights_reached(
    write: Write, season: Season, changes: Sequence[RowChange]
) -> Iterator[tuple[int, NightChange]]:
    """Those with pots whose bowling or pots may differ, by their numbers now."""
    before, after = write.replayed.with_pots[season], season_result(season)
    is_all_reached = any(each.table in ("pot", "player", "registration") for each in changes)
    weeks = [pair for pair in week_pairs(before, after) if is_all_reached or not is_bowled_alike(*pair)]
    pots = pots_before = write.replayed.pots_before.get(season)
    if pots is None or any(each.table != "game" for each in changes):
        pots = read_pots(season.pots.filter(week__in=[now.facts.id for _, now in weeks]))
    if pots_before is None:  # A write to one week changes no pot.
        pots_before = pots
    merges = (each for each in changes if each.table == "player" and "merged_into_id" in each.columns)
    merged = {it.id: kept for it in merges if (kept := it.row["merged_into_id"] or it.was("merged_into_id"))}
    known = _known_nights(before, after)
    for was, now in weeks:
        old, new = pots_before.get(was.number, ()), pots.get(now.number, ())
        if not (old or new):
            continue
        night = known.get(now.number)
        if not night or (night.before.pots, night.after.pots, night.merged) != (old, new, merged):
            facts = NightFacts.of_week(before, was, old), NightFacts.of_week(after, now, new)
            night = known[now.number] = NightChange(*facts, merged)
        yield now.number, night


@lru_cache(maxsize=1)
def _known_nights(before: SeasonResult, after: SeasonResult) -> dict[int, NightChange]:
    """What a preview has worked out is kept here for the write that follows it, as balls wait for that."""
    return {}
