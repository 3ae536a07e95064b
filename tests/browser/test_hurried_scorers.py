import pytest
from playwright.sync_api import expect

from leagues.core.services.links import scoring_link
from leagues.models import Game
from tests.browser.sheets import expect_scores, go_offline, start_game, wait_until_sent
from tests.factories import doubles_season
from tests.leagues.nights.paper import match_of

PHONE = {"width": 390, "height": 760}
# Frames whose edges are not all inside the sheet's, nor all outside.
CUT_FRAMES = """() => {
  const sheet = document.querySelector(".lines").getBoundingClientRect();
  const cuts = (frame, edge) => frame.left < edge - 1.5 && frame.right > edge + 1.5;
  const frames = [...document.querySelectorAll(".frame")].map((each) => each.getBoundingClientRect());
  return frames.filter((frame) => cuts(frame, sheet.left) || cuts(frame, sheet.right)).length;
}"""


def test_with_no_network_the_keypad_says_which_game_the_next_ball_is_for(new_page):
    page = start_game(new_page(**PHONE), "Ann")
    page.keyboard.type("x" * 12)
    expect_scores(page, 300)
    go_offline(page).get_by_role("button", name="Next game").click()
    expect(page.locator(".turn")).to_have_text("Game 2: Ann, frame 1, ball 1")
    page.keyboard.type("9-" * 10)
    page.get_by_role("button", name="Next game").click()
    expect(page.locator(".turn")).to_have_text("Game 3: Ann, frame 1, ball 1")
    page.keyboard.press("Backspace")
    expect(page.locator(".turn")).to_have_text("Game 2 is over")
    page.context.set_offline(False)
    wait_until_sent(page)
    assert list(Game.objects.order_by("number").values_list("total", flat=True)) == [300, 90]


def test_a_reload_keeps_the_team_being_scored(new_page):
    page = new_page(**PHONE)
    for side in match_of(doubles_season()).sides.all():
        page.goto(f"/link/{scoring_link(side).secret}/")
    page.get_by_role("button", name="Alley Cats").click()
    page.reload()
    page.keyboard.type("x")
    expect_scores(page, 0, 0, 10, 0)


def test_the_sheet_moves_on_from_a_game_whose_number_was_tapped(new_page):
    match = match_of(doubles_season())
    page, watcher = new_page(), new_page()
    for side in match.sides.all():
        page.goto(f"/link/{scoring_link(side).secret}/")
    with page.expect_event("load"):
        page.get_by_role("link", name="Game 1").click()
    watcher.goto(f"/games/{match.sheet.key}/watch/?game=1")
    page.keyboard.type("x" * 24)
    wait_until_sent(page)
    page.get_by_role("button", name="Next game").click()
    page.keyboard.type("7")
    expect_scores(watcher, 7, 0, 0, 0)
    page.reload()
    expect_scores(page, 7, 0, 0, 0)


def test_the_correction_pad_marks_a_split_and_the_page_stays_where_it_was(new_page):
    page = start_game(new_page(**PHONE), *"ABCD")
    page.keyboard.type("8/")
    expect_scores(page, 10, 0, 0, 0)
    page.get_by_label("Correct frame 1:").click()
    page.get_by_role("button", name="Split").click()
    page.get_by_role("button", name="Save frame").click()
    expect(page.locator(".ball.split")).to_have_text("8")
    expect(page.get_by_role("heading", name="Game 1")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(360, 640, 100), (390, 760, 100), (412, 800, 100), (844, 360, 100), (390, 760, 200)],
)
def test_no_frame_is_cut_and_the_lit_one_is_in_view_with_the_keys(new_page, width, height, text):
    page = start_game(new_page(width=width, height=height), "Ann", "Ben")
    page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    for keys in ("", "x" * 10, "x" * 9):
        page.keyboard.type(keys)
        wait_until_sent(page)
        expect(page.locator(".lit")).to_be_in_viewport(ratio=0.95)
        expect(page.get_by_role("group", name="Pins knocked down")).to_be_in_viewport(ratio=1)
        lit, dock = (page.locator(each).bounding_box() for each in (".lit", "#dock"))
        assert lit["y"] + lit["height"] <= dock["y"] + 1 or lit["x"] + lit["width"] <= dock["x"]
        assert lit["width"] >= 44
        assert page.evaluate(CUT_FRAMES) == 0
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_tv_cuts_no_name_short(new_page):
    names = [
        "Wawawawawm",
        "Maximiliana Featherstonehaugh",
        "Christopher Wolfeschlegelsteinhausen-Bergerdorff Jr",
    ]
    page = start_game(new_page(width=1920, height=1080), *names, "Ann")
    page.goto(page.url + "tv/")
    for size in ("Width", "Height"):
        is_cut = f"(all) => all.some((each) => each.scroll{size} > each.client{size} + 4)"
        assert not page.locator(".about, .name").evaluate_all(is_cut)
