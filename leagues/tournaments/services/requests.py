"""The entry form: opening it, a visitor's request, and the director's decision."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from django.db.models import Max
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from leagues.accounts.queries import exclusive_players
from leagues.core.queries.mail_server import mail_state
from leagues.core.queries.rows import RowChange
from leagues.core.queries.scopes import subject_of
from leagues.core.services.allowances import spend
from leagues.core.services.describing import describe_changes
from leagues.core.services.letters import queue_letter
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Entrant, EntryLink, EntryRequest, Event, Player, Tournament
from leagues.people.rules.sign_ups import Applicant
from leagues.people.services.sign_ups import COST
from leagues.rules.wording.phrases import counted, entries_counted
from leagues.tournaments.queries.requests import link_of, read_holds, wanted_by
from leagues.tournaments.rules.entering import NewBowler, NewEntry, some_of
from leagues.tournaments.rules.facts import TournamentFacts
from leagues.tournaments.rules.holding import MOST_REQUESTS, Wanted, displaced
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.entries import add_entries

ACTION = "entry form"
KEPT_FOR = timedelta(days=60)
DECIDED = "Someone has already decided that request."
_MARKS = ("is_junior", "asks_privacy")


def set_form_open(*, tournament: Tournament, is_open: bool, actor: Actor) -> None:
    """A form that was closed opens again at the same address."""
    with _changing_link(tournament, actor) as write:
        link = link_of(tournament.pk)
        if bool(link and link.is_open) != is_open:
            EntryLink.objects.update_or_create(tournament=tournament, defaults={"is_open": is_open})
            write.note("Opened the entry form" if is_open else "Closed the entry form")


def replace_form_link(*, tournament: Tournament, actor: Actor) -> None:
    with _changing_link(tournament, actor) as write:
        old = EntryLink.objects.get(tournament=tournament)
        old.delete()
        EntryLink.objects.create(tournament=tournament, is_open=old.is_open)
        write.note("Replaced the entry form’s link")
        write.ask("The old link will stop working, on posters too. Requests that wait are kept.")


@contextmanager
def _changing_link(tournament: Tournament, actor: Actor) -> Iterator[Write]:
    scope = Scope(competition=tournament.pk, subject=f"entry link:{tournament.pk}")
    with changing(scope, actor=actor, action=ACTION) as write:
        yield write


def send_request(
    *,
    link: EntryLink,
    bowlers: Sequence[Applicant],
    places: Sequence[Wanted],
    team_name: str = "",
    note: str = "",
    actor: Actor,
) -> list[int]:
    """Returns each place's turn in its waiting list, or 0 if held. It mails nobody and is not logged."""
    typed = {
        "team_name": team_name,
        "bowlers": [each._asdict() for each in bowlers],
        "places": [each._asdict() | {"seats": list(each.seats)} for each in places],
        "note": note,
    }
    # The link pays, so that no flood of requests can use up what scoring draws on.
    uncharged, pk = replace(actor, network=""), link.tournament_id
    with changing(Scope(competition=pk), actor=uncharged, action=ACTION, kind=Kind.ROUTINE):
        closed = Event.objects.filter(tournament=pk, key__in=[each.event for each in places], is_closed=True)
        if closed.exists() or not EntryLink.objects.filter(pk=link.pk, is_open=True).exists():
            raise Refused(Code.CLOSED, "Entries have closed, so this was not sent. Ask the director.")
        others = {
            row.pop("pk"): row for row in EntryRequest.objects.filter(tournament=pk).values("pk", *typed)
        }
        # After Back, the page is made anew, so its receipt does not show that it is a repeat.
        request = next((each for each, row in others.items() if row == typed), None)
        if not request:
            if len(others) >= MOST_REQUESTS:
                raise Refused(
                    Code.LIMIT,
                    f"{MOST_REQUESTS:,} requests are waiting, which is as many as can. Tell the director.",
                )
            request = EntryRequest.objects.create(tournament_id=pk, **typed).pk
            if actor.network and not actor.account:
                spend(COST, network=actor.network, league_part=subject_of(link))
        turns = read_holds(pk).turns
        return [turns[request, each.number] for each in places]


