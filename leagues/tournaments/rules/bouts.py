"""One meeting of two entries, in match play, a stepladder or a knockout."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from leagues.tournaments.rules.facts import MISSED, Cell, StageFacts


class StageScores(NamedTuple):
    """A stage's games, with what is needed to count them. `handicaps` is in the order of entering."""

    stage: StageFacts
    handicaps: Mapping[str, int]
    withdrawn: Collection[str]

    def cell(self, entry: str, number: int) -> Cell:
        found = self.stage.games.get(entry, {}).get(number)
        return MISSED if found is None and entry in self.withdrawn else found

    def score(self, entry: str, number: int) -> int | None:
        """With handicap. A missed game is 0, and one that is still to come None."""
        cell = self.cell(entry, number)
        return cell + self.handicaps[entry] if isinstance(cell, int) else cell and 0

    def has_begun(self, entry: str, from_number: int = 1) -> bool:
        return any(number >= from_number for number in self.stage.games.get(entry, ()))


class BoutGame(NamedTuple):
    """`scores` have handicap, and are in the order of its bout's entries."""

    number: int
    scores: Sequence[int | None]
    winner: str | None = None

    @property
    def is_tied(self) -> bool:
        """It still is once a roll-off has given it a winner."""
        return len(self.scores) == 2 and None not in self.scores and self.scores[0] == self.scores[1]


class Bout(NamedTuple):
    """One of its `entries` is None until that is known. With only one, it is a bye.

    `games` are those bowled, and then the one that is due. The `winner` is by the scores. The entry that
    `goes_on` differs only if a correction came after it had bowled again.
    """

    entries: Sequence[str | None]
    games: Sequence[BoutGame] = ()
    winner: str | None = None
    goes_on: str | None = None

    @property
    def awaits_roll_off(self) -> bool:
        return not self.goes_on and any(game.is_tied and not game.winner for game in self.games)

    def wins(self, entry: str | None) -> int:
        return sum(game.winner == entry for game in self.games if game.winner)


class Round(NamedTuple):
    name: str
    bouts: Sequence[Bout]


def one_game(scores: StageScores, entries: Sequence[str], number: int) -> BoutGame:
    game = BoutGame(number, [scores.score(entry, number) for entry in entries])
    if len(entries) < 2 or None in game.scores or game.is_tied:
        return game
    return game._replace(winner=max(entries, key=lambda entry: scores.score(entry, number) or 0))
