"""A write to one night's pots. It takes the season's lock, but outdates none of the season's own figures."""

from collections.abc import Iterator
from contextlib import contextmanager

from leagues.core.queries.pots import night_of_pots, pot_columns
from leagues.core.queries.rosters import merged_into
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Competition, Pot, Season
from leagues.models.tokens import new_revision
from leagues.pots.queries import usual_on
from leagues.pots.rules.offers import worth_storing
from leagues.rules.pots.checks import pot_faults
from leagues.rules.pots.facts import MAX_POTS, PotFacts
from leagues.rules.pots.nights import PotNight


@contextmanager
def changing_pots(
    season: Season, week: int, actor: Actor, kind: Kind = Kind.EVENT, *, subject: str = ""
) -> Iterator[tuple[Write, PotNight]]:
    """Gives the night as it is under the lock. Only a write that notes something is logged."""
    night_of_pots(season, week)  # Before the lock, so that balls do not wait for a replay.
    scope = Scope(competition=season.pk, subject=subject)
    with changing(scope, actor=actor, action="side action", kind=kind) as write:
        check_currency(write.season, season)
        if not season.pot_currency:
            raise Refused(Code.GONE, "This season has no side action.")
        yield write, night_of_pots(write.season, week)


def check_currency(locked: Competition, seen: Competition) -> None:
    """Amounts were typed and shown in the currency that it had before the lock."""
    if (locked.pot_currency, locked.pot_decimals) != (seen.pot_currency, seen.pot_decimals):
        raise Refused(Code.STALE, "Someone has just changed how the side action is set up. Try again.")


def store_pots(write: Write, night: PotNight, *pots: PotFacts) -> None:
    """In place of the night's pots with the same keys. Call it once in a write."""
    if not pots:
        return
    usual = usual_on(write.season, night)
    every = {pot.terms.key: pot for pot in (*(each.facts for each in night.pots), *pots)}
    kept, order = worth_storing(usual, every.values()), list(usual | every)
    if len(kept) > MAX_POTS:
        raise Refused(Code.LIMIT, f"A night can have at most {MAX_POTS} pots.")
    if unneeded := every.keys() - kept:
        Pot.objects.filter(week=night.week.facts.id, key__in=unneeded).delete()
    for pot in (pot for pot in pots if pot.terms.key in kept):
        _store(write, night, pot, order.index(pot.terms.key))
    outdate_pots(write.season)


def _store(write: Write, night: PotNight, pot: PotFacts, position: int) -> None:
    names = night.season.bowler_names
    for fault in pot_faults(pot, night.week.rules.games_per_night, names):
        raise Refused(Code.INVALID, f"{pot.terms.name}: {fault.text}.")
    store_pot(write.season, night.week.facts.id, pot, position)


def store_pot(competition: Competition, week_id: int | None, pot: PotFacts, position: int) -> None:
    """`position` is for a new one. Follow it with `outdate_pots`."""
    row = Pot.objects.filter(competition=competition, week=week_id, key=pot.terms.key)
    # Entries stay under the id that they were sold to, so that reverting a merge gives them back.
    sold_to = dict(row.values_list("entries", flat=True).first() or ())
    columns = pot_columns(pot.with_players({kept: player for player, kept in merged_into(sold_to).items()}))
    if not row.update(**columns):
        row.create(competition=competition, week_id=week_id, position=position, **columns)


def outdate_pots(competition: Competition) -> None:
    Competition.objects.filter(pk=competition.pk).update(pots_revision=new_revision())
