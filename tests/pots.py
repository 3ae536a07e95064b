"""Short ways to write pots, and to give a stored season side action."""

from decimal import Decimal

from leagues.core.queries.pots import night_of_pots
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.outdating import touch_season
from leagues.models import Season
from leagues.pots.services.selling import sell
from leagues.rules.money.facts import PlacePrize
from leagues.rules.pots.facts import PotTerms


def terms(kind="brackets", fee=500, prizes=(2500, 1000), **more):
    """A prize is in cents, or a percentage such as "60%". The key is the kind unless it is given."""
    places = tuple(
        PlacePrize(percent=Decimal(each[:-1])) if isinstance(each, str) else PlacePrize(each)
        for each in prizes
    )
    key = more.pop("key", kind)
    return PotTerms(key, more.pop("name", key.capitalize()), kind, fee, places, **more)


def offer(season, *pots):
    """Make these the season's usual pots, in dollars."""
    usual = [each.to_json() for each in pots]
    Season.objects.filter(pk=season.pk).update(usual_pots=usual, pot_currency="USD", pot_decimals=2)
    touch_season(season.pk)
    season.refresh_from_db()


def buy(season, week, players, actor=COMMAND_LINE, **wanted):
    """Each of these player ids ends with so many entries, by the pots' keys."""
    for player in players:
        pots = night_of_pots(season, week).pots
        shown = {pot.terms.key: pot.facts.entries.get(player, 0) for pot in pots}
        sell(season=season, week=week, player=player, wanted=wanted, shown=shown, actor=actor)
