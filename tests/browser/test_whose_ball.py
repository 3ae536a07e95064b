"""A waiting ball says whom it is for, and ends there or is asked about."""

import json

from playwright.sync_api import expect

from leagues.core.services.links import scoring_link
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.models import Sheet
from tests.browser.accessibility import assert_accessible
from tests.browser.fingers import PHONE, double_tap
from tests.browser.sheets import expect_scores, go_offline, shared_link, start_game, wait_until_sent
from tests.factories import doubles_season
from tests.leagues.nights.paper import match_of


def tap(page, name):
    page.get_by_role("button", name=name).click()


def stored(*pages):
    for page in pages:
        wait_until_sent(page)
    side = load_sheet(find_sheet(Sheet.objects.get().key)).sides[1]
    return {line.name: line.game.notation for line in side.lines()}


def two_phones(new_page):
    """Ann and Bob have each entered their own first frame."""
    ann, bob = start_game(new_page(**PHONE), "Ann", "Bob"), new_page(**PHONE)
    bob.goto(shared_link(ann, "Scoring link"))
    ann.keyboard.type("x")
    expect_scores(bob, 10, 0)
    bob.keyboard.type("9-")
    wait_until_sent(bob)
    expect(ann.locator(".turn")).to_have_text("Ann, frame 2, ball 1", timeout=40_000)
    return ann, bob


def test_with_no_network_the_sheet_and_the_list_say_whose_ball_and_which_frame(new_page):
    page = start_game(new_page(**PHONE), "Ann", "Bob")
    page.keyboard.type("9")
    expect_scores(page, 9, 0)
    go_offline(page)
    page.keyboard.type("-x7")
    expect(page.locator(".turn")).to_have_text("Ann, frame 2, ball 2")
    expect(page.locator(".waiting")).to_contain_text("Ann, frame 1: –; Bob, frame 1: X; Ann, frame 2: 7")
    expect(page.locator(".up-now .name")).to_have_text("Ann")
    expect(page.locator(".up-now .frame:nth-child(2).lit [data-waiting='7']")).to_be_visible()
    expect(page.get_by_role("button", name="4", exact=True)).to_be_disabled()
    assert_accessible(page)
    for _ in range(4):
        page.keyboard.press("Backspace")
    expect(page.locator(".turn")).to_have_text("Ann, frame 1, ball 1")
    page.keyboard.type("81")
    expect(page.locator(".turn")).to_have_text("Bob, frame 1, ball 1")
    page.context.set_offline(False)
    assert stored(page) == {"Ann": "81", "Bob": ""}


def test_two_phones_that_say_whose_balls_they_hold_need_no_question(new_page):
    ann, bob = two_phones(new_page)
    for page in (ann, bob):
        go_offline(page)
    ann.keyboard.type("72")
    tap(ann, "Ann bowls next")
    ann.keyboard.type("8/")
    for frame in ("x", "63"):
        tap(bob, "Bob bowls next")
        bob.keyboard.type(frame)
    for page in (ann, bob):
        page.context.set_offline(False)
    assert stored(ann, bob) == {"Ann": "X 72 8/", "Bob": "9- X 63"}


def test_two_phones_that_each_enter_their_own_balls_unseeing_are_asked_whose_they_are(new_page):
    ann, bob = two_phones(new_page)
    for page, keys in ((ann, "728/"), (bob, "x63")):
        go_offline(page)
        page.keyboard.type(keys)
    for page, name, other in ((ann, "Ann", "Bob"), (bob, "Bob", "Ann")):
        page.context.set_offline(False)
        expect(page.get_by_role("alert")).to_contain_text(f"Another device has been scoring {other}.")
        page.get_by_label("Whose balls").select_option(label=f"All {name}’s")
        expect(page.locator(".waiting")).to_contain_text(f"{name}, frame 3: ")
        tap(page, "Send now")
    assert stored(ann, bob) == {"Ann": "X 72 8/", "Bob": "9- X 63"}


