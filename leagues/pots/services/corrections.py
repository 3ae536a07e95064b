"""What a write does to the side action's winnings. Those that have been paid are settled."""

from collections.abc import Iterator, Mapping, Sequence

from leagues.core.queries.books import read_ledger
from leagues.core.queries.pots import pot_currency, read_pots
from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RowChange
from leagues.core.services.writing import Write
from leagues.models import Season
from leagues.models.money import SIDE_ACTION
from leagues.pots.rules.changes import NightChange, NightFacts, is_bowled_alike, week_pairs
from leagues.pots.services.paying import enter
from leagues.rules.money.facts import OVERPAID, PAYOUT, UNDERPAID, MoneyLine


def compare_winnings(write: Write, changes: Sequence[RowChange]) -> None:
    """Run this after any step that refuses what would break a pot."""
    for season in write.replayed.with_pots:
        if not all(each.table == "game" and each.columns == {"rolls"} for each in changes):
            _compare(write, season, changes)


def _compare(write: Write, season: Season, changes: Sequence[RowChange]) -> None:
    """`season` is its row from before the write. Only the nights that were paid for are worked out now."""
    nights = dict(_nights_reached(write, season, changes))
    if not nights:
        return
    paid = set(season.ledger.filter(fund=SIDE_ACTION, kind=PAYOUT).values_list("week", flat=True))
    if moved := [week for week, night in nights.items() if week in paid and night.moved]:
        ledger = read_ledger(season, SIDE_ACTION, weeks=moved)
        for week in moved:
            nights[week].find_mispaid([line for line in ledger if line.week == week])
    if marks := list(_marks(season, nights)):
        write.replayed.count_as_settled(season)
        enter(write, marks, season)
    bowlers = {**write.replayed.with_pots[season].registrations, **season_result(season).registrations}
    names, currency = {player: bowler.name for player, bowler in bowlers.items()}, pot_currency(season)
    write.replayed.more_consequences[season]["winnings"] = lambda: [
        each for week, night in nights.items() for each in night.consequences(week, names, currency)
    ]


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
    for was, now in weeks:
        old, new = pots_before.get(was.number, ()), pots.get(now.number, ())
        if old or new:
            facts = NightFacts.of_week(before, was, old), NightFacts.of_week(after, now, new)
            yield now.number, NightChange(*facts, merged)


def _marks(season: Season, nights: Mapping[int, NightChange]) -> Iterator[MoneyLine]:
    """They let the pay list tell these bowlers from those who have simply not been paid yet."""
    for week, night in nights.items():
        for player, (before, after) in night.mispaid.items():
            kind = UNDERPAID if (after or before) > 0 else OVERPAID
            note = "" if after else "Put right by another correction"
            yield MoneyLine(0, season.league.today(), kind, abs(after), player, note, week=week)
