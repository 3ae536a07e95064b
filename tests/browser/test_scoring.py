from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from leagues.core.services.links import scoring_link
from leagues.models import Match, Side
from tests.browser.accessibility import assert_accessible
from tests.browser.sheets import expect_scores, shared_link, start_game, wait_until_sent
from tests.factories import doubles_season
from tests.sheets import SheetClient


def test_a_two_player_game_is_played_and_corrected_on_a_phone(new_page):
    page = start_game(new_page(width=360, height=640), "Ann", "Ben")
    keypad = page.get_by_role("group", name="Pins knocked down")
    keypad.get_by_role("button", name="7").click()
    expect(keypad.get_by_role("button", name="4")).to_be_disabled()
    keypad.get_by_role("button", name="spare").click()
    page.keyboard.type("9-" + "x9-" * 8)
    wait_until_sent(page)
    expect(page.locator(".turn")).to_have_text("Ann, frame 10, ball 1")
    expect(page.locator(".lit")).to_be_in_viewport(ratio=0.95)
    expect(keypad).to_be_in_viewport(ratio=1)
    assert page.locator(".lit").bounding_box()["y"] + 44 < page.locator("#dock").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.type("xxx9-")
    expect(page.locator(".result")).to_have_text("Ann wins with 290")

    page.get_by_role("group", name="Ann").get_by_label("Correct frame 2:").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="8").click()
    dialog.get_by_role("button", name="Save frame").click()
    expect(dialog).to_contain_text("needs another ball")
    assert_accessible(page)
    for mark in "81":
        dialog.get_by_role("button", name=mark).click()
    dialog.get_by_role("button", name="Save frame").click()
    expect_scores(page, 267, 90)
    page.reload()
    expect_scores(page, 267, 90)
    page.get_by_role("button", name="Next game").click()
    expect(page.get_by_role("region", name="Series")).to_contain_text("267")


def test_the_pin_deck_circles_a_split_and_is_remembered(new_page):
    page = start_game(new_page(width=360, height=640), "Ann")
    page.get_by_role("button", name="Pins").click()
    page.get_by_label("Pin 7").check()
    page.get_by_label("Pin 10").check()
    page.get_by_role("button", name="Enter").click()
    expect(page.locator(".ball.split")).to_have_text("8")
    page.reload()
    expect(page.get_by_label("Pin 5")).to_be_disabled()
    page.get_by_role("button", name="All down").click()
    expect_scores(page, 10)


def test_a_game_is_scored_by_keyboard_alone_and_announced(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/")
    for _ in range(7):
        page.keyboard.press("Tab")
    page.keyboard.type("Ann\n")
    page.wait_for_url("**/games/*/")
    page.keyboard.type("xxx")
    expect(page.locator("#cheer p")).to_have_css("animation-name", "none")
    expect(page.get_by_role("log")).to_contain_text("Ann, frame 3: strike. Score 60. Ann, frame 4, ball 1.")
    expect(page.get_by_role("log")).to_contain_text("Turkey!")
    page.keyboard.press("Backspace")
    expect_scores(page, 30)
    page.get_by_label("Correct frame 1:").press("Enter")
    expect(page.get_by_label("Balls", exact=True)).to_be_focused()
    page.keyboard.type("72\n")
    expect_scores(page, 19)
    expect(page.get_by_label("Correct frame 1:")).to_be_focused()


@pytest.mark.parametrize(("leaving", "score"), [("Enter", 39), ("Escape", 60)])
def test_the_focus_returns_to_a_frame_that_was_redrawn_behind_its_dialog(new_page, leaving, score):
    page = start_game(new_page(), "Ann")
    friend = new_page()
    friend.goto(shared_link(page, "Scoring link"))
    page.keyboard.type("xx")
    expect_scores(page, 30)
    expect_scores(friend, 30)
    page.get_by_label("Correct frame 1:").press("Enter")
    expect(page.get_by_label("Balls", exact=True)).to_be_focused()
    page.keyboard.type("72")
    friend.keyboard.type("x")
    expect_scores(page, 60)
    page.keyboard.press(leaving)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect_scores(page, score)
    expect(page.get_by_label("Correct frame 1:")).to_be_focused()


def test_a_correction_saved_as_its_dialog_opens_does_not_reload_the_page(new_page):
    page = start_game(new_page(), "Ann")
    page.keyboard.type("xx")
    expect_scores(page, 30)
    loads = []
    page.on("framenavigated", lambda frame: loads.append(frame.url))
    # A microtask comes before any timer, as the quickest key press could.
    page.locator("#correction").evaluate(
        """(dialog) => dialog.addEventListener("focusin", ({ target }) => queueMicrotask(() => {
          target.value = "72";
          target.form.requestSubmit();
        }), { once: true })"""
    )
    page.get_by_label("Correct frame 1:").press("Enter")
    expect_scores(page, 19)
    assert loads == []


def test_a_game_is_scored_and_corrected_with_javascript_off(new_page):
    page = start_game(new_page(java_script_enabled=False), "Ann")
    page.get_by_role("button", name="X strike").click()
    page.get_by_label("Pin 7").check()
    page.get_by_role("button", name="Enter").click()
    expect_scores(page, 28)
    page.get_by_label("Correct frame 1:").click()
    page.get_by_label("Balls", exact=True).fill("72")
    page.get_by_role("button", name="Save frame").click()
    expect_scores(page, 18)


def test_one_device_scores_both_teams(new_page):
    match = Match.objects.get(week__season=doubles_season())
    page = new_page()
    for side in match.sides.all():
        page.goto(f"/link/{scoring_link(side).secret}/")
    page.keyboard.type("xt9-t7")
    expect_scores(page, 10, 7, 9, 0)
    assert_accessible(page)
    for path in ("tv/", "sides/1/lineup/"):
        page.goto(f"/games/{match.sheet.key}/{path}")
        assert_accessible(page)
    page.goto("/board/")
    assert_accessible(page)


def test_the_casual_pages_pass_axe_and_a_full_sheet_fits_the_tv_and_one_page(new_page):
    page = new_page()
    page.goto("/")
    page.get_by_text("More bowlers").click()
    for number in range(1, 13):
        page.get_by_label(f"Bowler {number}", exact=True).fill(f"Bowler with a long name {number}")
    assert_accessible(page)
    page.get_by_role("button", name="Start game").click()
    page.wait_for_url("**/games/*/")
    sheet = page.url
    SheetClient.by_link(scoring_link(Side.objects.get())).bowl("x" * 144)
    expect_scores(page, *[300] * 12)
    assert len(PdfReader(BytesIO(page.pdf())).pages) == 1
    for url in (
        shared_link(page, "Watch link"),
        *(sheet + each for each in ("share/", "bowlers/", "history/")),
    ):
        page.goto(url)
        assert_accessible(page)
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(sheet + "tv/")
    expect(page.locator(".line").last).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("document.documentElement.scrollHeight") == 1080
