"""Small seasons with known scores, for the tests of statistics, merging and the admin."""

from leagues.core.services.lineups import ensure_lineups
from leagues.models import Game, Match, Player
from leagues.rules.match.record import GameRecord
from scoring import BowlingGame
from tests.writes import store_records

EVEN_NIGHT = {"Ann": [150] * 3, "Ben": [170] * 3, "Cat": [160] * 3, "Dev": [180] * 3}


def player_in(season, name):
    return Player.objects.get(registrations__season=season, name=name)


def bowl(season, week=1, **scores):
    """Bowl a week of a doubles season: totals, notation or "absent", and averages for everyone not named."""
    match = Match.objects.get(week__season=season, week__number=week)
    ensure_lineups(match)
    records = {}
    for game in Game.objects.filter(side__match=match).select_related("player"):
        score = (EVEN_NIGHT | scores)[game.player.name][game.number - 1]
        if score == "absent":
            records[game] = GameRecord(game.player_id, "absent")
        elif isinstance(score, str):
            rolls = BowlingGame.from_notation(score, game.scoring).rolls
            records[game] = GameRecord(game.player_id, rolls=rolls)
        elif isinstance(score, tuple):
            records[game] = GameRecord(game.player_id, rolls=score)
        else:
            records[game] = GameRecord(game.player_id, total=score)
    store_records(records)
    return match
