from playwright.sync_api import expect

from tests.browser.league_setup import set_up_league


def expect_standings(page, *lines):
    """Each line is a team's place, name, and points won and lost."""
    page.get_by_role("navigation", name="Season").get_by_role("link", name="Standings").click()
    rows = page.locator("table.standings").first.locator("tbody tr")
    expect(rows).to_contain_text(list(lines), use_inner_text=True)


def open_week_one(page):
    page.get_by_role("link", name="Manage").click()
    page.get_by_role("link", name="Week 1", exact=True).click()


def match_card(page, team):
    return page.locator(".matches .card", has_text=team)


def scan_lane_card(page, phone, team):
    card = page.locator(".lane-cards .card", has=page.get_by_role("heading", name=team))
    phone.goto(card.get_by_role("link").inner_text())
    return phone


def bowl_game(phone, keys):
    expect(phone.locator(".dock")).to_contain_text("frame 1, ball 1")
    phone.wait_for_load_state()
    phone.keyboard.type(keys)
    expect(phone.locator(".dock")).to_contain_text("Game 1 is over", timeout=40_000)


def test_a_league_is_set_up_scored_both_ways_and_corrected(new_page, secretary):
    page = new_page(secretary)
    set_up_league(page, games=1)
    page.get_by_role("link", name="Lane cards").click()
    pals, rangers = (scan_lane_card(page, new_page(width=360), team) for team in ("Pin Pals", "Lane Rangers"))

    bowl_game(pals, "x" * 24)
    rangers.get_by_role("link", name="Anyone absent or late").click()
    rangers.wait_for_load_state()
    rangers.get_by_label("Status 2").select_option("Absent")
    rangers.get_by_label("Position 2").select_option("New substitute")
    expect(rangers.get_by_label("Status 2")).to_have_value("1-10")
    rangers.keyboard.type("Sam\n")
    expect(rangers.get_by_role("group", name="Sam")).to_be_visible()
    bowl_game(rangers, "x" * 18 + "9-9-")
    expect(pals.locator(".result")).to_have_text("Lane Rangers 0, Pin Pals 2")

    open_week_one(page)
    match_card(page, "Alley Cats").get_by_role("link", name="Enter scores").click()
    expect(page.get_by_label("Cat, game 1")).to_be_focused()
    page.wait_for_load_state()  # The box has the focus before the script that handles Enter has run.
    page.keyboard.type("140\n" * 2 + "150\n" * 2 + "\n")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    open_week_one(page)
    page.get_by_role("button", name="Close the week").click()
    expect(page.get_by_text("Week 1 is closed.")).to_be_visible()
    expect_standings(page, "1 Pin Pals 2 0", "2 Split Happens 2 0", "3 Lane Rangers 0 2", "4 Alley Cats 0 2")

    # Alley Cats lost by 280 + 90 handicap to 300 + 99. Thirty more pins win by one.
    open_week_one(page)
    match_card(page, "Alley Cats").get_by_role("link", name="Correct").click()
    page.get_by_label("Cat, game 1").fill("170")
    page.get_by_role("button", name="Preview the correction").click()
    expect(page.get_by_role("region", name="Match results")).to_contain_text("2–0")
    page.get_by_label("Reason").fill("Misread the recap")
    page.get_by_role("button", name="Apply").click()
    expect_standings(page, "1 Pin Pals 2 0", "2 Alley Cats 2 0", "3 Lane Rangers 0 2", "4 Split Happens 0 2")
