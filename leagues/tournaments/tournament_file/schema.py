"""The shape of a tournament file. What one part says about another is checked by the reader."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from leagues.exchange.season_file import pots
from leagues.exchange.season_file.schema import Applicant, Count, GameScore, Part
from leagues.exchange.season_file.values import (
    Amount,
    BowlerId,
    CurrencyCode,
    Date,
    Division,
    Flag,
    Moment,
    Name,
    Note,
    OptionalName,
    Slug,
    Time,
    TimeZone,
    Uid,
    list_of,
    one_of,
    whole,
)
from leagues.models import League
from leagues.models.tournaments import CONTACT_LENGTH, KEY_LENGTH, SOURCE_LENGTH
from leagues.rules.facts import FRAMES
from leagues.rules.money.amounts import MAX_DECIMALS, USUAL_CURRENCY
from leagues.rules.money.facts import MAX_LINES
from leagues.rules.pots.facts import DOWN, UP
from leagues.rules.settings import MAX_LINEUP, MAX_SCORE
from leagues.tournaments.rules import facts
from scoring import VARIANTS

_MOST_SUBSTITUTES = 21

Key = Annotated[
    str,
    Field(
        pattern=f"^[-_a-zA-Z0-9]{{1,{KEY_LENGTH}}}$",
        description=f"up to {KEY_LENGTH} letters, digits, hyphens and underscores",
    ),
]
EntryId = BowlerId
DivisionOrNumber = Annotated[Division, BeforeValidator(lambda it: str(it) if type(it) is int else it)]
Keys = Annotated[list[Key], list_of(facts.MAX_EVENTS, "events’ keys")]
EntryIds = Annotated[list[EntryId], list_of(facts.MAX_ENTRIES, "entries’ ids", fail_fast=True)]
Lane = Annotated[int, whole(1, facts.MAX_LANE)]
GameCount = Annotated[int, whole(1, facts.MAX_EVENT_GAMES)]
Prizes = Annotated[list[Amount], list_of(facts.MAX_PLACES, "amounts or percentages")]
_Pair = Annotated[list[Annotated[int, whole(1, facts.MAX_IN_MATCHES)]], list_of(2, "seeds")]
_Round = Annotated[list[_Pair], list_of(facts.MAX_IN_MATCHES, "pairs of seeds", fail_fast=True)]


class Wanted(Part):
    number: Count
    event: Key
    squad: Key | Literal[""] = ""
    seats: Annotated[list[Count], list_of(MAX_LINEUP, "places in the list of bowlers")]


class Request(Part):
    bowlers: Annotated[list[Applicant], Field(min_length=1), list_of(2 * MAX_LINEUP, "bowlers")]
    places: Annotated[list[Wanted], Field(min_length=1), list_of(facts.MAX_EVENTS * MAX_LINEUP, "places")]
    sent_at: Moment
    team_name: OptionalName = ""
    note: Note = ""


class Heading(Part):
    """The top of the file. The keys that take anything here are checked apart."""

    name: Name
    slug: Slug
    date: Date
    public: Annotated[Flag, Field(serialization_alias="is_public")] = False
    archived: Annotated[Flag, Field(serialization_alias="is_archived")] = False
    time_zone: TimeZone | None = None
    centre: OptionalName | None = None
    paper: Annotated[str, one_of(League.Paper.values)] | None = None
    currency: CurrencyCode = USUAL_CURRENCY
    decimals: Annotated[int, whole(0, MAX_DECIMALS)] | None = None
    bowlers: Annotated[list[Any], list_of(facts.MAX_BOWLERS, "bowlers")]
    events: Annotated[list[Any], list_of(facts.MAX_EVENTS, "events")]
    side_action: Annotated[list[Any], list_of(facts.MAX_TOURNAMENT_POTS, "pots")] = []
    ledger: Annotated[list[Any], list_of(MAX_LINES, "lines")] = []
    requests: Annotated[list[Request], list_of(facts.MAX_ENTRIES, "requests")] = []
    exported_by: Name | None = None
    format: Any = None
    version: Any = None
    rules: Any = None
    all_events: Any = None


class Bowler(Part):
    id: BowlerId
    name: Name
    average: Annotated[int, whole(0, MAX_SCORE)] | None = None
    average_source: Annotated[Note, AfterValidator(lambda text: text[:SOURCE_LENGTH])] = ""
    contact: Annotated[Note, AfterValidator(lambda text: text[:CONTACT_LENGTH])] = ""
    division: DivisionOrNumber = ""
    checked_in: Flag = False
    uid: Uid | None = None
    junior: Flag = False
    asks_privacy: Flag = False


class Fee(Part):
    prizes: Amount = "0"
    lineage: Amount = "0"
    expenses: Amount = "0"


def _as_parts(value: Any) -> Any:
    """A fee that is one amount, as a pot's is, all goes to prizes."""
    return value if isinstance(value, dict) else {"prizes": value}


