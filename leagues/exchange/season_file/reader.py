"""Check a season file and read it. Nothing here touches the database."""

import re
from collections.abc import Collection
from itertools import count
from uuid import UUID
from zoneinfo import available_timezones

from leagues.exchange.season_file.contents import FORMAT, MAX_BYTES, VERSION, SeasonFile
from leagues.exchange.season_file.json_nodes import FaultyFile, Node, parse, shown
from leagues.exchange.season_file.lineups import LineupReader, bowler_code
from leagues.models import League
from leagues.models.matches import REASON_LENGTH
from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import DIVISION_LENGTH
from leagues.rules.facts import (
    GameFacts,
    MatchFacts,
    Override,
    RegistrationFacts,
    SeasonFacts,
    SideFacts,
    TeamFacts,
    WeekFacts,
)
from leagues.rules.points import ZERO
from leagues.rules.settings import (
    MAX_BOWLERS,
    MAX_GAMES,
    MAX_LINEUP,
    MAX_SCORE,
    MAX_TEAMS,
    MAX_WEEKS,
    InvalidRules,
    Rules,
)
from scoring.readers import InvalidFile, decode

_SLUG = re.compile(r"[-\w]{1,80}", re.ASCII)
_MOST_NUMBER = 32_767
_MOST_PINS = 2_000_000_000
_MOST_POINTS = 999_999

_FILE_KEYS = (
    *("format", "version", "league", "season", "slug", "rules", "bowlers", "teams", "weeks"),
    *("league_settings", "archived", "report_message", "award_minimum_games"),
)
_LEAGUE_KEYS = ("slug", "time_zone", "public", "report_hour", "paper")
_BOWLER_KEYS = (
    *("id", "name", "entering_average", "uid"),
    *("carried_pins", "carried_games", "division", "needs_confirming"),
)
_CARRIED_POINTS = ("carried_won", "carried_lost", "carried_unearned")
_CARRIED_PINS = ("carried_scratch_pins", "carried_handicap_pins")
_WEEK_KEYS = ("number", "date", "matches", "segment", "position_round", "closed")
_MATCH_KEYS = ("lane", "sides", "date", "postponed", "closed")
_SIDE_KEYS = ("team", "lineup", "forfeit", "lineup_before_forfeit", "points_override", "handicap_overrides")


def read_season_file(data: bytes) -> SeasonFile:
    """Raises FaultyFile, which names the path of each fault."""
    if len(data) > MAX_BYTES:
        raise FaultyFile([f"a season file is at most {MAX_BYTES // 1_000_000} MB"])
    try:
        root = parse(decode(data))
    except InvalidFile as error:
        raise FaultyFile([str(error)]) from None
    _check_format(root)
    root.is_object(_FILE_KEYS)
    league, season = root["league"].name(NAME_LENGTH), root["season"].name(NAME_LENGTH)
    slug = _slug(root["slug"])
    reader = _SeasonReader(_rules(root["rules"]))
    facts = reader.read(root)
    file = SeasonFile(
        league=league,
        season=season,
        slug=slug,
        facts=facts,
        league_settings=_league_settings(root["league_settings"]),
        season_settings=_season_settings(root),
        rolls=reader.lineups.rolls,
        other_scoring=reader.lineups.other_scoring,
        uids={player: uid for uid, player in reader.players_by_uid.items()},
        unconfirmed=reader.unconfirmed,
    )
    root.raise_faults()
    return file


def _check_format(root: Node) -> None:
    """Another kind of file, or a newer one, gets one message and not a fault for every key."""
    version = root["version"]
    if not isinstance(root.value, dict):
        root.expected("a JSON object that holds a season")
    elif root["format"].value != FORMAT:
        root["format"].expected(f'"{FORMAT}"')
    elif type(version.value) is int and version.value > VERSION:
        version.fault(
            f"{shown(version.value)} is newer than this program reads ({VERSION}): upgrade it first"
        )
    elif version.value != VERSION or version.value is True:
        version.expected(str(VERSION))
    root.raise_faults()


def _slug(node: Node) -> str:
    if isinstance(node.value, str) and _SLUG.fullmatch(node.value):
        return node.value
    node.expected("up to 80 letters, digits, hyphens and underscores")
    return ""


