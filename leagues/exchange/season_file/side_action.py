"""A season file's `side_action_books` and its weeks' `side_action`, read and written."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from leagues.core.queries.books import read_ledger
from leagues.core.queries.pots import pot_currency, read_pots, usual_pots
from leagues.exchange.season_file import schema
from leagues.exchange.season_file.contents import SeasonFile, SideAction
from leagues.exchange.season_file.faults import Place
from leagues.exchange.season_file.lineups import LineupReader
from leagues.exchange.season_file.money import check_ledger, read_lines, write_lines
from leagues.exchange.season_file.pots import Pot, PotReader, Terms, each_pot, write_pot, write_terms
from leagues.exchange.season_file.validating import validated
from leagues.models import Season
from leagues.models.money import SIDE_ACTION
from leagues.rules.facts import WeekFacts
from leagues.rules.money.amounts import USUAL_CURRENCY, Currency, currency_of
from leagues.rules.money.facts import POT_KINDS, MoneyFacts, MoneyLine
from leagues.rules.pots.facts import PotFacts
from leagues.rules.settings import MAX_GAMES_A_NIGHT

BOOKS = "side_action_books"


class Night(NamedTuple):
    """A week's pots as the file gives them. They are read last, once the currency is known."""

    week: int
    games: int
    pots: Sequence[Any]
    place: Place


def read_side_action(
    books: Any,
    top: Place,
    *,
    nights: Sequence[Night],
    money: MoneyFacts | None,
    lineups: LineupReader,
    weeks: Sequence[WeekFacts],
    juniors: Collection[int],
) -> SideAction | None:
    """None if the file has none, or if a fault that is noted leaves it unreadable."""
    place = top / BOOKS
    if (books is None and not nights) or not lineups.knows_every_bowler:
        return None
    if not (given := validated(schema.SideActionBooks, {} if books is None else books, place)):
        return None
    usual_currency = (
        currency_of(money, given.currency or "") if money else Currency(given.currency or USUAL_CURRENCY)
    )
    currency = usual_currency if given.decimals is None else Currency(usual_currency.code, given.decimals)
    reader = PotReader(currency, {code: each.player for code, each in lineups.bowlers.items()}, juniors)
    # A usual pot that does not fit the usual night is offered on one that it does fit.
    usual = [
        reader.terms(each, at, MAX_GAMES_A_NIGHT)
        for each, at in each_pot(Terms, given.usual_pots or (), place / "usual_pots")
    ]
    return SideAction(
        currency,
        is_currency_assumed=not (money or given.currency),
        usual_pots=None if given.usual_pots is None else usual,
        pots={night.week: list(_pots(reader, night)) for night in nights},
        ledger=_ledger(given.ledger, place / "ledger", currency, lineups, weeks),
    )


def _pots(reader: PotReader, night: Night) -> Iterator[PotFacts]:
    for given, place in each_pot(Pot, night.pots, night.place):
        if given.events is not None:
            (place / "events").fault("only a tournament has events: a week’s pot takes that night’s games")
        yield reader.pot(given, place, night.games)


def _ledger(
    given: list[Any], place: Place, currency: Currency, lineups: LineupReader, weeks: Sequence[WeekFacts]
) -> list[MoneyLine]:
    lines = read_lines(given, place, currency, lineups.player, weeks)
    for line in lines:
        if line.week is None and "week" not in given[line.number - 1]:
            (place / (line.number - 1) / "week").fault(
                f"missing: no week is on {line.date}, so give the one whose pots this line is for"
            )
    check_ledger(lines, POT_KINDS, place)
    return lines


def stored_side_action(season: Season) -> SideAction | None:
    if not season.pot_currency:
        return None
    return SideAction(
        pot_currency(season),
        usual_pots=usual_pots(season),
        pots=read_pots(season.pots.all()),
        ledger=read_ledger(season, SIDE_ACTION),
    )


def write_books(side_action: SideAction, file: SeasonFile) -> dict[str, Any]:
    currency, codes = side_action.currency, {each.player: each.code for each in file.facts.registrations}
    return {
        "currency": currency.code,
        "decimals": currency.digits,
        "usual_pots": [write_terms(terms, currency) for terms in side_action.usual_pots or ()],
        "ledger": write_lines(side_action.ledger, currency, codes, file.facts.weeks),
    }


def write_nights(side_action: SideAction, file: SeasonFile) -> Mapping[int, list[dict[str, Any]]]:
    """By the numbers of their weeks."""
    codes = {bowler.player: bowler.code for bowler in file.facts.registrations}
    juniors = {player for player, person in file.people.items() if person.junior}
    return {
        week: [write_pot(pot, side_action.currency, codes, juniors) for pot in pots]
        for week, pots in side_action.pots.items()
    }