class Purse(Part):
    fee: Annotated[Fee, BeforeValidator(_as_parts)] = Fee()
    added: Amount = "0"
    ratio: Annotated[int, whole(1, 100)] = facts.Purse().ratio
    prizes: Prizes = []
    division_prizes: Annotated[dict[Division, Prizes], Field(description="an object of prize lists")] = {}
    unit: Amount | None = None
    rounding: Annotated[str, one_of((DOWN, UP))] = DOWN


class AllEvents(Purse):
    events: Keys
    bowlers: Annotated[list[BowlerId], list_of(facts.MAX_BOWLERS, "bowler ids", fail_fast=True)] | None = None
    handicap: Flag = True


class Squad(Part):
    key: Key
    name: Name
    date: Date | None = None
    time: Time | None = None
    first_lane: Lane = 1
    last_lane: Lane = facts.SquadFacts._field_defaults["last_lane"]
    limit: Annotated[int, whole(1, facts.MAX_ENTRIES)] | None = None
    move: Annotated[int, whole(0, facts.MAX_LANE)] = 0


class Event(Purse):
    key: Key
    name: Name
    team_size: Annotated[int, whole(1, MAX_LINEUP)] = 1
    games: GameCount
    handicap: Flag = True
    baker: Flag = False
    scoring: Annotated[str, one_of(VARIANTS)] | None = None
    closed: Flag = False
    squads: Annotated[list[Squad], list_of(facts.MAX_SQUADS, "squads")] = []
    entries: Annotated[list[Any], list_of(facts.MAX_ENTRIES, "entries")] = []
    stages: Annotated[list[Any], list_of(facts.MAX_STAGES, "stages")] = []


class Substitute(Part):
    bowler: BowlerId
    frame: Annotated[int, whole(1, FRAMES + 1)]
    """One past the last is for the games that follow."""
    ball: Annotated[int, whole(1, 3)] = 1
    place: Annotated[int, whole(1, MAX_LINEUP)] | None = None


class Game(GameScore):
    order: Annotated[list[BowlerId], list_of(MAX_LINEUP, "bowler ids")] = []
    substitutes: Annotated[list[Substitute], list_of(_MOST_SUBSTITUTES * MAX_LINEUP, "substitutes")] = []


def _as_lines(value: Any) -> Any:
    """An entry with one line of games need not put it in a list."""
    is_bare = isinstance(value, list) and value and not any(isinstance(each, list) for each in value)
    return [value] if is_bare else value


class Entry(Part):
    id: EntryId
    bowlers: Annotated[list[BowlerId], list_of(2 * MAX_LINEUP, "bowler ids")]
    games: Annotated[
        list[Annotated[list[Any], list_of(facts.MAX_EVENT_GAMES, "games")]],
        list_of(2 * MAX_LINEUP, "lists of games"),
        BeforeValidator(_as_lines),
    ] = []
    name: OptionalName = ""
    division: DivisionOrNumber = ""
    squad: Key | None = None
    lane: Lane | None = None
    withdrawn: Flag = False


class RollOffWinner(Part):
    game: Annotated[int, whole(1, facts.MAX_IN_MATCHES * facts.MAX_BEST_OF)]
    entry: EntryId


class Stage(Part):
    kind: Annotated[str, one_of(facts.STAGE_KINDS)]
    keep: Annotated[int, whole(1, facts.MAX_BOWLERS)]
    name: OptionalName = ""
    carry: Flag = False
    game_count: GameCount | None = None
    pairings: Annotated[list[_Round], list_of(facts.MAX_IN_MATCHES, "rounds", fail_fast=True)] = []
    position_round: Flag = False
    win_bonus: Count = facts.StageFacts._field_defaults["win_bonus"]
    tie_bonus: Count = facts.StageFacts._field_defaults["tie_bonus"]
    best_of: Annotated[int, whole(1, facts.MAX_BEST_OF)] = 1
    seeds: EntryIds = []
    roll_off: EntryIds = []
    roll_off_winners: Annotated[list[RollOffWinner], list_of(facts.MAX_ENTRIES, "winners")] = []
    position_order: EntryIds = []
    closed: Flag | None = None
    games: Annotated[dict[str, Any], Field(description="an object of entries’ ids, each with its games")] = {}


class Pot(pots.Pot):
    events: Keys = []
    squad: Key | None = None
