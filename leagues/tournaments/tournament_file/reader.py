"""Check a tournament file and read it. Nothing here touches the database."""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import truediv
from typing import Any
from uuid import UUID

from leagues.exchange.season_file.faults import FaultyFile, Place, shown
from leagues.exchange.season_file.headings import check_format, read_rules
from leagues.exchange.season_file.money import check_ledger, read_amount, read_lines
from leagues.exchange.season_file.parsing import parse, text_of
from leagues.exchange.season_file.people import Person
from leagues.exchange.season_file.pots import PotReader, each_pot, read_prizes, read_unit
from leagues.exchange.season_file.validating import each_valid, validated
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import TOURNAMENT_KINDS
from leagues.rules.pots.checks import Fault
from leagues.rules.pots.facts import PotFacts
from leagues.rules.settings import Rules
from leagues.rules.wording.phrases import counted
from leagues.tournaments.rules.checks import event_faults, faults_of, size_faults
from leagues.tournaments.rules.facts import (
    HANDICAP_SETTINGS,
    SERIES,
    AllEventsFacts,
    BowlerFacts,
    Cell,
    EntryFacts,
    EventFacts,
    Fee,
    Purse,
    SquadFacts,
    TournamentFacts,
)
from leagues.tournaments.rules.results import handicaps_of
from leagues.tournaments.tournament_file import schema
from leagues.tournaments.tournament_file.contents import (
    FORMAT,
    QUALIFYING,
    SETTINGS,
    VERSION,
    GameDetail,
    GameKey,
    TournamentFile,
)
from leagues.tournaments.tournament_file.games import ReadGame, read_game, read_team_total
from leagues.tournaments.tournament_file.stages import StageReader, bare_stage


def read_tournament_file(data: bytes) -> TournamentFile:
    """The tournament in a file. Raises FaultyFile, which names the path of each fault."""
    document, top = parse(text_of(data)), Place()
    check_format(document, top, FORMAT, VERSION)
    heading = validated(schema.Heading, document, top)
    rules = _rules(document.get("rules"), top / "rules")
    if not heading:
        raise FaultyFile(top.faults)
    reader = _Reader(heading, rules, top)
    facts = reader.facts()
    _check_requests(heading.requests, top / "requests")
    ledger = read_lines(heading.ledger, top / "ledger", reader.currency, reader.pots.player, ())
    check_ledger(ledger, TOURNAMENT_KINDS, top / "ledger")
    top.raise_faults()
    settings = heading.model_dump(include={name.removeprefix("is_") for name in SETTINGS}, by_alias=True)
    return TournamentFile(
        slug=heading.slug,
        facts=facts,
        currency=reader.currency,
        settings={name: value for name, value in settings.items() if value is not None},
        details=reader.details,
        uids={player: uid for uid, player in reader.players_by_uid.items()},
        people=reader.people,
        contacts=reader.contacts,
        requests=[each.model_dump() for each in heading.requests],
        ledger=ledger,
    )


def _rules(values: Any, place: Place) -> Rules:
    rules, usual = read_rules(values, place), Rules().to_dict()
    for name in (values or {}).keys() - {*HANDICAP_SETTINGS, "scoring"}:
        if rules.to_dict()[name] != usual[name]:
            (place / name).fault("only a league has this setting")
    return rules


def _check_requests(requests: list[schema.Request], place: Place) -> None:
    for index, request in enumerate(requests):
        if any(seat >= len(request.bowlers) for wanted in request.places for seat in wanted.seats):
            (place / index / "places").fault("a seat must be a place in its list of bowlers, from 0")


def _report(faults: Iterable[Fault], place: Place) -> None:
    for path, text in faults:
        reduce(truediv, path, place).fault(text)