def _rules(node: Node) -> Rules:
    if not node.given:
        return Rules()
    if node.is_object():
        whole = {
            key: int(value) for key, value in node.value.items() if type(value) is float and value % 1 == 0
        }
        try:
            return Rules.from_dict(node.value | whole)
        except InvalidRules as error:
            for name, fault in error.faults.items():
                node[name].fault(fault)
    # Lineups cannot be judged without the rules.
    raise FaultyFile(node.faults)


def _league_settings(node: Node) -> dict[str, object]:
    settings: dict[str, object] = {}
    if not (node.given and node.is_object(_LEAGUE_KEYS)):
        return settings
    if node["slug"].given:
        settings["slug"] = _slug(node["slug"])
    if (zone := node["time_zone"]).given:
        settings["time_zone"] = zone.value
        if not isinstance(zone.value, str) or zone.value not in available_timezones():
            zone.expected("a time zone such as America/Chicago")
    if node["public"].given:
        settings["is_public"] = node["public"].flag()
    if node["report_hour"].given:
        settings["report_hour"] = node["report_hour"].whole(0, 23)
    if node["paper"].given:
        settings["paper"] = node["paper"].choice(League.Paper.values)
    return settings


def _season_settings(root: Node) -> dict[str, object]:
    settings: dict[str, object] = {
        "is_archived": root["archived"].flag(),
        "report_message": root["report_message"].text(2000, required=False),
    }
    if root["award_minimum_games"].given:
        settings["award_minimum_games"] = root["award_minimum_games"].whole(0, _MOST_NUMBER)
    return settings


def _unique_number(node: Node, highest: int, taken: Collection[int], what: str) -> int:
    number = node.whole(1, highest)
    if number and number in taken:
        node.fault(f"there is already a {what} {number}")
    return number


