"""Sell entries, and take them back. An ordinary sale is no more history than a ball is."""

from collections.abc import Mapping

from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.models import Player
from leagues.pots.services.dealing import dealt_anew
from leagues.pots.services.hosts import Host
from leagues.rules.pots.facts import PotFacts
from leagues.rules.pots.results import placed_in
from leagues.rules.wording.notes import changed
from leagues.rules.wording.phrases import entries_counted


def sell(at: Host, *, player: int, wanted: Mapping[str, int], shown: Mapping[str, int], actor: Actor) -> None:
    """Give a bowler so many entries in all, by the pots' keys. `shown` is how many the page said they had."""
    with at.changing(actor) as (write, host):
        if player not in host.bowlers:
            raise Refused(Code.GONE, f"That bowler is not in this {host.within}. Nothing was sold.")
        pots, sold = host.on_offer(), []
        for key, count in wanted.items():
            if key not in pots:
                raise Refused(Code.GONE, "One of those pots is no longer on offer. Nothing was sold.")
            pot, held = pots[key], pots[key].entries.get(player, 0)
            if count == held:
                continue
            if held != shown.get(key, 0):
                now = f"{host.name(player)} now has {entries_counted(held)} in {pot.terms.name}"
                raise Refused(Code.STALE, f"Nothing was sold, as {now}. Check it, then try again.")
            sold.append(_with_entries(write, host, pot, player, count))
        host.store(write, *sold)


def _with_entries(write: Write, host: Host, pot: PotFacts, player: int, count: int) -> PotFacts:
    terms, name, held = pot.terms, host.name(player), pot.entries.get(player, 0)
    if host.is_fixed(pot):
        raise Refused(Code.CLOSED, f"A score is in, so the draw of {terms.name} stands and cannot change.")
    if not pot.is_selling:
        raise Refused(Code.CLOSED, f"Sales of {terms.name} are closed. Reopen them first.")
    is_junior = Player.objects.get(pk=player).is_junior
    if count > held and (why := host.barred_from(terms, player, is_junior=is_junior)):
        raise Refused(Code.INVALID, f"{name} cannot enter {terms.name}: {why}.")
    if host.has_score(terms, {player, *pot.entries}):
        if pot.was_dealt:
            raise Refused(Code.CLOSED, f"{name} has a score, and {terms.name} has already been drawn.")
        write.require_reason()
        write.note(changed(f"{host.prefix}{name} in {terms.name}, after a score was in", held, count))
    entries = {who: bought for who, bought in {**pot.entries, player: count}.items() if bought}
    sold = pot._replace(entries=entries)
    # The last draw stands if a score comes in now, so it must stay a possible one.
    return dealt_anew(write, host, sold) if pot.draw and count < placed_in(pot)[player] else sold
