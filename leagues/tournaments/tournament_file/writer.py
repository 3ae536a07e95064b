"""Write a stored tournament as a tournament file. Optional keys appear only where they say something."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q

from leagues.core.queries.books import read_ledger
from leagues.core.queries.games import record_of, rolls_by_game
from leagues.core.queries.isolation import at_one_moment
from leagues.exchange.season_file.contents import EXPORTED_BY, unless_empty
from leagues.exchange.season_file.layout import laid_out
from leagues.exchange.season_file.money import write_line
from leagues.exchange.season_file.people import Person
from leagues.exchange.season_file.pots import usual_unit, write_pot
from leagues.models import BakerTurn, Game, Roll, Tournament
from leagues.rules.baker import Turn
from leagues.rules.facts import INJURED, PARTIAL
from leagues.tournaments.queries.facts import read_tournament, rules_column
from leagues.tournaments.queries.results import currency_of
from leagues.tournaments.rules.events import EventResult
from leagues.tournaments.rules.facts import (
    AllEventsFacts,
    BowlerFacts,
    Cell,
    EntryFacts,
    EventFacts,
    Purse,
    SquadFacts,
    StageFacts,
    TournamentFacts,
)
from leagues.tournaments.rules.results import tournament_result
from leagues.tournaments.tournament_file.contents import (
    FORMAT,
    QUALIFYING,
    SETTINGS,
    VERSION,
    GameDetail,
    GameKey,
    TournamentFile,
)
from leagues.tournaments.tournament_file.games import write_game
from leagues.tournaments.tournament_file.stages import as_lists

Json = dict[str, Any]


def export_tournament(tournament: Tournament) -> str:
    """It has all that only directors may see."""
    return write_tournament_file(stored_tournament(tournament.pk))


@at_one_moment()
def stored_tournament(tournament_id: int) -> TournamentFile:
    row, facts = Tournament.objects.get(pk=tournament_id), read_tournament(tournament_id)
    people = list(
        row.entrants.values_list("player", "player__uid", "player__is_junior", "player__asks_privacy")
    )
    games = Game.objects.filter(entry__event__tournament=row)
    has_rolls = Exists(Roll.objects.filter(game=OuterRef("pk")))
    detailed = games.filter(has_rolls | Q(is_baker=True) | Q(status__in=[PARTIAL, INJURED]))
    rolls, turns = rolls_by_game(detailed), defaultdict(list)
    for game, *turn in BakerTurn.objects.filter(game__in=detailed).values_list("game", *Turn._fields):
        turns[game].append(Turn(*turn))
    return TournamentFile(
        slug=row.slug,
        facts=facts,
        currency=currency_of(row),
        settings={name: getattr(row, name) for name in SETTINGS},
        details={
            key: GameDetail(record_of(game, rolls.get(game.pk, ())), turns[game.pk])
            for key, game in keyed_games(facts, list(detailed)).items()
        },
        uids={player: uid for player, uid, *_ in people},
        people={player: Person(junior, asks_privacy) for player, _, junior, asks_privacy in people},
        contacts=dict(row.entrants.values_list("player", "contact")),
        requests=[
            {**each}
            for each in row.entry_requests.values("team_name", "bowlers", "places", "note", "sent_at")
        ],
        ledger=read_ledger(row),
    )


def keyed_games(facts: TournamentFacts, games: Sequence[Game]) -> dict[GameKey, Game]:
    """`facts` are as they are stored."""
    entries = {entry.id: (event, entry) for event in facts.events for entry in event.entries}
    stages = {stage.id: number for event in facts.events for number, stage in enumerate(event.stages, 1)}
    keyed = {}
    for game in games:
        event, entry = entries[game.entry_id or 0]
        line = 0 if game.is_baker else entry.bowlers.index(game.player_id)
        keyed[
            GameKey(event.key, stages.get(game.stage_id or 0, QUALIFYING), entry.code, line, game.number)
        ] = game
    return keyed


def write_tournament_file(file: TournamentFile) -> str:
    writer, facts = _Writer(file), file.facts
    juniors = {player for player, person in file.people.items() if person.junior}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "exported_by": EXPORTED_BY,
        "name": facts.name,
        "slug": file.slug,
        "date": facts.date.isoformat(),
        **{name.removeprefix("is_"): value for name, value in file.settings.items()},
        "currency": file.currency.code,
        "decimals": file.currency.digits,
        "rules": rules_column(facts.rules),
        "bowlers": list(map(writer.bowler, facts.bowlers.values())),
        "events": list(map(writer.event, tournament_result(facts._replace(pots=())).events.values())),
        **unless_empty(
            all_events=facts.all_events and writer.all_events(facts.all_events),
            side_action=[write_pot(pot, file.currency, writer.codes, juniors) for pot in facts.pots],
            requests=[each | {"sent_at": each["sent_at"].isoformat()} for each in file.requests],
            ledger=[write_line(line, file.currency, writer.codes) for line in file.ledger],
        ),
    }
    return laid_out(document)


def _unless_usual(facts: SquadFacts | StageFacts, *apart: str) -> Json:
    usual = facts._field_defaults
    values = {name: value for name, value in facts._asdict().items() if name not in ("id", *apart)}
    return {
        name: value for name, value in values.items() if value != usual.get(name) and value not in ([], ())
    }


class _Writer:
    def __init__(self, file: TournamentFile) -> None:
        self.file, self.currency = file, file.currency
        self.codes = {player: bowler.code for player, bowler in file.facts.bowlers.items()}

    def bowler(self, bowler: BowlerFacts) -> Json:
        average = {} if bowler.average is None else {"average": bowler.average}
        return {"id": bowler.code, "name": bowler.name, **average} | unless_empty(
            average_source=bowler.average_source,
            contact=self.file.contacts.get(bowler.player),
            division=bowler.division,
            checked_in=bowler.is_checked_in,
            uid=str(self.file.uids.get(bowler.player, "")),
            **self.file.people.get(bowler.player, Person())._asdict(),
        )

    def all_events(self, terms: AllEventsFacts) -> Json:
        written = {"events": list(terms.events), "handicap": terms.has_handicap, **self._purse(terms.purse)}
        if terms.bowlers is not None:
            written["bowlers"] = [code for player, code in self.codes.items() if player in terms.bowlers]
        return written

    def event(self, result: EventResult) -> Json:
        event = result.facts
        return {
            "key": event.key,
            "name": event.name,
            "team_size": event.team_size,
            "games": event.game_count,
            "handicap": event.has_handicap,
            "scoring": event.scoring,
            **unless_empty(baker=event.is_baker, closed=event.is_closed),
            **self._purse(event.purse),
            **unless_empty(squads=list(map(self._squad, event.squads))),
            "entries": [self._entry(event, entry) for entry in event.entries],
            **unless_empty(
                stages=[self._stage(result, number) for number in range(1, len(event.stages) + 1)]
            ),
        }

    def _purse(self, purse: Purse) -> Json:
        plain, place = self.currency.plain, self.currency.plain_place
        return unless_empty(
            fee={part: plain(amount) for part, amount in purse.fee._asdict().items() if amount},
            added=purse.added and plain(purse.added),
            ratio=purse.ratio,
            prizes=list(map(place, purse.prizes)),
            division_prizes={
                name: list(map(place, own)) for name, own in sorted(purse.division_prizes.items())
            },
            unit=purse.unit != usual_unit(self.currency) and plain(purse.unit),
            rounding=purse.rounding,
        )

    def _squad(self, squad: SquadFacts) -> Json:
        return _unless_usual(squad, "date", "time") | unless_empty(
            date=squad.date and squad.date.isoformat(), time=squad.time and f"{squad.time:%H:%M}"
        )

    def _entry(self, event: EventFacts, entry: EntryFacts) -> Json:
        games = [
            list(
                self._games(
                    event,
                    entry,
                    GameKey(event.key, QUALIFYING, entry.code, line, 0),
                    dict(enumerate(cells, 1)),
                ).values()
            )
            for line, cells in enumerate(entry.games)
        ]
        return {"id": entry.code, "bowlers": [self.codes[player] for player in entry.bowlers]} | unless_empty(
            name=entry.name,
            division=entry.division,
            squad=entry.squad,
            lane=entry.lane,
            withdrawn=entry.is_withdrawn,
            games=games,
        )

    def _games(
        self, event: EventFacts, entry: EntryFacts, line: GameKey, cells: Mapping[int, Cell]
    ) -> dict[int, object]:
        details = self.file.details
        return {
            number: write_game(
                cell, details.get(line._replace(number=number)), event, entry.bowlers, self.codes
            )
            for number, cell in cells.items()
        }

    def _stage(self, result: EventResult, number: int) -> Json:
        event, stage = result.facts, result.facts.stages[number - 1]
        played = [division.stages[number - 1] for division in result.divisions]
        lists, games = as_lists(stage, played), dict[str, object]()
        for code in (code for code in stage.seeds if stage.games.get(code)):
            line = GameKey(event.key, number, code, 0, 0)
            own = self._games(event, result.entries[code].facts, line, stage.games[code])
            games[code] = (
                [own.get(each) for each in lists[code]]
                if lists
                else {str(each): own[each] for each in sorted(own)}
            )
        winners = [{"game": game, "entry": entry} for game, entry in stage.roll_off_winners]
        written = _unless_usual(stage, "games", "roll_off_winners") | unless_empty(roll_off_winners=winners)
        # Its missed games are marked, so a null is always one that is still to be bowled.
        return written | ({"closed": False, "games": games} if games else {})
