"""What every write owes the books: the ledger only grows, and past weeks keep their rosters."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from leagues.core.queries.absences import as_expected
from leagues.core.queries.books import money_of, read_money
from leagues.core.queries.replayed import Replayed
from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RowChange, in_batches
from leagues.core.services.ledger import check_bowlers, check_currency, keep_bases
from leagues.core.services.matches import store_rosters
from leagues.core.services.writing import Write
from leagues.models import LedgerLine, Season
from leagues.models.money import DUES
from leagues.money.rules.changes import alters_payout, balance_changes, drops_a_night, prize_changes
from leagues.rules.money.amounts import Currency
from leagues.rules.money.books import Books, keep_books
from leagues.rules.money.corrections import basis_of
from leagues.rules.money.facts import PAYOUT, standing_lines
from leagues.rules.money.fees import past_rosters

_ROSTER_COLUMNS = {"team_id", "position"}


def protect_ledgers(write: Write, changes: Sequence[RowChange]) -> None:
    left = [each for each in changes if each.table == "registration" and each.before]
    for season in {each.row["season_id"] for each in left if "player_id" in each.columns}:
        check_bowlers(season)
    for each in changes:
        if each.is_competition and each.was("currency") and each.sets("decimals"):
            old, new = (Currency(row["currency"], row["decimals"]) for row in (each.before or {}, each.row))
            check_currency(each.id, old, new)


def keep_past_rosters(write: Write, changes: Sequence[RowChange]) -> None:
    """Store a changed roster as it was on the sides that are past, which fixes who owes their positions.

    It is done with no books too, as they can be started in mid-season.
    """
    moved = [each for each in changes if each.table == "registration" and each.columns & _ROSTER_COLUMNS]
    teams = {row["team_id"] for each in moved for row in (each.before, each.after) if row} - {None}
    for before in write.replayed.before.values() if teams and not write.scope.is_merge else ():
        past = (each for each in past_rosters(before) if each.side.team.id in teams)
        store_rosters({each.side.id: each.roster for each in past})


def keep_lines_with_weeks(write: Write, changes: Sequence[RowChange]) -> None:
    """Weeks are renumbered, removed and added. One that is made anew under its old number is the same."""
    weeks = [each for each in changes if each.table == "week" and "number" in each.columns]
    if not weeks:
        return
    lines = LedgerLine.objects.filter(competition=weeks[0].row["season_id"])
    moved = {each.was("number"): each.row["number"] for each in weeks if each.before and each.after}
    made = [each.row for each in weeks if not each.before]
    removed = [each.row for each in weeks if not each.after]
    remade = {row["number"] for row in made} - set(moved)
    numbers = {row["number"]: None for row in removed if row["number"] not in remade} | moved
    of_week = defaultdict(list)
    for pk, week in lines.filter(week__in=numbers).values_list("pk", "week"):
        of_week[week].append(pk)
    for week, pks in of_week.items():
        for some in in_batches(pks):
            lines.filter(pk__in=some).update(week=numbers[week])
    for row in made:
        if all(row["date"] != each["date"] for each in removed):
            # A side-action line is dated when it was entered, which need not be its night.
            lines.filter(fund=DUES, week=None, date=row["date"]).update(week=row["number"])


def compare_books(write: Write, changes: Sequence[RowChange]) -> None:
    for season in write.replayed.ledgers_before:
        _compare_books_of(season, write.replayed)


def _compare_books_of(season: Season, replayed: Replayed) -> None:
    """Fees that have fallen due are settled, and so are final prizes once any is paid out.

    `season` is its row from before the write.
    """
    ledger, before, after = replayed.ledgers_before[season], replayed.before[season], season_result(season)
    replayed.has_more_settled_moved |= drops_a_night(before, after)
    if not (now := Season.objects.get(pk=season.pk)).currency:
        return
    money = read_money(now)

    @cache
    def books() -> tuple[Books, Books]:
        was, is_now = as_expected(season, before), as_expected(season, after)
        old = keep_books(was, money_of(season, ledger), minimum_games=season.award_minimum_games)
        return old, keep_books(is_now, money, minimum_games=now.award_minimum_games)

    if any(line.kind == PAYOUT for line in standing_lines(ledger)) and alters_payout(*books()):
        keep_bases(season, [basis_of(books()[0])])  # They show who was over- or underpaid.
        replayed.has_more_settled_moved = True
    replayed.more_consequences[season] |= {
        "balances": lambda: list(balance_changes(*books())),
        "prizes": lambda: list(prize_changes(*books())),
    }
