"""The shape of a season file. What one part says about another is checked by the reader.

Bowlers, teams, weeks and matches are validated one at a time, so that a fault in one hides no other's,
and so that reading can stop at the fiftieth.
"""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from leagues.exchange.season_file.values import (
    Amount,
    AssociationNumber,
    BowlerId,
    CurrencyCode,
    Date,
    Division,
    Email,
    Factor,
    Flag,
    Message,
    Moment,
    Name,
    Note,
    NoticeText,
    OptionalName,
    Phone,
    Points,
    Reason,
    RoundName,
    Score,
    Slug,
    Time,
    TimeZone,
    Uid,
    Username,
    checked_score,
    list_of,
    one_of,
    whole,
)
from leagues.models import League, SignUp
from leagues.rules.facts import FRAMES
from leagues.rules.money.amounts import MAX_DECIMALS, USUAL_CURRENCY
from leagues.rules.money.facts import AWARDS, MAX_LINES, MAX_SPECIAL_PLACES, MAX_SPECIALS
from leagues.rules.money.facts import KINDS as LINE_KINDS
from leagues.rules.playoffs.plan import KINDS, NOTHING, QUALIFIERS
from leagues.rules.points import ZERO
from leagues.rules.pots.facts import MAX_POTS
from leagues.rules.settings import (
    MAX_BOWLERS,
    MAX_DIVISIONS,
    MAX_EXTRAS,
    MAX_GAMES_A_NIGHT,
    MAX_LINEUP,
    MAX_SCORE,
    MAX_TEAMS,
    MAX_WEEKS,
)
from leagues.rules.terms import FORMATS
from scoring import VARIANTS

_MOST_NUMBER = 32_767
_MOST_BALLS = 21

Count = Annotated[int, whole(0, _MOST_NUMBER)]
Pins = Annotated[int, whole(0, 2_000_000_000)]
TeamNumber = Annotated[int, whole(1, _MOST_NUMBER)]
WeekNumber = Annotated[int, whole(1, MAX_WEEKS)]
TeamPlace = Annotated[int, whole(1, MAX_TEAMS)]
Frame = Annotated[int, whole(1, FRAMES)]
Leave = Annotated[list[Annotated[int, whole(1, 10)]], list_of(10, "pins", fail_fast=True)]


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _null_means_the_default(cls, value: Any) -> Any:
        if not (isinstance(value, dict) and None in value.values()):
            return value
        fields = cls.model_fields.items()
        defaulted = {name for name, field in fields if not field.is_required() and field.default is not None}
        return {key: each for key, each in value.items() if each is not None or key not in defaulted}


class LeagueSettings(Part):
    slug: Slug | None = None
    time_zone: TimeZone | None = None
    public: Annotated[Flag | None, Field(serialization_alias="is_public")] = None
    report_hour: Annotated[int, whole(0, 23)] | None = None
    paper: Annotated[str, one_of(League.Paper.values)] | None = None
    reports_to_bowlers: Flag | None = None
    compact_report: Flag | None = None


class Playoffs(Part):
    kind: Annotated[str, one_of(KINDS)]
    teams: Annotated[int, whole(2, MAX_TEAMS)]
    winners_of: Annotated[str, one_of(QUALIFIERS)] = NOTHING
    third_place: Flag = False


class Notice(Part):
    text: NoticeText
    until: Date


class Absence(Part):
    date: Date
    bowler: BowlerId
    substitute: BowlerId | None = None


class Applicant(Part):
    name: Name
    average: Annotated[int, whole(0, MAX_SCORE)] | None = None
    email: Email = ""
    phone: Phone = ""
    is_junior: Flag = False
    asks_privacy: Flag = False
    is_shared: Flag = False


class WaitingSignUp(Part):
    kind: Annotated[str, one_of(SignUp.Kind.values)]
    bowlers: Annotated[list[Applicant], Field(min_length=1), list_of(2 * MAX_LINEUP, "bowlers")]
    sent_at: Moment
    team_name: OptionalName = ""
    note: Note = ""


