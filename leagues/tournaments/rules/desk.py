"""Whom the desk lists, at check-in and at the payout, and what one bowler can pay for a team."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from leagues.rules.searching import is_found, search_words
from leagues.tournaments.rules.books import Account, Entered, TournamentBooks
from leagues.tournaments.rules.facts import TournamentFacts
from leagues.tournaments.rules.set_up_wording import describe_start


class Listing(NamedTuple):
    label: str
    has: Callable[[Account], object]


def is_payee(account: Account) -> bool:
    """Whether they have something to collect, or have collected it."""
    return bool(account.most_to_pay) or any(line.cash < 0 for line in account.lines)


PAYOUT_LISTINGS = {
    "": Listing("Winners and refunds", is_payee),
    "due": Listing("To pay", lambda it: it.most_to_pay),
    "mispaid": Listing("Over- or underpaid", lambda it: it.mispaid),
    "owing": Listing("Owing", lambda it: it.most_to_take),
    "all": Listing("Everyone", lambda it: True),
}


class Turnout(NamedTuple):
    """The bowlers of a squad, or of the whole tournament, and how many are checked in."""

    key: str
    title: str
    players: Collection[int]
    present: int


class TeamPayment(NamedTuple):
    """`amounts` is by player, and `owed` is all the fees that those players have left to pay."""

    label: str
    amounts: Mapping[int, int]
    owed: int

    @property
    def total(self) -> int:
        return sum(self.amounts.values())


def found(accounts: Iterable[Account], typed: str) -> list[Account]:
    """Those who have these words in their name or a team's. With none typed, all."""
    words = search_words(typed)

    def text(account: Account) -> str:
        return " ".join([account.bowler.name, *(each.entry.name for each in account.entered if each.entry)])

    return [account for account in accounts if not words or is_found(words, text(account))]


def turnouts(facts: TournamentFacts, checked_in: Collection[int]) -> dict[str, Turnout]:
    """Everyone's, whose key is empty, then each squad's. A squad leaves out those who have withdrawn."""
    groups = {"": ("Everyone", set(facts.bowlers))}
    for event in facts.events:
        groups |= {str(squad.id): (f"{event.name}, {squad.name}", set()) for squad in event.squads}
        keys = {squad.key: str(squad.id) for squad in event.squads}
        for entry in event.entries:
            if entry.squad and not entry.is_withdrawn:
                groups[keys[entry.squad]][1].update(entry.bowlers)
    return {
        key: Turnout(key, title, players, len(players.intersection(checked_in)))
        for key, (title, players) in groups.items()
    }


def where(entered: Entered) -> str:
    """An entry's squad and lane."""
    event, entry = entered.event, entered.entry
    if not (event and entry):
        return ""
    if entry.is_withdrawn:
        return "withdrawn"
    start = describe_start(entry, event.squad(entry.squad))
    return f"{start}, no lane yet" if start and not entry.lane else start


def team_payments(books: TournamentBooks, payer: Account) -> Iterator[TeamPayment]:
    """With their own fees, a bowler can pay their teammates' for that entry, or all that those owe."""
    offered = []
    for entered in payer.entered:
        if not entered.entry or entered.entry.is_withdrawn:
            continue
        team, own = entered.entry.name or entered.fund.event_name, payer.bowler.player
        owed = {each: fees for each in entered.entry.bowlers if (fees := books.accounts[each].unpaid_fees)}
        for_entry = {each: fees if each == own else min(fees, entered.fee) for each, fees in owed.items()}
        choices = [(f"{team}: all that they owe", owed)]
        if entered.fee and for_entry != owed:
            choices.insert(0, (f"{team}: the others’ fees for this entry only", for_entry))
        for label, amounts in choices:
            if amounts.keys() - {own} and amounts not in offered:
                offered.append(amounts)
                yield TeamPayment(label, amounts, sum(owed.values()))
