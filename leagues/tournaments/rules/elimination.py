"""Stages in which each loser goes out: a stepladder, and a knockout."""

from collections.abc import Mapping, Sequence

from leagues.rules.playoffs.plan import STEPLADDER, Plan, knockout_order
from leagues.tournaments.rules.bouts import Bout, BoutGame, Round, StageScores, one_game
from leagues.tournaments.rules.facts import MISSED
from leagues.tournaments.rules.rankings import Ranking


def elimination_rounds(scores: StageScores, seeds: Sequence[str]) -> list[Round]:
    names = Plan(scores.stage.kind, len(seeds)).round_names if len(seeds) > 1 else []
    return (_stepladder if scores.stage.kind == STEPLADDER else _knockout)(scores, seeds, names)


def elimination_ranking(rounds: Sequence[Round], seeds: Sequence[str], totals: Mapping[str, int]) -> Ranking:
    """Those who reached a later round come first. Within a round, they go by seed."""
    went_out: dict[str, int] = {}
    decided: list[str] = []
    for number, each in enumerate(rounds):
        losers = [entry for bout in each.bouts for entry in bout.entries if bout.goes_on not in (None, entry)]
        went_out |= dict.fromkeys(filter(None, losers), number)
        if len(decided) + len(losers) == len(went_out) and all(bout.goes_on for bout in each.bouts):
            decided += filter(None, losers)
    order = sorted(seeds, key=lambda entry: -went_out.get(entry, len(rounds)))
    ranking = Ranking.in_order(order, totals, is_over=len(went_out) == len(seeds) - 1)
    return ranking if ranking.is_over else ranking._replace(decided=decided)


def _stepladder(scores: StageScores, seeds: Sequence[str], names: Sequence[str]) -> list[Round]:
    climber: str | None = seeds[-1]
    rounds = []
    for number, name in enumerate(names, 1):
        bout = _bout(scores, [seeds[-1 - number], climber], number)
        rounds.append(Round(name, [bout]))
        climber = bout.goes_on
    return rounds


def _knockout(scores: StageScores, seeds: Sequence[str], names: Sequence[str]) -> list[Round]:
    order = knockout_order(len(names))
    pairs: list[Sequence[str | None]] = [
        [seeds[seed] for seed in order[at : at + 2] if seed < len(seeds)] for at in range(0, len(order), 2)
    ]
    rounds = []
    for number, name in enumerate(names, 1):
        bouts = [_bout(scores, pair, number) for pair in pairs]
        rounds.append(Round(name, bouts))
        pairs = [[bout.goes_on for bout in bouts[at : at + 2]] for at in range(0, len(bouts), 2)]
    return rounds


def _bout(scores: StageScores, entries: Sequence[str | None], round_number: int) -> Bout:
    stage, known = scores.stage, [entry for entry in entries if entry]
    if len(known) < len(entries):
        return Bout(entries)
    if len(entries) == 1:
        return Bout(entries, winner=known[0], goes_on=known[0])
    games: list[BoutGame] = []
    winner = None
    for game in range(1, stage.best_of + 1):
        games.append(_game(scores, known, stage.number_of(round_number, game)))
        winner = next((each for each in known if 2 * Bout(known, games).wins(each) > stage.best_of), None)
        if winner or not games[-1].winner:
            break
    # A round that has been bowled is never drawn again.
    bowled_on = [entry for entry in known if scores.has_begun(entry, stage.number_of(round_number + 1))]
    return Bout(entries, games, winner, bowled_on[0] if len(bowled_on) == 1 else winner)


def _game(scores: StageScores, entries: Sequence[str], number: int) -> BoutGame:
    game = one_game(scores, entries, number)
    present = [entry for entry in entries if scores.cell(entry, number) != MISSED]
    if len(present) == 1:  # Against nobody, there is no need to bowl.
        return game._replace(winner=present[0])
    if game.is_tied:
        won = [entry for at, entry in scores.stage.roll_off_winners if at == number and entry in entries]
        return game._replace(winner=won[0] if len(won) == 1 else None)
    return game
