"""Which of a stage's games belong on one score sheet."""

from collections.abc import Collection

from leagues.tournaments.rules.events import EventResult, results_of
from leagues.tournaments.rules.facts import BLOCK, StageFacts


def first_game(stage: StageFacts, round_number: int) -> int:
    """The number of a round's first game. A block is all one round."""
    return 1 if stage.kind == BLOCK else stage.number_of(round_number)


def games_together(
    event: EventResult, stage: StageFacts, entries: Collection[str], first: int
) -> list[tuple[str, int]]:
    """Each entry and number: of their block, or of their bout as far as it is bowled or due."""
    results = results_of(event, stage).values()
    if stage.kind == BLOCK:
        lines = {entry: line for each in results for entry, line in each.lines.items() if entry in entries}
        return [(entry, number) for entry, line in lines.items() for number in line.cells]
    return [
        (entry, game.number)
        for each in results
        for bout in each.bouts
        if bout.games and bout.games[0].number == first and set(bout.entries) == set(entries)
        for entry in filter(None, bout.entries)
        for game in bout.games
    ]
