"""Whether a race is decided. Marks, seeds, champions, reports and the payout all ask here."""

from leagues.rules.season.races import Race, races_of
from leagues.rules.season.reach import Reaches, reaches
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing


def is_over(season: SeasonResult, race: Race, known: Reaches | None = None) -> bool:
    """Whether no score still to come can move these teams, and the standings show all that they bowled.

    `known` saves working the race's reaches out again.
    """
    if any(season.weeks[week].has_result for week in race.span.weeks if week > season.last_week):
        return False
    found = known or reaches(season, race.span)
    return not any(found[team].open_weeks or found[team].bonus_left for team in race.teams)


def winners(season: SeasonResult, race: Race) -> list[Standing]:
    """The team that won, or those that finished level. Empty until the race is over."""
    return race.leaders(season) if race.span.has_begun(season) and is_over(season, race) else []


def are_standings_final(season: SeasonResult) -> bool:
    """Whether the weeks before the playoffs are decided, for every team."""
    return all(week.is_complete for week in season.regular_weeks) and all(
        is_over(season, race) for race in races_of(season, segments=False, divisions=False)
    )
