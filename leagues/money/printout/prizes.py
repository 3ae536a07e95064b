"""The prize list for the league's vote, the payout's slips, and the financial statement."""

from leagues.models import Season
from leagues.money.printout.parts import headed, working_table
from leagues.reports.printout.value import (
    BOX,
    LEADERS,
    NAME,
    RECAP,
    Cell,
    Column,
    Note,
    Printout,
    Section,
    Table,
)
from leagues.rules.money import workings
from leagues.rules.money.books import Books
from leagues.rules.money.prizes import TeamPrize
from leagues.rules.money.projection import project

_HOW_IT_IS_SHARED = [
    "Specials are paid first. One that nobody wins stays in the fund.",
    "A percentage is of what the specials leave. Those who are level share the prizes that they cover.",
    "All the rest is point money, in proportion to the points that each team wins.",
    "A team’s prize is shared among its regulars, by the weeks that each was charged for.",
]


def prize_list(season: Season, books: Books) -> Printout:
    """It names nobody, so the whole league may see it."""
    projection = project(books, books.money.prizes)
    tables = [working_table(books, each) for each in workings.projection_workings(books, projection)]
    votes = [Column("", NAME), Column("Team captains", BOX)]
    sections = [
        Section(LEADERS, "Proposed prizes", tables, footnote="The fund is an estimate until the last night."),
        Section(RECAP, "The vote", [Table("", votes, [["For", None], ["Against", None], ["Date", None]])]),
    ]
    notes = [Note("How the fund is shared", _HOW_IT_IS_SHARED)]
    return headed(season, books, "Prize list", sections)._replace(notes=notes)


def payout_slips(season: Season, books: Books) -> Printout:
    """Each team's slip, then its bowlers'. Anyone else with something to settle comes last."""
    sections = []
    for team, players in books.payees():
        tables = [*(_team_slip(books, team) if team else ()), *(_slip(books, player) for player in players)]
        sections.append(Section(RECAP, tables[0].title if team else "Substitutes", tables, across=2))
    return _final(season, books, "Payout slips", sections)


def financial_statement(season: Season, books: Books) -> Printout:
    """It holds totals and teams' prizes, and no bowler's balance."""
    show = books.currency.show

    def section(title: str, *parts: workings.Working, footnote: str = "") -> Section:
        return Section(LEADERS, title, [working_table(books, each) for each in parts], 2, footnote)

    settlement = workings.settlement_working(books)
    columns = [
        Column("Place"),
        Column("Team", NAME),
        *map(Column, ["Place money", "Point money", "Specials", "Prize"]),
    ]
    teams: list[list[Cell]] = [
        [
            team.place.place,
            books.season.teams[team.team].name,
            *map(show, (team.place_money, team.point_money, team.special_money, team.prize)),
        ]
        for team in books.payout.teams.values()
    ]
    sections = [
        section(
            "Cash",
            workings.cash_working(books),
            settlement,
            footnote=f"Cash in hand less cash needed: {show(books.cash - settlement.total)}.",
        ),
        section("The fund", workings.fund_working(books), workings.sharing_working(books)),
        section("Fees passed on", workings.lineage_working(books), workings.secretary_working(books)),
        *[Section(LEADERS, "Teams", [Table("", columns, teams)])] * bool(teams),
        *[section("Specials", workings.specials_working(books))._replace(across=1)]
        * bool(books.payout.specials),
    ]
    return _final(season, books, "Financial statement", sections)


def _team_slip(books: Books, team: TeamPrize) -> list[Table]:
    shares: list[list[Cell]] = [
        [books.accounts[player].bowler.name, int(share.weight), books.currency.show(share.amount)]
        for player, share in team.shares.items()
    ]
    columns = [Column("", NAME), Column("Weeks"), Column("Amount")]
    return [
        working_table(books, workings.team_working(books, team)),
        *[Table("Shares", columns, shares)] * bool(shares),
    ]


def _slip(books: Books, player: int) -> Table:
    table = working_table(books, workings.net_working(books, player), books.accounts[player].bowler.name)
    return table._replace(rows=[*table.rows, ["Signed:", None]])


def _final(season: Season, books: Books, title: str, sections: list[Section]) -> Printout:
    over = f"The prize list is {books.currency.show(books.payout.over)} over the fund, so it pays nothing."
    lines = [over] * bool(books.payout.over)
    lines += ["The season is not decided, so these figures may still change."] * (not books.is_final)
    notes = [Note("Notes", lines)] if lines else []
    return headed(season, books, title, sections)._replace(notes=notes, provisional=bool(lines))
