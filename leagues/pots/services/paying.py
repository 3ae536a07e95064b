"""Money that changes hands for a night's pots. It goes in a fund of its own, which is its own log."""

from collections.abc import Mapping, Sequence

from django.utils import timezone

from leagues.core.queries.pots import pot_books, pot_currency
from leagues.core.services.ledger import add_lines
from leagues.core.services.writing import Actor, Kind, Write
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.models.money import SIDE_ACTION
from leagues.pots.services.storing import changing_pots
from leagues.rules.money.facts import PAYMENT, PAYOUT, REFUND, MoneyLine
from leagues.rules.pots.accounts import PotAccount


def settle(*, season: Season, week: int, shown: Mapping[int, int], actor: Actor) -> None:
    """Take what these bowlers owe, or hand over what they are due. `shown` has each `due` on the page."""
    with changing_pots(season, week, actor, Kind.ROUTINE) as (write, night):
        books, today = pot_books(write.season, night), write.season.league.today()
        lines = []
        for player, due in shown.items():
            account = books.account(player)
            if account.due != due:
                now = f"{night.name(player)} {_state(account, write.season)} now"
                raise Refused(Code.STALE, f"Nothing was recorded, as {now}. Check it, then try again.")
            if due:
                kind = PAYMENT if due < 0 else PAYOUT if account.winnings else REFUND
                lines.append(MoneyLine(0, today, kind, abs(due), player, week=week))
        enter(write, lines)


def enter(write: Write, lines: Sequence[MoneyLine]) -> None:
    """Number these lines, sign them and add them."""
    first = write.season.ledger.filter(fund=SIDE_ACTION).count() + 1
    signed = [
        line._replace(number=number, by=write.actor.name, at=timezone.now())
        for number, line in enumerate(lines, first)
    ]
    add_lines(write.season, signed, SIDE_ACTION)


def _state(account: PotAccount, season: Season) -> str:
    amount = pot_currency(season).show(abs(account.due))
    return f"is due {amount}" if account.due > 0 else f"owes {amount}" if account.due else "is all square"
