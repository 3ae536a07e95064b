"""Store a whole tournament from its file, all or nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from leagues.core.queries.rows import in_batches
from leagues.core.services.ledger import check_currency
from leagues.core.services.scores import fill_game, in_order_of_play
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.exchange.services.file_players import (
    erased_among,
    erasing_mask,
    find_players,
    mark_private,
    secretary_of,
)
from leagues.exchange.services.file_pots import Dealer, what_is_replaced
from leagues.exchange.services.season_backups import backed_up_first
from leagues.exchange.services.season_books import extend_ledger
from leagues.exchange.services.season_files import MOST_GAMES_LOGGED
from leagues.models import BakerTurn, EntryRequest, EventEntry, Game, Roll, Sheet, Side, TeamTotal, Tournament
from leagues.models.money import DUES
from leagues.models.players import erased_code
from leagues.rules.facts import BOWLED
from leagues.rules.pots.facts import PotFacts
from leagues.setup.services.players import forget_unused
from leagues.tournaments.queries.facts import read_tournament
from leagues.tournaments.queries.pots import has_score
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.rules.pot_groups import Seats
from leagues.tournaments.services.storing import store_new_pots, store_tournament
from leagues.tournaments.tournament_file.contents import TournamentFile
from leagues.tournaments.tournament_file.writer import keyed_games

_BATCH = 2000


def import_tournament(
    *,
    file: TournamentFile,
    actor: Actor,
    replace: bool = False,
    tell_of_backup: Callable[[Path], object] = lambda path: None,
) -> Tournament:
    """A file with no slug gets a free one. A director's reaches only their own bowlers; the rest are new.

    A replaced tournament keeps its directors, its history and its ledger. If it is too large to be reverted
    from the log, the site is backed up first.
    """
    existing = Tournament.objects.filter(slug=file.slug).first()
    if existing and not replace:
        raise Refused(
            Code.TAKEN,
            f"slug: there is already a tournament {file.slug} ({existing}). "
            "Use --replace to overwrite it, or give the file another slug.",
        )
    is_large = (
        existing is not None
        and max(result_of(existing).facts.qualifying_games, file.facts.qualifying_games) > MOST_GAMES_LOGGED
    )
    if not is_large or actor.is_trial:
        return _import(file, existing, actor, is_large=is_large)
    with backed_up_first() as backup:
        tournament = _import(file, existing, actor, is_large=True)
    tell_of_backup(backup)
    return tournament


def _import(file: TournamentFile, existing: Tournament | None, actor: Actor, *, is_large: bool) -> Tournament:
    bowlers = existing.entrants.values_list("player", flat=True) if existing else ()
    scope = Scope(
        tournament=existing.pk if existing else None, players=tuple(bowlers), without_games=is_large
    )
    with changing(scope, actor=actor, action="import tournament", kind=Kind.UPKEEP) as write:
        tournament = write.current(existing) if existing else Tournament(slug=file.slug)
        if is_large and existing and tournament.revision != existing.revision:
            raise Refused(Code.STALE, "The tournament changed while the site was being backed up. Try again.")
        file = _without_erased(file, secretary_of(actor))
        former = (
            {row.code: row.player for row in existing.entrants.select_related("player")} if existing else {}
        )
        players = find_players(list(file.facts.bowlers.values()), file.uids, former, secretary_of(actor))
        ids = {bowler: player.pk for bowler, player in players.items()}
        facts, former_pots = file.facts.with_players(ids), result_of(existing).facts.pots if existing else ()
        # What is stored may be a bowler's own later word.
        contacts = {ids[bowler]: each for bowler, each in file.contacts.items() if each}
        contacts |= (
            dict(existing.entrants.exclude(contact="").values_list("player", "contact")) if existing else {}
        )
        guests = _empty(write, tournament, file) if existing else []
        for column, value in file.settings.items():
            setattr(tournament, column, value)
        store_tournament(write, tournament, facts._replace(pots=()), file.currency)
        _store_details(tournament, file, ids)
        _turn_to_games_in_hand(tournament)
        _store_pots(write, tournament, facts.pots, former_pots)
        for player, contact in contacts.items():
            tournament.entrants.filter(player=player).update(contact=contact)
        if not existing:  # One that is replaced keeps its own, which are newer.
            EntryRequest.objects.bulk_create(
                EntryRequest(tournament=tournament, **each) for each in file.requests
            )
        mark_private({ids[bowler]: person for bowler, person in file.people.items()})
        lines = [line._replace(player=line.player and ids[line.player]) for line in file.ledger]
        extend_ledger(write, tournament, lines, fund=DUES, path="ledger")
        tournament.directors.add(*filter(None, [actor.account]))
        forget_unused([*scope.players, *guests])
        write.note("Replaced the tournament from a file" if existing else "Imported the tournament")
        if is_large:
            write.note("The site is backed up first, as History cannot revert so large a tournament")
    return Tournament.objects.get(pk=tournament.pk)


def _without_erased(file: TournamentFile, director: User | None) -> TournamentFile:
    """A file that was made before one of its bowlers was erased brings nothing of theirs back."""
    if not (erased := erased_among(file.uids, director)):
        return file
    facts = file.facts
    mask = erasing_mask(list(facts.bowlers.values()), erased)
    bowlers = dict(facts.bowlers)
    for bowler, player in erased.items():
        bowlers[bowler] = bowlers[bowler]._replace(
            name=player.name, code=erased_code(player.pk), average_source=""
        )
    events = [
        event._replace(entries=[entry._replace(name=mask.text(entry.name)) for entry in event.entries])
        for event in facts.events
    ]
    people = {bowler: each for bowler, each in file.people.items() if bowler not in erased}
    contacts = {bowler: each for bowler, each in file.contacts.items() if bowler not in erased}
    facts = facts._replace(bowlers=bowlers, events=events)
    return replace(file, facts=facts, people=people, contacts=contacts, ledger=mask.values(file.ledger))


def _store_pots(
    write: Write, tournament: Tournament, pots: Sequence[PotFacts], former: Sequence[PotFacts]
) -> None:
    """Once the games are stored, as a pot that has a score is not dealt again."""
    seats, stored = Seats(read_tournament(tournament.pk)), {pot.terms.key: pot for pot in former}
    codes = {player: bowler.code for player, bowler in seats.facts.bowlers.items()}
    terms = {pot.terms.key: pot.terms for pot in pots}
    dealer = Dealer(
        write, "", tournament.slug, codes, lambda pot: has_score(seats, terms[pot.terms.key], pot.entries)
    )
    pots = [dealer.fit_to_store(pot, stored.get(pot.terms.key)) for pot in pots]
    for question in what_is_replaced("", former, pots):
        write.ask(question)
    store_new_pots(tournament, pots)


def _empty(write: Write, tournament: Tournament, file: TournamentFile) -> list[int]:
    """Returns the guests who held its Baker games."""
    write.require_reason()
    check_currency(tournament.pk, currency_of(tournament), file.currency)
    entries = EventEntry.objects.filter(event__tournament=tournament)
    guests = [guest for guest in entries.values_list("guest", flat=True) if guest]
    for some in in_batches(list(Game.objects.filter(entry__in=entries).values_list("pk", flat=True))):
        Game.objects.filter(pk__in=some).delete()
    TeamTotal.objects.filter(entry__in=entries).delete()
    Sheet.objects.filter(lane__event__tournament=tournament).delete()
    for rows in (tournament.events, tournament.entrants, tournament.pots):
        rows.all().delete()
    return guests


def _store_details(tournament: Tournament, file: TournamentFile, ids: Mapping[int, int]) -> None:
    """Give the games that have just been stored their balls, and a Baker game its own order."""
    if not file.details:
        return
    stored = list(Game.objects.filter(entry__event__tournament=tournament).order_by("side", "pk"))
    games = {
        key: game
        for key, game in keyed_games(read_tournament(tournament.pk), stored).items()
        if key in file.details
    }
    rolls, turns = [], []
    for key, game in games.items():
        record, own = file.details[key]
        rolls += fill_game(game, replace(record, player_id=game.player_id))
        turns += [
            BakerTurn(game=game, place=it.place, frame=it.frame, ball=it.ball, player_id=ids[it.player])
            for it in own
        ]
    Game.objects.bulk_update(games.values(), ["status", "first_frame", "last_frame"], 200)
    by_side = groupby(rolls, lambda roll: roll.game.side_id)
    Roll.objects.bulk_create([roll for _, own in by_side for roll in in_order_of_play(list(own))], _BATCH)
    for some in in_batches(list({turn.game_id for turn in turns})):
        BakerTurn.objects.filter(game__in=some).delete()
    BakerTurn.objects.bulk_create(turns, _BATCH)


def _turn_to_games_in_hand(tournament: Tournament) -> None:
    """Each lane's sheet opens at its first game that is still to be finished."""
    to_bowl = Game.objects.filter(side=OuterRef("pk"), total=None, status=BOWLED).order_by("number")
    first = Coalesce(Subquery(to_bowl.values("number")[:1]), "game_number")
    Side.objects.filter(sheet__lane__event__tournament=tournament).update(game_number=first)
