"""What must hold of a season's side action and its money. `verify` checks with these."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from leagues.rules.money.amounts import Currency
from leagues.rules.money.checks import ledger_faults
from leagues.rules.money.facts import FROM_SIDE_ACTION, POT_KINDS, TO_PRIZE_FUND, MoneyLine, standing_lines
from leagues.rules.pots.accounts import PotBooks
from leagues.rules.pots.checks import pot_faults
from leagues.rules.pots.facts import PotFacts
from leagues.rules.pots.nights import pot_night
from leagues.rules.pots.results import placed_in
from leagues.rules.pots.workings import claims_working
from leagues.rules.season.replay import SeasonResult
from leagues.rules.wording.dates import format_date


def side_action_faults(
    season: SeasonResult,
    pots: Mapping[int, Sequence[PotFacts]],
    ledger: Sequence[MoneyLine],
    dues: Sequence[MoneyLine],
    currency: Currency,
) -> Iterator[str]:
    """`pots` is by the numbers of their weeks. `ledger` is the side action's own."""
    names = season.bowler_names
    faults = list(ledger_faults(ledger, POT_KINDS))
    faults += [
        (line, "its bowler is not in the season") for line in ledger if line.player not in (None, *names)
    ]
    yield from (f"ledger line {line.number}: {fault}" for line, fault in faults)
    yield from passing_faults(ledger, dues, currency)
    sound = () if faults else ledger
    if stray := sum(line.cash for line in sound if line.week not in season.weeks):
        yield f"{currency.show(stray)} of the ledger’s cash belongs to no night"
    for number, week in season.weeks.items():
        own, games = pots.get(number, ()), week.rules.games_per_night
        found = [f"{pot.terms.name}: {fault}" for pot in own for fault in _stored_faults(pot, games, names)]
        if not found:
            lines = [line for line in sound if line.week == number]
            found += night_faults(PotBooks(pot_night(season, number, own).pots, lines), currency)
        yield from (f"week {number}, {fault}" for fault in found)


def passing_faults(
    ledger: Sequence[MoneyLine], dues: Sequence[MoneyLine], currency: Currency
) -> Iterator[str]:
    """What the side action has passed on must be what the prize fund has had from it, line for line."""
    passed, had = (
        Counter((line.date, line.week, line.amount) for line in standing_lines(lines) if line.kind == kind)
        for lines, kind in ((ledger, TO_PRIZE_FUND), (dues, FROM_SIDE_ACTION))
    )
    for halves, fault in (
        (passed - had, "{} was passed on {}, but the prize fund did not get it"),
        (had - passed, "the prize fund got {} on {}, but it was not passed on"),
    ):
        for date, week, amount in halves.elements():
            yield fault.format(currency.show(amount), format_date(date) + f" for week {week}" * bool(week))


def night_faults(books: PotBooks, currency: Currency) -> Iterator[str]:
    if (claimed := claims_working(books).total) != books.cash:
        cash = currency.show(books.cash)
        yield f"the ledger leaves {cash} in the box, but settling everyone takes {currency.show(claimed)}"


def _stored_faults(pot: PotFacts, run_length: int, names: Mapping[int, str]) -> list[str]:
    if strangers := {*pot.entries, *placed_in(pot)} - names.keys():
        return [f"player {player} is not in the season" for player in sorted(strangers)]
    if not pot.is_selling and pot.terms.is_drawn and pot.draw is None:
        return ["its sales are closed, but it has no draw"]
    return [fault.text for fault in pot_faults(pot, run_length, names)]
