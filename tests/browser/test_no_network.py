import json
import struct

from django.urls import reverse
from playwright.sync_api import expect

from bowlingsite import assets
from leagues.core.services.links import league_link, scoring_link
from leagues.models import Match
from tests.browser.accessibility import assert_accessible
from tests.browser.sheets import WITH_WORKER, expect_scores, start_game, wait_until_kept
from tests.factories import doubles_season
from tests.leagues.nights.paper import match_of

KEPT = """async () => {
  const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().map(({ url }) => url);
}"""


def test_a_sheet_and_its_waiting_balls_survive_a_reload_with_no_network(new_page):
    page = start_game(new_page(**WITH_WORKER), "Ann")
    page.keyboard.type("x")
    expect_scores(page, 10)
    wait_until_kept(page)
    page.context.set_offline(True)
    page.keyboard.type("7")
    reply = page.reload()
    assert "default-src 'self'" in reply.headers["content-security-policy"]
    expect_scores(page, 10)
    page.keyboard.type("2")
    expect(page.locator(".waiting")).to_contain_text("2 waiting: Ann, frame 2: 7, 2")
    page.goto("/")
    assert_accessible(page)
    page.get_by_role("link", name="Game 1").click()
    page.context.set_offline(False)
    expect_scores(page, 28)


def test_signing_out_leaves_no_sheet_kept_and_loses_no_waiting_ball(new_page, secretary):
    match = match_of(doubles_season(league__secretary=secretary, league__is_public=False))
    sheet = new_page(secretary, **WITH_WORKER)
    sheet.goto(f"/games/{match.sheet.key}/")
    wait_until_kept(sheet)
    sheet.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    sheet.keyboard.type("x")
    page = sheet.context.new_page()
    page.goto("/account/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    page.wait_for_load_state()  # The link can show before the page's scripts have run.
    page.evaluate("() => keptSheetsCleared")
    # The sheet is still open, and tries to keep itself at each change.
    sheet.evaluate("document.dispatchEvent(new Event('live:swap'))")
    sheet.wait_for_timeout(300)
    assert page.evaluate(KEPT) == []
    assert (
        json.loads(page.evaluate(f"localStorage['/games/{match.sheet.key}/sides/1/entries/']"))[0]["key"]
        == "x"
    )


def test_a_sheet_whose_link_is_revoked_is_no_longer_kept(new_page):
    match = match_of(doubles_season(league__is_public=False))
    page, link = new_page(**WITH_WORKER), scoring_link(match.sides.first())
    page.goto(f"/link/{link.secret}/")
    wait_until_kept(page)
    link.delete()
    expect(page.locator("#contact")).to_contain_text("no longer works")
    expect_kept(page, lambda urls: not any("/games/" in url for url in urls))


def test_a_new_release_replaces_the_old_scripts(new_page, monkeypatch):
    page, old = start_game(new_page(**WITH_WORKER), "Ann"), assets.release()
    wait_until_kept(page)
    monkeypatch.setattr(assets, "_digest", lambda: "newer")
    page.reload()
    assert page.locator("script[src*='queue.js']").first.get_attribute("src").endswith("?v=newer")
    expect_kept(page, lambda urls: not any(old in url for url in urls))
    wait_until_kept(page)
    page.context.set_offline(True)
    page.reload()
    page.keyboard.type("x")
    expect(page.locator(".waiting")).to_contain_text("1 waiting")


def test_on_plain_http_balls_still_wait_and_the_page_says_not_to_reload(new_page):
    page = new_page()
    page.add_init_script("delete window.caches; delete Navigator.prototype.serviceWorker")
    start_game(page, "Ann").context.set_offline(True)
    page.keyboard.type("x")
    expect(page.locator("#contact")).to_contain_text("Do not reload the page.")
    page.context.set_offline(False)
    expect_scores(page, 10)


def test_the_site_can_be_added_to_the_home_screen(new_page):
    page = new_page()
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"], manifest["start_url"]) == ([], "browser", "/")
    assert page.request.get(found["url"]).headers["content-type"] == "application/manifest+json"
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", page.request.get(f"/static/{icon['src']}").body()[16:24])
        assert f"{width}x{height}" == icon["sizes"]


def test_an_iphones_app_takes_a_new_link_goes_back_and_is_not_trapped_by_a_pdf(new_page):
    season, page = doubles_season(league__is_public=False), new_page()
    page.add_init_script("navigator.standalone = true")
    page.goto("/")
    home, link = page.url, f"{page.url}link/{league_link(season.league).secret}/"
    pasted = ["https://example.org/", f"Our league: {link}"]
    page.on("dialog", lambda dialog: dialog.accept(pasted.pop(0)))
    page.get_by_role("button", name="Open a link").click()
    expect(page.locator("#app-bar")).to_contain_text("not a link to this site")
    page.get_by_role("button", name="Open a link").press("Enter")
    expect(page.locator("h1")).to_contain_text(season.league.name)
    page.get_by_role("button", name="‹ Back").press("Enter")
    expect(page).to_have_url(home)
    page.goto(reverse("blank_recaps", args=[season.slug, 1]))
    page.get_by_role("link", name="A4 PDF").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save", exact=True).press("Enter")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    expect(page.get_by_role("link", name="A4 PDF")).to_be_visible()


def test_a_stored_ball_whose_reply_was_lost_is_not_said_to_be_stranded(new_page):
    def store_then_close(route):
        route.fetch()
        Match.objects.update(is_closed=True)
        route.abort()

    page, match = new_page(), match_of(doubles_season())
    # A route that is added to a page already open can miss the next request.
    page.route("**/entries/", store_then_close)
    page.goto(f"/link/{scoring_link(match.sides.first()).secret}/")
    page.keyboard.type("x7")
    expect(page.locator(".waiting")).to_contain_text("2 waiting")
    page.reload()
    expect(page.locator("#stranded b")).to_have_text("Game 1, Ben, frame 1: 7")
    for name in ("I have passed them on", "Put back", "I have passed them on"):
        page.get_by_role("button", name=name).click()
    page.reload()
    expect(page.locator("#stranded")).to_be_hidden()


def test_the_watch_page_of_a_scorer_calls_no_waiting_ball_stranded(new_page):
    page = new_page()
    page.route("**/entries/", lambda route: route.abort())
    start_game(page, "Ann").keyboard.type("x")
    expect(page.locator(".waiting")).to_contain_text("1 waiting")
    page.goto(page.url + "watch/")
    page.wait_for_timeout(300)
    expect(page.locator("#stranded")).to_be_hidden()


def expect_kept(page, is_right):
    for _ in range(100):
        if is_right(page.evaluate(KEPT)):
            return
        page.wait_for_timeout(150)
    raise AssertionError(page.evaluate(KEPT))
