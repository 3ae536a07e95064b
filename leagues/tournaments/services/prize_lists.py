"""Save the prize list of one division of an event, or of all-events."""

from collections.abc import Sequence

from leagues.core.services.writing import Actor
from leagues.errors import Code, Refused
from leagues.models import Event, Tournament
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import PlacePrize
from leagues.rules.money.wording import describe_place
from leagues.rules.wording.notes import changed
from leagues.tournaments.queries.facts import all_events_column
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.rules.funds import Fund, fund_key, prize_funds
from leagues.tournaments.rules.workings import left_words
from leagues.tournaments.services.changing import changing_tournament


def save_prize_list(
    *,
    tournament: Tournament,
    event: str,
    division: str,
    prizes: Sequence[PlacePrize],
    ratio: int,
    unit: int,
    rounding: str,
    actor: Actor,
) -> Fund:
    """`event` is a key, or empty for all-events. Gives the fund with its new list."""
    known, currency = result_of(tournament).events.get(event), currency_of(tournament)
    event_id = known.facts.id if known else None
    with changing_tournament(tournament, actor=actor, action="prizes", event=event_id) as (write, now):
        old = prize_funds(now).get(fund_key(event, division))
        if old is None:
            raise Refused(Code.GONE, "That event or division is no longer in the tournament.")
        new = old.with_list(prizes, ratio=ratio, unit=unit, rounding=rounding)
        was = _in_words(old, currency)
        for what, words in _in_words(new, currency).items():
            if words != was[what]:
                write.note(changed(what, was[what], words))
        if new.unlisted < 0 and new.unlisted != old.unlisted:
            write.ask(f"{left_words(new, currency)} It will be paid in full, at the tournament’s cost.")
        if event:
            Event.objects.filter(pk=event_id or 0).update(purse=new.purse.to_json())
        elif terms := now.facts.all_events:
            column = all_events_column(terms._replace(purse=new.purse))
            Tournament.objects.filter(pk=tournament.pk).update(all_events=column)
    return new


def _in_words(fund: Fund, currency: Currency) -> dict[str, str]:
    purse = fund.purse
    return {
        f"{fund.title}, prizes": " / ".join(describe_place(each, currency) for each in fund.prizes) or "none",
        f"{fund.event_name}, places paid": f"1 in {purse.ratio}",
        f"{fund.event_name}, prizes rounded": f"{purse.rounding} to {currency.show(purse.unit)}",
    }
