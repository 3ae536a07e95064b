"""What a reader would make of a season's sheet, with no printing in between."""

from decimal import Decimal

from leagues.setup.sheets import Sheet, SheetBowler, SheetTeam, Shown
from leagues.setup.sheets.values import SUBSTITUTES

POINTS = ("won", "lost", "unearned")


def reading_of(result, week, *, year=(*POINTS, "scratch_pins"), segment=(), marks_books=True):
    """One table, with these roles of each period. Where both have the points, the segment's lead."""
    sheet = Sheet()
    segments = {line.team.id: line for line in result.standings(week, segment=True)}
    for line in result.standings(week):
        of_year, of_segment = (
            {role: Decimal(getattr(own, role)) for role in roles}
            for own, roles in ((line, year), (segments[line.team.id], segment))
        )
        twice = {role: figure for role, figure in of_year.items() if role in segment}
        team = SheetTeam(line.team.name, number=line.team.number, standing=of_year | of_segment, year=twice)
        sheet.teams.append(team)
    sheet.teams.append(SheetTeam(SUBSTITUTES))
    teams = {team.name: team for team in sheet.teams}
    for entry, each in enumerate(result.bowlers(week), 1):
        bowler, is_book = each.bowler, each.next.source == "entering"
        figures = {"pins": each.pins, "games": each.games, "handicap": each.next_handicap or 0}
        figures["average"] = (each.next_average if marks_books else each.average) or 0
        figures |= {} if marks_books else {"entering": bowler.entering_average or 0}
        figures |= {"won": each.points} if result.rules.has_individual_points else {}
        sheet.shown[entry] = Shown(figures, is_book and marks_books, {})
        entering = (each.next_average if marks_books else bowler.entering_average) or None
        teams[result.teams[bowler.team].name if bowler.team else SUBSTITUTES].bowlers.append(
            SheetBowler(entry, bowler.name, entering, carried_pins=each.pins, carried_games=each.games)
        )
    return sheet
