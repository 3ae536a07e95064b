"""What each division has to pay out, and what each place wins."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from leagues.rules.money.facts import PlacePrize
from leagues.rules.money.prizes import in_proportion
from leagues.rules.names import name_key
from leagues.rules.pots.prizes import Win, exact_prizes, share_prizes
from leagues.tournaments.rules.facts import Purse

_Who = TypeVar("_Who")


def funds_of(purse: Purse, paying: Sequence[int]) -> list[int]:
    """Each division's fund, given how many fees it has. Added money is shared by those numbers."""
    added = in_proportion(purse.added, dict(enumerate(paying)))
    return [fees * purse.fee.prizes + added[index].amount for index, fees in enumerate(paying)]


def prizes_in(purse: Purse, division: str) -> Sequence[PlacePrize]:
    own = (prizes for name, prizes in purse.division_prizes.items() if name_key(name) == name_key(division))
    return next(own, purse.prizes)


def wins_by_place(purse: Purse, division: str, fund: int, places: Mapping[_Who, int]) -> dict[_Who, Win]:
    prizes = exact_prizes(prizes_in(purse, division), fund)
    in_the_money = {who: -place for who, place in places.items() if place <= len(prizes)}
    return share_prizes(in_the_money, prizes, unit=purse.unit, rounding=purse.rounding)
