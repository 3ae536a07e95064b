"""Store a season file's books. Whatever the file says, a stored ledger only grows."""

from collections.abc import Mapping, Sequence

from leagues.core.queries.books import money_columns, money_of, read_ledger
from leagues.core.queries.pots import pot_currency
from leagues.core.queries.replays import season_result
from leagues.core.services.ledger import add_lines, check_bowlers, check_currency, keep_bases
from leagues.core.services.matches import store_rosters
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.models import Competition, Player, Season, Side
from leagues.models.money import DUES, SIDE_ACTION
from leagues.rules.facts import SeasonFacts
from leagues.rules.money.amounts import currency_of
from leagues.rules.money.facts import FROM_SIDE_ACTION, TO_PRIZE_FUND, MoneyFacts, MoneyLine
from leagues.rules.money.fees import past_rosters
from leagues.rules.pots.audit import passing_faults
from leagues.rules.season.replay import replay
from leagues.rules.wording.phrases import counted

Rosters = Mapping[tuple[int, int], Sequence[int]]
"""Players' ids, by the numbers of a week and a team."""


def kept_rosters(season: Season, file: SeasonFacts) -> Rosters:
    """Who owes for the weeks that are past both here and in the file. Read it before they are replaced."""
    stored, in_file = (
        {(each.week, each.side.team.number): each.roster for each in past_rosters(result)}
        for result in (season_result(season), replay(file))
    )
    return {night: roster for night, roster in stored.items() if night in in_file}


def store_books(
    write: Write,
    season: Season,
    money: MoneyFacts | None,
    players: Mapping[int, Player],
    *,
    former: Season | None,
    rosters: Rosters,
) -> None:
    """With no `money` in the file, the books of the `former` season go on."""
    kept = money_of(former) if former and former.currency else None
    if kept:
        _keep_rosters(season, rosters)
    if money and kept:
        check_currency(season.pk, currency_of(kept), currency_of(money))
        if money_columns(money) != money_columns(kept):
            write.ask("The file’s fees or prize list differ from those stored, and replace them.")
    if money:
        lines = [line._replace(player=line.player and players[line.player].pk) for line in money.ledger]
        extend_ledger(write, season, lines, fund=DUES, path="money.ledger")
        for basis in money.bases:
            earned = {players[player].pk: amount for player, amount in basis.earned.items()}
            keep_bases(season, [basis._replace(earned=earned)])
    if terms := money or kept:
        Season.objects.filter(pk=season.pk).update(**money_columns(terms))
        check_bowlers(season.pk)


def extend_ledger(
    write: Write, competition: Competition, lines: Sequence[MoneyLine], *, fund: str, path: str
) -> None:
    """`path` is where the file has this fund's lines."""
    stored, which = read_ledger(competition, fund), "" if fund == DUES else f" of the {fund}"
    key = path.partition(".")[0]
    for old, new in zip(stored, lines, strict=False):
        if old.substance != new.substance:
            raise Refused(
                Code.IN_USE,
                f"{path}[{old.number - 1}]: this is not line {old.number} of the stored ledger, which "
                f"can only grow. Reverse a wrong line on the site, or leave {key} out of the file.",
            )
    if (later := len(stored) - len(lines)) > 0:
        write.ask(
            f"The stored ledger{which} has {counted(later, 'line')} more than the file’s. It is kept whole."
        )
    add_lines(competition, lines[len(stored) :], fund)


def check_passes(season: Season) -> None:
    """Once both funds are stored. Money that is passed to the prize fund is a line in each."""
    halves = season.ledger.filter(kind__in=(TO_PRIZE_FUND, FROM_SIDE_ACTION))
    if not halves.exists():
        return
    now = Season.objects.get(pk=season.pk)
    currency = pot_currency(now) if now.pot_currency else currency_of(money_of(now))
    for fault in passing_faults(read_ledger(now, SIDE_ACTION), read_ledger(now), currency):
        raise Refused(
            Code.INVALID,
            f"money.ledger and side_action_books.ledger: {fault}. A to_prize_fund line needs a "
            "from_side_action line of the same date, week and amount, and the other way round.",
        )


def _keep_rosters(season: Season, rosters: Rosters) -> None:
    sides = Side.objects.filter(team__season=season, roster__isnull=True)
    places = sides.values_list("pk", "match__week__number", "team__number")
    store_rosters({pk: rosters[week, team] for pk, week, team in places if (week, team) in rosters})
