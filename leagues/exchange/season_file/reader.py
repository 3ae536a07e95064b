"""Check a season file and read it. Nothing here touches the database."""

from collections.abc import Iterator
from itertools import count
from typing import Any
from uuid import UUID

from leagues.exchange.season_file import schema
from leagues.exchange.season_file.bylaws import check_divisions, check_playoffs
from leagues.exchange.season_file.contents import FORMAT, VERSION, SeasonFile
from leagues.exchange.season_file.faults import FaultyFile, Place, shown
from leagues.exchange.season_file.headings import check_format, read_rules, report_rules
from leagues.exchange.season_file.lineups import LineupReader
from leagues.exchange.season_file.money import read_money
from leagues.exchange.season_file.parsing import parse, text_of
from leagues.exchange.season_file.people import Out, Person
from leagues.exchange.season_file.side_action import Night, read_side_action
from leagues.exchange.season_file.validating import each_valid, validated
from leagues.models.seasons import PARTICULARS
from leagues.rules.facts import (
    AWAY,
    MatchFacts,
    Override,
    RegistrationFacts,
    SeasonFacts,
    SideFacts,
    TeamFacts,
    WeekFacts,
    night_of,
)
from leagues.rules.playoffs.plan import Plan
from leagues.rules.rulebook import Rulebook, RuleChange, amended
from leagues.rules.settings import MAX_LINEUP, MAX_SCORE, InvalidRules
from leagues.rules.terms import Playoff, Terms

_SEASON_SETTINGS = {"archived", "report_message", "award_minimum_games", "start_time", *PARTICULARS}


def read_season_file(data: bytes) -> SeasonFile:
    """The season in a file. Raises FaultyFile, which names the path of each fault."""
    text = text_of(data)
    del data  # Each form of the largest file is a good part of all the memory that it may take.
    document, top = parse(text), Place()
    del text
    check_format(document, top, FORMAT, VERSION)
    heading = validated(schema.Heading, document, top)
    reader = _SeasonReader(_rulebook(document, top), is_early_export=_is_early_export(heading))
    if lists := validated(schema.Lists, document, top):
        reader.read(lists, top)
    if top.faults or not heading:
        raise FaultyFile(top.faults)
    facts = reader.facts()._replace(
        playoffs=Plan(**heading.playoffs.model_dump()) if heading.playoffs else None
    )
    check_divisions(facts, heading.empty_divisions, top)
    check_playoffs(facts, top)
    absences = list(_absences(heading.absences, reader.lineups, top / "absences"))
    money = None
    if heading.money is not None:
        money = read_money(
            heading.money,
            top / "money",
            reader.lineups.player,
            facts.weeks,
            is_early_export=reader.is_early_export,
        )
    side_action = read_side_action(
        heading.side_action_books,
        top,
        nights=reader.nights,
        money=money,
        lineups=reader.lineups,
        weeks=facts.weeks,
        juniors={player for player, person in reader.people.items() if person.junior},
    )
    top.raise_faults()
    return SeasonFile(
        league=heading.league,
        season=heading.season,
        slug=heading.slug,
        facts=facts,
        league_settings=heading.league_settings.model_dump(by_alias=True, exclude_none=True),
        season_settings=heading.model_dump(include=_SEASON_SETTINGS, by_alias=True, exclude_none=True),
        rolls=reader.lineups.rolls,
        other_scoring=reader.lineups.other_scoring,
        uids={player: uid for uid, player in reader.players_by_uid.items()},
        unconfirmed=reader.unconfirmed,
        association_numbers=reader.association_numbers,
        people=reader.people,
        captains=reader.captains,
        absences=absences,
        notices=[each.model_dump() for each in heading.notices],
        sign_ups=[each.model_dump() for each in heading.sign_ups],
        money=money,
        side_action=side_action,
    )


def _is_early_export(heading: schema.Heading | None) -> bool:
    """Whether release 1.0 or 1.1 wrote it. They gave every setting, and no `exported_by`."""
    if heading is None or heading.exported_by:
        return False
    of_league = {"slug", "time_zone", "public", "report_hour", "paper"}
    of_season = {"archived", "report_message", "award_minimum_games"}
    return of_league <= heading.league_settings.model_fields_set and of_season <= heading.model_fields_set


