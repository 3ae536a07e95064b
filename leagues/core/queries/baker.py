"""Who bowled in Baker games, and how well."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from leagues.core.queries.games import rolls_by_game
from leagues.models import BakerTurn, Game
from leagues.rules.baker import FrameFigures, Order, Turn, frame_figures
from scoring import BowlingGame


def orders_by_game(games: Collection[int] | QuerySet[Game, Any]) -> dict[int, Order]:
    """In one query. Pass a queryset when there are many."""
    turns, names = defaultdict(list), defaultdict[int, dict[int, str]](dict)
    rows = BakerTurn.objects.filter(game__in=games).order_by("place", "frame", "ball")
    for game, name, *columns in rows.values_list("game", "player__name", *Turn._fields):
        turns[game].append(turn := Turn(*columns))
        names[game][turn.player] = name
    return {game: Order(tuple(own), tuple(names[game].items())) for game, own in turns.items()}


def baker_games(games: QuerySet[Game]) -> dict[int, tuple[Order, BowlingGame]]:
    """Those of these games that are Baker games and were scored ball by ball, by id."""
    games = games.filter(is_baker=True)
    orders, rolls = orders_by_game(games), rolls_by_game(games)
    return {
        pk: (orders[pk], BowlingGame(rolls[pk], scoring))
        for pk, scoring in games.values_list("pk", "scoring")
        if pk in orders and pk in rolls
    }


def figures_in(games: QuerySet[Game]) -> dict[int, FrameFigures]:
    return frame_figures(baker_games(games).values())