class Heading(Part):
    """The top of the file. The keys that take anything here are checked apart."""

    league: Name
    season: Name
    slug: Slug
    league_settings: LeagueSettings = LeagueSettings()
    archived: Annotated[Flag, Field(serialization_alias="is_archived")] = False
    report_message: Message = ""
    award_minimum_games: Count | None = None
    start_time: Time | None = None
    centre: OptionalName = ""
    certification_number: AssociationNumber = ""
    president: OptionalName = ""
    vice_president: OptionalName = ""
    secretary: OptionalName = ""
    treasurer: OptionalName = ""
    playoffs: Playoffs | None = None
    empty_divisions: Annotated[list[Division], list_of(MAX_DIVISIONS, "divisions")] = []
    notices: Annotated[list[Notice], list_of(_MOST_NUMBER, "notices")] = []
    absences: Annotated[list[Absence], list_of(MAX_BOWLERS * MAX_WEEKS, "absences")] = []
    sign_ups: Annotated[list[WaitingSignUp], list_of(MAX_BOWLERS, "sign-ups")] = []
    exported_by: Name | None = None
    format: Any = None
    version: Any = None
    rules: Any = None
    rule_changes: Any = None
    bowlers: Any = None
    teams: Any = None
    weeks: Any = None
    money: Any = None
    side_action_books: Any = None


class RuleChanges(Part, extra="ignore"):
    rule_changes: Annotated[list[Any], list_of(MAX_WEEKS, "changes")] = []


class RuleChange(Part):
    week: WeekNumber
    rules: Annotated[dict[str, Any], Field(description="an object of settings")]


class Lists(Part, extra="ignore"):
    bowlers: Annotated[list[Any], list_of(MAX_BOWLERS, "bowlers")]
    teams: Annotated[list[Any], list_of(MAX_TEAMS, "teams")]
    weeks: Annotated[list[Any], list_of(MAX_WEEKS, "weeks")]


class CarriedHighs(Part):
    carried_high_game: Count = 0
    carried_high_series: Count = 0
    carried_high_handicap_game: Count = 0
    carried_high_handicap_series: Count = 0


class Bowler(CarriedHighs):
    id: BowlerId
    name: Name
    entering_average: Annotated[int, whole(0, MAX_SCORE)] | None = None
    carried_pins: Pins = 0
    carried_games: Count = 0
    carried_points: Points = ZERO
    division: Division = ""
    needs_confirming: Flag = False
    uid: Uid | None = None
    association_number: AssociationNumber = ""
    junior: Flag = False
    asks_privacy: Flag = False
    email: Email = ""
    phone: Phone = ""
    shares_with_captains: Flag = False
    will_substitute: Flag = False
    unsubscribed: Flag = False


class Team(CarriedHighs):
    number: TeamNumber
    name: Name
    roster: Annotated[list[BowlerId], list_of(MAX_BOWLERS, "bowler ids")] = []
    captain: BowlerId | None = None
    carried_won: Points = ZERO
    carried_lost: Points = ZERO
    carried_unearned: Points = ZERO
    carried_scratch_pins: Pins = 0
    carried_handicap_pins: Pins = 0
    carried_games_won: Points = ZERO
    carried_matches_won: Points = ZERO
    carried_earlier_won: Points = ZERO
    carried_earlier_lost: Points = ZERO
    carried_earlier_unearned: Points = ZERO
    carried_earlier_scratch_pins: Pins = 0
    carried_earlier_handicap_pins: Pins = 0
    carried_earlier_games_won: Points = ZERO
    carried_earlier_matches_won: Points = ZERO
    carried_segment_high_game: Count = 0
    carried_segment_high_series: Count = 0
    carried_segment_high_handicap_game: Count = 0
    carried_segment_high_handicap_series: Count = 0
    withdrawn_week: Annotated[int, whole(1, MAX_WEEKS + 1)] | None = None
    division: Division = ""
    seed: TeamPlace | None = None


class Playoff(Part):
    name: RoundName
    format: Annotated[str, one_of(FORMATS)]


class Week(Part):
    number: WeekNumber
    date: Date
    matches: Annotated[list[Any], list_of(MAX_TEAMS, "matches")] = []
    segment: WeekNumber = 1
    position_round: Flag = False
    closed: Flag = False
    called_off: Annotated[list[Date], list_of(MAX_WEEKS, "dates")] = []
    points_factor: Factor = Decimal(1)
    in_averages: Flag = True
    games: Annotated[int, whole(1, MAX_GAMES_A_NIGHT)] | None = None
    scoring: Annotated[str, one_of(VARIANTS)] | None = None
    playoff: Playoff | None = None
    side_action: Annotated[list[Any], list_of(MAX_POTS, "pots")] = []


