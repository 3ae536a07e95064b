"""Print a season as another league program would, to be pasted or uploaded."""

from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from leagues.rules.points import format_points

_TEAM_HEADINGS = (
    "Place",
    "#",
    "Team Name",
    "Points Won",
    "Points Lost",
    "Unearned",
    "Pins + HDCP",
    "Scratch Pins",
    "High Game",
    "High Sers",
    "High HDCP Game",
    "High HDCP Sers",
)
_BOWLER_HEADINGS = (
    "Name",
    "Ave",
    "Book Ave",
    "HDCP",
    "Pins",
    "Gms",
    "High Game",
    "High Sers",
    "High HDCP Game",
    "High HDCP Sers",
)
_HIGHS = ("high_game", "high_series", "high_handicap_game", "high_handicap_series")
_HIGH_HEADINGS = ("High Game", "High Sers", "HDCP Game", "HDCP Sers")
_ROWS_ON_A_PAGE = 60


def printed(result, week, *, between=" ", with_divisions=False):
    """With spaces between the cells it reads as a PDF's text does, and with tabs as a web page's."""
    rows = [[f"Tuesday Mixed, Week {week}"], ["Team Standings"], _TEAM_HEADINGS]
    for line in result.standings(week):
        points = [format_points(each).replace(".5", "½") for each in (line.won, line.lost, line.unearned)]
        pins = [f"{each:,}" for each in (line.handicap_pins, line.scratch_pins)]
        rows.append([line.place, line.team.number, line.team.name, *points, *pins, *_highs(line)])
    games = [f"-{number}-" for number in range(1, result.rules.games_per_night + 1)]
    rows += [[], ["Team Rosters"], [*_BOWLER_HEADINGS, *["Division"] * with_divisions, *games]]
    bowlers = sorted(result.bowlers(week), key=lambda each: each.bowler.position or 0)
    for team in (*result.teams.values(), None):
        rows.append([f"{team.number} - {team.name}" if team else "Temporary Substitutes"])
        for each in (each for each in bowlers if each.bowler.team == (team and team.id)):
            bowler = each.bowler
            average = each.average or (f"bk{bowler.entering_average}" if bowler.entering_average else 0)
            figures = [
                average,
                bowler.entering_average or 0,
                each.next_handicap or 0,
                f"{each.pins:,}",
                each.games,
            ]
            scores = [score.text for night in each.nights if night.week == week for score in night.scores]
            whole = scores if len(scores) == len(games) else []
            rows.append([bowler.name, *figures, *_highs(each), *[bowler.division] * with_divisions, *whole])
    return "\n".join(between.join(map(str, row)) for row in rows)


def printed_schedule(result):
    lines = []
    for week in result.weeks.values():
        pairs = ["-".join(f"{side.team.number:2}" for side in match.sides) for match in week.matches]
        lines.append(f"Wk{week.number:02} {week.date:%m/%d} {' '.join(pairs)}")
    lanes = " ".join(f"{match.facts.lane}-{match.facts.lane + 1}" for match in result.weeks[1].matches)
    return "\n".join([f"Lanes {lanes}", *lines])


def _pdf_rows(result, week):
    """Each is a text on the left, and figures in columns."""
    yield "Team Standings", []
    yield "Place  #  Team Name", ["Won", "Lost", "Pins+HDCP", "Scratch", *_HIGH_HEADINGS]
    for line in result.standings(week):
        points = [format_points(each).replace(".5", "½") for each in (line.won, line.lost)]
        figures = [getattr(line, role) for role in ("handicap_pins", "scratch_pins", *_HIGHS)]
        yield f"{line.place:<9}{line.team.number:<4}{line.team.name}", [*points, *figures]
    yield "Lane Assignments", []
    coming = result.weeks[week + 1]
    yield " " * 24 + "    ".join(f"{each.facts.lane}-{each.facts.lane + 1}" for each in coming.matches), []
    pairs = ("-".join(str(side.team.number) for side in match.sides) for match in coming.matches)
    yield f"Wk{coming.number:02} {coming.date:%m/%d}    {'    '.join(pairs)}", []
    yield "Team Rosters", []
    yield "Name", ["Avg", "HDCP", "Pins", "Gms", *_HIGH_HEADINGS]
    bowlers = sorted(result.bowlers(week), key=lambda each: each.bowler.position or 0)
    for team in (*result.teams.values(), None):
        yield f"{team.number} - {team.name}" if team else "Temporary Substitutes", []
        for each in (each for each in bowlers if each.bowler.team == (team and team.id)):
            average = f"{'bk' * (each.next.source == 'entering')}{each.next_average or 0}"
            highs = [getattr(each, key) or "" for key in _HIGHS]
            yield each.bowler.name, [average, each.next_handicap or 0, each.pins, each.games, *highs]


def printed_pdf(result, week):
    """The sheet after that week, as a file for a browser to upload."""
    file, night = BytesIO(), result.weeks[week + 1].date
    canvas, rows = Canvas(file), list(_pdf_rows(result, week))
    for first in range(0, len(rows), _ROWS_ON_A_PAGE):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(30, 810, f"{night:%m/%d/%Y}  Week {week + 1} of {len(result.weeks)}")
        canvas.drawString(30, 786, f"{night:%A} 6:30 pm")
        for at, (text, figures) in enumerate(rows[first : first + _ROWS_ON_A_PAGE]):
            canvas.drawString(30, 765 - 12 * at, text)
            for column, figure in enumerate(figures):
                canvas.drawRightString(220 + 50 * column, 765 - 12 * at, str(figure))
        canvas.setFont("Helvetica-Bold", 14)
        canvas.drawCentredString(300, 798, "Riverside Mixed")
        canvas.showPage()
    canvas.save()
    return {"name": "standings.pdf", "mimeType": "application/pdf", "buffer": file.getvalue()}


def printed_scores(week):
    rows = ["Week,Team,Position,Bowler,Game,Score"]
    for side in (side for match in week.matches for side in match.sides):
        for score in (score for game in side.games for score in game.scores):
            rows.append(
                f"{week.number},{side.team.name},{score.game.position},{score.name},{score.game.number},{score.text}"
            )
    return "\n".join(rows)


def _highs(figures):
    return [getattr(figures, key) or 0 for key in _HIGHS]
