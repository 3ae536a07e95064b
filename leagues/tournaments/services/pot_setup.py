"""The pots that a tournament offers. One that has been sold is changed as a league night's is."""

from collections.abc import Sequence

from leagues.core.services.writing import Actor
from leagues.errors import Code, Refused
from leagues.models import Tournament
from leagues.pots.rules.describing import describe_terms
from leagues.pots.rules.presets import set_apart
from leagues.pots.services.setting_up import check_name, notes_of_change
from leagues.pots.services.storing import outdate_pots
from leagues.rules.pots.checks import prize_doubt
from leagues.rules.pots.facts import BRACKETS, MAX_POTS, PotFacts, PotTerms
from leagues.rules.wording.phrases import listed
from leagues.tournaments.rules.checks import size_faults
from leagues.tournaments.rules.pot_groups import PotGroup, alike_pots, group_of, named_for
from leagues.tournaments.services.pot_host import TournamentHost

EACH_SQUAD = "*"
"""In place of a squad's key, for the same pots in each."""


def add_pots(
    *, tournament: Tournament, pots: Sequence[PotTerms], events: Sequence[str], squad: str, actor: Actor
) -> None:
    """`events` and `squad` are keys. With no squad, all compete together."""
    with TournamentHost(tournament).changing(actor, is_running=True) as (write, host):
        facts, added = host.result.facts, list[PotTerms]()
        every = [pot.terms for pot in facts.pots]
        groups = _groups(host, events, squad)
        for group in groups:
            if len(pots) + (len(host.groups[group.key][1]) if group.key in host.groups else 0) > MAX_POTS:
                raise Refused(Code.LIMIT, f"{group.title} can have at most {MAX_POTS} pots.")
            for each in pots:
                name = named_for(facts, group, each.name)
                terms = each._replace(name=name, events=tuple(events), squad=group.squad)
                added.append(set_apart(terms, [*every, *added]))
        for fault in size_faults(facts._replace(pots=[*facts.pots, *map(PotFacts, added)])):
            raise Refused(Code.LIMIT, f"{fault.text}.")
        host.store(write, *map(PotFacts, added))
        where = groups[0].title if len(groups) == 1 else f"each squad of {PotGroup(groups[0].events).title}"
        write.note(
            *(f"Added {each.name} for {where}: {describe_terms(each, host.currency)}" for each in pots)
        )


def change_pot(*, tournament: Tournament, terms: PotTerms, in_all_squads: bool, actor: Actor) -> None:
    with TournamentHost(tournament).changing(actor, is_running=True) as (write, host):
        old, *alike = _unsold(host, terms.key, in_all_squads=in_all_squads)
        if terms == old:
            return
        changed = [terms, *(_like(host, each, old, terms) for each in alike)]
        pots = dict(host.on_offer())
        for each in changed:
            check_name(each, [pot.terms for pot in pots.values()])
            pots[each.key] = pots[each.key]._replace(terms=each)
        host.store(write, *(pots[each.key] for each in changed))
        write.note(*notes_of_change(old, terms, host.currency))
        if alike:
            write.note(f"The same for {listed([each.name for each in alike])}")
        field = len(host.seats.of(group_of(host.result.facts, terms).events[0], terms.squad))
        if (field or terms.kind == BRACKETS) and (doubt := prize_doubt(terms, field, host.currency)):
            write.ask(doubt)


def remove_pot(*, tournament: Tournament, key: str, in_all_squads: bool, actor: Actor) -> None:
    with TournamentHost(tournament).changing(actor, is_running=True) as (write, host):
        removed = _unsold(host, key, in_all_squads=in_all_squads)
        names = listed([each.name for each in removed])
        if len(removed) > 1:
            write.ask(f"This removes {names}.")
        write.note(f"Removed {names}: {describe_terms(removed[0], host.currency)}")
        tournament.pots.filter(key__in=[each.key for each in removed]).delete()
        outdate_pots(tournament)


def _groups(host: TournamentHost, keys: Sequence[str], squad: str) -> list[PotGroup]:
    events = [host.result.event(key).facts for key in keys]
    if not events:
        raise Refused(Code.NOT_READY, "Pots need an event in which bowlers have games of their own.")
    if not squad or (squad == EACH_SQUAD and not any(event.squads for event in events)):
        return [PotGroup(events)]
    own = [{each.key for each in event.squads} for event in events]
    shared = [each.key for each in events[0].squads if all(each.key in keys for keys in own)]
    if groups := [PotGroup(events, key) for key in shared if squad in (EACH_SQUAD, key)]:
        return groups
    which = "no squad bowls" if squad == EACH_SQUAD else "that squad does not bowl"
    raise Refused(Code.INVALID, f"Nothing was added, as {which} {PotGroup(events).title}.")


def _unsold(host: TournamentHost, key: str, *, in_all_squads: bool) -> list[PotTerms]:
    """That pot first."""
    if not (pot := host.on_offer().get(key)):
        raise Refused(Code.GONE, "That pot has been removed.")
    if pot.entries:
        raise Refused(Code.STALE, f"{pot.terms.name} has entries now, so nothing was changed. Open it again.")
    return [pot.terms, *(alike_pots(host.result.facts, pot.terms) if in_all_squads else ())]


def _like(host: TournamentHost, other: PotTerms, old: PotTerms, new: PotTerms) -> PotTerms:
    """Another squad's pot on the new terms. A new name is given that squad's ending."""
    facts, name = host.result.facts, other.name
    if new.name != old.name:
        ending = named_for(facts, group_of(facts, old), "")
        name = named_for(facts, group_of(facts, other), new.name.removesuffix(ending))
    return new._replace(key=other.key, name=name, squad=other.squad)