def _rulebook(document: dict[str, Any], top: Place) -> Rulebook:
    """The file's rules and their changes. A fault in a change ends the reading too."""
    first = rules = read_rules(document.get("rules"), top / "rules")
    faults_before, changes = len(top.faults), []
    listed = validated(schema.RuleChanges, document, top)
    for change, place in each_valid(
        schema.RuleChange, listed.rule_changes if listed else [], top / "rule_changes"
    ):
        if change.week < rules.since:
            (place / "week").fault(f"must not come before week {rules.since}: list the changes in order")
            continue
        try:
            rules = amended(rules, RuleChange(change.week, change.rules))
        except InvalidRules as error:
            report_rules(error, change.rules, place / "rules")
        else:
            changes.append(RuleChange(change.week, {name: rules.to_dict()[name] for name in change.rules}))
    if len(top.faults) > faults_before:
        raise FaultyFile(top.faults)
    return Rulebook(first, changes)


def _absences(absences: list[schema.Absence], lineups: LineupReader, place: Place) -> Iterator[Out]:
    named = set()
    for index, absence in enumerate(absences):
        players = {}
        for key, code in (("bowler", absence.bowler), ("substitute", absence.substitute)):
            if code and (bowler := lineups.bowler(code, place / index / key)):
                players[key] = bowler.player
                if (absence.date, key, code) in named:
                    (place / index / key).fault(f"{shown(code)} is given twice for that date")
                named.add((absence.date, key, code))
        if "bowler" in players:
            yield Out(absence.date, players["bowler"], players.get("substitute"))


def _awaits_make_up(match: MatchFacts, week: schema.Week) -> bool:
    is_put_off = match.postponed or night_of(week.date, match.date) > week.date
    return is_put_off and any(
        not side.games or any(game.total is None and game.status not in AWAY for game in side.games)
        for side in match.sides
        if not side.forfeit
    )


