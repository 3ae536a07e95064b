"""A pot as one table: its entrants, its alive list or its field. It has counts and scores, and no amounts."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from leagues.pots.rules.entrants import Entrants
from leagues.pots.rules.trees import final_places
from leagues.rules.pots.facts import ELIMINATOR
from leagues.rules.pots.fields import Field, Side
from leagues.rules.pots.prizes import place_of_each
from leagues.rules.pots.results import PotResult, placed_in

Figure = int | str | None
"""None is waiting."""


class Row(NamedTuple):
    """One bowler or pair. Until the pot is decided, `place` and `is_paid` are as things stand."""

    players: Side
    name: str
    games: Sequence[Figure] = ()
    figures: Sequence[Figure] = ()
    place: int | None = None
    is_paid: bool = False
    is_out: bool = False
    note: str = ""


class Ranking(NamedTuple):
    """`games` and `figures` head those of its rows. An eliminator has the `lines` of its games."""

    title: str
    rows: Sequence[Row]
    figures: Sequence[str] = ()
    games: Sequence[str] = ()
    lines: Sequence[Figure] = ()

    @property
    def has_places(self) -> bool:
        return bool(self.games)


def ranking_of(pot: PotResult, entrants: Entrants) -> Ranking:
    players = [player for player in entrants if player in pot.stakes]
    if pot.brackets:
        return _alive_list(pot, players, entrants)
    if not (pot.field and pot.field.totals):
        rows = [Row((each,), entrants[each].name, figures=[pot.stakes[each].bought]) for each in players]
        return Ranking("Entered", rows, ["Entries"])
    if pot.terms.kind == ELIMINATOR:
        return _eliminator(pot, pot.field, players, entrants)
    return _totals(pot, pot.field, entrants)


def _alive_list(pot: PotResult, players: Sequence[int], entrants: Entrants) -> Ranking:
    """Those with most firsts, then seconds, then brackets alive come first."""
    placed = placed_in(pot.facts)
    alive = Counter(player for bracket in pot.brackets for player in set(bracket.alive))
    finishes = Counter(each for bracket in pot.brackets for each in final_places(pot, bracket).items())
    places = (1, 2) if finishes else ()
    rows = [
        Row(
            (player,),
            entrants[player].name,
            figures=[f"{alive[player]} of {placed[player]}", *(finishes[player, each] for each in places)],
            is_out=not (alive[player] or finishes[player, 1] or finishes[player, 2]),
        )
        for player in sorted(players, key=lambda who: (-finishes[who, 1], -finishes[who, 2], -alive[who]))
    ]
    headings = ["Alive in", *("Firsts", "Seconds")[: len(places)]]
    if alive:
        return Ranking("Alive list", rows, headings)
    rows = [row._replace(figures=[placed[row.players[0]], *row.figures[1:]]) for row in rows]
    return Ranking("Firsts and seconds", rows, ["Brackets", *headings[1:]])


def _totals(pot: PotResult, field: Field, entrants: Entrants) -> Ranking:
    """Someone with no score yet has no total and no place."""
    started = {
        side: total
        for side, total in field.totals.items()
        if any(pins is not None for player in side for pins in pot.scores[player])
    }
    places, is_one_game = place_of_each(started), len(pot.games) == 1 == len(next(iter(field.totals)))
    rows = [
        Row(
            side,
            " & ".join(entrants[player].name for player in side),
            [_together(scores) for scores in zip(*(pot.scores[player] for player in side), strict=True)],
            [] if is_one_game else [started.get(side)],
        )
        for side in field.totals
    ]
    total = f"Best {pot.terms.best}" if pot.terms.best else "Total"
    ranked = _ranked(pot, sorted(rows, key=lambda row: row.name.casefold()), places)
    return Ranking(_title(pot), ranked, [] if is_one_game else [total], _game_headings(pot))


def _eliminator(pot: PotResult, field: Field, players: Sequence[int], entrants: Entrants) -> Ranking:
    """Only the last game gives places. Those who are out follow, the latest to go first."""
    games, has_lives = len(pot.games), pot.terms.lives > 1
    in_last = field.totals if len(field.lines) == games - 1 else {}
    places = place_of_each(
        {side: pins for side, pins in in_last.items() if pot.scores[side[0]][-1] is not None}
    )

    def row(player: int) -> Row:
        bowled = field.out.get(player, games)
        scores: list[Figure] = [*pot.scores[player][:bowled], *[""] * (games - bowled)]
        note = f"Out after game {pot.games[bowled - 1]}" if player in field.out else ""
        lives = [field.lives[player]] if has_lives else []
        return Row((player,), entrants[player].name, scores, lives, is_out=bool(note), note=note)

    rows = [row(player) for player in sorted(players, key=lambda who: -field.out.get(who, games))]
    lines: list[Figure] = [*field.lines, *[None] * (games - 1 - len(field.lines)), ""]
    headings = ["Lives"] if has_lives else []
    return Ranking(_title(pot), _ranked(pot, rows, places), headings, _game_headings(pot), lines)


def _ranked(pot: PotResult, rows: Sequence[Row], places: dict[Side, int]) -> list[Row]:
    def placed(row: Row) -> Row:
        place = places[row.players]
        if pot.is_waiting:
            return row._replace(place=place, is_paid=place <= len(pot.terms.prizes))
        is_paid = bool(pot.stakes[row.players[0]].wins)
        return row._replace(place=place, is_paid=is_paid, note="Wins a prize" if is_paid else "")

    first = sorted((row for row in rows if row.players in places), key=lambda row: places[row.players])
    return [*map(placed, first), *(row for row in rows if row.players not in places)]


def _together(scores: Sequence[int | None]) -> Figure:
    """A pair's game, or as much of it as is in."""
    known = [pins for pins in scores if pins is not None]
    return sum(known) if len(known) == len(scores) else f"{known[0]}+…" if known else None


def _title(pot: PotResult) -> str:
    return "So far" if pot.is_waiting else "Result"


def _game_headings(pot: PotResult) -> list[str]:
    return [f"G{number}" for number in pot.games]
