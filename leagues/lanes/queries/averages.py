"""The averages that bowlers would bring to a night, with no replay of the season."""

import datetime

from leagues.core.queries.facts import read_registrations
from leagues.models import Game, Registration, Season
from leagues.rules.averages import NO_GAMES, in_force, tally
from leagues.rules.facts import GameFacts
from leagues.rules.settings import Rules


def averages_on(season: Season, night: datetime.date) -> dict[int, int | None]:
    """By player id. It reads the season's totals, so it is for pages, and never for a ball or a poll."""
    rules = Rules.from_dict(season.rules)
    bowlers = {each.player: each for each in read_registrations(Registration.objects.filter(season=season))}
    earlier = Game.objects.filter(season=season, date__lt=night, side__match__week__in_averages=True)
    rows = earlier.values_list("player", "status", "total")
    pins = tally((GameFacts(0, 0, *row) for row in rows if row[0] in bowlers), rules, bowlers)
    return {pk: in_force(rules, bowler, pins.get(pk, NO_GAMES)).average for pk, bowler in bowlers.items()}
