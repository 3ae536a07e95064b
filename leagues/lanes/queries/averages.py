"""What bowlers bring to a match."""

from leagues.core.queries.replays import season_result
from leagues.models import Match


def averages_for(match: Match) -> dict[int, int | None]:
    """By player id. It replays the season, so it is for pages, and never for a ball or a poll."""
    season = season_result(match.week.season)
    week = season.week_of(match.pk)
    return {player: season.brought_to(player, week, match.date).average for player in season.registrations}
