"""The prize list for the league's vote, the payout's slips, and the financial statement."""

from leagues.models import Season
from leagues.money.printout.parts import headed, working_table
from leagues.reports.printout.value import (
    BOX,
    NAME,
    RECAP,
    SUMS,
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
from leagues.rules.money.wording import over_the_fund

_HOW_IT_IS_SHARED = [
    "Specials are paid first. One that nobody wins stays in the fund.",
    "A percentage is of what the specials leave. In a tie, those places’ prizes are added up and split.",
    "All the rest is point money, in proportion to the points that each team wins.",
    "A team’s prize is shared among its regulars, by the weeks that each was charged for.",
]


def prize_list(season: Season, books: Books) -> Printout:
    """It names nobody, so the whole league may see it."""
    projection = project(books, books.money.prizes)
    tables = [working_table(books.currency, each) for each in workings.projection_workings(books, projection)]
    votes = [Column("Date", NAME), *(Column(label, BOX) for label in ("For", "Against", "Abstained"))]
    sections = [
        Section(
            SUMS,
            "Proposed prizes",
            tables,
            across=2,
            footnote="The fund is an estimate until the last night.",
        ),
        Section(RECAP, "The vote", [Table("", votes, [["Held on:", None, None, None]])]),
    ]
    notes = [Note("How the fund is shared", _HOW_IT_IS_SHARED)]
    return headed(season, books, "Prize list", sections)._replace(notes=notes)


def payout_slips(season: Season, books: Books) -> Printout:
    """Each team's slip, then its bowlers'. Anyone else with something to settle comes last."""
    sections = []
    for team, players in books.payees():
        tables = [*(_team_slip(books, team) if team else ()), *(_slip(books, player) for player in players)]
        sections.append(Section(SUMS, tables[0].title if team else "Substitutes", tables))
    return _final(season, books, "Payout slips", sections)


def financial_statement(season: Season, books: Books) -> Printout:
    """It holds totals and teams' prizes, and no bowler's balance."""
    show = books.currency.show

    def section(title: str, *parts: workings.Working, footnote: str = "") -> Section:
        return Section(SUMS, title, [working_table(books.currency, each) for each in parts], 2, footnote)

    settlement = workings.settlement_working(books)
    columns = [
        Column("Place"),
        Column("Team", NAME),
        *map(Column, ["Place money", "Point money", "Specials", "Prize"]),
    ]
    amounts = [each.amounts for each in books.payout.teams.values()]
    teams: list[list[Cell]] = [
        [each.place.place, books.season.teams[each.team].name, *map(show, each.amounts)]
        for each in books.payout.teams.values()
    ]
    total = [None, "All teams", *(show(sum(column)) for column in zip(*amounts, strict=True))]
    sections = [
        section(
            "Cash",
            workings.cash_working(books),
            settlement,
            footnote=f"Cash left once everything is settled: {show(books.cash - settlement.total)}.",
        ),
        section("The fund", workings.fund_working(books), workings.sharing_working(books)),
        section(
            "The centre and the secretary", workings.lineage_working(books), workings.secretary_working(books)
        ),
        *[Section(SUMS, "Teams", [Table("", columns, [*teams, total])])] * bool(teams),
        *[section("Specials", workings.specials_working(books))] * bool(books.payout.specials),
        *(section("Specials not won", each) for each in workings.unwon_workings(books)),
    ]
    return _final(season, books, "Financial statement", sections)


def _team_slip(books: Books, team: TeamPrize) -> list[Table]:
    shares: list[list[Cell]] = [
        [books.accounts[player].bowler.name, int(share.weight), books.currency.show(share.amount)]
        for player, share in team.shares.items()
    ]
    weeks = sum(int(share.weight) for share in team.shares.values())
    total: list[Cell] = ["Team prize", weeks, books.currency.show(team.prize)]
    columns = [Column("", NAME), Column("Weeks"), Column("Amount")]
    return [
        working_table(books.currency, workings.team_working(books, team)),
        *[Table("Shares", columns, [*shares, total])] * bool(shares),
    ]


def _slip(books: Books, player: int) -> Table:
    table = working_table(
        books.currency, workings.net_working(books, player), books.accounts[player].bowler.name
    )
    return table._replace(
        columns=[*table.columns, Column("Initials", BOX)], rows=[[*row, None] for row in table.rows]
    )


def _final(season: Season, books: Books, title: str, sections: list[Section]) -> Printout:
    lines = over_the_fund(books.payout, books.currency)
    lines += ["The season is not decided, so these figures may still change."] * (not books.is_final)
    is_provisional = bool(lines)
    if books.is_final and books.shortfall:
        lines.append(f"{books.currency.show(books.shortfall)} must be collected before everyone can be paid.")
    notes = [Note("Notes", lines)] if lines else []
    return headed(season, books, title, sections)._replace(notes=notes, provisional=is_provisional)
