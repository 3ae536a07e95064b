"""Print a season as another league program would, to be pasted back."""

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


def _highs(figures):
    return [getattr(figures, key) or 0 for key in _HIGHS]
