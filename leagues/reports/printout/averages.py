"""The final averages sheet, which a secretary sends to the association."""

from leagues.models import Season
from leagues.reports.printout.particulars import particulars_of
from leagues.reports.printout.value import LABEL, NAME, ROSTERS, Cell, Column, Section, Table
from leagues.reports.rules.surnames import by_surname
from leagues.rules.season.replay import SeasonResult

_COLUMNS = [
    Column("Bowler", NAME),
    Column("Association number", LABEL),
    Column("Team", NAME),
    *map(Column, ["Games", "Pins", "Average"]),
]


def averages_section(season: Season, result: SeasonResult) -> Section:
    """Everyone who has a game, by surname. It holds association numbers, so it is not for the public."""
    numbers = dict(season.registrations.values_list("player", "association_number"))
    bowlers = sorted(
        result.bowlers(max(result.weeks, default=0)), key=lambda each: by_surname(each.bowler.name)
    )
    rows: list[list[Cell]] = [
        [
            each.bowler.name,
            numbers.get(each.bowler.player, ""),
            result.teams[each.bowler.team].name if each.bowler.team else "Substitute",
            each.games,
            each.pins,
            each.average,
        ]
        for each in bowlers
        if each.games
    ]
    footnote = "Scratch pins as bowled, with any that were carried in."
    footnote += "" if result.is_complete else " The season is not over, so these may still change."
    return Section(ROSTERS, "Final averages", [Table("", _COLUMNS, rows)], footnote=footnote)


def with_particulars(table: Table, season: Season) -> Table:
    """A spreadsheet has no heading to hold them, so they follow each row."""
    particulars = particulars_of(season)
    return table._replace(
        columns=[*table.columns, *(Column(label, LABEL) for label in particulars)],
        rows=[[*row, *particulars.values()] for row in table.rows],
    )
