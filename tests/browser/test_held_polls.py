import pytest
from playwright.sync_api import expect

from tests.browser.sheets import expect_scores, shared_link, start_game
from tests.reporting import bowl, bowled_season


@pytest.fixture
def server(site):
    return site.start()


def polls_of(page):
    """The page's polls that have been sent and not answered, kept up to date."""
    out = set()
    page.on("request", lambda request: "/live/" in request.url and out.add(request))
    for ending in ("requestfinished", "requestfailed"):
        page.on(ending, lambda request: out.discard(request))
    return out


def held(polls):
    return [poll for poll in polls if "prefer" in poll.headers]


def wait_for(page, condition):
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(50)
    raise TimeoutError


def test_a_watcher_waits_on_one_poll_and_lets_it_go_when_hidden_or_revoked(new_page, server):
    scorer, watcher = start_game(new_page(), "Ann", url=server.url), new_page()
    polls = polls_of(watcher)
    watcher.goto(shared_link(scorer, "Watch link"))
    wait_for(watcher, lambda: held(polls))
    first = set(polls)
    scorer.keyboard.type("x")
    expect_scores(watcher, 10)
    wait_for(watcher, lambda: held(polls - first))

    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    watcher.evaluate(set_hidden, True)
    wait_for(watcher, lambda: not polls)
    expect(watcher.locator("#contact")).to_be_hidden()
    scorer.keyboard.type("7")
    watcher.evaluate(set_hidden, False)
    expect_scores(watcher, 24)

    scorer.get_by_role("link", name="Share").click()
    scorer.locator("[name=revoke]").first.click()
    expect(watcher.get_by_text("This link no longer works")).to_be_visible()


def test_eight_windows_of_one_browser_leave_a_connection_for_a_ball(new_page, server):
    scorer = start_game(new_page(), "Ann", url=server.url)
    windows = [scorer.context.new_page() for _ in range(7)]
    polls = [polls_of(window) for window in windows]
    for window in windows:
        window.goto(f"{scorer.url}tv/")
    wait_for(scorer, lambda: 2 <= sum(len(held(each)) for each in polls) <= 3)
    scorer.keyboard.type("x")
    for window in windows:
        expect_scores(window, 10)


def test_standings_wait_to_refresh_while_the_keyboard_is_in_them(new_page):
    season = bowled_season(slug="doubles")
    bowl(season, 2, {"Ann": [150]})
    page = new_page()
    page.goto("/seasons/doubles/")
    refresh = "() => htmx.ajax('GET', location.href, {source: '#teams'})"
    drawn = page.query_selector("#teams")
    page.locator("#teams a").first.focus()
    page.evaluate(refresh)
    expect(page.locator("#teams a").first).to_be_focused()

    page.locator("#teams a").first.blur()
    page.evaluate(refresh)
    assert not drawn.evaluate("table => table.isConnected")
