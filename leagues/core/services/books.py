"""What every write owes the books: the ledger only grows, and past weeks keep their rosters."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Exists, OuterRef

from leagues.core.queries.books import ledger_lines
from leagues.core.queries.rosters import read_rosters
from leagues.core.queries.rows import RowChange
from leagues.errors import Code, Refused
from leagues.models import LedgerLine, Registration, Season, Side
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import MAX_LINES, Line
from leagues.rules.money.fees import past_rosters
from leagues.rules.season import SeasonResult

_ROSTER_COLUMNS = {"team_id", "position"}


def add_lines(season: Season, lines: Sequence[Line]) -> None:
    """The one writer of the ledger. Call it inside a write, with lines that are numbered on from the last."""
    if lines and lines[-1].number > MAX_LINES:
        raise Refused(Code.LIMIT, f"A ledger can have at most {MAX_LINES:,} lines.")
    rows = ({name: value for name, value in line._asdict().items() if name != "player"} for line in lines)
    LedgerLine.objects.bulk_create(
        LedgerLine(season=season, player_id=line.player, **row) for line, row in zip(lines, rows, strict=True)
    )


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
        if each.table == "season" and each.was("currency") and each.sets("currency"):
            check_currency(each.id, each.was("currency"), each.row["currency"])


def check_bowlers(season_id: int) -> None:
    registered = Registration.objects.filter(season=season_id, player=OuterRef("bowler"))
    stranded = ledger_lines().filter(~Exists(registered), season=season_id).exclude(player=None)
    if line := stranded.first():
        raise Refused(
            Code.IN_USE,
            f"{line.player} has lines in the ledger, so must stay in the season. Nothing was changed.",
        )


def check_currency(season_id: int, old: str, new: str) -> None:
    """A wrong currency can be put right, as long as every stored amount reads the same."""
    is_alike = new and Currency(new).digits == Currency(old).digits
    if not is_alike and LedgerLine.objects.filter(season=season_id).exists():
        outcome = f"cannot change to {new}" if new else "must go on being kept"
        raise Refused(Code.IN_USE, f"The ledger has lines in {old}, so the books {outcome}.")