def test_balls_whose_frame_another_phone_has_filled_can_go_to_another_bowler(new_page):
    ann, bob = start_game(new_page(**PHONE), "Ann", "Bob"), new_page(**PHONE)
    bob.goto(shared_link(ann, "Scoring link"))
    go_offline(bob).keyboard.type("9-x")
    ann.keyboard.type("72")
    wait_until_sent(ann)
    bob.context.set_offline(False)
    expect(bob.get_by_role("alert")).to_contain_text("That was for Ann, frame 1, ball 1.")
    assert_accessible(bob)
    bob.get_by_label("Whose balls").select_option(label="All Bob’s")
    tap(bob, "Send now")
    assert stored(bob) == {"Ann": "72", "Bob": "9- X"}


def test_with_no_network_a_team_goes_through_late_and_absent_bowlers_into_the_next_game(new_page):
    side = match_of(doubles_season()).sides.first()
    page = new_page(**PHONE)
    page.goto(f"/link/{scoring_link(side).secret}/")
    side.games.filter(number=1, position=1).update(status="partial", first_frame=2, last_frame=3)
    side.games.filter(number=2, position=1).update(status="absent")
    page.reload()
    go_offline(page).keyboard.type("xx")
    expect(page.locator(".turn")).to_have_text("Ben, frame 2, ball 1")
    page.keyboard.type("x" * 12)
    expect(page.locator(".turn")).to_have_text("Game 1 is over")
    tap(page, "Next game")
    expect(page.locator(".turn")).to_have_text("Game 2: Ben, frame 1, ball 1")
    page.keyboard.press("Backspace")
    expect(page.locator(".undone")).to_have_text("Took back the waiting move to game 2.")
    tap(page, "Next game")
    page.keyboard.type("7")
    page.context.set_offline(False)
    assert stored(page) == {"Ann": "", "Ben": "7"}
    assert side.games.get(number=1, position=2).total == 300


def test_drop_first_drops_one_and_drop_all_asks_and_both_can_be_undone(new_page):
    page = start_game(new_page(**PHONE), "Ann")
    go_offline(page).keyboard.type("7712")
    page.context.set_offline(False)
    waiting = page.locator(".waiting")
    expect(page.get_by_role("alert")).to_contain_text("Ann, frame 1, ball 2")
    double_tap(page.get_by_role("button", name="Drop first"), lambda page: None)
    expect(waiting).to_contain_text("2 waiting")
    tap(page, "Undo")
    expect(waiting).to_contain_text("3 waiting")
    double_tap(page.get_by_role("button", name="Drop all"), lambda page: None)
    tap(page, "Keep them")
    expect(waiting).to_contain_text("3 waiting")
    tap(page, "Drop all")
    tap(page, "Drop them")
    expect(waiting).to_be_hidden()
    page.reload()
    tap(page, "Put back")
    page.get_by_label("Change the first waiting ball").select_option("2")
    tap(page, "Send now")
    assert stored(page) == {"Ann": "72 12"}


def test_balls_that_the_last_release_left_waiting_are_listed_and_sent(new_page):
    page = start_game(new_page(**PHONE), "Ann", "Bob")
    follows, entries = page.locator("#side-1").get_attribute("data-head"), []
    for count, (key, label) in enumerate([("x", "X"), ("turn:1", "out of turn"), ("left:7,10", "left 7-10")]):
        entry = {"id": f"old{count}", "follows": follows, "at": 1, "key": key, "label": label, "gameAfter": 1}
        entries.append(entry | {"also": {"game": 1, "change": "0"}, "hasWaited": True})
        follows = entry["id"]
    page.route("**/entries/", lambda route: route.abort())
    address = page.locator(".entry").get_attribute("action")
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [address, json.dumps(entries)])
    page.reload()
    expect(page.locator(".waiting")).to_contain_text("Ann, frame 2: out of turn, left 7-10")
    page.keyboard.type("1")
    page.unroute("**/entries/")
    assert stored(page) == {"Ann": "X S81", "Bob": ""}