def decide(
    *, request: EntryRequest, approved: Mapping[int, NewEntry], settled: Collection[int], actor: Actor
) -> bool:
    """By their numbers, `settled` places go and `approved` ones are entered. Returns whether it mails."""
    tournament, entries = request.tournament, list(approved.values())
    marked = {it.player: it for each in entries for it in each.bowlers if it.player and _marks_of(it)}
    with changing_tournament(
        tournament, actor=actor, action=ACTION, subject=subject_of(request), players=tuple(marked)
    ) as (write, now):
        request = write.current(request)
        if not set(settled) <= {each.number for each in wanted_by(request)}:
            raise Refused(Code.STALE, DECIDED)
        request.places = [each for each in request.places if each["number"] not in settled]
        EntryRequest.objects.filter(pk=request.pk).update(places=request.places)
        if not request.places:
            EntryRequest.objects.filter(pk=request.pk).delete()
        if declined := len(settled) - len(approved):
            write.note(f"Declined {entries_counted(declined)} from the entry form")
        rows = add_entries(write, tournament, entries)
        for player in Player.objects.filter(pk__in=marked):
            _mark(write, player, marked[player.pk])
        if not (rows and request.bowlers[0]["email"] and mail_state()[0]):
            return False
        _tell(request, now.facts, entries, player=rows[0].members.values_list("player", flat=True)[0])
        return True


def _marks_of(bowler: NewBowler) -> dict[str, bool]:
    return {mark: True for mark in _MARKS if getattr(bowler, mark)}


def _mark(write: Write, player: Player, bowler: NewBowler) -> None:
    """A request can add a mark of privacy, but never clear one."""
    if exclusive_players(write.actor.user).contains(player):
        write.note(*describe_changes(player, _marks_of(bowler)))
        Player.objects.filter(pk=player.pk).update(**_marks_of(bowler))
    elif not player.is_private:
        write.ask(
            f"The request asks to shorten the name of {player}, which will be shown in full. They bowl "
            "elsewhere too, so ask their league’s secretary or an administrator to mark them."
        )


def _tell(request: EntryRequest, facts: TournamentFacts, entries: Sequence[NewEntry], player: int) -> None:
    """It names no bowler, as nobody has checked the address."""
    lines = []
    for event in facts.events:
        squads = {squad.key: f", {squad.name}" for squad in event.squads}
        lines += [f"{event.name}{squads.get(it.squad, '')}\n" for it in entries if it.event == event.key]
    waiting = f"\nNot decided yet: {entries_counted(len(request.places))}.\n" if request.places else ""
    queue_letter(
        None,
        request.bowlers[0]["email"],
        player=player,
        topic=subject_of(request),
        subject=f"{facts.name}: You are entered",
        text=f"The director of {facts.name} has approved these entries.\n\n{''.join(lines)}{waiting}\n"
        "If you did not ask for this, tell the director.\n",
    )


def decline(*, tournament: Tournament, ids: Collection[int], actor: Actor) -> int:
    """Decline those of these that still wait, and return how many. It works in an archived tournament."""
    with changing(Scope(competition=tournament.pk), actor=actor, action=ACTION, kind=Kind.UPKEEP) as write:
        declined, _ = tournament.entry_requests.filter(pk__in=ids).delete()
        if not declined:
            raise Refused(Code.STALE, DECIDED)
        write.note(f"Declined {counted(declined, 'request')} to enter")
        write.ask("Nobody is told. The names and details are deleted, and cannot be brought back.")
    return declined


def watch_held_places(write: Write) -> None:
    """Any write that takes a place from a request says so first."""
    pk = write.scope.tournament
    if not pk or write.kind is Kind.ROUTINE or write.scope.sheet:
        return
    requests = EntryRequest.objects.filter(tournament=pk)
    if not requests.exists():
        return
    before = read_holds(pk)

    def ask(write: Write, changes: Sequence[RowChange]) -> None:
        if any(each.table in ("evententry", "squad") for each in changes) and (
            lost := displaced(before, read_holds(pk))
        ):
            names = some_of([str(each) for each in requests.filter(pk__in=lost)])
            write.ask(f"This takes a place that the entry form held for {names}, who will have to wait.")

    write.last_steps.append(ask)


def forget_old_requests() -> None:
    """Requests and contact details go some time after a tournament's last day."""
    last_day = Greatest("date", Coalesce(Max("events__squads__date"), "date"))
    over = Tournament.objects.annotate(last_day=last_day).filter(last_day__lt=timezone.localdate() - KEPT_FOR)
    EntryRequest.objects.filter(tournament__in=over.values("pk")).delete()
    Entrant.objects.filter(tournament__in=over.values("pk")).exclude(contact="").update(contact="")