class _Reader:
    """Each step stops at its faults, as the next one rests on it."""

    def __init__(self, heading: schema.Heading, rules: Rules, top: Place) -> None:
        self.heading, self.rules, self.top = heading, rules, top
        self.currency = Currency(heading.currency, heading.decimals)
        self.details: dict[GameKey, GameDetail] = {}
        self.players_by_uid: dict[UUID, int] = {}
        self.contacts: dict[int, str] = {}
        self.people: dict[int, Person] = {}
        self.bowlers = self._bowlers()
        top.raise_faults()
        juniors = {player for player, person in self.people.items() if person.junior}
        self.pots = PotReader(
            self.currency, {each.code: each.player for each in self.bowlers.values()}, juniors
        )

    def facts(self) -> TournamentFacts:
        heading, top = self.heading, self.top
        given = list(each_valid(schema.Event, heading.events, top / "events"))
        _check_unique(((event.key, place / "key") for event, place in given), "an event")
        events = [self._event(event, place) for event, place in given]
        facts = TournamentFacts(
            heading.name, heading.date, self.rules, self.bowlers, events, self._all_events()
        )
        top.raise_faults()
        _report(size_faults(facts), top)
        top.raise_faults()
        _report(faults_of(facts), top)
        top.raise_faults()
        events = [self._with_stages(facts, event, *each) for event, each in zip(events, given, strict=True)]
        facts = facts._replace(events=events, pots=self._pots(events))
        top.raise_faults()
        _report(faults_of(facts), top)
        return facts

    def _bowlers(self) -> dict[int, BowlerFacts]:
        given = list(each_valid(schema.Bowler, self.heading.bowlers, self.top / "bowlers"))
        _check_unique(((bowler.id, place / "id") for bowler, place in given), "a bowler")
        bowlers = {}
        for player, (each, place) in enumerate(given, 1):
            if each.uid and self.players_by_uid.setdefault(each.uid, player) != player:
                (place / "uid").fault("another bowler has this uid")
            self.people[player], self.contacts[player] = Person(each.junior, each.asks_privacy), each.contact
            own = each.model_dump(include={"name", "average", "average_source", "division"})
            bowlers[player] = BowlerFacts(player, each.id, is_checked_in=each.checked_in, **own)
        return bowlers

    def _purse(self, given: schema.Purse, place: Place) -> Purse:
        def amount(text: str, at: Place) -> int:
            return read_amount(self.currency.read, text, at) or 0

        if not (unit := read_unit(given.unit, self.currency, place / "unit")):
            (place / "unit").fault("prizes cannot be rounded to nothing")
        return Purse(
            fee=Fee(*(amount(getattr(given.fee, part), place / "fee" / part) for part in Fee._fields)),
            added=amount(given.added, place / "added"),
            ratio=given.ratio,
            prizes=read_prizes(given.prizes, self.currency, place / "prizes"),
            division_prizes={
                name: read_prizes(own, self.currency, place / "division_prizes" / name)
                for name, own in given.division_prizes.items()
            },
            unit=unit,
            rounding=given.rounding,
        )

    def _all_events(self) -> AllEventsFacts | None:
        place = self.top / "all_events"
        if self.heading.all_events is None or not (
            given := validated(schema.AllEvents, self.heading.all_events, place)
        ):
            return None
        players = (
            None if given.bowlers is None else frozenset(self._players(given.bowlers, place / "bowlers"))
        )
        return AllEventsFacts(given.events, players, given.handicap, self._purse(given, place))

    def _players(self, codes: list[str], place: Place) -> list[int]:
        return [self.pots.player(code, place / index) or 0 for index, code in enumerate(codes)]

    def _event(self, given: schema.Event, place: Place) -> EventFacts:
        """With no stages yet."""
        _check_unique(
            ((each.key, place / "squads" / at / "key") for at, each in enumerate(given.squads)), "a squad"
        )
        event = EventFacts(
            key=given.key,
            name=given.name,
            team_size=given.team_size,
            game_count=given.games,
            has_handicap=given.handicap,
            is_baker=given.baker,
            scoring=given.scoring or self.rules.scoring,
            is_closed=given.closed,
            purse=self._purse(given, place),
            squads=[SquadFacts(**squad.model_dump()) for squad in given.squads],
        )
        entries = list(each_valid(schema.Entry, given.entries, place / "entries"))
        _check_unique(((entry.id, at / "id") for entry, at in entries), "an entry")
        return event._replace(entries=[self._entry(event, entry, at) for entry, at in entries])

    def _entry(self, event: EventFacts, given: schema.Entry, place: Place) -> EntryFacts:
        players = self._players(given.bowlers, place / "bowlers")
        if given.squad and not event.squad(given.squad):
            (place / "squad").fault(f"no squad {shown(given.squad)}")
        if given.games and len(given.games) != event.lines and len(players) == event.team_size:
            needed = (
                "one list for the team" if event.is_baker else f"a list for each of its {event.team_size}"
            )
            (place / "games").fault(
                f"it has {counted(len(given.games), 'list')} of games, but needs {needed}"
            )
        lines: list[list[Cell]] = []
        for line, games in enumerate(given.games):
            at = place / "games" / line
            if len(games) != event.game_count:
                hint = ": write null for a game not bowled" * (len(games) < event.game_count)
                at.fault(
                    f"the event has {counted(event.game_count, 'game')}, but there are {len(games)}{hint}"
                )
            read = [
                read_game(each, event, players, self.pots.player, at / index)
                for index, each in enumerate(games)
            ]
            self._keep_details(GameKey(event.key, QUALIFYING, given.id, line, 0), dict(enumerate(read, 1)))
            lines.append([game.cell for game in read])
        return EntryFacts(
            given.id,
            players,
            lines,
            given.name,
            given.division,
            given.squad or "",
            given.lane,
            given.withdrawn,
        )

    def _keep_details(self, line: GameKey, games: Mapping[int, ReadGame]) -> None:
        self.details |= {
            line._replace(number=number): game.detail for number, game in games.items() if game.detail
        }

    def _with_stages(
        self, facts: TournamentFacts, event: EventFacts, given: schema.Event, place: Place
    ) -> EventFacts:
        orders = {entry.code: entry.bowlers for entry in event.entries}

        def read_one(value: Any, code: str, at: Place) -> ReadGame:
            if event.lines > 1:
                return read_team_total(value, event, at)
            return read_game(value, event, orders[code], self.pots.player, at)

        faults_before = len(place.faults)
        for number, (stage, at) in enumerate(each_valid(schema.Stage, given.stages, place / "stages"), 1):
            event = event._replace(stages=[*event.stages, bare_stage(stage)])
            if len(place.faults) == faults_before:
                _report(event_faults(facts, event), place)
            if len(place.faults) > faults_before:
                break
            played, games = StageReader(event, handicaps_of(facts), at).read(stage, read_one)
            event = event._replace(stages=[*event.stages[:-1], played])
            for code, own in games.items():
                self._keep_details(GameKey(event.key, number, code, 0, 0), own)
        return event

    def _pots(self, events: list[EventFacts]) -> list[PotFacts]:
        lengths = {event.key: event.game_count for event in events if not event.is_baker}
        pots = []
        for given, place in each_pot(schema.Pot, self.heading.side_action, self.top / "side_action"):
            if unknown := [key for key in given.events if key not in lengths]:
                (place / "events").fault(
                    f"no event {shown(unknown[0])} in which bowlers have games of their own"
                )
                continue
            pot = self.pots.pot(given, place, sum(lengths[key] for key in given.events or lengths), SERIES)
            pots.append(
                pot._replace(terms=pot.terms._replace(events=tuple(given.events), squad=given.squad or ""))
            )
        return pots


def _check_unique(keys: Iterable[tuple[str, Place]], what: str) -> None:
    seen = set()
    for key, place in keys:
        if key in seen:
            place.fault(f"there is already {what} {shown(key)}")
        seen.add(key)
