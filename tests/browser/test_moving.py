"""A league of 28 teams moves in from its PDF after week 3, on a phone, and bowls week 4."""

from io import BytesIO

from django.urls import reverse
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.points import format_points
from leagues.rules.season.replay import replay
from leagues.rules.settings import HIGHS
from tests.browser.accessibility import assert_accessible
from tests.leagues.exchange.importing import imported
from tests.seasons import generated_file

RULES = {"handicap_percent": 85, "handicap_basis": 215, "handicap_max": 60, "game_points": 2}
WEEK, WEEKS = 3, 8
HIGH_HEADINGS = ("High Game", "High Sers", "HDCP Game", "HDCP Sers")
ROWS_ON_A_PAGE = 60


def rows_of(whole):
    """Each is a text on the left, and figures in columns."""
    yield "Team Standings", []
    yield "Place  #  Team Name", ["Won", "Lost", "Pins+HDCP", "Scratch", *HIGH_HEADINGS]
    for line in whole.standings(WEEK):
        points = [format_points(each).replace(".5", "½") for each in (line.won, line.lost)]
        figures = [getattr(line, role) for role in ("handicap_pins", "scratch_pins", *HIGHS)]
        yield f"{line.place:<9}{line.team.number:<4}{line.team.name}", [*points, *figures]
    yield "Lane Assignments", []
    coming = whole.weeks[WEEK + 1]
    yield " " * 24 + "    ".join(f"{each.facts.lane}-{each.facts.lane + 1}" for each in coming.matches), []
    pairs = ("-".join(str(side.team.number) for side in match.sides) for match in coming.matches)
    yield f"Wk{coming.number:02} {coming.date:%m/%d}    {'    '.join(pairs)}", []
    yield "Team Rosters", []
    yield "Name", ["Avg", "HDCP", "Pins", "Gms", *HIGH_HEADINGS]
    bowlers = sorted(whole.bowlers(WEEK), key=lambda each: each.bowler.position or 0)
    for team in (*whole.teams.values(), None):
        yield f"{team.number} - {team.name}" if team else "Temporary Substitutes", []
        for each in (each for each in bowlers if each.bowler.team == (team and team.id)):
            average = f"{'bk' * (each.next.source == 'entering')}{each.next_average or 0}"
            highs = [getattr(each, key) or "" for key in HIGHS]
            yield each.bowler.name, [average, each.next_handicap or 0, each.pins, each.games, *highs]


def pdf_of(whole):
    file, night = BytesIO(), whole.weeks[WEEK + 1].date
    canvas, rows = Canvas(file), list(rows_of(whole))
    for first in range(0, len(rows), ROWS_ON_A_PAGE):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(30, 810, f"{night:%m/%d/%Y}  Week {WEEK + 1} of {WEEKS}")
        canvas.drawString(30, 786, f"{night:%A} 6:30 pm")
        for at, (text, figures) in enumerate(rows[first : first + ROWS_ON_A_PAGE]):
            canvas.drawString(30, 765 - 12 * at, text)
            for column, figure in enumerate(figures):
                canvas.drawRightString(220 + 50 * column, 765 - 12 * at, str(figure))
        canvas.setFont("Helvetica-Bold", 14)
        canvas.drawCentredString(300, 798, "Riverside Mixed")
        canvas.showPage()
    canvas.save()
    return {"name": "standings.pdf", "mimeType": "application/pdf", "buffer": file.getvalue()}


def move_in(page, pdf):
    """Returns how many clicks it took. Nothing is typed."""
    clicks = []

    def click(control):
        control.click()
        clicks.append(control)

    def go_on(role, name, heading):
        click(page.get_by_role(role, name=name))
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading, timeout=30_000)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(reverse("league_list"))
    go_on("link", "Move a league here", "Move a league here")
    with page.expect_file_chooser() as chooser:
        click(page.get_by_label("Standings sheet"))
    chooser.value.set_files(pdf)
    go_on("button", "Read the sheet", "Is this your league?")
    go_on("button", "Next: the rules", "Are these your rules?")
    assert_accessible(page)
    go_on("button", "Next: the schedule", f"The schedule from week {WEEK + 1}")
    click(page.get_by_label("points never restart"))
    go_on("button", "Next: check", "Our standings beside theirs")
    expect(page.get_by_text("figures agree, for 28 teams")).to_be_visible()
    go_on("button", "Finish the move", "Manage")
    return len(clicks)


def scores_of(week):
    rows = ["Week,Team,Position,Bowler,Game,Score"]
    for side in (side for match in week.matches for side in match.sides):
        for score in (score for game in side.games for score in game.scores):
            rows.append(
                f"{week.number},{side.team.name},{score.game.position},{score.name},{score.game.number},{score.text}"
            )
    return "\n".join(rows)


def figures(result):
    teams = ("place", "won", "lost", "scratch_pins", "handicap_pins", *HIGHS)
    bowlers = ("pins", "games", "next_average", "next_handicap", *HIGHS)
    return (
        [(line.team.name, *(getattr(line, name) for name in teams)) for line in result.standings()],
        {each.bowler.name: [getattr(each, name) for name in bowlers] for each in result.bowlers()},
    )


def test_ten_clicks_give_the_same_standings_as_the_season_entered_from_week_1(new_page, secretary):
    facts = generated_file(teams=28, size=3, weeks=WEEKS, bowled=WEEK + 1, rules=RULES).facts
    # The PDF's font has only the Western letters.
    bowlers = [
        each._replace(division="", name=each.name.encode("cp1252", "ignore").decode("cp1252"))
        for each in facts.registrations
    ]
    whole = replay(facts._replace(registrations=bowlers))
    page = new_page(secretary, width=360)
    assert move_in(page, pdf_of(whole)) <= 10
    season = Season.objects.get()
    assert (season.league.name, season.league.is_public) == ("Riverside Mixed", False)
    assert (f"{season.start_time:%H:%M}", season.weeks.last().date) == ("18:30", whole.weeks[WEEKS].date)

    imported(scores_of(whole.weeks[WEEK + 1]), season)
    assert figures(season_result(season)) == figures(whole)
