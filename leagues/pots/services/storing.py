"""A write to one night's pots. It takes the season's lock, but outdates none of the season's own figures."""

from collections.abc import Iterator
from contextlib import contextmanager

from leagues.core.queries.pots import night_of_pots, pot_columns
from leagues.core.queries.rosters import merged_into
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Competition, Pot, Season
from leagues.models.tokens import new_revision
from leagues.pots.queries import pots_on_offer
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
        now = write.season
        if not now.pot_currency or (now.pot_currency, now.pot_decimals) != (
            season.pot_currency,
            season.pot_decimals,
        ):
            raise Refused(Code.STALE, "Someone has just changed how the side action is set up. Try again.")
        yield write, night_of_pots(now, week)


def running_of(week: int) -> str:
    """The subject of closing, reopening and changing a night's pots. Sales do not outdate such a form."""
    return f"pots:{week}"


def store_pot(write: Write, night: PotNight, pot: PotFacts) -> None:
    """In place of the night's pot with the same key."""
    names = {player: bowler.name for player, bowler in night.season.registrations.items()}
    for fault in pot_faults(pot, night.week.rules.games_per_night, names):
        raise Refused(Code.INVALID, f"{pot.terms.name}: {fault.text}.")
    rows = Pot.objects.filter(week=night.week.facts.id)
    # Entries stay under the id that they were sold to, so that reverting a merge gives them back.
    sold = rows.filter(key=pot.terms.key).values_list("entries", flat=True).first() or ()
    pot = pot.with_players({kept: player for player, kept in merged_into(dict(sold)).items()})
    if not rows.filter(key=pot.terms.key).update(**pot_columns(pot)):
        if rows.count() >= MAX_POTS:
            raise Refused(Code.LIMIT, f"A night can have at most {MAX_POTS} pots.")
        position = [*pots_on_offer(write.season, night), pot.terms.key].index(pot.terms.key)
        rows.create(
            competition=write.season, week_id=night.week.facts.id, position=position, **pot_columns(pot)
        )
    Competition.objects.filter(pk=write.season.pk).update(pots_revision=new_revision())


def forget_unsold(night: PotNight) -> None:
    """After `store_pot`: drop the pots with no entries, where `pots_on_offer` gives the same without them.

    One that was dealt keeps its seed and its count of deals, lest emptying it be a way to deal unseen.
    """
    rows = Pot.objects.filter(week=night.week.facts.id)
    stored = list(rows.values_list("pk", "entries", "times_dealt", "is_selling"))
    kept = [is_selling for _, entries, times_dealt, is_selling in stored if entries or times_dealt]
    stays_open = not kept or any(kept)
    unsold = [
        pk
        for pk, entries, times_dealt, is_selling in stored
        if not (entries or times_dealt) and (stays_open or not is_selling)
    ]
    rows.filter(pk__in=unsold).delete()
