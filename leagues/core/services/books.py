"""What every write owes the books: the ledger only grows, and past weeks keep their rosters."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Exists, OuterRef

from leagues.core.queries.books import ledger_lines
from leagues.core.queries.rosters import read_rosters
from leagues.core.queries.rows import RowChange, in_batches
from leagues.errors import Code, Refused
from leagues.models import LedgerLine, PayoutBasis, Registration, Season, Side
from leagues.rules.money.amounts import Currency
from leagues.rules.money.books import Books
from leagues.rules.money.corrections import basis_of
from leagues.rules.money.facts import MAX_LINES, Basis, Line
from leagues.rules.money.fees import past_rosters
from leagues.rules.season.replay import SeasonResult
from leagues.rules.wording.phrases import counted

_ROSTER_COLUMNS = {"team_id", "position"}


def add_lines(season: Season, lines: Sequence[Line]) -> None:
    """The one writer of the ledger. Call it inside a write, with lines that are numbered on from the last."""
    if lines and lines[-1].number > MAX_LINES:
        raise Refused(Code.LIMIT, f"A ledger can have at most {MAX_LINES:,} lines.")
    # A reversal stays with its original, even when a merge is reverted and parts two bowlers.
    first_reversed = min((line.reverses for line in lines if line.reverses), default=MAX_LINES)
    stored = season.ledger.filter(number__gte=first_reversed).values_list("number", "player", "week")
    originals: dict[int | None, tuple[int | None, int | None]] = {row[0]: row[1:] for row in stored}
    rows = []
    for line in lines:
        values = line._asdict()
        values["player_id"], values["week"] = originals.get(line.reverses, (values.pop("player"), line.week))
        rows.append(LedgerLine(season=season, **values))
    LedgerLine.objects.bulk_create(rows)


def keep_bases(season: Season, bases: Iterable[Basis]) -> None:
    """Of several changes with no line between them, the first has the prizes that were paid."""
    rows = (PayoutBasis(season=season, lines=each.lines, earned=each.earned) for each in bases)
    PayoutBasis.objects.bulk_create(rows, ignore_conflicts=True)


def keep_payouts(moved: Mapping[Season, Books]) -> None:
    """Remember the prizes that a write has moved, to show who was over- or underpaid."""
    for season, before in moved.items():
        keep_bases(season, [basis_of(before)])


def follow_weeks(changes: Sequence[RowChange]) -> None:
    """Keep each line with its week, as weeks are renumbered, removed and added.

    A week that is made anew under its old number is the same week.
    """
    weeks = [each for each in changes if each.table == "week" and "number" in each.columns]
    if not weeks:
        return
    lines = LedgerLine.objects.filter(season=weeks[0].row["season_id"])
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
            lines.filter(week=None, date=row["date"]).update(week=row["number"])


def keep_rosters(changes: Sequence[RowChange], seasons: Iterable[SeasonResult]) -> None:
    """Store a changed roster as it was on the sides that are past, which fixes who owes their positions.

    It is done with no books too, as they can be started in mid-season.
    """
    moved = [each for each in changes if each.table == "registration" and each.columns & _ROSTER_COLUMNS]
    teams = {row["team_id"] for each in moved for row in (each.before, each.after) if row} - {None}
    for before in seasons if teams else ():
        past = (each for each in past_rosters(before) if each.side.team.id in teams)
        store_rosters({each.side.id: each.roster for each in past})


def store_rosters(rosters: Mapping[int, Sequence[int]]) -> None:
    """Give sides, by id, the rosters that they had. One that is still its team's is not stored."""
    sides = list(Side.objects.filter(pk__in=rosters).only("team"))
    now = read_rosters(Registration.objects.filter(team__in={side.team_id for side in sides}))
    for side in sides:
        side.roster = None if rosters[side.pk] == now[side.team_id] else rosters[side.pk]
    Side.objects.bulk_update(sides, ["roster"])


def protect_ledgers(changes: Sequence[RowChange]) -> None:
    left = [each for each in changes if each.table == "registration" and each.before]
    for season in {each.row["season_id"] for each in left if "player_id" in each.columns}:
        check_bowlers(season)
    for each in changes:
        if each.table == "season" and each.was("currency") and each.sets("decimals"):
            old, new = (Currency(row["currency"], row["decimals"]) for row in (each.before or {}, each.row))
            check_currency(each.id, old, new)


def check_bowlers(season_id: int) -> None:
    registered = Registration.objects.filter(season=season_id, player=OuterRef("bowler"))
    stranded = ledger_lines().filter(~Exists(registered), season=season_id).exclude(player=None)
    if line := stranded.first():
        raise Refused(
            Code.IN_USE,
            f"{line.player} has lines in the ledger, so must stay in the season. Nothing was changed.",
        )


def check_currency(season_id: int, old: Currency, new: Currency) -> None:
    """A wrong currency can be put right, as long as every stored amount reads the same."""
    is_alike = new.code and new.digits == old.digits
    if not is_alike and LedgerLine.objects.filter(season=season_id).exists():
        other = new.code if new.code != old.code else counted(new.digits, "decimal")
        outcome = f"cannot change to {other}" if new.code else "must go on being kept"
        raise Refused(Code.IN_USE, f"The ledger has lines in {old.code}, so the books {outcome}.")
