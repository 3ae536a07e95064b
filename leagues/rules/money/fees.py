"""Who owes each position's fee."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.rules.facts import ABSENT, AWAY, VACANCIES, GameFacts, SideFacts
from leagues.rules.match.results import MatchResult
from leagues.rules.money.facts import Rate
from leagues.rules.season.calendar import awaits_make_up
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult


class Fee(NamedTuple):
    """What `player` owes for one position of a team in one week.

    `filled_by` had the position, and is None with no lineup. `is_regular` is of the one who owes.
    One that `is_postponed` is charged, but is not due yet.
    """

    week: int
    team: int
    player: int
    rate: Rate
    filled_by: int | None = None
    is_absent: bool = False
    is_regular: bool = True
    is_postponed: bool = False

    @property
    def is_absent_fee(self) -> bool:
        return self.is_absent and self.rate.absent_fee is not None

    @property
    def lineage(self) -> int:
        return 0 if self.is_absent_fee else self.rate.lineage

    @property
    def secretary(self) -> int:
        return 0 if self.is_absent_fee else self.rate.secretary

    @property
    def amount(self) -> int:
        return (self.rate.absent_fee or 0) if self.is_absent_fee else self.rate.fee

    @property
    def to_fund(self) -> int:
        return (self.rate.absent_fee or 0) if self.is_absent_fee else self.rate.prize


class PastRoster(NamedTuple):
    week: int
    side: SideFacts
    roster: Sequence[int]


def past_rosters(season: SeasonResult) -> Iterator[PastRoster]:
    """Those of the sides that a change of roster must leave alone."""
    for week in season.weeks.values():
        for match in week.matches:
            for side in match.facts.sides:
                if _is_past(season, week, match, side):
                    yield PastRoster(week.number, side, _roster_of(season, side))


def _is_past(season: SeasonResult, week: WeekResult, match: MatchResult, side: SideFacts) -> bool:
    if week.number > season.last_week:
        is_missed = (match.postponed or side.forfeit) and week.date <= season.facts.today
        return is_missed or any(game.total is not None for game in side.games)
    return week.number < season.last_week or week.facts.closed or match.postponed or match.has_entries


def is_put_off(week: WeekResult, match: MatchResult) -> bool:
    """Whether a match was not bowled on its night, and is still to be bowled or forfeited."""
    is_forfeited = any(side.forfeit for side in match.facts.sides)
    return awaits_make_up(week, match) and not is_forfeited and (match.postponed or not match.has_result)


def fees_in(season: SeasonResult, week: int, rate: Rate) -> Iterator[Fee]:
    """The fees of a week that is no playoff."""
    for match in season.weeks[week].matches:
        fees = (fee for side in match.facts.sides for fee in _side_fees(season, side, week, rate))
        is_postponed = is_put_off(season.weeks[week], match)
        yield from (fee._replace(is_postponed=True) for fee in fees) if is_postponed else fees


def _side_fees(season: SeasonResult, side: SideFacts, week: int, rate: Rate) -> Iterator[Fee]:
    roster = _roster_of(season, side)
    regulars = [player for player in roster[: season.rules.team_size] if player in season.registrations]
    if side.forfeit or not side.games:
        return (Fee(week, side.team.id, player, rate) for player in regulars)
    members = [player for player in roster if player in season.registrations]
    return _lineup_fees(side, week, rate, regulars, members)


def _roster_of(season: SeasonResult, side: SideFacts) -> Sequence[int]:
    return season.rosters[side.team.id] if side.roster is None else side.roster


def _lineup_fees(
    side: SideFacts, week: int, rate: Rate, regulars: Sequence[int], roster: Sequence[int]
) -> Iterator[Fee]:
    first: dict[int, GameFacts] = {}
    bowled = set()
    for game in sorted(side.games):
        if game.player and game.status not in VACANCIES:
            first.setdefault(game.position, game)
            if game.status not in AWAY:
                bowled.add(game.position)
    accounted_for = {game.player for game in first.values()}
    replaced = {}
    for position, game in first.items():
        if game.replaces in roster and game.replaces not in accounted_for:
            replaced[position] = game.replaces
            accounted_for.add(game.replaces)
    missing = (player for player in regulars if player not in accounted_for)
    for position, game in first.items():
        player = owing = game.player or 0
        # A merge, or a correction made after they left the team, can mark a regular as a substitute.
        is_regular = not game.substitute or player in regulars
        if not (is_regular or rate.substitutes_pay):
            owing = replaced.get(position) or next(missing, player)
        is_absent = game.status == ABSENT and position not in bowled
        yield Fee(week, side.team.id, owing, rate, player, is_absent, is_regular or owing != player)
