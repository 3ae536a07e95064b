"""Which figures are settled, and whether a change moves any of them."""

from collections.abc import Collection, Hashable

from leagues.rules.averages import NO_GAMES, Pinfall, tally
from leagues.rules.match.results import MatchResult, SideResult
from leagues.rules.season.compare import Meeting, meetings, race_winners
from leagues.rules.season.replay import SeasonResult


def is_settled(season: SeasonResult, match: MatchResult) -> bool:
    """Whether a match is closed, or is finished and the season has moved on from its week.

    So is a finished one that playoffs have been drawn from, or that a later round has followed.
    A make-up is not settled on the night that it is bowled, so a slip in it can be put right at the lanes.
    """
    week, date = season.week_of(match.facts.id), match.facts.date
    is_being_made_up = date is not None and date > week.date and date >= season.facts.today
    is_passed = week.number < season.last_week or any(
        each.has_entries or not week.playoff
        for later in season.playoff_weeks
        if later.number > week.number
        for each in later.matches
    )
    return match.facts.closed or (match.finished and is_passed and not is_being_made_up)


def alters_settled(before: SeasonResult, after: SeasonResult) -> bool:
    """Whether the settled matches, or any average, place or winner that they alone give, would differ.

    So a match that is still being bowled changes nothing settled, unless it feeds a settled handicap.
    """
    then, now = meetings(before), meetings(after)
    settled = {meeting for meeting, match in then.items() if is_settled(before, match)}
    if not settled:
        return False
    if not settled <= now.keys() or any(_differs(then[meeting], now[meeting]) for meeting in settled):
        return True
    old, new = _only(before, settled), _only(after, settled)
    was, figures = _figures(old), _figures(new)
    # A team or bowler who only comes or goes changes nobody's figure.
    winners = race_winners(new)
    return any(figures.get(key, figure) != figure for key, figure in was.items()) or any(
        winners.get(race) != teams for race, teams in race_winners(old).items()
    )


def alters_results(before: SeasonResult, after: SeasonResult) -> bool:
    """Whether any match that was finished, settled or not, now has another result."""
    now = meetings(after)
    return any(
        [side.result_text for side in match.sides] != [side.result_text for side in now[meeting].sides]
        for meeting, match in meetings(before).items()
        if match.finished and meeting in now and now[meeting] is not match
    )


def _only(season: SeasonResult, kept: Collection[Meeting]) -> SeasonResult:
    matches = {match.facts.id: match for meeting, match in meetings(season).items() if meeting in kept}
    weeks = [
        week._replace(matches=[match for match in week.matches if match.id in matches])
        for week in season.facts.weeks
    ]
    return SeasonResult(season.facts._replace(weeks=weeks), matches)


def _figures(season: SeasonResult) -> dict[Hashable, object]:
    figures: dict[Hashable, object] = {}
    for week in season.weeks.values():
        for match in week.matches:
            when = (week.date, match.facts.date, match.facts.postponed, match.rules.terms.in_averages)
            figures |= {("night", week.number, side.team.id): when for side in match.sides}
        for by_segment in (False, True) if week.matches else ():
            for line in season.standings(week.number, segment=by_segment):
                totals = (
                    line.won,
                    line.lost,
                    line.unearned,
                    line.bonus,
                    line.matches_won,
                    line.scratch_pins,
                    line.handicap_pins,
                )
                figures["line", week.number, by_segment, line.team.id] = (line.place, totals)
    bowled: dict[int, Pinfall] = {}
    for week in season.weeks.values():
        games = (game for match in week.matches for game in match.facts.games)
        for player, pinfall in tally(games, week.rules, season.registrations).items():
            bowled[player] = bowled.get(player, NO_GAMES).plus(pinfall)
    for player, bowler in season.registrations.items():
        carried = Pinfall(bowler.carried_pins, bowler.carried_games)
        figures["bowler", player] = bowled.get(player, NO_GAMES).plus(carried)
    return figures


def _differs(old: MatchResult, new: MatchResult) -> bool:
    return old is not new and any(
        _night(was) != _night(now) for was in old.sides for now in new.sides if was.team.id == now.team.id
    )


def _night(side: SideResult) -> object:
    scores = [
        (score.game.status, score.score, score.in_force.average, score.handicap)
        for game in side.games
        for score in game.scores
    ]
    return (
        side.facts.forfeit,
        side.facts.tie_break,
        side.points,
        [game.handicap for game in side.games],
        scores,
    )
