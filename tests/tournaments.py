"""Short ways to write a tournament as facts, and to store one."""

from datetime import date

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.scores import write_records
from leagues.core.services.writing import Scope, changing
from leagues.models import Player, Tournament
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import PlacePrize
from leagues.rules.settings import Rules
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import (
    BowlerFacts,
    EntryFacts,
    EventFacts,
    Purse,
    StageFacts,
    TournamentFacts,
)
from leagues.tournaments.rules.results import tournament_result
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.scores import Box, qualifying_games, write_stage
from leagues.tournaments.services.seating import record_of
from leagues.tournaments.services.storing import store_tournament

DAY = date(2027, 4, 10)


def purse(*prizes, **more):
    """A prize is in cents, or a percentage such as "60%"."""
    return Purse(prizes=tuple(map(PlacePrize.from_json, prizes)), **more)


def singles(*scores, key="singles", **more):
    """Entry "s1" is player 1's, and so on. Each has a list of games, or just one."""
    lines = [each if isinstance(each, list) else [each] for each in scores]
    entries = [EntryFacts(f"s{player}", [player], [games]) for player, games in enumerate(lines, 1)]
    more = {"game_count": len(lines[0]) if lines else 3, "entries": entries} | more
    return EventFacts(key, more.pop("name", key.capitalize()), **more)


def in_squad(event, squad, *lanes):
    """With that as its only squad, and its entries on these lanes of it."""
    placed = zip(event.entries, lanes, strict=True)
    entries = [each._replace(squad=squad.key, lane=lane) for each, lane in placed]
    return event._replace(squads=[squad], entries=entries)


def stage(kind, keep, games=None, **more):
    """`games` gives each entry's as a list from game 1, or else by number. Those who have any are seeded."""
    numbered = {
        entry: own if isinstance(own, dict) else dict(enumerate(own, 1))
        for entry, own in (games or {}).items()
    }
    return StageFacts(kind, keep, **{"seeds": list(numbered), "games": numbered} | more)


def facts(*events, averages=None, rules=None, **more):
    """Its bowlers are those of its entries: "Bowler 1" and so on, with no average unless one is given."""
    players = sorted({player for event in events for entry in event.entries for player in entry.bowlers})
    averages = averages or {}
    bowlers = {each: BowlerFacts(each, f"b{each}", f"Bowler {each}", averages.get(each)) for each in players}
    return TournamentFacts("Spring Open", DAY, Rules(**rules or {}), bowlers, events)._replace(**more)


def result(*events, **more):
    return tournament_result(facts(*events, **more))


def stored(whole, *, director=None, currency="USD", **columns):
    """Store these facts, with a new player for each bowler. It is public unless `columns` say not."""
    players = Player.objects.bulk_create(Player(name=each.name) for each in whole.bowlers.values())
    ids = {old: player.pk for old, player in zip(whole.bowlers, players, strict=True)}
    tournament = Tournament(**{"is_public": True} | columns)
    with changing(Scope(), actor=COMMAND_LINE, action="tournament") as write:
        store_tournament(write, tournament, whole.with_players(ids), Currency(currency))
    tournament.directors.add(*filter(None, [director]))
    return Tournament.objects.get(pk=tournament.pk)


def player_of(tournament, code):
    return tournament.entrants.get(code=code).player


def change(tournament, rows, actor=COMMAND_LINE, **columns):
    """Update these rows in a write, or with no `columns` delete them."""
    with changing_tournament(tournament, actor=actor, action="event") as (write, _):
        rows.update(**columns) if columns else rows.delete()
    return write.change


def score(tournament, games, *, key="singles", stage=None, actor=COMMAND_LINE):
    """`games` is by (entry, number) or (entry, number, line). `stage` counts from 1."""
    cells = {Box(*box): cell for box, cell in games.items()}
    event_id = result_of(tournament).event(key).facts.id
    with changing_tournament(tournament, actor=actor, action="score", event=event_id) as (write, now):
        event = now.event(key)
        if stage:
            write_stage(write, now.facts, event, event.facts.stages[stage - 1], cells)
        else:
            rows = qualifying_games(event, cells).items()
            write_records(write, {game: record_of(game.player_id, cells[box]) for box, game in rows})
    return write.change
