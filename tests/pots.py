"""Short ways to write pots, and to give a stored season side action."""

from collections import Counter
from decimal import Decimal
from random import Random

from leagues.core.queries.pots import night_of_pots
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.outdating import touch_season
from leagues.models import Season
from leagues.pots.services.league_night import LeagueNight
from leagues.pots.services.selling import sell
from leagues.rules.money.facts import PlacePrize
from leagues.rules.pots.facts import PotFacts, PotTerms, Run
from leagues.rules.pots.results import work_out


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
        sell(LeagueNight(season, week), player=player, wanted=wanted, shown=shown, actor=actor)


def result(pot_terms, games, *, entries=None, draw=None, handicaps=None, **facts):
    """A pot whose sales are closed. `games` is by player: a total, None for one to come, or "m" if missed."""
    runs = {player: run_of(own, (handicaps or {}).get(player, 0)) for player, own in games.items()}
    pot = PotFacts(pot_terms, entries or dict.fromkeys(games, 1), is_selling=False, draw=draw)._replace(
        **facts
    )
    return work_out(pot, runs, len(next(iter(games.values()))))


def run_of(games, handicap=0):
    missed = {number for number, pins in enumerate(games, 1) if pins == "m"}
    return Run([None if pins == "m" else pins for pins in games], handicap, missed)


def entries_for(brackets, bowlers):
    """How many each of these bowlers buys, unevenly, to fill just so many brackets."""
    chance = Random(1)
    appetites = [chance.choice([1, 1, 2, 3, 5]) for _ in range(bowlers)]
    extra = Counter(chance.choices(range(bowlers), appetites, k=8 * brackets - bowlers))
    return [1 + extra[bowler] for bowler in range(bowlers)]
