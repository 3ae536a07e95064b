"""Who was over- or underpaid, when prizes move after they have been paid out."""

from leagues.rules.money import facts as kinds
from leagues.rules.money.books import Books
from leagues.rules.money.facts import Basis, standing_lines


def is_paid_out(books: Books) -> bool:
    """Whether any of the final prizes has been handed over."""
    return books.totals[kinds.PAYOUT] > 0 and books.is_final


def basis_of(books: Books) -> Basis:
    return Basis(len(books.money.ledger), {player: _earned(books, player) for player in books.accounts})


def mispaid(books: Books) -> dict[int, int]:
    """How much more each bowler should have had, by id. Below zero, they had too much."""
    if not is_paid_out(books):
        return {}
    began = min(line.number for line in standing_lines(books.money.ledger) if line.kind == kinds.PAYOUT)
    found = {player: _short_by(books, player, began) for player in books.accounts}
    return {player: amount for player, amount in found.items() if amount}


def _short_by(books: Books, player: int, began: int) -> int:
    account = books.accounts[player]
    if account.standing(*kinds.OF_PRIZES):
        return books.due(player)
    # A prize that went to meet a debt left no line, so it is compared with what it was.
    last = max([began, *(line.number for line in standing_lines(account.lines))])
    basis = next((each for each in books.money.bases if each.lines >= last), None)
    return _earned(books, player) - basis.earned.get(player, 0) if basis else 0


def _earned(books: Books, player: int) -> int:
    return books.prizes[player] - books.accounts[player].in_fees
