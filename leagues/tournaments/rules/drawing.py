"""A stage's matches as they are drawn, in the columns and boxes of a league's playoffs."""

from collections.abc import Mapping, Sequence

from leagues.rules.playoffs.bracket import TIED, WON, WON_ROLL_OFF, BracketTeam, Column
from leagues.tournaments.rules.bouts import Bout
from leagues.tournaments.rules.stages import StageResult

_MOST_BOXES = 8
_MOST_ROUNDS = 4


def columns_of(stage: StageResult, names: Mapping[str, str]) -> list[Column]:
    """A score has handicap. In the best of several games, it is the games won."""
    return [
        Column(
            each.name,
            [_box(stage, bout, names) for bout in each.bouts],
            joins=stage.facts.is_bouts and each is not stage.rounds[-1],
        )
        for each in stage.rounds
    ]


def series_of(stage: StageResult, names: Mapping[str, str]) -> list[str]:
    """The games of each match that is the best of several."""
    return [
        f"{each.name}, {' v '.join(names[entry] for entry in bout.entries if entry)}: {', '.join(games)}"
        for each in (stage.rounds if stage.facts.best_of > 1 else ())
        for bout in each.bouts
        if (games := ["–".join(map(str, game.scores)) for game in bout.games if None not in game.scores])
    ]


def screenfuls(columns: Sequence[Column]) -> list[Sequence[Column]]:
    """A bracket too large for a screen is shown in parts: a knockout, from its first unfinished round."""
    while len(columns[0].boxes) > _MOST_BOXES and all(map(_is_won, columns[0].boxes)):
        columns = columns[1:]
    if len(columns[0].boxes) <= _MOST_BOXES:
        return [columns[start : start + _MOST_ROUNDS] for start in range(0, len(columns), _MOST_ROUNDS)]
    return [
        [
            column._replace(
                boxes=column.boxes[start >> at : (start + _MOST_BOXES) >> at], joins=at + 1 < _MOST_ROUNDS
            )
            for at, column in enumerate(columns[:_MOST_ROUNDS])
        ]
        for start in range(0, len(columns[0].boxes), _MOST_BOXES)
    ]


def _is_won(box: Sequence[BracketTeam]) -> bool:
    return any(line.has_won for line in box)


def _box(stage: StageResult, bout: Bout, names: Mapping[str, str]) -> list[BracketTeam]:
    lines = [
        BracketTeam(
            stage.seeds.index(entry) + 1, names[entry], _score(stage, bout, at), _outcome(stage, bout, entry)
        )
        if entry
        else BracketTeam(None, "To be decided")
        for at, entry in enumerate(bout.entries)
    ]
    return lines if lines[1:] else [*lines, BracketTeam(None, "Bye")]


def _score(stage: StageResult, bout: Bout, at: int) -> str:
    if stage.facts.is_bouts and stage.facts.best_of > 1:
        is_begun = any(game.winner or game.is_tied for game in bout.games)
        return str(bout.wins(bout.entries[at])) if is_begun else ""
    score = bout.games[0].scores[at] if bout.games else None
    return "" if score is None else str(score)


def _outcome(stage: StageResult, bout: Bout, entry: str) -> str:
    if entry == bout.winner:
        return WON_ROLL_OFF if bout.games and bout.games[-1].is_tied else WON
    if entry == bout.goes_on:
        return "went on"
    if not bout.awaits_roll_off:
        return ""
    return "roll-off to come" if stage.facts.is_bouts else TIED
