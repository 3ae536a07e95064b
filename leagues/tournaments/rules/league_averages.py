"""Which of a bowler's league averages is offered, and when an entered one is far below it."""

from collections.abc import Iterable
from typing import NamedTuple

from leagues.rules.wording.phrases import counted

ENOUGH_GAMES = 21
FAR_BELOW = 15
SEASONS_LOOKED_AT = 2
"""A bowler's latest in each league."""


class LeagueAverage(NamedTuple):
    average: int
    games: int
    league: str
    season: str

    @property
    def source(self) -> str:
        return f"{self.league}, {self.season}, {counted(self.games, 'game')}"

    def __str__(self) -> str:
        return f"{self.average} ({self.source})"


def offered(averages: Iterable[LeagueAverage]) -> LeagueAverage:
    """The highest that rests on enough games, or else the one with most."""
    return max(averages, key=lambda each: (min(each.games, ENOUGH_GAMES), each.average))


def warning(name: str, entered: int | None, league: LeagueAverage | None) -> str:
    if entered is None or league is None or league.average - entered < FAR_BELOW:
        return ""
    return (
        f"{name} is entered at {entered}, {league.average - entered} below their league average of {league}."
    )
