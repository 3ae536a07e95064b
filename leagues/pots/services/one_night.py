"""Change or cancel a pot that has been sold, for that night alone."""

from leagues.core.queries.pots import has_score, pot_books, pot_currency
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.pots.queries import barred_from, is_fixed, juniors_of, pots_on_offer
from leagues.pots.services.corrections import compare_pots
from leagues.pots.services.dealing import dealt_anew
from leagues.pots.services.setting_up import check_name, notes_of_change
from leagues.pots.services.storing import changing_pots, running_of, store_pots
from leagues.rules.money.facts import standing_lines
from leagues.rules.pots.checks import entries_words, prize_doubt
from leagues.rules.pots.facts import PotFacts, PotTerms
from leagues.rules.pots.nights import PotNight
from leagues.rules.pots.results import placed_in
from leagues.rules.wording.phrases import counted


def change_for_night(*, season: Season, week: int, terms: PotTerms, actor: Actor) -> None:
    with changing_pots(season, week, actor, subject=running_of(week)) as (write, night):
        old, currency = _sold(night, terms.key), pot_currency(write.season)
        if terms == old.terms:
            return
        new = old._replace(terms=terms)
        check_name(terms, [pot.terms for pot in pots_on_offer(write.season, night).values()])
        _check_entrants(write, night, old, terms)
        write.note(*notes_of_change(old.terms, terms, currency, f"Week {week} only, "))
        write.ask(f"{counted(len(old.entries), 'bowler')} entered {old.terms.name} on its old terms.")
        _need_reason_if_begun(write, night, old, new)
        if is_fixed(night, old) and not is_fixed(night, new):
            raise Refused(Code.CLOSED, f"A score is in, so {terms.name} must keep a game that has one.")
        if old.draw is not None and terms.byes != old.terms.byes:
            if has_score(night.week.facts.id, terms, old.entries):
                raise Refused(
                    Code.CLOSED, f"A score is in, so the draw of {terms.name} stands, byes and all."
                )
            write.ask(f"This replaces the published draw of {terms.name}.")
            new = dealt_anew(write, night, new)
        if doubt := prize_doubt(terms, sum(placed_in(new).values()), currency):
            write.ask(doubt)
        store_pots(write, night, new)
        compare_pots(write, night)


def cancel_for_night(*, season: Season, week: int, key: str, actor: Actor) -> None:
    """Nobody wins anything in it, and every fee is due back."""
    with changing_pots(season, week, actor, subject=running_of(week)) as (write, night):
        pot = _sold(night, key)
        undrawn = pot if pot.draw is None else pot._replace(draw=[])
        # A draw that stood keeps its entrants, with no place for any, as their scores bar another deal.
        cancelled = (
            undrawn._replace(is_selling=False) if is_fixed(night, pot) else undrawn._replace(entries={})
        )
        if cancelled == pot:
            return
        entrants = ", ".join(f"{night.name(player)} {count}" for player, count in pot.entries.items())
        write.note(
            f"Week {week}, {pot.terms.name}: cancelled, with {entries_words(sum(pot.entries.values()))}"
        )
        write.note(f"The entries were: {entrants}")
        write.ask(
            f"Nobody wins anything in {pot.terms.name}, and all its fees go back. This cannot be undone."
        )
        _need_reason_if_begun(write, night, pot)
        store_pots(write, night, cancelled)
        compare_pots(write, night)


def _sold(night: PotNight, key: str) -> PotFacts:
    for pot in night.pots:
        if pot.terms.key == key and pot.facts.entries:
            return pot.facts
    raise Refused(Code.GONE, f"That pot has no entries in week {night.week.number} now.")


def _check_entrants(write: Write, night: PotNight, pot: PotFacts, terms: PotTerms) -> None:
    juniors = juniors_of(write.season)
    for player in pot.entries:
        before, after = (
            barred_from(night, each, player, is_junior=player in juniors) for each in (pot.terms, terms)
        )
        if after and not before:
            raise Refused(
                Code.INVALID, f"{night.name(player)} has entered {terms.name}, but could not stay: {after}."
            )


def _need_reason_if_begun(write: Write, night: PotNight, *pots: PotFacts) -> None:
    is_paid = standing_lines(pot_books(write.season, night).lines)
    if is_paid or any(has_score(night.week.facts.id, pot.terms, pot.entries) for pot in pots):
        write.require_reason()
