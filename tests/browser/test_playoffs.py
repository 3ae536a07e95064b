"""A league with two divisions and two halves, from its set-up through a roll-off to its final report."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.league_setup import set_up_league
from tests.leagues.nights.paper import enter

DIVISIONS = {"Pin Pals": "East", "Alley Cats": "East", "Split Happens": "West", "Lane Rangers": "West"}
# Each bowler's game. Pin Pals win East in both halves, and West has a winner for each.
HALVES = [
    {"Pin Pals": 215, "Alley Cats": 130, "Split Happens": 200, "Lane Rangers": 150},
    {"Pin Pals": 215, "Alley Cats": 130, "Split Happens": 150, "Lane Rangers": 205},
]


def manage(page, *links):
    page.get_by_role("navigation", name="Season").get_by_role("link", name="Manage").click()
    for name in links:
        page.get_by_role("main").get_by_role("link", name=name).last.click()
    page.wait_for_load_state()


def bowl_week(season, number, scores):
    for match in season.weeks.get(number=number).matches.all():
        enter(match, [str(scores[side.team.name]) for side in match.sides.order_by("pk") for _ in range(2)])


def set_up_divisions_and_halves(page):
    manage(page, "Teams and bowlers", "put the teams in divisions")
    for team, division in DIVISIONS.items():
        page.get_by_label(team).fill(division)
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    manage(page, "Edit the schedule", "Week 3")
    page.get_by_label("Points restart this week").check()
    page.get_by_role("button", name="Save week").click()
    manage(page, "Rules")
    page.get_by_label("Handicap percent").fill("66 2/3")
    expect(page.locator("#example-handicap_percent")).to_contain_text("66 2/3% of (220 − 163) = 38")
    page.get_by_role("button", name="Change the rules").click()


def test_two_divisions_and_two_halves_end_in_a_roll_off_and_a_final_report(new_page, secretary):
    page, tv = new_page(secretary), new_page(width=1920, height=1080)
    season = set_up_league(page, games=1, weeks=4)
    set_up_divisions_and_halves(page)
    manage(page, "Playoffs")
    expect(page.get_by_label("Teams in all")).to_have_value("4")
    page.get_by_role("button", name="Plan the playoffs").dblclick()
    expect(page.get_by_text("The playoffs are in the schedule.")).to_be_visible()

    for number in (1, 2, 3):
        bowl_week(season, number, HALVES[number > 2])
    page.get_by_role("link", name="Standings").click()
    east = page.get_by_role("region", name="Year to date: East")
    east.get_by_role("link", name="Clinched division").click()
    expect(page.get_by_role("dialog")).to_contain_text("In, as the winner of East in the first half.")
    page.get_by_role("button", name="Close").click()
    assert_accessible(page)

    bowl_week(season, 4, HALVES[1])
    manage(page, "Playoffs")
    expect(page.locator(".seed .hint")).to_contain_text(
        [
            "Won East in the first half and East in the second half.",
            "Won West",
            "Won West",
            "Pin Pals won more than once",
        ]
    )
    assert_accessible(page)
    page.get_by_role("button", name="Set the seeds").click()
    tv.goto(f"/seasons/{season.slug}/playoffs/tv/")
    expect(tv.locator(".bout li")).to_have_count(4)

    page.get_by_role("link", name="Roll-off: week 5").click()
    for at in range(2):
        page.get_by_role("link", name="Enter scores").first.click()
        expect(page.locator(".box").first).to_be_focused()
        page.wait_for_load_state()  # The box has the focus before the script that handles Enter has run.
        page.keyboard.type(("170\n" * 2 + "150\n" * 2, "150\n" * 2 + "205\n" * 2)[at] + "\n")
        expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
        manage(page, "Week 5")
    expect(tv.get_by_role("heading")).to_contain_text("Champions: Alley Cats")
    assert_accessible(tv)

    page.get_by_role("button", name="Close the week").click()
    manage(page, "Finish the season")
    page.get_by_role("link", name="Go to the playoffs").click()
    page.get_by_role("group", name="Who won the tie-break?").get_by_label("Split Happens").check()
    page.get_by_role("button", name="Record the tie-break").click()
    page.get_by_label("Reason").fill("Won the ninth and tenth frames")
    page.get_by_role("button", name="Apply").click()
    manage(page, "Finish the season")
    expect(page.get_by_text("The champions are Alley Cats.")).to_be_visible()
    page.get_by_role("button", name="Publish the final report").click()
    assert_accessible(page)
    page.get_by_role("link", name="Read the final report").click()
    expect(page.get_by_text("Final standings")).to_be_visible()
    expect(page.get_by_role("region", name="Final places").locator("tbody tr").first).to_contain_text(
        "Alley Cats"
    )
    assert_accessible(page)
    page.go_back()
    page.get_by_role("button", name="Archive this season").click()
    page.get_by_role("link", name="Start next season").click()
    page.get_by_role("button", name="Start next season").click()
    expect(page.get_by_role("heading", name="Pin Pals East")).to_be_visible()
    page.goto(f"/leagues/{season.league.slug}/history/")
    expect(page.get_by_role("region", name="Champions")).to_contain_text("Alley Cats by the playoffs")
