"""Closing the sales, which deals the draws, and opening them again."""

from leagues.core.queries.pots import has_score, pot_books, pot_currency
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.models import Player, Season
from leagues.models.tokens import new_seed
from leagues.pots.queries import is_fixed, pots_on_offer
from leagues.pots.services.corrections import compare_pots
from leagues.pots.services.storing import changing_pots, running_of, store_pots
from leagues.rules.money.facts import REFUND, standing_lines
from leagues.rules.pots.checks import prize_doubt
from leagues.rules.pots.dealing import dealt
from leagues.rules.pots.facts import BRACKETS, PotFacts
from leagues.rules.pots.nights import PotNight
from leagues.rules.pots.results import placed_in
from leagues.rules.wording.phrases import counted


def close_sales(*, season: Season, week: int, actor: Actor) -> None:
    with changing_pots(season, week, actor, subject=running_of(week)) as (write, night):
        selling = [pot.facts for pot in night.pots if pot.facts.is_selling]
        if not any(pot.facts.entries for pot in night.pots):
            raise Refused(Code.NOT_READY, "Nothing has been sold yet.")
        if selling:
            write.note(f"Closed the sales of week {week}")
        store_pots(write, night, *(_closed(write, night, pot) for pot in selling))


def reopen_sales(*, season: Season, week: int, actor: Actor) -> None:
    """A draw whose games have a score stays closed."""
    with changing_pots(season, week, actor, subject=running_of(week)) as (write, night):
        closed = [pot for pot in pots_on_offer(write.season, night).values() if not pot.is_selling]
        opening = [pot for pot in closed if not is_fixed(night, pot)]
        if closed and not opening:
            raise Refused(Code.CLOSED, "Scores are in, so the draws stand and sales cannot open again.")
        store_pots(write, night, *(pot._replace(is_selling=True) for pot in opening))
        if opening:
            write.note(f"Reopened the sales of week {week}")
            _ask_about_payments(write, night)


def deal_again(*, season: Season, week: int, key: str, times_dealt: int, actor: Actor) -> None:
    """From a new seed. `times_dealt` is what the page showed."""
    with changing_pots(season, week, actor) as (write, night):
        pot = pots_on_offer(write.season, night).get(key)
        if pot is None or pot.is_selling or not pot.draw:
            raise Refused(Code.NOT_READY, "There is no such draw to deal again. Close the sales first.")
        if pot.times_dealt != times_dealt:
            raise Refused(Code.STALE, f"Someone has just dealt {pot.terms.name} again.")
        if is_fixed(night, pot):
            raise Refused(Code.CLOSED, f"A score is in, so the draw of {pot.terms.name} stands.")
        write.ask(
            f"This replaces the published draw of {pot.terms.name}. Everyone can see that it was dealt again."
        )
        # The seed is drawn only once that is agreed to, so a preview cannot be used to pick one.
        write.note(f"Week {week}, {pot.terms.name}: dealt again, in place of the draw from seed {pot.seed}")
        store_pots(write, night, _dealt(night, pot._replace(seed=None)))


def dealt_anew(write: Write, night: PotNight, pot: PotFacts) -> PotFacts:
    """With the draw that its entries now give. It keeps any seed, so that nobody can pick a draw this way."""
    new = _dealt(night, pot)
    if new.draw == pot.draw:
        return pot._replace(entries=new.entries)
    what = counted(len(new.draw or ()), "bracket" if pot.terms.kind == BRACKETS else "pair")
    write.note(
        f"Week {night.week.number}, {pot.terms.name}: dealt {what}{' again' if pot.times_dealt else ''}"
    )
    return new


def _ask_about_payments(write: Write, night: PotNight) -> None:
    if compare_pots(write, night):
        write.require_reason()
        write.ask(
            "Winnings have been paid. They count as overpaid until the sales close, and may then differ."
        )
    elif any(line.kind == REFUND for line in standing_lines(pot_books(write.season, night).lines)):
        write.ask("Refunds have been handed back. They count as owed until the sales close again.")


def _closed(write: Write, night: PotNight, pot: PotFacts) -> PotFacts:
    if is_fixed(night, pot):
        pot = pot._replace(draw=pot.draw or [])
    else:
        _check_no_junior(pot)
        pot = _with_draw(write, night, pot) if pot.terms.is_drawn else pot
    # A bracket's prizes were asked about when it was set up. A field's size is known only now.
    entrants = 0 if pot.terms.kind == BRACKETS else sum(placed_in(pot).values())
    if entrants and (doubt := prize_doubt(pot.terms, entrants, pot_currency(write.season))):
        write.ask(doubt)
    return pot._replace(is_selling=False)


def _with_draw(write: Write, night: PotNight, pot: PotFacts) -> PotFacts:
    if not pot.entries:
        return pot._replace(draw=[])
    new = dealt_anew(write, night, pot)
    if new.draw and has_score(night.week.facts.id, pot.terms, pot.entries):
        write.require_reason()
        write.ask(f"A score is already in, so the draw of {pot.terms.name} will say that it was dealt late.")
        return new._replace(was_dealt_late=True)
    return new


def _dealt(night: PotNight, pot: PotFacts) -> PotFacts:
    seed = new_seed() if pot.seed is None else pot.seed
    codes = {player: night.season.registrations[player].code for player in pot.entries}
    return dealt(pot, seed, codes)


def _check_no_junior(pot: PotFacts) -> None:
    """Someone can be marked as a junior after they have bought."""
    junior = Player.objects.filter(pk__in=pot.entries, is_junior=True).first()
    if junior and pot.terms.is_for_money:
        raise Refused(Code.INVALID, f"{junior} is a junior, so take them out of {pot.terms.name} first.")
