"""What bowlers bring to a night, with no replay of the season."""

from collections.abc import Mapping
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from leagues.core.queries.facts import read_registrations
from leagues.core.queries.games import read_games
from leagues.core.queries.terms import rulebook_of
from leagues.models import Game, Match
from leagues.rules.averages import NO_GAMES, Pinfall, in_force, tally
from leagues.rules.facts import RegistrationFacts, night_of
from leagues.rules.rulebook import Rulebook


def pinfalls(
    games: QuerySet[Game], rulebook: Rulebook, bowlers: Mapping[int, RegistrationFacts]
) -> dict[int, Pinfall]:
    """By player id. Each game keeps the floor of its own week."""
    found: dict[int, Pinfall] = {}
    by_week = read_games(games.order_by("side__match__week"), "side__match__week__number")
    for (number,), own in groupby(by_week, itemgetter(1)):
        for player, pins in tally((game for game, _ in own), rulebook.in_week(number), bowlers).items():
            found[player] = found.get(player, NO_GAMES).plus(pins)
    return found


def averages_for(match: Match) -> dict[int, int | None]:
    """By player id. It reads the season's totals, so it is for pages, and never for a ball or a poll."""
    season, night = match.week.season, night_of(match.week.date, match.date)
    rulebook = rulebook_of(season)
    bowlers = {each.player: each for each in read_registrations(season.registrations.all())}
    games = season.games.filter(player__in=season.registrations.values("player"))
    pins = pinfalls(games.filter(date__lt=night, side__match__week__in_averages=True), rulebook, bowlers)
    rules = rulebook.in_week(match.week.number)
    return {pk: in_force(rules, bowler, pins.get(pk, NO_GAMES)).average for pk, bowler in bowlers.items()}
