"""How matches and standings would stand if the night ended now."""

from typing import NamedTuple

from leagues.core.queries.facts import read_progress
from leagues.models import Game
from leagues.rules.facts import Progress
from leagues.rules.match.live import if_night_ended, provisional_standings
from leagues.rules.match.results import MatchResult
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing
from leagues.rules.settings import Rules


def live_matches(result: SeasonResult) -> dict[int, MatchResult]:
    """How each match under way would stand if the night ended now, by id, with the latest balls."""
    open_matches = [match for match in result.matches.values() if not (match.is_over or match.postponed)]
    unsettled = [
        score.game.id
        for match in open_matches
        for side in match.sides
        if side.facts.games
        for game in side.games
        if not game.settled
        for score in game.scores
    ]
    progress = read_progress(Game.objects.filter(pk__in=unsettled))
    # A ball that has been undone since the replay must not linger in its facts.
    latest = dict.fromkeys(unsettled, Progress((), 0)) | progress
    ended = ((match, if_night_ended(match, latest)) for match in open_matches)
    return {match.facts.id: now for match, now in ended if now is not match}


class LiveStandings(NamedTuple):
    """The tables if the night ended now. `segment` is None unless the season is split."""

    year: list[Standing]
    segment: list[Standing] | None
    rules: Rules


def live_standings(result: SeasonResult) -> LiveStandings | None:
    """The provisional standings if the night ended now, or None when no match is under way."""
    ended = live_matches(result).values()
    if not ended:
        return None
    segment = provisional_standings(result, ended, segment=True) if result.split else None
    latest = max(result.last_week, *(result.week_of(match.facts.id).number for match in ended))
    return LiveStandings(provisional_standings(result, ended), segment, result.ranking_rules(latest))
