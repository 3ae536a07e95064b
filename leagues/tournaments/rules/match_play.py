"""Stages that go by totals: a block of games, and a round robin with bonus pins."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.tournaments.rules.bouts import Bout, Round, StageScores, one_game
from leagues.tournaments.rules.facts import MISSED, Cell, Pairings, StageFacts


class StageLine(NamedTuple):
    """One entry's part in a stage. `cells` are scratch, by number, and `pins` have handicap."""

    cells: Mapping[int, Cell]
    carried: int
    pins: int
    wins: int = 0
    ties: int = 0
    losses: int = 0
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.carried + self.pins + self.bonus

    @property
    def games_left(self) -> int:
        return sum(cell is None for cell in self.cells.values())


def proposed_pairings(size: int) -> Pairings:
    """Everyone meets everyone once, and 1 meets 2 last. With an odd number, each sits out one round."""
    circle = list(range(2, size + size % 2 + 1))
    rounds = []
    for _ in circle:
        seats = [1, *circle]
        pairs = (sorted([seats[at], seats[-1 - at]]) for at in range(len(seats) // 2))
        rounds.append(sorted(pair for pair in pairs if pair[1] <= size))
        circle = [circle[-1], *circle[:-1]]
    return rounds if size > 1 else []


def pairings_of(stage: StageFacts, size: int) -> Pairings:
    """A division that is smaller than the stage cannot use the stage's own, but has no more rounds."""
    if stage.pairings and size == stage.keep:
        return stage.pairings
    return proposed_pairings(size)[: len(stage.pairings) or None]


def block(scores: StageScores, seeds: Sequence[str], carried: Mapping[str, int]) -> dict[str, StageLine]:
    numbers = range(1, scores.stage.game_count + 1)
    return {entry: _line(scores, entry, numbers, carried[entry]) for entry in seeds}


def round_robin(
    scores: StageScores, seeds: Sequence[str], carried: Mapping[str, int]
) -> tuple[dict[str, StageLine], list[Round]]:
    stage = scores.stage
    rounds = [
        Round(
            f"Game {number}", [_match(scores, [seeds[seed - 1] for seed in pair], number) for pair in pairs]
        )
        for number, pairs in enumerate(pairings_of(stage, len(seeds)), 1)
    ]
    lines = _lines(scores, seeds, carried, rounds)
    if not stage.position_round:
        return lines, rounds
    number = len(rounds) + 1
    order = _position_order(scores, seeds, lines, number)
    if not order:
        lines = {entry: line._replace(cells={**line.cells, number: None}) for entry, line in lines.items()}
        return lines, [*rounds, Round("Position round", [Bout([None, None])] * ((len(seeds) + 1) // 2))]
    # With an odd number, the last bowls alone, for pins.
    bouts = [_match(scores, order[at : at + 2], number) for at in range(0, len(order), 2)]
    rounds.append(Round("Position round", bouts))
    return _lines(scores, seeds, carried, rounds), rounds


def by_total_then_seed(lines: Mapping[str, StageLine]) -> list[str]:
    return sorted(lines, key=lambda entry: -lines[entry].total)


def _position_order(
    scores: StageScores, seeds: Sequence[str], lines: Mapping[str, StageLine], number: int
) -> list[str]:
    """As it was when that round began, or else as it is once the others are over."""
    stored = [entry for entry in scores.stage.position_order if entry in lines]
    if len(stored) == len(seeds) and any(scores.has_begun(entry, number) for entry in seeds):
        return stored
    return [] if any(line.games_left for line in lines.values()) else by_total_then_seed(lines)


def _match(scores: StageScores, entries: Sequence[str], number: int) -> Bout:
    game = one_game(scores, entries, number)
    return Bout(entries, [game], game.winner)


def _lines(
    scores: StageScores, seeds: Sequence[str], carried: Mapping[str, int], rounds: Sequence[Round]
) -> dict[str, StageLine]:
    bouts: dict[str | None, list[Bout]] = {entry: [] for entry in seeds}
    for bout in (bout for each in rounds for bout in each.bouts):
        for entry in bout.entries:
            bouts[entry].append(bout)
    return {entry: _with_matches(scores, entry, carried[entry], bouts[entry], len(rounds)) for entry in seeds}


def _with_matches(
    scores: StageScores, entry: str, carried: int, bouts: Sequence[Bout], rounds: int
) -> StageLine:
    games = [bout.games[0] for bout in bouts]
    wins = sum(game.winner == entry for game in games)
    ties = sum(game.is_tied and scores.cell(entry, game.number) != MISSED for game in games)
    over = sum(bool(game.winner or game.is_tied) for game in games)
    bonus = wins * scores.stage.win_bonus + ties * scores.stage.tie_bonus
    # A game that someone bowls alone, in a round that they sit out, counts for its pins.
    alone = (number for number in scores.stage.games.get(entry, ()) if number <= rounds)
    line = _line(scores, entry, sorted({*(game.number for game in games), *alone}), carried)
    return line._replace(wins=wins, ties=ties, losses=over - wins - ties, bonus=bonus)


def _line(scores: StageScores, entry: str, numbers: Sequence[int], carried: int) -> StageLine:
    pins = sum(scores.score(entry, number) or 0 for number in numbers)
    return StageLine({number: scores.cell(entry, number) for number in numbers}, carried, pins)
