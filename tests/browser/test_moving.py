"""A league of 12 teams of five moves in after week 12, and bowls week 13."""

from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.awards import award_lists
from leagues.rules.season import replay
from leagues.rules.settings import HIGHS
from tests.browser.accessibility import assert_accessible
from tests.seasons import generated_file
from tests.their_sheet import printed, printed_schedule

RULES = {"handicap_percent": 85, "handicap_basis": 215, "handicap_max": 60}


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def move_in(page, whole, on_page=check):
    def go_on(role, name, heading):
        on_page(page)
        page.get_by_role(role, name=name).first.click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading)

    page.goto(reverse("league_create"))
    page.get_by_label("League name").fill("Tuesday Mixed")
    page.get_by_label("Anyone", exact=True).check()
    page.get_by_role("button", name="Create league").click()
    page.get_by_role("link", name="Move a league here").click()
    go_on("link", "4-point", "Check the rules")
    page.get_by_label("Season name").fill("2026")
    page.get_by_label("Bowlers in a lineup").fill("5")
    page.get_by_role("button", name="Next: your sheet").click()
    page.get_by_label("Their standings and rosters").fill(printed(whole, 12))
    page.get_by_label("The sheet is after week").fill("12")
    go_on("button", "Read the sheet", "Is this your league?")
    go_on("button", "Next: the handicap", "Which is your handicap rule?")
    expect(page.get_by_role("radio", name="85% of 215, at most 60, rounded down")).to_be_checked()
    go_on("button", "Next: the schedule", "The schedule from week 13")

    page.get_by_role("link", name="Manage").click()
    go_on("link", "Go on with the move", "The schedule from week 13")
    page.get_by_label("Date of week 13").first.fill(whole.weeks[13].date.isoformat())
    page.get_by_label("Their schedule").fill(printed_schedule(whole))
    go_on("button", "Use my schedule", "Our standings beside theirs")
    expect(page.get_by_text("figures agree")).to_be_visible()
    go_on("button", "Finish the move", "Manage 2026")
    return Season.objects.get()


def scores_of(week):
    rows = ["Week,Team,Position,Bowler,Game,Score"]
    for side in (side for match in week.matches for side in match.sides):
        for score in (score for game in side.games for score in game.scores):
            rows.append(
                f"13,{side.team.name},{score.game.position},{score.name},{score.game.number},{score.text}"
            )
    return {"name": "week 13.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode()}


def figures(result):
    teams = ("place", "won", "lost", "scratch_pins", "handicap_pins", *HIGHS)
    bowlers = ("pins", "games", "next_average", "next_handicap", *HIGHS)
    return (
        [(line.team.name, *(getattr(line, name) for name in teams)) for line in result.standings()],
        {each.bowler.name: [getattr(each, name) for name in bowlers] for each in result.bowlers()},
        {each.title: [(one.name, one.value) for one in each.winners] for each in award_lists(result, 9)},
    )


def test_the_same_standings_as_the_season_entered_from_week_1(new_page, secretary):
    facts = generated_file(teams=12, size=5, weeks=22, bowled=13, rules=RULES).facts
    whole = replay(facts._replace(registrations=[each._replace(division="") for each in facts.registrations]))
    page = new_page(secretary, width=360)
    season = move_in(page, whole)

    page.get_by_role("link", name="Import scores").click()
    page.get_by_label("File").first.set_input_files(scores_of(whole.weeks[13]))
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("180 games added")).to_be_visible()
    assert figures(season_result(season)) == figures(whole)

    page.goto(reverse("season_manage", args=[season.slug]))
    page.get_by_role("link", name="Compare with my sheet").click()
    leader = whole.standings()[0]
    slip = printed(whole, 13).replace(f"{leader.scratch_pins:,}", f"{leader.scratch_pins + 9:,}")
    page.get_by_label("Their standings and rosters").fill(slip)
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("heading", name=leader.team.name)).to_be_visible()
    expect(page.locator("mark")).to_have_count(2)
    check(page)
