"""Bowls all that a season can still take, to see whether what it shows as won holds."""

from leagues.rules.facts import BOWLED, GameFacts, night_of
from leagues.rules.playoffs.places import final_places, is_decided
from leagues.rules.season.clinch import CLINCHED, Outlook
from leagues.rules.season.decided import winners
from leagues.rules.season.races import races_of, titled_races
from leagues.rules.season.replay import replay

_ENDINGS = 4


def check_what_is_won(result, chance):
    """Returns how many titles that checked."""
    outlook, shown = Outlook(result), {}
    for race in [*titled_races(result), *races_of(result, segments=False, divisions=False)]:
        clinched = [team for team in race.teams if outlook.in_race(race, team) == CLINCHED]
        if teams := [line.team.id for line in winners(result, race)] or clinched:
            shown[race] = teams
    for _ in range(_ENDINGS if shown else 0):
        ended = replay(_bowled_out(result, chance))
        ended.last_week = ended.final_week
        assert {race: [line.team.id for line in race.leaders(ended)] for race in shown} == shown
        assert not is_decided(result) or final_places(ended) == final_places(result)
    return len(shown)


def _bowled_out(result, chance):
    latest = result.weeks[result.last_week].date if result.last_week else result.facts.weeks[0].date

    def ending(week, match):
        # A score for a finished match that the season has moved on from is a correction.
        if match.facts.closed or (match.finished and night_of(week.date, match.facts.date) < latest):
            return match.facts
        date = max(latest, week.date) if match.postponed and not match.facts.date else match.facts.date
        sides = [_filled(result, side.facts, match.rules, chance) for side in match.sides]
        return match.facts._replace(sides=sides, date=date)

    weeks = [
        week.facts._replace(matches=[ending(week, match) for match in week.matches])
        for week in result.weeks.values()
    ]
    return result.facts._replace(weeks=weeks)


def _filled(result, side, rules, chance):
    # In the seasons that tests build, a team with no roster has one bowler with its own id.
    roster = result.rosters[side.team.id] or [side.team.id] * (side.team.id in result.registrations)
    lineup = side.games or [
        GameFacts(position, number, player)
        for position, player in enumerate(roster[: rules.team_size], 1)
        for number in range(1, rules.games_per_night + 1)
    ]
    score = chance.choice([0, 150, 300])
    games = [
        game._replace(total=score) if (game.status, game.total) == (BOWLED, None) else game for game in lineup
    ]
    return side if side.forfeit else side._replace(games=games)
