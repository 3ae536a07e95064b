"""A competition's ledger, which only grows."""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, OuterRef
from django.utils import timezone

from leagues.core.queries.books import ledger_lines
from leagues.errors import Code, Refused
from leagues.models import Competition, LedgerLine, PayoutBasis, Registration
from leagues.models.money import DUES
from leagues.rules.money.amounts import MAX_CENTS, Currency
from leagues.rules.money.facts import MAX_LINES, Basis, MoneyLine
from leagues.rules.wording.phrases import counted


def add_lines(competition: Competition, lines: Sequence[MoneyLine], fund: str = DUES) -> None:
    """The one writer of the ledger. Call it inside a write, with lines that are numbered on from the last."""
    if lines and lines[-1].number > MAX_LINES:
        raise Refused(Code.LIMIT, f"A ledger can have at most {MAX_LINES:,} lines.")
    # A reversal stays with its original, even when a merge is reverted and parts two bowlers.
    first_reversed = min((line.reverses for line in lines if line.reverses), default=MAX_LINES)
    earlier = competition.ledger.filter(fund=fund, number__gte=first_reversed)
    stored = earlier.values_list("number", "player", "week")
    originals: dict[int | None, tuple[int | None, int | None]] = {row[0]: row[1:] for row in stored}
    rows = []
    for line in lines:
        values = line._asdict()
        values["player_id"], values["week"] = originals.get(line.reverses, (values.pop("player"), line.week))
        rows.append(LedgerLine(competition=competition, fund=fund, **values))
    LedgerLine.objects.bulk_create(rows)


def enter_lines(
    competition: Competition, lines: Sequence[MoneyLine], currency: Currency, *, by: str, fund: str = DUES
) -> None:
    """Number these lines, sign them and add them, all at one moment."""
    if any(line.amount > MAX_CENTS for line in lines):
        raise Refused(Code.LIMIT, f"One line can be at most {currency.show(MAX_CENTS)}.")
    first, now = competition.ledger.filter(fund=fund).count() + 1, timezone.now()
    signed = [line._replace(number=number, by=by, at=now) for number, line in enumerate(lines, first)]
    add_lines(competition, signed, fund)


def keep_bases(competition: Competition, bases: Iterable[Basis]) -> None:
    """Of several changes with no line between them, the first has the prizes that were paid."""
    rows = (PayoutBasis(competition=competition, lines=each.lines, earned=each.earned) for each in bases)
    PayoutBasis.objects.bulk_create(rows, ignore_conflicts=True)


def check_bowlers(season_id: int) -> None:
    registered = Registration.objects.filter(season=season_id, player=OuterRef("bowler"))
    stranded = ledger_lines().filter(~Exists(registered), competition=season_id).exclude(player=None)
    if line := stranded.first():
        raise Refused(
            Code.IN_USE,
            f"{line.player} has lines in the ledger, so must stay in the season. Nothing was changed.",
        )


def check_currency(competition_id: int, old: Currency, new: Currency) -> None:
    """A wrong currency can be put right, as long as every stored amount reads the same."""
    is_alike = new.code and new.digits == old.digits
    if not is_alike and LedgerLine.objects.filter(competition=competition_id, fund=DUES).exists():
        other = new.code if new.code != old.code else counted(new.digits, "decimal")
        outcome = f"cannot change to {other}" if new.code else "must go on being kept"
        raise Refused(Code.IN_USE, f"The ledger has lines in {old.code}, so the books {outcome}.")
