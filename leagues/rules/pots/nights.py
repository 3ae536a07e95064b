"""A league night's side action: its bowlers' games as runs, and the pots that are worked out from them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from leagues.rules.facts import BOWLED, EXTRA, PACER, PARTIAL
from leagues.rules.match.results import MatchResult, Score, SideResult
from leagues.rules.pots.facts import PotFacts, Run
from leagues.rules.pots.results import PotResult, work_out
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult

_REALLY_BOWLED = (BOWLED, PARTIAL, EXTRA, PACER)


class PotNight(NamedTuple):
    """`pots` are those that are stored for the week, and `runs` are their entrants'."""

    season: SeasonResult
    week: WeekResult
    pots: Sequence[PotResult]
    runs: Mapping[int, Run]

    def name(self, player: int) -> str:
        return self.season.registrations[player].name


class _Seat(NamedTuple):
    """Where a bowler is down for one game."""

    match: MatchResult
    side: SideResult
    score: Score

    @property
    def is_bowled(self) -> bool:
        return self.score.game.status in _REALLY_BOWLED

    @property
    def is_missed(self) -> bool:
        """Someone who is marked absent can still arrive, until their team has finished that game."""
        is_passed = not self.is_bowled and self.side.games[self.score.game.number - 1].final
        return is_passed or self.match.facts.closed


def pot_night(season: SeasonResult, week: int, pots: Sequence[PotFacts]) -> PotNight:
    result = season.weeks[week]
    runs = runs_in(season, result, {player for pot in pots for player in pot.entries})
    return PotNight(season, result, [work_out(pot, runs, result.rules.games_per_night) for pot in pots], runs)


def runs_in(season: SeasonResult, week: WeekResult, players: Collection[int]) -> dict[int, Run]:
    seats: defaultdict[int, list[_Seat]] = defaultdict(list)
    for match in week.matches:
        for side in match.sides:
            for score in (*(score for game in side.games for score in game.scores), *side.extras):
                if (player := score.game.player) and player in players:
                    seats[player].append(_Seat(match, side, score))
    return {player: _run(season, week, player, seats[player]) for player in players}


def _run(season: SeasonResult, week: WeekResult, player: int, seats: Sequence[_Seat]) -> Run:
    team = season.registrations[player].team
    # Of two games with one number, as when someone also bowls another team's make-up, the night's counts.
    seats = sorted(
        seats,
        key=lambda seat: (
            not seat.is_bowled,
            seat.match.facts.date not in (None, week.date),
            seat.side.team.id != team,
        ),
    )
    chosen = {seat.score.game.number: seat for seat in reversed(seats)}
    own = [seat.match for seat in seats] or [
        match for match in week.matches if any(side.team.id == team for side in match.sides)
    ]
    is_closed = _is_closed(week, own)
    games, missed = [], set()
    for number in range(1, week.rules.games_per_night + 1):
        seat = chosen.get(number)
        games.append(seat.score.game.total if seat and seat.is_bowled else None)
        if games[-1] is None and (seat.is_missed if seat else is_closed):
            missed.add(number)
    if not seats:
        return Run(games, season.brought_to(player, week).handicap, missed)
    held = seats[0].score.in_force
    may_change = held.provisional and not held.override and week.rules.has_handicaps
    return Run(games, held.handicap, missed, is_provisional=may_change and not seats[0].match.facts.closed)


def _is_closed(week: WeekResult, own: Sequence[MatchResult]) -> bool:
    """Whether the night is closed for a bowler of these matches. One to be made up is not."""
    if own:
        return all(match.facts.closed for match in own)
    return week.facts.closed or (bool(week.matches) and all(match.facts.closed for match in week.matches))