class GameScore(Part):
    score: Score = None
    first_frame: Frame = 1
    last_frame: Frame = FRAMES
    unfinished: Flag = False
    injured: Flag = False
    leaves: Annotated[list[Leave | None], list_of(_MOST_BALLS, "leaves")] | None = None


class Game(GameScore):
    bowler: BowlerId | None = None
    substitute: Flag | None = None
    replaces: BowlerId | None = None
    scoring: Annotated[str, one_of(VARIANTS)] | None = None


def as_game(value: Any) -> Any:
    """Let a bare score stand for a game that says no more."""
    return value if isinstance(value, dict) else {"score": checked_score(value)}


class Position(Part):
    games: Annotated[list[Annotated[Game, BeforeValidator(as_game)]], list_of(MAX_GAMES_A_NIGHT, "games")]
    bowler: BowlerId | None = None
    substitute: Flag | None = None
    replaces: BowlerId | None = None


class Extra(Position):
    bowler: BowlerId
    pacer: Flag = False


class PointsOverride(Part):
    points: Points
    reason: Reason


class HandicapOverride(Part):
    bowler: BowlerId
    handicap: Annotated[int, whole(-2 * MAX_SCORE, 2 * MAX_SCORE)]
    reason: Reason


Lineup = Annotated[list[Position], list_of(MAX_LINEUP, "positions")]


class Side(Part):
    team: TeamNumber
    lineup: Lineup = []
    forfeit: Flag = False
    lineup_before_forfeit: Lineup | None = None
    points_override: PointsOverride | None = None
    handicap_overrides: Annotated[
        list[HandicapOverride], list_of(MAX_LINEUP * MAX_GAMES_A_NIGHT, "overrides")
    ] = []
    extras: Annotated[list[Extra], list_of(MAX_EXTRAS, "extras")] = []
    tie_break: TeamPlace | None = None
    roster: Annotated[list[BowlerId], list_of(MAX_BOWLERS, "bowler ids")] | None = None


class Match(Part):
    lane: Annotated[int, whole(1, _MOST_NUMBER - 1)]
    sides: Annotated[list[Side], list_of(2, "sides")]
    date: Date | None = None
    postponed: Flag = False
    closed: Flag | None = None
    for_place: TeamPlace | None = None


class Fee(Part):
    lineage: Amount = "0"
    prize: Amount = "0"
    secretary: Amount = "0"


class Rate(Part):
    fee: Fee = Fee()
    absent_fee: Amount | None = None
    substitutes_pay: Flag = False


class FeeChange(Rate):
    week: Annotated[int, whole(2, MAX_WEEKS)]
    fee: Fee


class Special(Part):
    award: Annotated[str, one_of(AWARDS)]
    amounts: Annotated[list[Amount], list_of(MAX_SPECIAL_PLACES, "amounts")]
    division: Division = ""


class Prizes(Part):
    places: Annotated[list[Amount], list_of(MAX_TEAMS, "amounts or percentages")] = []
    specials: Annotated[list[Special], list_of(MAX_SPECIALS, "specials")] = []


class Basis(Part):
    lines: Annotated[int, whole(1, MAX_LINES)]
    earned: Annotated[dict[BowlerId, Amount], Field(description="an amount for each bowler’s id")]


class Money(Rate):
    currency: CurrencyCode = USUAL_CURRENCY
    decimals: Annotated[int, whole(0, MAX_DECIMALS)] | None = None
    before_corrections: Annotated[list[Basis], list_of(MAX_LINES, "sets of prizes")] = []
    fee_changes: Annotated[list[FeeChange], list_of(MAX_WEEKS, "changes")] = []
    prizes: Prizes = Prizes()
    ledger: Annotated[list[Any], list_of(MAX_LINES, "lines")] = []


class SideActionBooks(Part):
    currency: CurrencyCode | None = None
    decimals: Annotated[int, whole(0, MAX_DECIMALS)] | None = None
    usual_pots: Annotated[list[Any], list_of(MAX_POTS, "pots")] | None = None
    ledger: Annotated[list[Any], list_of(MAX_LINES, "lines")] = []


class LedgerLine(Part):
    date: Date
    kind: Annotated[str, one_of(LINE_KINDS)]
    amount: Amount
    bowler: BowlerId | None = None
    note: Note = ""
    reverses: Annotated[int, whole(1, MAX_LINES)] | None = None
    by: Username = ""
    at: Moment | None = None
    week: WeekNumber | None = None
