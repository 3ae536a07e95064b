"""Setting up a league through the site, as its secretary does."""

from playwright.sync_api import expect

from leagues.models import Season

TEAMS = """Pin Pals
Ann 150
Ben 170

Alley Cats
Cat 160
Dev 180

Split Happens
Eve 140
Fay 190

Lane Rangers
Gus 155
Hal 175
"""


def set_up_league(
    page, *, teams=TEAMS, team_size=2, games=3, first_night="2026-09-08", weeks=3, on_page=lambda page: None
):
    """A public 4-point league. `page` is signed in as a secretary, and is left on the season's Manage tab.

    `on_page` is called on each page once it is filled in. Returns the Season.
    """

    def go_on(role, name, heading):
        on_page(page)
        page.get_by_role(role, name=name).first.click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
        page.wait_for_load_state()  # The heading shows before the scripts have run.

    page.goto("/leagues/")
    go_on("link", "Create a league", "Create a league")
    page.get_by_label("League name").fill("Tuesday Mixed")
    page.get_by_label("Anyone", exact=True).check()
    go_on("button", "Create league", "How does your league play?")
    go_on("link", "4-point", "Check the rules")
    page.get_by_label("Season name").fill("Autumn 2026")
    page.get_by_label("Games a night").fill(str(games))
    page.get_by_label("Bowlers in a lineup").fill(str(team_size))
    page.keyboard.press("Tab")
    expect(page.locator("#example-legal_lineup")).to_contain_text(f"of the {team_size} must bowl")
    go_on("button", "Next: teams", "Add teams")
    page.get_by_label("Teams and bowlers").fill(teams)
    go_on("button", "Check the teams", "Is this right?")
    go_on("button", "Add them", "Teams and bowlers")
    go_on("link", "Next: schedule", "Make the schedule")
    page.get_by_label("First night").fill(first_night)
    page.get_by_label("Weeks in the season").fill(str(weeks))
    go_on("button", "Make the schedule", "Edit the schedule")
    go_on("link", "Done", "Manage Autumn 2026")
    on_page(page)
    return Season.objects.latest("pk")