class _SeasonReader:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.ids = count(1)
        self.bowlers: dict[str, RegistrationFacts] = {}
        self.teams: dict[int, TeamFacts] = {}
        self.weeks: dict[int, WeekFacts] = {}
        self.players_by_uid: dict[UUID, int] = {}
        self.unconfirmed: set[int] = set()
        self.lineups = LineupReader(rules, self.bowlers)

    def read(self, root: Node) -> SeasonFacts:
        for node in root["bowlers"].items(MAX_BOWLERS, "bowlers", required=True):
            if node.is_object(_BOWLER_KEYS):
                self._bowler(node)
        for node in root["teams"].items(MAX_TEAMS, "teams", required=True):
            if node.is_object(("number", "name", "roster", *_CARRIED_POINTS, *_CARRIED_PINS)):
                self._team(node)
        for node in root["weeks"].items(MAX_WEEKS, "weeks", required=True):
            if node.is_object(_WEEK_KEYS):
                self._week(node)
        return SeasonFacts(
            self.rules, [*self.teams.values()], [*self.bowlers.values()], [*self.weeks.values()]
        )

    def _bowler(self, node: Node) -> None:
        player, code = next(self.ids), bowler_code(node["id"])
        if code and code in self.bowlers:
            node["id"].fault(f"there is already a bowler {shown(code)}")
        games = node["carried_games"].whole(0, _MOST_NUMBER, 0)
        pins = node["carried_pins"].whole(0, _MOST_PINS, 0)
        if pins > games * MAX_SCORE >= 0:
            node["carried_pins"].fault(f"{pins:,} pins cannot be bowled in {games:,} carried games")
        average = node["entering_average"]
        self.bowlers[code] = RegistrationFacts(
            player=player,
            code=code,
            name=node["name"].name(NAME_LENGTH),
            entering_average=average.whole(0, MAX_SCORE) if average.given else None,
            carried_pins=pins,
            carried_games=games,
            division=node["division"].name(DIVISION_LENGTH, required=False),
        )
        if node["needs_confirming"].flag():
            self.unconfirmed.add(player)
        if node["uid"].given:
            self._uid(node["uid"], player)

    def _uid(self, node: Node, player: int) -> None:
        try:
            uid = UUID(node.value if isinstance(node.value, str) else "")
        except ValueError:
            node.expected("a UUID")
            return
        if self.players_by_uid.setdefault(uid, player) != player:
            node.fault("another bowler has this uid")

    def _team(self, node: Node) -> None:
        number = _unique_number(node["number"], _MOST_NUMBER, self.teams, "team")
        won, lost, unearned = (
            node[key].points(_MOST_POINTS) if node[key].given else ZERO for key in _CARRIED_POINTS
        )
        scratch, handicap = (node[key].whole(0, _MOST_PINS, 0) for key in _CARRIED_PINS)
        name = node["name"].name(NAME_LENGTH)
        self.teams[number] = TeamFacts(number, number, name, won, lost, unearned, scratch, handicap)
        for position, member in enumerate(node["roster"].items(MAX_BOWLERS, "bowler ids"), 1):
            if bowler := self.lineups.bowler(member):
                if bowler.team is not None:
                    member.fault(f"{shown(bowler.code)} is already on the roster of team {bowler.team}")
                self.bowlers[bowler.code] = bowler._replace(team=number, position=position)

    def _week(self, node: Node) -> None:
        number = _unique_number(node["number"], MAX_WEEKS, self.weeks, "week")
        playing: set[int] = set()
        self.weeks[number] = WeekFacts(
            id=number,
            number=number,
            date=node["date"].date(),
            matches=[
                self._match(match, playing)
                for match in node["matches"].items(MAX_TEAMS, "matches")
                if match.is_object(_MATCH_KEYS)
            ],
            segment=node["segment"].whole(1, MAX_WEEKS, 1),
            position_round=node["position_round"].flag(),
            closed=node["closed"].flag(),
        )

    def _match(self, node: Node, playing: set[int]) -> MatchFacts:
        if node["sides"].value == []:
            node["sides"].fault("a match has two sides, or one for a bye")
        places: set[tuple[int, int]] = set()
        return MatchFacts(
            id=next(self.ids),
            lane=node["lane"].whole(1, _MOST_NUMBER - 1),
            sides=[
                self._side(side, playing, places)
                for side in node["sides"].items(2, "sides", required=True)
                if side.is_object(_SIDE_KEYS)
            ],
            date=node["date"].date() if node["date"].given else None,
            postponed=node["postponed"].flag(),
            closed=node["closed"].flag(),
        )

    def _side(self, node: Node, playing: set[int], places: set[tuple[int, int]]) -> SideFacts:
        number = node["team"].whole(1, _MOST_NUMBER)
        if number and number not in self.teams:
            node["team"].fault(f"no team {number}")
        elif number and number in playing:
            node["team"].fault(f"team {number} is in this week twice")
        playing.add(number)
        forfeit = node["forfeit"].flag()
        if forfeit and node["lineup"].given and node["lineup"].value != []:
            node.fault("give a lineup or a forfeit, not both")
        if node["lineup_before_forfeit"].given and not forfeit:
            node["lineup_before_forfeit"].fault("only for a side that forfeits")
        lineup = node["lineup_before_forfeit" if forfeit else "lineup"]
        games: list[GameFacts] = self.lineups.read(lineup, number, places)
        side = SideFacts(
            next(self.ids),
            self.teams.get(number, TeamFacts(number, number, "")),
            games,
            forfeit,
            handicap_overrides=self._handicap_overrides(node["handicap_overrides"]),
        )
        override = node["points_override"]
        if override.given and override.is_object(("points", "reason")):
            points, reason = override["points"].points(_MOST_POINTS), override["reason"].text(REASON_LENGTH)
            return side._replace(points_override=points, points_reason=reason)
        return side

    def _handicap_overrides(self, node: Node) -> dict[int, Override]:
        overrides: dict[int, Override] = {}
        for item in node.items(MAX_LINEUP * MAX_GAMES, "overrides"):
            if item.is_object(("bowler", "handicap", "reason")) and (
                bowler := self.lineups.bowler(item["bowler"])
            ):
                if bowler.player in overrides:
                    item["bowler"].fault(f"{shown(bowler.code)} already has an override")
                handicap = item["handicap"].whole(-2 * MAX_SCORE, 2 * MAX_SCORE)
                overrides[bowler.player] = Override(handicap, item["reason"].text(REASON_LENGTH))
        return overrides
