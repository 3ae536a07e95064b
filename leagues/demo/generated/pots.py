"""Generate two believable nights of side action: one that is paid, and the one that is under way."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from random import Random

from leagues.exchange.season_file.contents import SideAction
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import PAYMENT, PAYOUT, REFUND, MoneyLine, PlacePrize
from leagues.rules.pots.accounts import PotBooks
from leagues.rules.pots.dealing import dealt
from leagues.rules.pots.facts import BRACKETS, DOUBLES, ELIMINATOR, HIGH, PotFacts, PotTerms
from leagues.rules.pots.nights import pot_night
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult

_OF_A_BRACKET = (PlacePrize(2500), PlacePrize(1000))
_SHARES = (PlacePrize(percent=Decimal(60)), PlacePrize(percent=Decimal(30)))
_USUAL = (
    PotTerms("handicap-brackets", "Handicap brackets", BRACKETS, 500, _OF_A_BRACKET, handicap=True),
    PotTerms("high-game", "High first game", HIGH, 200, _SHARES, handicap=True, games=(1,)),
    PotTerms("eliminator", "Eliminator", ELIMINATOR, 500, _SHARES, handicap=True, unit=100),
    PotTerms("mystery-doubles", "Mystery doubles", DOUBLES, 300, _SHARES, handicap=True),
)
_MOST_BRACKETS_EACH = 6
_MOST_ENTRANTS = 21


def generate_side_action(season: SeasonResult, *, under_way: int) -> SideAction:
    """The week before the one `under_way` is paid. Only those in a lineup buy, so tonight's pots move."""
    chance, codes = Random(under_way), {player: each.code for player, each in season.registrations.items()}
    pots, ledger = {}, list[MoneyLine]()
    for week in (season.weeks[under_way - 1], season.weeks[under_way]):
        games = (game for match in week.facts.matches for game in match.games)
        bowling = sorted({game.player for game in games if game.player and game.total is not None})
        pots[week.number] = [_sold(terms, bowling, codes, chance) for terms in _USUAL]
        ledger += _cash(PotBooks(pot_night(season, week.number, pots[week.number]).pots, ()), week)
    numbered = [line._replace(number=number) for number, line in enumerate(ledger, 1)]
    return SideAction(Currency("USD"), usual_pots=_USUAL, pots=pots, ledger=numbered)


def _sold(terms: PotTerms, bowling: Sequence[int], codes: Mapping[int, str], chance: Random) -> PotFacts:
    most = min(terms.most_each, _MOST_BRACKETS_EACH)
    entrants = sorted(chance.sample(bowling, min(len(bowling), _MOST_ENTRANTS)))
    pot = PotFacts(
        terms, {player: chance.randint((most + 1) // 2, most) for player in entrants}, is_selling=False
    )
    return dealt(pot, chance.randrange(10**9), codes) if terms.is_drawn else pot


def _cash(books: PotBooks, week: WeekResult) -> Iterator[MoneyLine]:
    """Everyone pays as they buy, and is paid once the night is over."""
    for player, account in books.accounts.items():
        yield MoneyLine(0, week.date, PAYMENT, account.fees, player, week=week.number)
    for player, account in books.accounts.items() if week.is_complete else ():
        if amount := account.refunds + account.winnings:
            yield MoneyLine(
                0, week.date, PAYOUT if account.winnings else REFUND, amount, player, week=week.number
            )
