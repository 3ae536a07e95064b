"""Closing the sales, which deals the draws, and opening them again."""

from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.models import Player
from leagues.models.tokens import new_seed
from leagues.pots.services.hosts import Host
from leagues.rules.money.facts import REFUND, standing_lines
from leagues.rules.pots.checks import prize_doubt
from leagues.rules.pots.dealing import dealt
from leagues.rules.pots.facts import BRACKETS, PotFacts
from leagues.rules.pots.results import placed_in
from leagues.rules.wording.phrases import counted


def close_sales(at: Host, *, actor: Actor) -> None:
    with at.changing(actor, is_running=True) as (write, host):
        selling = [pot.facts for pot in host.pots if pot.facts.is_selling]
        if not any(pot.facts.entries for pot in host.pots):
            raise Refused(Code.NOT_READY, "Nothing has been sold yet.")
        if selling:
            write.note(f"Closed the sales of {host.title}")
        host.store(write, *(_closed(write, host, pot) for pot in selling))


def reopen_sales(at: Host, *, actor: Actor) -> None:
    """A draw whose games have a score stays closed."""
    with at.changing(actor, is_running=True) as (write, host):
        closed = [pot for pot in host.on_offer().values() if not pot.is_selling]
        opening = [pot for pot in closed if not host.is_fixed(pot)]
        if closed and not opening:
            raise Refused(Code.CLOSED, "Scores are in, so the draws stand and sales cannot open again.")
        host.store(write, *(pot._replace(is_selling=True) for pot in opening))
        if opening:
            write.note(f"Reopened the sales of {host.title}")
            _ask_about_payments(write, host)


def deal_again(at: Host, *, key: str, times_dealt: int, actor: Actor) -> None:
    """From a new seed. `times_dealt` is what the page showed."""
    with at.changing(actor) as (write, host):
        pot = host.on_offer().get(key)
        if pot is None or pot.is_selling or not pot.draw:
            raise Refused(Code.NOT_READY, "There is no draw to make again yet. Close the sales first.")
        if pot.times_dealt != times_dealt:
            raise Refused(Code.STALE, f"Someone has just drawn {pot.terms.name} again.")
        if host.is_fixed(pot):
            raise Refused(Code.CLOSED, f"A score is in, so the draw of {pot.terms.name} stands.")
        write.ask(
            f"This replaces the published draw of {pot.terms.name}. Everyone can see that it was drawn again."
        )
        # The seed is drawn only once that is agreed to, so a preview cannot be used to pick one.
        write.note(f"{host.prefix}{pot.terms.name}: drawn again, in place of the draw from seed {pot.seed}")
        host.store(write, _dealt(host, pot._replace(seed=None)))


def dealt_anew(write: Write, host: Host, pot: PotFacts) -> PotFacts:
    """With the draw that its entries now give. It keeps any seed, so that nobody can pick a draw this way."""
    new = _dealt(host, pot)
    if new.draw == pot.draw:
        return pot._replace(entries=new.entries)
    what = counted(len(new.draw or ()), "bracket" if pot.terms.kind == BRACKETS else "pair")
    write.note(f"{host.prefix}{pot.terms.name}: drew {what}{' again' if pot.times_dealt else ''}")
    return new


def _ask_about_payments(write: Write, host: Host) -> None:
    if host.compare(write):
        write.require_reason()
        write.ask(
            "Winnings have been paid. They count as overpaid until the sales close, and may then differ."
        )
    elif any(line.kind == REFUND for line in standing_lines(host.lines())):
        write.ask("Refunds have been handed back. They count as owed until the sales close again.")


def _closed(write: Write, host: Host, pot: PotFacts) -> PotFacts:
    if host.is_fixed(pot):
        pot = pot._replace(draw=pot.draw or [])
    else:
        _check_no_junior(pot)
        pot = _with_draw(write, host, pot) if pot.terms.is_drawn else pot
    # A bracket's prizes were asked about when it was set up. A field's size is known only now.
    entrants = 0 if pot.terms.kind == BRACKETS else sum(placed_in(pot).values())
    if entrants and (doubt := prize_doubt(pot.terms, entrants, host.currency)):
        write.ask(doubt)
    return pot._replace(is_selling=False)


def _with_draw(write: Write, host: Host, pot: PotFacts) -> PotFacts:
    if not pot.entries:
        return pot._replace(draw=[])
    new = dealt_anew(write, host, pot)
    if new.draw and host.has_score(pot.terms, pot.entries):
        write.require_reason()
        write.ask(f"A score is already in, so the draw of {pot.terms.name} will say that it was made late.")
        return new._replace(was_dealt_late=True)
    return new


def _dealt(host: Host, pot: PotFacts) -> PotFacts:
    seed = new_seed() if pot.seed is None else pot.seed
    codes = {player: host.bowlers[player].code for player in pot.entries}
    return dealt(pot, seed, codes)


def _check_no_junior(pot: PotFacts) -> None:
    """Someone can be marked as a junior after they have bought."""
    junior = Player.objects.filter(pk__in=pot.entries, is_junior=True).first()
    if junior and pot.terms.is_for_money:
        raise Refused(Code.INVALID, f"{junior} is a junior, so take them out of {pot.terms.name} first.")
