"""A file's list of pots: their shape, read and written. Nothing here knows a week or a season."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from operator import truediv
from typing import Annotated, Any, TypeVar

from pydantic import Field

from leagues.exchange.season_file.contents import unless_empty
from leagues.exchange.season_file.faults import Place, shown
from leagues.exchange.season_file.money import read_amount
from leagues.exchange.season_file.schema import Count, Part
from leagues.exchange.season_file.validating import validated
from leagues.exchange.season_file.values import (
    Amount,
    BowlerId,
    Division,
    Flag,
    PotKey,
    PotName,
    list_of,
    one_of,
    whole,
)
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import PlacePrize
from leagues.rules.pots.checks import Fault, pot_faults, terms_faults
from leagues.rules.pots.dealing import brackets_filled
from leagues.rules.pots.facts import (
    BOTH,
    BRACKETS,
    DOUBLES,
    DOWN,
    ELIMINATOR,
    HIGH,
    KINDS,
    MAX_BRACKETS,
    MAX_ENTRANTS,
    MAX_PRIZES,
    MAX_SEED,
    NEXT_GAME,
    PLACES,
    UP,
    PotFacts,
    PotTerms,
)
from leagues.rules.settings import MAX_SCORE
from leagues.rules.wording.phrases import listed

MAX_DEALT = 20_000
"""The brackets that one file can leave to be dealt."""
_MOST_GAMES = 1200
_ONLY_FOR = {
    **dict.fromkeys(("ties", "byes", "most_entries"), (BRACKETS,)),
    **dict.fromkeys(("draw", "times_dealt", "dealt_late"), (BRACKETS, DOUBLES)),
    "best": (HIGH,),
    "lives": (ELIMINATOR,),
}

_Average = Annotated[int, whole(0, MAX_SCORE)]
_OfGames = Annotated[int, whole(1, _MOST_GAMES)]
_Places = Annotated[list[BowlerId | None], list_of(PLACES, "bowler ids", fail_fast=True)]


class Terms(Part):
    key: PotKey
    name: PotName
    kind: Annotated[str, one_of(KINDS)]
    fee: Amount
    prizes: Annotated[list[Amount], list_of(MAX_PRIZES, "amounts or percentages")] = []
    handicap: Flag = False
    games: Annotated[list[_OfGames], list_of(_MOST_GAMES, "game numbers")] = []
    unit: Amount | None = None
    rounding: Annotated[str, one_of((DOWN, UP))] = DOWN
    ties: Annotated[str, one_of((BOTH, NEXT_GAME))] = BOTH
    byes: Flag = False
    best: _OfGames | None = None
    lives: _OfGames = 1
    division: Division = ""
    lowest_average: _Average | None = None
    highest_average: _Average | None = None
    most_entries: Annotated[int, whole(1, MAX_BRACKETS)] | None = None


class Pot(Terms):
    entries: Annotated[
        dict[str, Annotated[int, whole(0, MAX_BRACKETS)]],
        Field(description="an object of bowler ids, each with the number bought"),
    ] = {}
    selling: Flag = False
    seed: Annotated[int, whole(0, MAX_SEED)] | None = None
    draw: Annotated[list[_Places], list_of(MAX_BRACKETS, "brackets or pairs", fail_fast=True)] | None = None
    times_dealt: Count | None = None
    dealt_late: Flag = False
    marked_junior_since: Annotated[list[BowlerId], list_of(MAX_ENTRANTS, "bowler ids", fail_fast=True)] = []
    events: Any = None


_Given = TypeVar("_Given", bound=Terms)


def each_pot(model: type[_Given], values: Sequence[Any], place: Place) -> Iterator[tuple[_Given, Place]]:
    """Those of one list that have the right shape, each with its place."""
    keys = set()
    for index, value in enumerate(values):
        if not (given := validated(model, value, at := place / index)):
            continue
        if given.key in keys:
            (at / "key").fault(f"there is already a pot {shown(given.key)}")
        keys.add(given.key)
        for key, kinds in _ONLY_FOR.items():
            if given.kind not in kinds and value.get(key) and value[key] != model.model_fields[key].default:
                (at / key).fault(f"only for {listed(kinds)}, and this pot’s kind is {given.kind}")
        yield given, at


class PotReader:
    """Reads one file's pots, and notes their faults. `players` has each bowler's player by their id."""

    def __init__(self, currency: Currency, players: Mapping[str, int], juniors: Collection[int]) -> None:
        self._currency, self._players, self._juniors = currency, players, juniors
        self._codes = {player: code for code, player in players.items()}
        self._names = {player: shown(code) for code, player in players.items()}
        self._to_deal = 0

    def terms(self, given: Terms, place: Place, run_length: int) -> PotTerms:
        terms = self._terms(given, place)
        self._report(terms_faults(terms, run_length), place)
        return terms

    def pot(self, given: Pot, place: Place, run_length: int, run: str = "night") -> PotFacts:
        """One that needs dealing is left with no draw."""
        faults_before = len(place.faults)
        bought = ((self.player(code, place / "entries" / code), n) for code, n in given.entries.items())
        terms = self._terms(given, place)
        seed, draw = (given.seed, given.draw) if terms.is_drawn else (None, None)
        pot = PotFacts(
            terms,
            entries={player: count for player, count in bought if player and count},
            is_selling=given.selling,
            seed=seed,
            draw=None if draw is None else self._draw(draw, place / "draw"),
            times_dealt=int(bool(given.draw)) if given.times_dealt is None else given.times_dealt,
            was_dealt_late=given.dealt_late,
        )
        self._check_juniors(pot, given, place)
        if len(place.faults) == faults_before:
            self._report(pot_faults(pot, run_length, self._names, run), place)
            self._count_brackets(pot, place)
        return pot

    def _terms(self, given: Terms, place: Place) -> PotTerms:
        currency = self._currency
        return PotTerms(
            fee=read_amount(currency.read, given.fee, place / "fee") or 0,
            prizes=read_prizes(given.prizes, currency, place / "prizes"),
            games=tuple(given.games),
            unit=read_unit(given.unit, currency, place / "unit"),
            **given.model_dump(
                include=set(PotTerms._fields) - {"fee", "prizes", "games", "unit", "events", "squad"}
            ),
        )

    def player(self, code: str, place: Place) -> int | None:
        if code not in self._players:
            place.fault(f"no bowler {shown(code)}")
        return self._players.get(code)

    def _draw(self, given: Sequence[Sequence[str | None]], place: Place) -> list[list[int | None]]:
        return [
            [self.player(code, place / index / seat) if code else None for seat, code in enumerate(codes)]
            for index, codes in enumerate(given)
        ]

    def _check_juniors(self, pot: PotFacts, given: Pot, place: Place) -> None:
        at = place / "marked_junior_since"
        excused = {self.player(code, at / index) for index, code in enumerate(given.marked_junior_since)}
        for player in junior_entrants(pot, self._juniors):
            if player not in excused:
                fault = f"{self._names[player]} is a junior, who cannot be entered in a pot for money"
                (place / "entries" / self._codes[player]).fault(fault)

    def _count_brackets(self, pot: PotFacts, place: Place) -> None:
        if pot.terms.kind == BRACKETS and needs_dealing(pot):
            self._to_deal += brackets_filled(pot.entries.values(), byes=pot.terms.byes)
            if self._to_deal > MAX_DEALT:
                place.fault(f"a file can leave at most {MAX_DEALT:,} brackets to be dealt: give this draw")
                place.raise_faults()

    def _report(self, faults: Iterator[Fault], place: Place) -> None:
        for (key, *within), text in faults:
            steps = [self._codes[int(player)] for player in within] if key == "entries" else within
            reduce(truediv, steps, place / key).fault(text)


def read_prizes(given: Sequence[str], currency: Currency, place: Place) -> tuple[PlacePrize, ...]:
    return tuple(
        read_amount(currency.read_place, text, place / at) or PlacePrize() for at, text in enumerate(given)
    )


def read_unit(given: str | None, currency: Currency, place: Place) -> int:
    """The default can be written out in any currency."""
    unit = None if given in (None, "0.01") else read_amount(currency.read, given or "", place)
    return usual_unit(currency) if unit is None else unit


def usual_unit(currency: Currency) -> int:
    """A hundredth, or the smallest amount of a currency that has none."""
    return int(10 ** max(currency.digits - 2, 0))


def needs_dealing(pot: PotFacts) -> bool:
    return pot.terms.is_drawn and pot.draw is None and not pot.is_selling


def junior_entrants(pot: PotFacts, juniors: Collection[int]) -> list[int]:
    """Those who could not enter now."""
    return [player for player in pot.entries if player in juniors] if pot.terms.is_for_money else []


def write_terms(terms: PotTerms, currency: Currency) -> dict[str, Any]:
    stored = terms.to_json() | {
        "fee": currency.plain(terms.fee),
        "prizes": list(map(currency.plain_place, terms.prizes)),
    }
    stored["unit"] = currency.plain(terms.unit)
    if terms.unit == usual_unit(currency):
        del stored["unit"]
    if not terms.games:
        del stored["games"]
    return _suited(stored, terms.kind)


def write_pot(
    pot: PotFacts, currency: Currency, codes: Mapping[int, str], juniors: Collection[int]
) -> dict[str, Any]:
    """`codes` has each player's id in the file."""
    written = write_terms(pot.terms, currency) | {
        "entries": {codes[player]: bought for player, bought in pot.entries.items()},
        **unless_empty(
            marked_junior_since=[codes[player] for player in junior_entrants(pot, juniors)],
            selling=pot.is_selling,
            dealt_late=pot.was_dealt_late,
        ),
    }
    if pot.times_dealt != bool(pot.draw):
        written["times_dealt"] = pot.times_dealt
    if pot.seed is not None:
        written["seed"] = pot.seed
    if pot.draw is not None:
        written["draw"] = written_draw(pot, codes)
    return _suited(written, pot.terms.kind)


def written_draw(pot: PotFacts, codes: Mapping[int, str]) -> list[list[str | None]] | None:
    if pot.draw is None:
        return None
    return [[None if player is None else codes[player] for player in places] for places in pot.draw]


def _suited(values: Mapping[str, Any], kind: str) -> dict[str, Any]:
    return {key: value for key, value in values.items() if kind in _ONLY_FOR.get(key, KINDS)}
