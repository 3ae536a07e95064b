"""Holds each stored game against its own rolls, and each season's books and pots against themselves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q

from leagues.core.queries.books import books_of, read_ledger
from leagues.core.queries.games import ROLL_COLUMNS, record_of, roll_of
from leagues.core.queries.isolation import at_one_moment
from leagues.core.queries.pots import pot_currency, read_pots
from leagues.core.queries.replays import season_result
from leagues.models import Game, LedgerLine, Pot, Roll, Season
from leagues.models.money import SIDE_ACTION
from leagues.rules.match.record import play
from leagues.rules.money.checks import books_faults
from leagues.rules.money.facts import FROM_SIDE_ACTION
from leagues.rules.pots.audit import side_action_faults


def check_games(*, batch: int = 2000) -> Iterator[tuple[Game, str]]:
    """Every game, with what is wrong with it or else an empty string."""
    last = 0
    while some := _games_after(last, batch):
        for game, rows in some.items():
            yield game, _fault(game, rows)
            last = game.pk


def check_books() -> Iterator[tuple[Season, list[str]]]:
    """Every season that keeps books, with what is wrong with them."""
    for pk in Season.objects.exclude(currency="").order_by("pk").values_list("pk", flat=True):
        with at_one_moment():
            season = Season.objects.select_related("league").get(pk=pk)
            faults = list(books_faults(books_of(season)))
        yield season, faults


def check_side_action() -> Iterator[tuple[Season, list[str]]]:
    """Every season that has a pot or any of its money, with what is wrong with them."""
    lines = LedgerLine.objects.filter(Q(fund=SIDE_ACTION) | Q(kind=FROM_SIDE_ACTION))
    has_any = Q(pk__in=Pot.objects.values("competition")) | Q(pk__in=lines.values("competition"))
    for pk in Season.objects.filter(has_any).order_by("pk").values_list("pk", flat=True):
        with at_one_moment():
            season = Season.objects.select_related("league").get(pk=pk)
            result, pots = season_result(season), read_pots(season.pots.all())
            ledger, dues = read_ledger(season, SIDE_ACTION), read_ledger(season)
        if season.pot_currency:
            yield season, list(side_action_faults(result, pots, ledger, dues, pot_currency(season)))
        else:
            yield season, ["it has pots or their money, but no currency for them"]


@at_one_moment()  # So a ball entered meanwhile is seen whole or not at all.
def _games_after(last: int, count: int) -> dict[Game, list[Sequence[Any]]]:
    games = Game.objects.filter(pk__gt=last).order_by("pk")[:count]
    rolls = Roll.objects.filter(game__in=games).order_by("frame", "ball")
    rows: defaultdict[int, list[Sequence[Any]]] = defaultdict(list)
    for game, *row in rolls.values_list("game", "frame", "ball", *ROLL_COLUMNS):
        rows[game].append(row)
    return {game: rows[game.pk] for game in games}


def _fault(game: Game, rows: list[Sequence[Any]]) -> str:
    try:
        stored = [(frame, ball, roll_of(*columns)) for frame, ball, *columns in rows]
        rolls = tuple(roll for _, _, roll in stored)
        rescored = record_of(game, rolls).checked(game.scoring).total
        frames = play(rolls, game.scoring, game.first_frame).frames[game.first_frame - 1 :]
    except ValueError as error:
        return str(error)
    places = ((frame.number, ball) for frame in frames for ball in range(1, len(frame.rolls) + 1))
    for (frame, ball, _), place in zip(stored, places, strict=True):
        if (frame, ball) != place:
            return f"frame {frame}, ball {ball} is stored where frame {place[0]}, ball {place[1]} is due"
    if rescored != game.total:
        return f"its balls make {_in_words(rescored)}, but it is stored with {_in_words(game.total)}"
    return ""


def _in_words(total: int | None) -> str:
    return "no final score" if total is None else str(total)
