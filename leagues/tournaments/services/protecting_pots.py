"""What every other write owes a tournament's pots: what was sold keeps its bowlers, games and worth."""

from collections.abc import Sequence

from leagues.core.queries.access import directs
from leagues.core.queries.rows import RowChange
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.models import Player, Tournament
from leagues.pots.services.protecting import maybe_new_juniors, tell_of_junior
from leagues.rules.pots.facts import PotFacts
from leagues.rules.pots.results import PotResult, placed_in
from leagues.tournaments.queries.pots import has_score
from leagues.tournaments.rules.pot_groups import PotGroup, Seats, group_of
from leagues.tournaments.rules.results import TournamentResult

_CURRENCY = {"currency", "decimals", "pot_currency", "pot_decimals"}
_WATCHED = ("tournament", "player", "entrant", "event", "squad", "evententry", "member")


def ask_before_deleting(write: Write, before: TournamentResult) -> None:
    if any(pot.stakes for pot in before.pots):
        write.ask("Its side action has entries, which go with it.")


def protect_pots(
    write: Write,
    tournament: Tournament,
    before: TournamentResult,
    after: TournamentResult,
    changes: Sequence[RowChange],
) -> None:
    """A write that stores pots itself, as a file does, answers for them."""
    tables = {each.table for each in changes}
    if "pot" in tables or tables.isdisjoint(_WATCHED) or not any(pot.stakes for pot in before.pots):
        return
    if any(each.table == "tournament" and each.before and each.columns & _CURRENCY for each in changes):
        raise Refused(
            Code.IN_USE,
            f"The side action has amounts in {tournament.currency}, so its currency cannot change.",
        )
    was, now = Seats(before.facts), Seats(after.facts)
    for old, new in zip(before.pots, after.pots, strict=True):
        if len(new.stakes) < len(old.stakes):
            raise Refused(
                Code.IN_USE, f"They both have entries in {old.terms.name}, so they cannot be one person."
            )
        if old.stakes:
            _keep_games(write, was, now, new.facts)
            _keep_entrants(write, was, now, old, new.facts)
    _tell_of_juniors(write, tournament, after, changes)


def _keep_games(write: Write, was: Seats, now: Seats, pot: PotFacts) -> None:
    old, new = (
        [
            (event.id, number, event.scoring)
            for event, number in group_of(it.facts, pot.terms).games_of(pot.terms)
        ]
        for it in (was, now)
    )
    if old == new:
        return
    if (
        pot.was_dealt
        and has_score(was, pot.terms, pot.entries)
        and not has_score(now, pot.terms, pot.entries)
    ):
        raise Refused(Code.CLOSED, f"A score is in, so {pot.terms.name} must keep a game that has one.")
    if has_score(was, pot.terms, pot.entries):
        write.require_reason()
    write.ask(f"{pot.terms.name} was sold for {_games(was, pot)}. It will count {_games(now, pot)}.")


def _games(seats: Seats, pot: PotFacts) -> str:
    group = group_of(seats.facts, pot.terms)
    games = group.games_of(pot.terms)
    parts = []
    for event in group.events_used(pot.terms):
        numbers = [str(number) for each, number in games if each is event]
        scoring = f" ({event.scoring})" * (event.scoring != "standard")
        parts.append(f"game{'s' * (len(numbers) > 1)} {', '.join(numbers)} of {event.name}{scoring}")
    return "; ".join(parts)


def _keep_entrants(write: Write, was: Seats, now: Seats, old: PotResult, pot: PotFacts) -> None:
    terms, placed = pot.terms, pot.entries if pot.is_selling else placed_in(pot)
    earlier = {event.id: event for event in was.facts.events}
    events = [each for each in group_of(now.facts, terms).events_used(terms) if each.id in earlier]
    # A merge changes an entrant's id, but not their place among the entries.
    for old_id, player in zip(old.facts.entries, pot.entries, strict=True):
        if player not in placed:
            continue
        is_in = f"{now.facts.bowlers[player].name} is entered in {terms.name}"
        for event in events:
            had, has = (
                was.of(earlier[event.id], terms.squad).get(old_id),
                now.of(event, terms.squad).get(player),
            )
            where = PotGroup([event], terms.squad).title
            if had and not has:
                has_bowled = any(old.scores[old_id])
                if has_bowled or not (pot.was_dealt and has_score(now, terms, pot.entries)):
                    first = "" if has_bowled else " Take them out of that pot first."
                    raise Refused(
                        Code.IN_USE, f"{is_in}, so must stay in {where}.{first} Nothing was changed."
                    )
                write.ask(f"{is_in}, whose draw stands. Their games in it count 0 once {event.name} closes.")
            elif had and has and had.id != has.id:
                write.ask(f"{is_in}, which will count the games of another of their entries in {where}.")
            elif had and has and has.is_withdrawn and not had.is_withdrawn and old.stakes[old_id].is_waiting:
                write.ask(f"{is_in}. They stay in it, and each game that they do not bowl counts 0.")
        why = now.why_limited(terms, player, is_junior=False)
        if why and not was.why_limited(terms, old_id, is_junior=False):
            write.ask(f"{is_in}, but {why}. The entries stay until they are taken back.")


def _tell_of_juniors(
    write: Write, tournament: Tournament, after: TournamentResult, changes: Sequence[RowChange]
) -> None:
    """Whoever marks one may have nothing to do with this tournament, and is then not told which it is."""
    account = write.actor.account
    for junior in Player.objects.filter(pk__in=maybe_new_juniors(changes), is_junior=True).order_by("pk"):
        stakes = (pot.stakes.get(junior.pk) for pot in after.pots if pot.terms.is_for_money)
        if not tournament.is_archived and any(stake and stake.is_waiting for stake in stakes):
            is_theirs = account is None or directs(account, tournament)
            tell_of_junior(write, junior, str(tournament) if is_theirs else "a tournament")
