import pytest
from django.urls import reverse
from playwright.sync_api import expect

from leagues.models import League, Player, Registration
from tests.browser.accessibility import assert_accessible
from tests.seasons import generated_season


@pytest.fixture
def season(secretary):
    season = generated_season(size=2, weeks=4, bowled=3, second_segment_from=3)
    season.league.secretaries.add(secretary)
    return season


def test_a_double_click_with_no_javascript_adds_a_bowler_once(new_page, season, secretary):
    page = new_page(secretary, java_script_enabled=False)
    page.goto(reverse("add_bowler", args=[season.slug]))
    page.get_by_label("Name", exact=True).fill("Zed")
    page.get_by_role("button", name="Add bowler").dblclick()
    expect(page.get_by_text("Zed is added.")).to_be_visible()
    assert Player.objects.filter(name="Zed").count() == 1


def test_a_second_tab_is_told_and_keeps_what_was_typed(new_page, season, secretary):
    first, second = new_page(secretary), new_page(secretary, width=360)
    for page in (first, second):
        page.goto(reverse("league_settings", args=[season.league.slug]))
    first.get_by_label("Anyone can read it").uncheck()
    first.get_by_role("button", name="Save").click()
    expect(first.get_by_text("settings are saved")).to_be_visible()
    second.get_by_label("League name").fill("Night Owls")
    second.get_by_role("button", name="Save").click()
    expect(second.get_by_role("alert")).to_contain_text("private")
    second.get_by_role("button", name="Save").click()
    expect(second.get_by_text("settings are saved")).to_be_visible()
    assert League.objects.values_list("name", "is_public").get() == ("Night Owls", False)


def test_an_entering_average_is_previewed_edited_and_applied(new_page, season, secretary):
    bowler, page = season.teams.first().roster.first(), new_page(secretary, width=360)
    page.goto(reverse("edit_bowler", args=[season.slug, bowler.pk]))
    page.get_by_label("Entering average").fill("0")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("a handicap of 198")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Edit").click()
    expect(page.get_by_label("Entering average")).to_have_value("0")
    page.get_by_label("Entering average").fill("100")
    page.get_by_role("button", name="Save").click()
    page.get_by_label("Reason").fill("From the book")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("is saved")).to_be_visible()
    assert Registration.objects.get(pk=bowler.pk).entering_average == 100
