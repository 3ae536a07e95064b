"""What an entry needs to reach a line, as that stands. It promises nobody a place, as a line can rise."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.rules.wording.phrases import counted

PERFECT_GAME = 300


class Chaser(NamedTuple):
    """`to_come` has the handicap of each score that it has still to bowl, the next first.

    `bonus` is the most that it can still gain in match play.
    """

    total: int
    to_come: Sequence[int] = ()
    bonus: int = 0

    @property
    def at_best(self) -> int:
        return self.total + sum(self.to_come) + PERFECT_GAME * len(self.to_come) + self.bonus


class Need(NamedTuple):
    """With `scores` in hand, so many scratch `pins` in them would draw level."""

    behind: int
    pins: int = 0
    scores: int = 0
    is_out_of_reach: bool = False


def need_of(chaser: Chaser, holder: Chaser) -> Need:
    """To tie the `holder`, who is on the line.

    Only games in hand are set against the gap: the holder will add to the line in those that both have left.
    """
    behind = holder.total - chaser.total
    if chaser.at_best < holder.total:
        return Need(behind, is_out_of_reach=True)
    in_hand = chaser.to_come[: max(len(chaser.to_come) - len(holder.to_come), 0)]
    pins = max(behind - sum(in_hand), 0)
    if not in_hand or chaser.bonus or pins > PERFECT_GAME * len(in_hand):
        return Need(behind)
    return Need(behind, pins, len(in_hand))


def need_in_words(need: Need, scores_in_a_game: int) -> str:
    if need.is_out_of_reach:
        return "out of reach"
    if not need.behind:
        return "level"
    if not need.scores:
        return f"{need.behind} behind"
    games, odd = divmod(need.scores, scores_in_a_game)
    span = counted(need.scores, "score") if odd else counted(games, "game")
    return f"needs {need.pins or 'any score'} in {span}"
