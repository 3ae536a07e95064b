"""What belongs to a whole tournament: its settings, its directors, archiving and deleting."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User

from leagues.core.queries.scopes import subject_of
from leagues.core.services.describing import describe_changes
from leagues.core.services.names import clean_name
from leagues.core.services.outdating import touch_tournament
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Tournament
from leagues.rules.money.amounts import Currency
from leagues.rules.names import one_line
from leagues.rules.rulebook import Rulebook
from leagues.rules.settings import Rules
from leagues.rules.wording.notes import changed
from leagues.rules.wording.phrases import counted
from leagues.setup.services.players import forget_unused
from leagues.setup.services.rule_changes import describe_rule_changes
from leagues.tournaments.queries.facts import all_events_column, rules_column
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.queries.set_up import can_be_deleted
from leagues.tournaments.rules.facts import AllEventsFacts, Purse
from leagues.tournaments.rules.set_up_wording import describe_all_events
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.events import delete_events
from leagues.tournaments.services.purses import Price, repriced

_ACTION = "tournament"
_AN_AMOUNT = 2500


def update_tournament(*, tournament: Tournament, values: Mapping[str, Any], actor: Actor) -> None:
    """`values` are by the model's fields. Its address stays, so that links go on working."""
    values = {**values, "name": clean_name(values["name"]), "centre": one_line(values["centre"])}
    is_same = values["currency"] == tournament.currency
    currency = currency_of(tournament) if is_same else Currency(values["currency"])
    # History must not bring other decimals back, under money that has been recorded since.
    kind = Kind.EDIT if currency.digits == tournament.decimals else Kind.EVENT
    with changing_tournament(tournament, actor=actor, action=_ACTION, kind=kind) as (write, _):
        row = write.current(tournament)
        write.note(*describe_changes(row, values))
        if row.currency != currency.code:
            _check_currency(write, row, currency)
            values |= {
                "pot_currency": currency.code,
                "decimals": currency.digits,
                "pot_decimals": currency.digits,
            }
        Tournament.objects.filter(pk=row.pk).update(**values)


def _check_currency(write: Write, tournament: Tournament, new: Currency) -> None:
    old = currency_of(tournament)
    reading = f"{old.show(_AN_AMOUNT)} would read as {new.show(_AN_AMOUNT)}"
    if old.digits != new.digits and tournament.ledger.exists():
        raise Refused(
            Code.IN_USE, f"Money has been recorded in {old.code}, and {reading}. Nothing was changed."
        )
    write.ask(f"No amount is converted: {reading}.")


def set_handicap(*, tournament: Tournament, rules: Rules, actor: Actor) -> None:
    with changing_tournament(tournament, actor=actor, action="rules") as (write, now):
        if rules_column(rules) != rules_column(now.facts.rules):
            write.note(*describe_rule_changes(Rulebook(now.facts.rules), Rulebook(rules)))
            Tournament.objects.filter(pk=tournament.pk).update(rules=rules_column(rules))


def set_all_events(
    *,
    tournament: Tournament,
    events: Sequence[str],
    has_handicap: bool,
    is_limited: bool,
    price: Price,
    actor: Actor,
) -> None:
    """With no `events`, the tournament has no all-events."""
    with changing_tournament(tournament, actor=actor, action=_ACTION) as (write, now):
        old, new = now.facts.all_events, None
        charged = len(now.all_events.totals) if now.all_events else len(now.facts.bowlers) * (not is_limited)
        if events:
            purse = repriced(
                write, tournament, "All-events", old.purse if old else Purse(), price, fees=charged
            )
            new = AllEventsFacts(events, () if is_limited else None, has_handicap, purse)
        was, will_be = (describe_all_events(now.facts, each) if each else "none" for each in (old, new))
        if was != will_be:
            write.note(changed("All-events", was, will_be))
        if old and now.facts.bowlers:
            _ask_who_is_in(write, old, new)
        if write.notes:
            Tournament.objects.filter(pk=tournament.pk).update(all_events=all_events_column(new))


def _ask_who_is_in(write: Write, old: AllEventsFacts, new: AllEventsFacts | None) -> None:
    if new is None:
        write.ask("All-events will go, with its prize list. Whoever has paid for it will be owed that back.")
    elif old.bowlers is None and new.bowlers is not None:
        write.ask("Only the bowlers who are marked for all-events will be in it, and owe its fee.")
    elif old.bowlers is not None and new.bowlers is None:
        write.ask("Every bowler will be in all-events, and owe its fee.")


def add_director(*, tournament: Tournament, account: User, actor: Actor) -> None:
    with changing(_about(tournament, account), actor=actor, action=_ACTION, kind=Kind.UPKEEP) as write:
        if not tournament.directors.contains(account):
            tournament.directors.add(account)
            write.note(f"Made {account} a director")


def remove_director(*, tournament: Tournament, account: User, actor: Actor) -> None:
    with changing(_about(tournament, account), actor=actor, action=_ACTION, kind=Kind.UPKEEP) as write:
        if not tournament.directors.filter(is_active=True).exclude(pk=account.pk).exists():
            raise Refused(Code.IN_USE, "A tournament needs a director. Add or invite another first.")
        if account == actor.account and not account.is_superuser:
            write.ask("You will no longer be able to run this tournament.")
        tournament.directors.remove(account)
        write.note(f"Removed {account} as a director")


def _about(tournament: Tournament, account: User) -> Scope:
    return Scope(competition=tournament.pk, subject=f"{subject_of(account)} in {subject_of(tournament)}")


def set_archived(*, tournament: Tournament, archived: bool, actor: Actor) -> None:
    """An archived tournament can only be read."""
    result_of(tournament)  # Before the lock, so that balls do not wait for it.
    with changing(Scope(competition=tournament.pk), actor=actor, action="archive", kind=Kind.UPKEEP) as write:
        if write.current(tournament).is_archived != archived:
            if archived and not result_of(tournament).is_decided:
                write.ask("Not everything is decided. An archived tournament takes no scores or payments.")
            Tournament.objects.filter(pk=tournament.pk).update(is_archived=archived)
            touch_tournament(tournament.pk)
            write.note(f"{'Archived' if archived else 'Unarchived'} {tournament}")


def delete_tournament(*, tournament: Tournament, actor: Actor) -> None:
    with changing(Scope(tournament=tournament.pk, without_games=True), actor=actor, action=_ACTION) as write:
        if not can_be_deleted(tournament):
            raise Refused(
                Code.IN_USE, "This tournament has scores or recorded money, so it can only be archived."
            )
        entrants = list(tournament.entrants.values_list("player", flat=True))
        write.note(f"Deleted the tournament {tournament}")
        if entrants:
            write.ask(f"It has {counted(len(entrants), 'bowler')}. Their entries will be deleted for good.")
        players = delete_events(tournament.events.all())
        Tournament.objects.filter(pk=tournament.pk).delete()
        forget_unused({*entrants, *players})
