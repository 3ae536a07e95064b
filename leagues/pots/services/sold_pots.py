"""Change or cancel a pot that has been sold, for its night or squad alone."""

from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.pots.services.dealing import dealt_anew
from leagues.pots.services.hosts import Host
from leagues.pots.services.setting_up import check_name, notes_of_change
from leagues.rules.money.facts import standing_lines
from leagues.rules.pots.checks import prize_doubt
from leagues.rules.pots.facts import PotFacts, PotTerms
from leagues.rules.pots.results import placed_in
from leagues.rules.wording.phrases import counted, entries_counted


def change_sold_pot(at: Host, *, terms: PotTerms, actor: Actor) -> None:
    with at.changing(actor, is_running=True) as (write, host):
        old, currency = _sold(host, terms.key), host.currency
        if terms == old.terms:
            return
        new = old._replace(terms=terms)
        check_name(terms, [pot.terms for pot in host.on_offer().values()])
        _check_entrants(host, old, terms)
        write.note(*notes_of_change(old.terms, terms, currency, host.only_prefix))
        write.ask(
            f"{counted(len(old.entries), 'bowler')} entered {old.terms.name} under its old fee and rules."
        )
        _need_reason_if_begun(write, host, old, new)
        if host.is_fixed(old) and not host.is_fixed(new):
            raise Refused(Code.CLOSED, f"A score is in, so {terms.name} must keep a game that has one.")
        if old.draw is not None and terms.byes != old.terms.byes:
            if host.has_score(terms, old.entries):
                raise Refused(
                    Code.CLOSED, f"A score is in, so the draw of {terms.name} stands, byes and all."
                )
            write.ask(f"This replaces the published draw of {terms.name}.")
            new = dealt_anew(write, host, new)
        if doubt := prize_doubt(terms, sum(placed_in(new).values()), currency):
            write.ask(doubt)
        host.store(write, new)
        host.compare(write)


def cancel_sold_pot(at: Host, *, key: str, actor: Actor) -> None:
    """Nobody wins anything in it, and every fee is due back."""
    with at.changing(actor, is_running=True) as (write, host):
        pot = _sold(host, key)
        undrawn = pot if pot.draw is None else pot._replace(draw=[])
        # A draw that stood keeps its entrants, with no place for any, as their scores bar another deal.
        cancelled = undrawn._replace(is_selling=False) if host.is_fixed(pot) else undrawn._replace(entries={})
        if cancelled == pot:
            return
        entrants = ", ".join(f"{host.name(player)} {count}" for player, count in pot.entries.items())
        write.note(
            f"{host.prefix}{pot.terms.name}: cancelled, with {entries_counted(sum(pot.entries.values()))}"
        )
        write.note(f"The entries were: {entrants}")
        write.ask(
            f"Nobody wins anything in {pot.terms.name}, and all its fees go back. This cannot be undone."
        )
        _need_reason_if_begun(write, host, pot)
        host.store(write, cancelled)
        host.compare(write)


def _sold(host: Host, key: str) -> PotFacts:
    for pot in host.pots:
        if pot.terms.key == key and pot.facts.entries:
            return pot.facts
    raise Refused(Code.GONE, f"That pot has no entries in {host.title} now.")


def _check_entrants(host: Host, pot: PotFacts, terms: PotTerms) -> None:
    juniors = host.juniors()
    for player in pot.entries:
        before, after = (
            host.barred_from(each, player, is_junior=player in juniors) for each in (pot.terms, terms)
        )
        if after and not before:
            raise Refused(
                Code.INVALID, f"{host.name(player)} has entered {terms.name}, but could not stay: {after}."
            )


def _need_reason_if_begun(write: Write, host: Host, *pots: PotFacts) -> None:
    is_paid = standing_lines(host.lines())
    if is_paid or any(host.has_score(pot.terms, pot.entries) for pot in pots):
        write.require_reason()
