"""The tournaments that any write reaches stay whole, and nothing decided in them moves unseen."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from django.db.models import Exists, OuterRef, Q

from leagues.core.queries.books import ledger_lines, read_ledger
from leagues.core.queries.rows import RowChange
from leagues.core.services.outdating import touch_tournament
from leagues.core.services.writing import Kind, Write
from leagues.errors import Code, Refused
from leagues.models import Entrant, Event, Tournament
from leagues.rules.facts import AWAY
from leagues.rules.money.facts import PAYOUT, standing_lines
from leagues.rules.wording.notes import REVERT
from leagues.rules.wording.phrases import counted
from leagues.tournaments.queries.facts import read_tournament
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.rules.books import moves_paid_prizes
from leagues.tournaments.rules.changes import compare_results, moved_winnings, redrawn_stages
from leagues.tournaments.rules.checks import faults_of
from leagues.tournaments.rules.facts import MISSED, STAGE_SHAPE, Cell, EntryFacts, TournamentFacts
from leagues.tournaments.rules.results import TournamentResult, tournament_result
from leagues.tournaments.services.protecting_pots import ask_before_deleting, protect_pots
from leagues.tournaments.services.seating import date_games, fit_event

_MOST_FAULTS_TOLD = 5
_UNLOGGED = ("contact", "is_checked_in")
_SCORES = ("game", "teamtotal", "bakerturn")
_SCORING_ACTIONS = ("score", "correction")


def watch_tournaments(write: Write) -> None:
    """A routine write only fills in what is waiting, as a ball does."""
    scope = write.scope
    if write.kind is Kind.ROUTINE or not (scope.tournament or scope.players):
        return
    if scores_open_event(write):
        write.last_steps.append(_follow_paid_pots)
        return
    for tournament in Tournament.objects.filter(pk__in=write.competition_ids):
        if write.action == REVERT:
            kept = {player: rest for player, *rest in tournament.entrants.values_list("player", *_UNLOGGED)}
            write.last_steps.append(partial(_keep_unlogged, tournament, kept))
        write.last_steps.append(partial(_follow, tournament, result_of(tournament)))


def scores_open_event(write: Write) -> bool:
    """Whether it writes only games of a qualifying that is under way, where no place is decided."""
    scope = write.scope
    if not (scope.sheet or (scope.event and write.action in _SCORING_ACTIONS)):
        return False
    events = Event.objects.filter(Q(lanes__sheet=scope.sheet) if scope.sheet else Q(pk=scope.event))
    rows = list(events.values_list("is_closed", "stages__seeds"))
    return bool(rows) and not any(map(any, rows))


def _follow_paid_pots(write: Write, changes: Sequence[RowChange]) -> None:
    """Side action can be paid before its event closes. Until some is, nothing need be worked out."""
    games = [each for each in changes if each.table == "game" and each.columns & {"total", "status"}]
    if games and ledger_lines().filter(competition=write.scope.tournament, kind=PAYOUT).exists():
        tournament = Tournament.objects.get(pk=write.scope.tournament or 0)
        after = result_of(tournament)
        tell_what_moved(write, tournament, tournament_result(_as_it_was(after.facts, games)), after)


def _as_it_was(facts: TournamentFacts, games: Sequence[RowChange]) -> TournamentFacts:
    old: defaultdict[int, dict[tuple[int, int], Cell]] = defaultdict(dict)
    for row in (each.before for each in games if each.before):
        cell: Cell = MISSED if row["status"] in AWAY else row["total"]
        old[row["entry_id"]][row["player_id"], row["number"]] = cell

    def put_back(entry: EntryFacts) -> EntryFacts:
        lines = [list(line) for line in entry.games]
        for (player, number), cell in old[entry.id].items():
            lines[entry.bowlers.index(player) if len(lines) > 1 else 0][number - 1] = cell
        return entry._replace(games=lines)

    events = [
        event._replace(entries=[put_back(each) if each.id in old else each for each in event.entries])
        for event in facts.events
    ]
    return facts._replace(events=events)


def _keep_unlogged(
    tournament: Tournament, kept: Mapping[int, Sequence[object]], write: Write, changes: Sequence[RowChange]
) -> None:
    """An entrant whom a revert makes anew keeps what the log does not hold, unless they had left."""
    made = [each.row["player_id"] for each in changes if each.table == "entrant" and not each.before]
    for player in (each for each in made if any(kept.get(each, ()))):
        tournament.entrants.filter(player=player).update(**dict(zip(_UNLOGGED, kept[player], strict=True)))
    if back := set(made) - kept.keys():
        write.ask(
            f"History holds no contact details or check-ins, so {counted(len(back), 'bowler')} will come "
            "back without them."
        )


def check_facts(tournament_id: int) -> TournamentFacts:
    """Refuse the write in hand if it has left a fault. Returns the facts, without qualifying's games."""
    facts = read_tournament(tournament_id, with_qualifying=False)
    if faults := list(islice(faults_of(facts), _MOST_FAULTS_TOLD)):
        raise Refused(Code.INVALID, " ".join(f"{fault.text}." for fault in faults))
    return facts


def _follow(
    tournament: Tournament, before: TournamentResult, write: Write, changes: Sequence[RowChange]
) -> None:
    if any(each.is_competition and each.id == tournament.pk and not each.after for each in changes):
        ask_before_deleting(write, before)
        return
    _check_drawn_stages(changes)
    if write.action == REVERT or write.scope.is_merge:
        check_facts(tournament.pk)
        for event in Event.objects.filter(tournament=tournament).select_related("tournament"):
            fit_event(event)
    if any(each.table not in _SCORES or not each.before for each in changes):
        _check_ledger(tournament)
        date_games(tournament.pk)
        touch_tournament(tournament.pk)
    after = result_of(tournament)
    protect_pots(write, tournament, before, after, changes)
    if write.kind is not Kind.UPKEEP and (stage := next(redrawn_stages(before, after), None)):
        raise Refused(
            Code.CLOSED, f"{stage} has been bowled, so it cannot be drawn again. Nothing was changed."
        )
    tell_what_moved(write, tournament, before, after)


def tell_what_moved(
    write: Write, tournament: Tournament, before: TournamentResult, after: TournamentResult
) -> None:
    """Put it in the write's preview, and mark the write if any of it was decided or paid."""
    moved, winnings = compare_results(before, after), moved_winnings(before, after, currency_of(tournament))
    paid = (
        {line.player for line in standing_lines(read_ledger(tournament)) if line.kind == PAYOUT}
        if winnings
        else ()
    )
    if moved or moves_paid_prizes(before, after, winnings.keys() & paid):
        write.replayed.has_more_settled_moved = True
    write.replayed.beside_seasons[tournament] = replace(moved, prizes=list(winnings.values()))


def _check_drawn_stages(changes: Sequence[RowChange]) -> None:
    """A stage's games were laid out when its seeds were confirmed, so another shape could hide a score."""
    for each in changes:
        is_drawn = each.table == "stage" and each.was("seeds") and "seeds" not in each.columns
        if is_drawn and each.columns.intersection(STAGE_SHAPE):
            raise Refused(Code.CLOSED, "That stage has been drawn, so its size and its games cannot change.")


def _check_ledger(tournament: Tournament) -> None:
    entered = Entrant.objects.filter(tournament=tournament, player=OuterRef("bowler"))
    if line := ledger_lines().filter(~Exists(entered), competition=tournament).exclude(player=None).first():
        raise Refused(
            Code.IN_USE,
            f"{line.player} has lines in the ledger, so must stay in the tournament. Nothing was changed.",
        )
