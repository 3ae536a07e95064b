from playwright.sync_api import expect

from leagues.core.services.links import scoring_link
from leagues.models import Match, Roll
from tests.browser.sheets import expect_scores, shared_link, start_game
from tests.factories import doubles_season

ENTRIES = "**/entries/"


def stored_pins():
    return list(Roll.objects.order_by("pk").values_list("pins", flat=True))


def test_a_game_typed_at_full_speed_is_stored_once_and_in_order(new_page):
    page = start_game(new_page(), "Ann")
    page.keyboard.type("x7/9-x-88/f6xxx81")
    expect_scores(page, 167)
    assert stored_pins() == [10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1]


def test_waiting_balls_are_sent_when_the_page_next_loads(new_page):
    page = start_game(new_page(), "Ann")
    url, context = page.url, page.context
    context.set_offline(True)
    page.keyboard.type("72")
    expect(page.locator(".waiting")).to_contain_text("2 waiting")
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(url)
    expect_scores(page, 9)


def test_a_lost_reply_does_not_double_a_ball(new_page):
    def store_but_lose_the_reply(route):
        route.fetch()
        route.abort()

    page = new_page()
    page.route(ENTRIES, store_but_lose_the_reply, times=1)
    start_game(page, "Ann").keyboard.type("34")
    expect_scores(page, 7)
    assert stored_pins() == [3, 4]


def test_a_ball_waits_out_an_error_page_and_a_wifi_portal(new_page):
    page = new_page()
    page.route(ENTRIES, lambda route: route.fulfill(status=200, body="Accept our terms"))
    page.route(ENTRIES, lambda route: route.fulfill(status=503, body="Disk full"), times=1)
    start_game(page, "Ann")
    with page.expect_response(lambda reply: "/entries/" in reply.url and reply.status == 200):
        page.keyboard.type("x")
    expect(page.locator(".waiting")).to_contain_text("1 waiting: Ann, frame 1: X")
    page.unroute(ENTRIES)
    expect_scores(page, 10)


def test_an_illegal_waiting_ball_holds_back_those_behind_it(new_page):
    page = start_game(new_page(), "Ann")
    page.context.set_offline(True)
    page.keyboard.type("77x")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("Ann, frame 1, ball 2")
    page.reload()
    expect(page.locator(".waiting")).to_contain_text("2 waiting: Ann, frame 1: 7; X")
    assert stored_pins() == [7]
    page.get_by_label("Change the first waiting ball").select_option("2")
    page.get_by_role("button", name="Send now").click()
    expect_scores(page, 19)


def test_balls_bowled_offline_past_the_end_can_go_into_the_next_game(new_page):
    page = start_game(new_page(), "Ann")
    page.context.set_offline(True)
    page.keyboard.type("x" * 12 + "72")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("game is over")
    page.get_by_label("Change the first waiting ball").select_option("next")
    page.get_by_role("button", name="Send now").click()
    expect_scores(page, 9)


def test_balls_that_waited_until_their_match_was_closed_are_shown(new_page):
    match = Match.objects.get(week__season=doubles_season())
    page = new_page()
    page.goto(f"/link/{scoring_link(match.sides.first()).secret}/")
    page.context.set_offline(True)
    page.keyboard.type("x7")
    Match.objects.update(is_closed=True)
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("may no longer score")
    page.reload()
    expect(page.locator("#stranded")).to_contain_text("Game 1, Ann, frame 1: X; Ben, frame 1: 7")


def test_two_devices_enter_one_ball_and_a_watcher_follows(new_page):
    first = start_game(new_page(), "Ann", "Ben")
    second, watcher = new_page(), new_page()
    second.goto(shared_link(first, "Scoring link"))
    watcher.goto(shared_link(first, "Watch link"))
    second.get_by_label("Pin 7").check()
    first.keyboard.type("x")
    expect_scores(watcher, 10, 0)
    expect_scores(second, 10, 0)
    expect(second.get_by_label("Pin 7")).to_be_checked()
    second.get_by_role("button", name="Enter").click()
    expect(second.get_by_role("alert")).to_contain_text("Another device")
    second.keyboard.type("8")
    expect_scores(first, 10, 8)
    assert stored_pins() == [10, 8]


def test_a_hidden_page_stops_polling_until_it_is_shown(new_page):
    page = start_game(new_page(), "Ann")
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(set_hidden, True)
    page.wait_for_timeout(200)
    requests = []
    page.on("request", lambda request: "/live/" in request.url and requests.append(request))
    page.wait_for_timeout(1700)
    assert requests == []
    with page.expect_request("**/live/*"):
        page.evaluate(set_hidden, False)


def test_entry_goes_on_while_the_server_is_killed_and_restarted(new_page, site):
    with site as server:
        page = start_game(new_page(), "Ann", url=server.url)
        page.keyboard.type("x")
        expect_scores(page, 10)
        server.kill()
        page.keyboard.type("7/9")
        expect(page.locator(".waiting")).to_contain_text("3 waiting")
        server.start()
        expect_scores(page, 48)
        page.reload()
        expect_scores(page, 48)
