"""Generate a believable tournament, the same for the same seed."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import cycle
from random import Random

from leagues.demo.generated.season import TEAM_NAMES, Person
from leagues.demo.generated.simulator import bowl_game, typed_total
from leagues.rules.match.record import GameRecord
from leagues.rules.money.amounts import USUAL_CURRENCY, Currency
from leagues.rules.money.facts import PAYMENT, MoneyLine, PlacePrize
from leagues.rules.playoffs.plan import KNOCKOUT, STEPLADDER
from leagues.rules.pots.dealing import dealt
from leagues.rules.pots.facts import BRACKETS, PotFacts, PotTerms
from leagues.rules.settings import Rules
from leagues.tournaments.rules.books import tournament_books
from leagues.tournaments.rules.events import event_result
from leagues.tournaments.rules.facts import (
    ROUND_ROBIN,
    AllEventsFacts,
    BowlerFacts,
    Cell,
    EntryFacts,
    EventFacts,
    Fee,
    Purse,
    SquadFacts,
    StageFacts,
    TournamentFacts,
)
from leagues.tournaments.rules.results import handicaps_of, tournament_result
from leagues.tournaments.rules.stages import StageResult
from leagues.tournaments.tournament_file.contents import QUALIFYING, GameDetail, GameKey, TournamentFile

_SHARES = tuple(PlacePrize(percent=Decimal(each)) for each in (35, 25, 18, 12, 10))
_PURSE = Purse(Fee(prizes=1500, lineage=900, expenses=100), prizes=_SHARES, unit=100)
_ON_A_LANE = 4
_BRACKETS = PotTerms(
    "brackets",
    "Singles brackets",
    BRACKETS,
    500,
    (PlacePrize(2500), PlacePrize(1000)),
    True,
    events=("singles",),
)


def generate_tournament(people: Sequence[Person], *, slug: str, today: datetime.date) -> TournamentFile:
    """Doubles are over, singles are at the final of their stepladder, and a Baker event is on the lanes."""
    chance = Random(slug)
    bowlers = bowlers_from(people)
    facts = TournamentFacts("Maple Lanes Open (demo)", today, Rules(), bowlers)
    doubles = _in_a_squad(bowled_event("Doubles", 2, bowlers, chance), 9)
    singles = _in_a_squad(bowled_event("Singles", 1, bowlers, chance), 12)
    singles = singles._replace(
        stages=[StageFacts(ROUND_ROBIN, 6, carry=True, position_round=True), StageFacts(STEPLADDER, 4)]
    )

    def pins(code: str) -> Cell:
        [player] = next(entry.bowlers for entry in singles.entries if entry.code == code)
        return typed_total(chance, bowlers[player].average or 0)

    steps = bowled_on(singles, handicaps_of(facts), pins, chance)
    singles = next(step for step in steps if any(2 in own for own in step.stages[-1].games.values()))
    baker, details = _baker_under_way(bowlers, chance)
    sold = PotFacts(
        _BRACKETS, {player: chance.randint(1, 3) for player in list(bowlers)[::2]}, is_selling=False
    )
    facts = facts._replace(
        events=[doubles, singles, _in_a_squad(baker, 16)],
        all_events=AllEventsFacts(["doubles", "singles"], purse=_PURSE._replace(fee=Fee(prizes=500))),
        pots=[dealt(sold, 7, {player: each.code for player, each in bowlers.items()})],
    )
    return TournamentFile(
        slug=slug,
        facts=facts,
        ledger=_fees_paid(facts),
        currency=Currency(USUAL_CURRENCY),
        settings={"is_public": True, "centre": "Maple Lanes"},
        details=details,
        uids={player: person.uid for player, person in enumerate(people, 1)},
    )


def _fees_paid(facts: TournamentFacts) -> list[MoneyLine]:
    accounts = tournament_books(tournament_result(facts), ()).accounts
    return [
        MoneyLine(number, facts.date, PAYMENT, account.fees, player)
        for number, (player, account) in enumerate(accounts.items(), 1)
    ]


def bowlers_from(people: Sequence[Person]) -> dict[int, BowlerFacts]:
    return {
        player: BowlerFacts(player, f"b{player}", person.name, round(person.ability), is_checked_in=True)
        for player, person in enumerate(people, 1)
    }


def bowled_event(name: str, size: int, bowlers: Mapping[int, BowlerFacts], chance: Random) -> EventFacts:
    """A closed event of three games. Any who are too few for a last team are left out."""
    entries = [
        entry._replace(
            games=[
                [typed_total(chance, bowlers[each].average or 0) for _ in range(3)] for each in entry.bowlers
            ]
        )
        for entry in _entries(size, bowlers, chance)
    ]
    return EventFacts(name.lower(), name, size, is_closed=True, purse=_PURSE, entries=entries)


def bowled_on(
    event: EventFacts, handicaps: Mapping[int, int], pins: Callable[[str], Cell], chance: Random
) -> Iterator[EventFacts]:
    """A closed event after each further step of its stages, to their end. `pins` gives an entry a game."""
    for index in range(len(event.stages)):
        while True:
            played = [division.stages[index] for division in event_result(event, handicaps).divisions]
            stage = _next_step(event.stages[index], played, pins, chance)
            if stage == event.stages[index]:
                break
            event = event._replace(stages=[*event.stages[:index], stage, *event.stages[index + 1 :]])
            yield event


def _next_step(
    stage: StageFacts, played: Sequence[StageResult], pins: Callable[[str], Cell], chance: Random
) -> StageFacts:
    cuts = [each.cut for each in played if each.cut]
    if not stage.seeds and any(cut.needs_roll_off for cut in cuts):
        return stage._replace(
            roll_off=[code for cut in cuts for code in chance.sample(cut.level, len(cut.level))]
        )
    if not stage.seeds:
        return stage._replace(seeds=[code for cut in cuts for code in cut.due])
    bouts = [bout for each in played for bout in each.bouts]
    if tied := [bout for bout in bouts if stage.is_bouts and bout.awaits_roll_off]:
        winners = [[bout.games[-1].number, chance.choice(bout.entries)] for bout in tied]
        return stage._replace(roll_off_winners=[*stage.roll_off_winners, *winners])
    games = {code: dict(own) for code, own in stage.games.items()}
    for code, number in sorted(game for each in played for game in each.open_games):
        if number not in games.setdefault(code, {}):
            games[code][number] = pins(code)
    last = [code for each in played for code in each.last_round_order]
    return stage._replace(games=games, position_order=last if stage.position_round else ())


def _entries(size: int, bowlers: Mapping[int, BowlerFacts], chance: Random) -> list[EntryFacts]:
    order = chance.sample(list(bowlers), len(bowlers))
    starts = range(0, len(order) - size + 1, size)
    return [EntryFacts(f"e{number}", order[at : at + size]) for number, at in enumerate(starts, 1)]


def _in_a_squad(event: EventFacts, hour: int) -> EventFacts:
    each_lane = max(_ON_A_LANE // event.team_size, 1)
    entries = [each._replace(squad="a", lane=at // each_lane + 1) for at, each in enumerate(event.entries)]
    squad = SquadFacts("a", "Squad A", time=datetime.time(hour), last_lane=entries[-1].lane or 1)
    return event._replace(squads=[squad], entries=entries)


def _baker_under_way(
    bowlers: Mapping[int, BowlerFacts], chance: Random
) -> tuple[EventFacts, dict[GameKey, GameDetail]]:
    """Each team is part of the way through its third game of four."""
    entries, details = [], {}
    for entry, name in zip(_entries(5, bowlers, chance), cycle(TEAM_NAMES), strict=False):
        average = sum(bowlers[player].average or 0 for player in entry.bowlers) / len(entry.bowlers)
        games = [bowl_game(chance, average, frames=frames) for frames in (10, 10, chance.randint(3, 7))]
        records = [GameRecord(entry.bowlers[0], rolls=game.rolls).checked("standard") for game in games]
        entries.append(entry._replace(name=name, games=[[*(record.total for record in records), None]]))
        for number, record in enumerate(records, 1):
            details[GameKey("baker", QUALIFYING, entry.code, 0, number)] = GameDetail(record)
    stages = [StageFacts(KNOCKOUT, 4, best_of=7)]
    return EventFacts(
        "baker", "Baker teams", 5, 4, is_baker=True, purse=_PURSE, stages=stages, entries=entries
    ), details
