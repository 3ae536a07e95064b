"""The ways of scoring a game."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from scoring.errors import InvalidGame, quoted


class Variant(NamedTuple):
    name: str
    label: str
    pins_for_strike: int = 10
    has_bonus_balls: bool = True


VARIANTS: Mapping[str, Variant] = MappingProxyType(
    {
        variant.name: variant
        for variant in (
            Variant("standard", "Standard"),
            Variant("no-tap-9", "9-pin no-tap", pins_for_strike=9),
            Variant("no-tap-8", "8-pin no-tap", pins_for_strike=8),
            Variant("current-frame", "Current frame", has_bonus_balls=False),
        )
    }
)


def variant_named(name: str) -> Variant:
    if name not in VARIANTS:
        raise InvalidGame(f"unknown scoring {quoted(name)}: use one of {', '.join(VARIANTS)}")
    return VARIANTS[name]
