"""The scores that an association recognises: 300 games and 800 series."""

import datetime
from collections.abc import Container, Iterator
from typing import NamedTuple

from leagues.rules.averages import counts_in_average
from leagues.rules.careers import USUAL_SERIES
from leagues.rules.facts import RegistrationFacts
from leagues.rules.season.bowlers import BowlerNight
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import MAX_GAMES_A_NIGHT, MAX_SCORE

_SERIES = 800


class HonourScore(NamedTuple):
    """`games` are the scores that make it up, by their number in the night."""

    title: str
    bowler: RegistrationFacts
    night: BowlerNight
    games: dict[int, int]

    @property
    def date(self) -> datetime.date:
        """When it was bowled. A pre-bowled night's own date is its week's."""
        return self.night.match.facts.date or self.night.date


def honour_scores(season: SeasonResult, not_standard: Container[int]) -> list[HonourScore]:
    """In the order bowled. `not_standard` holds the ids of games under another scoring, such as no-tap."""
    found = [
        HonourScore(title, season.registrations[player], night, games)
        for player, nights in season.nights.items()
        for night in nights
        if night.match.rules.scoring == "standard"
        for title, games in _of_night(night, not_standard)
    ]
    return sorted(found, key=lambda each: (each.date, each.night.match.facts.lane, each.bowler.name))


def _of_night(night: BowlerNight, not_standard: Container[int]) -> Iterator[tuple[str, dict[int, int]]]:
    # A week that is left out of the averages was bowled all the same.
    bowled = {
        game.number: game.total or 0
        for game in (score.game for score in night.scores)
        if counts_in_average(game) and game.id not in not_standard
    }
    for number, total in sorted(bowled.items()):
        if total == MAX_SCORE:
            yield f"{MAX_SCORE} game", {number: total}
    for first in range(1, MAX_GAMES_A_NIGHT, USUAL_SERIES):
        games = {number: bowled[number] for number in range(first, first + USUAL_SERIES) if number in bowled}
        # Two games cannot reach it, so a series with one missing is never listed.
        if sum(games.values()) >= _SERIES:
            yield f"{_SERIES} series", games
