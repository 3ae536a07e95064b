"""Whether phones on the network may connect. An administrator chooses, and `serve` listens to suit."""

import os
from enum import StrEnum
from typing import NamedTuple

from django.conf import settings

from bowlingsite import network
from bowlingsite.computer import Choice

_CHOICE, _FAULT = Choice("phones"), Choice("phones_fault")
# Not for users to set: `serve` tells its workers this way.
_VARIABLE = "BOWLINGSITE_LISTENING"


class Reach(StrEnum):
    HERE = "here"
    PHONES = "phones"
    FIXED = "fixed"
    """As for phones, but by `--lan`, so no choice changes it."""


class Listening(NamedTuple):
    """How `serve` listens. Its workers start anew when that changes, so they always know."""

    reach: Reach
    port: int

    @property
    def lets_phones_in(self) -> bool:
        return self.reach is not Reach.HERE

    @property
    def address(self) -> str:
        return network.EVERY_ADDRESS if self.lets_phones_in else network.LOOPBACK

    def urls_for_phones(self) -> list[str]:
        """On the networks that this computer is on now, the likeliest first. None ends with a slash."""
        addresses = network.lan_addresses() if self.lets_phones_in and not is_behind_proxy() else []
        return [f"http://{each}:{self.port}" for each in addresses]

    def tell_workers(self) -> None:
        os.environ[_VARIABLE] = f"{self.reach} {self.port}"


def listening_now() -> Listening | None:
    """None unless `serve` is the server."""
    reach, _, port = os.environ.get(_VARIABLE, "").partition(" ")
    return Listening(Reach(reach), int(port)) if reach else None


def chosen_reach() -> Reach:
    # Behind a proxy, listening to the network would let the internet in around its HTTPS.
    return Reach.PHONES if _CHOICE.read() == "on" and not is_behind_proxy() else Reach.HERE


def is_behind_proxy() -> bool:
    return bool(settings.TRUSTED_PROXIES)


def choose(*, let_in: bool, fault: str = "") -> None:
    _FAULT.write(fault)
    _CHOICE.write("on" if let_in else "off")


def last_fault() -> str:
    """Why `serve` gave up the last choice to let phones in, if it did."""
    return _FAULT.read()
