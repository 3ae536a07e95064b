"""What it would decide to close playoff matches that lack scores."""

from collections.abc import Iterator, Sequence

from leagues.rules.match.results import MatchResult
from leagues.rules.playoffs.draw import Bout, draw
from leagues.rules.season.replay import SeasonResult, replay
from leagues.rules.wording.phrases import listed


def outcomes_of_closing(season: SeasonResult, matches: Sequence[MatchResult]) -> Iterator[str]:
    """A few sentences for each bout that these matches would leave short."""
    short = {each.facts.id: each for each in matches if each.rules.terms.playoff and not each.finished}
    if not short:
        return
    closing = {each.facts.id for each in matches}
    weeks = [
        week._replace(
            matches=[each._replace(closed=each.closed or each.id in closing) for each in week.matches]
        )
        for week in season.facts.weeks
    ]
    for each in draw(replay(season.facts._replace(weeks=weeks), season)):
        for bout in each.bouts:
            if any(match.facts.id in short for match in bout.matches):
                yield " ".join([f"{each.name}:", *_away(bout), _outcome(bout)])


def _away(bout: Bout) -> Iterator[str]:
    for side in bout.sides:
        if not (side.facts.forfeit or side.facts.has_bowled) and all(game.forfeited for game in side.games):
            yield f"{side.team.name} have no scores, which counts as a forfeit."


def _outcome(bout: Bout) -> str:
    if bout.missing:
        return f"It cannot be decided without these scores: {'; '.join(bout.missing)}."
    if not bout.order:
        return "The other matches will decide it."
    first = [side.team.name for side in bout.order[0]]
    return f"{listed(first)} {'are level, and need a tie-break' if first[1:] else 'win'}."
