"""A doubles night with two $5 pots, for the tests of paying.

Ann wins the $15 for game 1, with 200. Dev wins the $12 for the series with handicap. The house has $13.
"""

from django.urls import reverse

from leagues.core.queries.pots import night_of_pots, pot_books, pot_columns, usual_pots
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.outdating import touch_season
from leagues.pots.services.paying import settle, take_fees
from leagues.rules.pots.facts import PotFacts
from tests.factories import doubles_season
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.pots import offer, terms
from tests.site.tabs import Tab

NAMES = ("Ann", "Ben", "Cat", "Dev")
SCORES = ["200", "140", "160", "170", "160", "180", "150", "170", "150", "190", "200", "200"]
GAME_ONE = {index: SCORES[index] for index in (0, 3, 6, 9)}


def with_pots(**options):
    season = doubles_season(weeks=2, **options)
    first = terms("high", 500, (1500,), key="first", name="Game 1", games=(1,))
    offer(season, first, terms("high", 500, ("60%",), key="series", handicap=True))
    return season


def ids(*names):
    return [player_named(name).pk for name in names]


def run_night(season, week=1, scores=SCORES):
    night, entries = season.weeks.get(number=week), dict.fromkeys(ids(*NAMES), 1)
    for each in usual_pots(season):
        season.pots.create(week=night, **pot_columns(PotFacts(each, entries, is_selling=False)))
    touch_season(season.pk)
    if scores:
        enter(match_of(season, week), scores)
    return season


def books(season, week=1):
    return pot_books(season, night_of_pots(season, week))


def figures(season, name="due", week=1):
    """One figure of each bowler's account, in the order of NAMES."""
    found = books(season, week)
    return [getattr(found.account(player), name) for player in ids(*NAMES)]


def take_all_fees(season, week=1):
    shown = {player: account.unpaid_fees for player, account in books(season, week).accounts.items()}
    take_fees(season=season, week=week, shown=shown, actor=COMMAND_LINE)


def pay_all(season, week=1):
    shown = {player: account.due for player, account in books(season, week).accounts.items()}
    settle(season=season, week=week, shown=shown, actor=COMMAND_LINE)
    return season


def pay_page(client, season, week=1):
    return Tab(client, reverse("pot_pay", args=[season.slug, week]))


def tap(name, cents):
    return f"{player_named(name).pk}:{cents}"
