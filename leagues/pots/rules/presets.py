"""The pots that a league or a tournament can start from."""

from collections.abc import Collection
from decimal import Decimal
from itertools import count

from leagues.rules.money.facts import PlacePrize
from leagues.rules.pots.checks import terms_faults
from leagues.rules.pots.facts import BRACKETS, DOUBLES, ELIMINATOR, HIGH, PotTerms
from leagues.rules.settings import Rules

# In the currency's smallest unit, so $5 or ¥500.
_FEE, _GAME_FEE = 500, 200
_BRACKET_PRIZES = (PlacePrize(2500), PlacePrize(1000))
_ALL = (PlacePrize(percent=Decimal(100)),)
_TWO_PLACES = (PlacePrize(percent=Decimal(70)), PlacePrize(percent=Decimal(30)))


def presets_for(rules: Rules) -> dict[str, PotTerms]:
    """By key, those that fit a league's games and handicap."""
    return presets_of(rules.games_per_night, handicap=rules.has_handicaps)


def presets_of(games: int, *, handicap: bool) -> dict[str, PotTerms]:
    scratch = PotTerms("scratch", "Scratch brackets", BRACKETS, _FEE, _BRACKET_PRIZES)
    field = PotTerms("series", "High series", HIGH, _FEE, _TWO_PLACES, handicap)
    presets = [scratch._replace(key="handicap", name="Handicap brackets", handicap=True)] if handicap else []
    presets += [
        scratch,
        scratch._replace(key="reverse", name="Reverse brackets", handicap=handicap, games=(3, 2, 1)),
        *(
            PotTerms(f"game-{number}", f"High game {number}", HIGH, _GAME_FEE, _ALL, handicap, (number,))
            for number in range(1, games + 1)
        ),
    ]
    if games > 1:
        presets += [field, field._replace(key="eliminator", name="Eliminator", kind=ELIMINATOR)]
    presets.append(field._replace(key="doubles", name="Mystery doubles", kind=DOUBLES))
    return {terms.key: terms for terms in presets if not any(terms_faults(terms, games))}


def set_apart(preset: PotTerms, others: Collection[PotTerms]) -> PotTerms:
    """With a key and a name that none of the others has."""
    keys, names = {each.key for each in others}, {each.name.casefold() for each in others}
    key, name = preset.key, preset.name
    if key in keys:
        key = next(free for number in count(2) if (free := f"{key}-{number}") not in keys)
    if name.casefold() in names:
        name = next(free for number in count(2) if (free := f"{name} ({number})").casefold() not in names)
    return preset._replace(key=key, name=name)
