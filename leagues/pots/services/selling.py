"""Sell entries, and take them back. An ordinary sale is no more history than a ball is."""

from collections.abc import Mapping

from leagues.core.queries.pots import has_score
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.models import Player, Season
from leagues.pots.queries import barred_from, is_fixed, pots_on_offer
from leagues.pots.services.dealing import dealt_anew
from leagues.pots.services.storing import changing_pots, store_pots
from leagues.rules.pots.checks import entries_words
from leagues.rules.pots.facts import PotFacts
from leagues.rules.pots.nights import PotNight
from leagues.rules.pots.results import placed_in
from leagues.rules.wording.notes import changed


def sell(
    *,
    season: Season,
    week: int,
    player: int,
    wanted: Mapping[str, int],
    shown: Mapping[str, int],
    actor: Actor,
) -> None:
    """Give a bowler so many entries in all, by the pots' keys. `shown` is how many the page said they had."""
    with changing_pots(season, week, actor) as (write, night):
        if player not in night.season.registrations:
            raise Refused(Code.GONE, "That bowler is not in this season. Nothing was sold.")
        pots, sold = pots_on_offer(write.season, night), []
        for key, count in wanted.items():
            if key not in pots:
                raise Refused(Code.GONE, "One of those pots is no longer on offer. Nothing was sold.")
            pot, held = pots[key], pots[key].entries.get(player, 0)
            if count == held:
                continue
            if held != shown.get(key, 0):
                now = f"{night.name(player)} now has {entries_words(held)} in {pot.terms.name}"
                raise Refused(Code.STALE, f"Nothing was sold, as {now}. Check it, then try again.")
            sold.append(_with_entries(write, night, pot, player, count))
        store_pots(write, night, *sold)


def _with_entries(write: Write, night: PotNight, pot: PotFacts, player: int, count: int) -> PotFacts:
    terms, name, held = pot.terms, night.name(player), pot.entries.get(player, 0)
    if is_fixed(night, pot):
        raise Refused(Code.CLOSED, f"A score is in, so the draw of {terms.name} stands and cannot change.")
    if not pot.is_selling:
        raise Refused(Code.CLOSED, f"Sales of {terms.name} are closed. Reopen them first.")
    is_junior = Player.objects.get(pk=player).is_junior
    if count > held and (why := barred_from(night, terms, player, is_junior=is_junior)):
        raise Refused(Code.INVALID, f"{name} cannot enter {terms.name}: {why}.")
    if has_score(night.week.facts.id, terms, {player, *pot.entries}):
        if pot.was_dealt:
            raise Refused(Code.CLOSED, f"{name} has a score, and {terms.name} has already been drawn.")
        write.require_reason()
        write.note(
            changed(f"Week {night.week.number}, {name} in {terms.name}, after a score was in", held, count)
        )
    entries = {who: bought for who, bought in {**pot.entries, player: count}.items() if bought}
    sold = pot._replace(entries=entries)
    # The last draw stands if a score comes in now, so it must stay a possible one.
    return dealt_anew(write, night, sold) if pot.draw and count < placed_in(pot)[player] else sold
