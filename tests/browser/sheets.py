from playwright.sync_api import expect


def start_game(page, *names, url="/"):
    page.goto(url)
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Bowler {number}", exact=True).fill(name)
    page.get_by_role("button", name="Start game").click()
    page.wait_for_url("**/games/*/")
    return page


def shared_link(page, label):
    sheet = page.url
    page.get_by_role("link", name="Share").click()
    link = page.get_by_role("textbox", name=label).input_value()
    page.goto(sheet)
    return link


def expect_scores(page, *scores):
    expect(page.locator(".line .score")).to_have_text([str(score) for score in scores], timeout=40_000)
