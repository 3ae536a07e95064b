from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.services.actors import COMMAND_LINE
from leagues.nights.services.closing import close_week
from tests.browser.accessibility import assert_accessible
from tests.factories import doubles_season
from tests.leagues.nights.paper import NIGHT, enter, grid_url, match_of, points_of, texts_of


def type_boxes(page, texts):
    page.keyboard.type("".join(f"{text}\n" for text in texts))


def test_a_recap_is_typed_by_keyboard_alone_and_nothing_is_lost(new_page, secretary):
    match = match_of(doubles_season(league__secretary=secretary))
    page = new_page(secretary)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(grid_url(match))
    expect(page.get_by_label("Ann, game 1")).to_be_focused()
    type_boxes(page, ["150", "1400", "16", *NIGHT[3:6]])
    expect(page.get_by_text("1400 is not a score from 0 to 300")).to_be_visible()
    expect(page.get_by_text("16 is 134 under the average of 150")).to_be_visible()
    assert_accessible(page)

    page.reload()
    expect(page.get_by_text("6 boxes not saved yet")).to_be_visible()
    enter(match, {3: "171", 6: "150"})
    type_boxes(page, NIGHT[:3])
    expect(page.get_by_label("Cat, game 1")).to_have_value("150")
    page.get_by_label("Replace it with 170").check()
    page.get_by_label("Cat, game 2").focus()
    type_boxes(page, NIGHT[7:])
    expect(page.locator(".team-bar .points")).to_have_text(["3 won", "1 won"])
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    expect(page.get_by_text("No unsaved changes")).to_be_visible()
    assert texts_of(match) == NIGHT

    page.get_by_label("Ben, game 3").focus()
    page.keyboard.type("s\n")
    page.keyboard.press("Tab")
    page.keyboard.type("Sam\n")
    expect(page.get_by_label("Sam, game 3")).to_have_value("180")
    expect(page.get_by_label("Ben, game 2")).to_have_value("160")


def test_the_grid_works_without_javascript(new_page, secretary):
    match = match_of(doubles_season(league__secretary=secretary))
    page = new_page(secretary, java_script_enabled=False)
    page.goto(grid_url(match))
    for game, text in enumerate(["150", "a"], 1):
        expect(page.get_by_label(f"Ann, game {game}")).to_be_focused()
        type_boxes(page, [text])
    expect(page.get_by_text("= 140")).to_be_visible()
    assert texts_of(match)[:3] == ["150", "a", ""]


def test_a_correction_is_previewed_explained_and_reverted_on_a_phone(new_page, secretary):
    season = doubles_season(weeks=2, league__secretary=secretary)
    match = match_of(season)
    enter(match)
    close_week(week=match.week, actor=COMMAND_LINE)
    page = new_page(secretary, width=360)

    def check_page():
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
        assert_accessible(page)

    page.goto(grid_url(match))
    page.get_by_label("Ann, game 1").fill("100")
    page.get_by_role("button", name="Preview the correction").click()
    expect(page.get_by_role("region", name="Places")).to_contain_text("2nd (1 won)")
    check_page()
    page.get_by_label("Reason").fill("Misread the recap")
    page.get_by_role("button", name="Apply").click()
    page.get_by_role("link", name="63", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("90% of (220 − 150) = 63.")
    check_page()
    assert points_of(match) == [1, 3]

    for name, *args in (
        ("match", match.pk),
        ("match_settings", match.pk),
        ("standings", season.slug),
        ("schedule", season.slug),
        ("team", season.slug, 1),
        ("team_working", season.slug, 1),
        ("week", season.slug, 2),
        ("lane_cards", season.slug, 2),
        ("season_rules", season.slug),
        ("season_changes", season.slug),
    ):
        page.goto(reverse(name, args=args))
        check_page()
    page.get_by_role("button", name="Revert").first.click()
    page.get_by_label("Reason").fill("It was right")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Reverted. Ann, game 1: 100 → 150")).to_be_visible()
    page.goto(grid_url(match))
    expect(page.get_by_label("Ann, game 1")).to_have_value("150")