class _SeasonReader:
    """Turns the file's parts into facts, checking what each says about the others."""

    def __init__(self, rulebook: Rulebook, *, is_early_export: bool) -> None:
        self.rulebook = rulebook
        self.is_early_export = is_early_export
        self.ids = count(1)
        self.bowlers: dict[str, RegistrationFacts] = {}
        self.teams: dict[int, TeamFacts] = {}
        self.weeks: dict[int, WeekFacts] = {}
        self.players_by_uid: dict[UUID, int] = {}
        self.unconfirmed: set[int] = set()
        self.association_numbers: dict[int, str] = {}
        self.people: dict[int, Person] = {}
        self.captains: dict[int, int] = {}
        self.nights: list[Night] = []
        self.lineups = LineupReader(rulebook.first, self.bowlers)
        self.knows_every_team = True

    def read(self, lists: schema.Lists, top: Place) -> None:
        # A bowler or team that could not be read is one fault, not one more wherever it is named.
        for bowler, place in each_valid(schema.Bowler, lists.bowlers, top / "bowlers"):
            self._bowler(bowler, place)
        self.lineups.knows_every_bowler = len(self.bowlers) == len(lists.bowlers)
        for team, place in each_valid(schema.Team, lists.teams, top / "teams"):
            self._team(team, place)
        self.knows_every_team = len(self.teams) == len(lists.teams)
        for week, place in each_valid(schema.Week, lists.weeks, top / "weeks"):
            self._week(week, place)

    def facts(self) -> SeasonFacts:
        weeks, segment = dict(self.weeks), 1
        for number in sorted(weeks):  # A playoff starts no segment, whatever it says.
            segment = segment if weeks[number].terms.playoff else weeks[number].segment
            weeks[number] = weeks[number]._replace(segment=segment)
        return SeasonFacts(
            self.rulebook.first,
            [*self.teams.values()],
            [*self.bowlers.values()],
            [*weeks.values()],
            rule_changes=self.rulebook.changes,
        )

    def _bowler(self, bowler: schema.Bowler, place: Place) -> None:
        player, pins, games = next(self.ids), bowler.carried_pins, bowler.carried_games
        if bowler.id in self.bowlers:
            (place / "id").fault(f"there is already a bowler {shown(bowler.id)}")
        if pins > games * MAX_SCORE:
            (place / "carried_pins").fault(f"{pins:,} pins cannot be bowled in {games:,} carried games")
        if bowler.uid and self.players_by_uid.setdefault(bowler.uid, player) != player:
            (place / "uid").fault("another bowler has this uid")
        if bowler.needs_confirming:
            self.unconfirmed.add(player)
        if bowler.association_number:
            self.association_numbers[player] = bowler.association_number
        self.people[player] = Person(**bowler.model_dump(include=set(Person._fields)))
        facts = bowler.model_dump(include=set(RegistrationFacts._fields))
        self.bowlers[bowler.id] = RegistrationFacts(player=player, code=bowler.id, **facts)

    def _team(self, team: schema.Team, place: Place) -> None:
        if team.number in self.teams:
            (place / "number").fault(f"there is already a team {team.number}")
        self.teams[team.number] = TeamFacts(id=team.number, **team.model_dump(exclude={"roster", "captain"}))
        for index, code in enumerate(team.roster):
            member = place / "roster" / index
            if bowler := self.lineups.bowler(code, member):
                if bowler.team is not None:
                    member.fault(f"{shown(code)} is already on the roster of team {bowler.team}")
                self.bowlers[code] = bowler._replace(team=team.number, position=index + 1)
        if team.captain and team.captain not in team.roster:
            (place / "captain").fault(f"{shown(team.captain)} is not on the team’s roster")
        elif team.captain in self.bowlers:
            self.captains[team.number] = self.bowlers[team.captain].player

    def _week(self, week: schema.Week, place: Place) -> None:
        if week.number in self.weeks:
            (place / "number").fault(f"there is already a week {week.number}")
        terms = Terms(
            points_factor=week.points_factor,
            in_averages=week.in_averages,
            games=week.games,
            scoring=week.scoring,
            playoff=Playoff(**week.playoff.model_dump()) if week.playoff else None,
        )
        self.lineups.rules = self.rulebook.in_week(week.number).on(terms)
        if week.side_action:
            games = self.lineups.rules.games_per_night
            self.nights.append(Night(week.number, games, week.side_action, place / "side_action"))
        playing: set[int] = set()
        matches = each_valid(schema.Match, week.matches, place / "matches")
        self.weeks[week.number] = WeekFacts(
            id=week.number,
            number=week.number,
            date=week.date,
            matches=[self._match(match, week, at, playing) for match, at in matches],
            segment=week.segment,
            position_round=week.position_round,
            closed=week.closed,
            called_off=tuple(week.called_off),
            terms=terms,
        )

    def _match(self, match: schema.Match, week: schema.Week, place: Place, playing: set[int]) -> MatchFacts:
        if not match.sides:
            (place / "sides").fault("a match has two sides, or one for a bye")
        bowling: set[tuple[int, int]] = set()
        facts = MatchFacts(
            id=next(self.ids),
            lane=match.lane,
            sides=[
                self._side(side, place / "sides" / index, playing, bowling)
                for index, side in enumerate(match.sides)
            ],
            date=match.date,
            postponed=match.postponed,
            closed=bool(match.closed),
            for_place=match.for_place,
        )
        # An early export said so of each match that was closed, and nothing of one that was reopened.
        if match.closed is None and week.closed and not self.is_early_export:
            return facts._replace(closed=not _awaits_make_up(facts, week))
        return facts

    def _side(
        self, side: schema.Side, place: Place, playing: set[int], bowling: set[tuple[int, int]]
    ) -> SideFacts:
        if side.team not in self.teams and self.knows_every_team:
            (place / "team").fault(f"no team {side.team}")
        elif side.team in playing:
            (place / "team").fault(f"team {side.team} is in this week twice")
        playing.add(side.team)
        if side.forfeit and side.lineup:
            place.fault("give a lineup or a forfeit, not both")
        if side.lineup_before_forfeit is not None and not side.forfeit:
            (place / "lineup_before_forfeit").fault("only for a side that forfeits")
        key = "lineup_before_forfeit" if side.forfeit else "lineup"
        facts = SideFacts(
            id=next(self.ids),
            team=self.teams.get(side.team, TeamFacts(id=side.team, number=side.team, name="")),
            games=self.lineups.read(getattr(side, key) or [], place / key, side.team, bowling),
            forfeit=side.forfeit,
            handicap_overrides=self._handicaps(side.handicap_overrides, place / "handicap_overrides"),
            extras=self.lineups.read_rows(
                side.extras, place / "extras", side.team, bowling, first=MAX_LINEUP + 1
            ),
            tie_break=side.tie_break,
            roster=None if side.roster is None else self._roster(side.roster, place / "roster"),
        )
        if override := side.points_override:
            return facts._replace(points_override=override.points, points_reason=override.reason)
        return facts

    def _roster(self, codes: list[str], place: Place) -> list[int]:
        bowlers = (self.lineups.bowler(code, place / index) for index, code in enumerate(codes))
        return list(dict.fromkeys(bowler.player for bowler in bowlers if bowler))

    def _handicaps(self, given: list[schema.HandicapOverride], place: Place) -> dict[int, Override]:
        overrides: dict[int, Override] = {}
        for index, each in enumerate(given):
            if bowler := self.lineups.bowler(each.bowler, place / index / "bowler"):
                if bowler.player in overrides:
                    (place / index / "bowler").fault(f"{shown(bowler.code)} already has an override")
                overrides[bowler.player] = Override(each.handicap, each.reason)
        return overrides
