"""Find bowlers by their own name or their team's, with all that they have entered."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from leagues.rules.searching import is_found, search_words
from leagues.tournaments.rules.facts import BowlerFacts, TournamentFacts
from leagues.tournaments.rules.standings import Part, Standings
from leagues.tournaments.rules.tables import Row


class Showing(NamedTuple):
    """One entry, with its row in qualifying and in each stage that it has reached."""

    standings: Standings
    path: Sequence[tuple[Row, Part]]

    @property
    def row(self) -> Row:
        return self.path[0][0]

    @property
    def latest(self) -> Part:
        return self.path[-1][1]

    @property
    def place(self) -> int | None:
        """It has none while it is still in a stepladder or knockout."""
        return self.row.standing.place if self.path[-1][0].place else None

    @property
    def prize(self) -> int:
        return self.path[-1][0].prize


def bowlers_found(facts: TournamentFacts, typed: str, shown: Callable[[str], str]) -> list[BowlerFacts]:
    """`shown` gives a name as this reader may see it. Those found by their own name come first."""
    if not (words := search_words(typed)):
        return []
    named = [each for each in facts.bowlers.values() if is_found(words, shown(each.name))]
    named.sort(key=lambda each: (search_words(shown(each.name)) != words, shown(each.name)))
    teams = (entry for event in facts.events for entry in event.entries if entry.name)
    in_teams = [player for entry in teams if is_found(words, shown(entry.name)) for player in entry.bowlers]
    return [facts.bowlers[player] for player in dict.fromkeys([*(each.player for each in named), *in_teams])]


def showings_of(player: int, every: Sequence[Standings]) -> list[Showing]:
    return [
        Showing(standings, division.path_of(row))
        for standings in every
        for division in standings.divisions
        for row in division.rows
        if player in row.players
    ]
