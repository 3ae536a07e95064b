from django.urls import reverse
from playwright.sync_api import expect

from leagues.admin.links import address_of, list_of
from leagues.models import Change, Game, Match, Player, Report
from leagues.reports.services.publishing import publish_report
from tests.browser.accessibility import assert_accessible
from tests.factories import RegistrationFactory
from tests.seasons import generated_season


def check(page, address=None):
    if address:
        assert page.goto(address).ok
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def test_statistics_on_a_phone(new_page):
    season = generated_season(teams=8, size=2, pin_level=2)
    page = new_page(width=360)

    check(page, reverse("season_stats", args=[season.slug]))
    page.locator(".marks a").first.click()
    expect(page.get_by_role("heading", name="The costliest spare")).to_be_visible()
    check(page)
    page.get_by_role("link", name="Career").click()
    check(page)
    check(page, reverse("league_history", args=[season.league.slug]))


def test_a_secretary_finds_and_merges_a_duplicate_in_the_admin(new_page, secretary):
    season = generated_season(size=2, pin_level=3)
    season.league.secretaries.add(secretary)
    publish_report(season)
    game = Game.objects.exclude(rolls=None).first()
    RegistrationFactory(season=season, player__name="Zed Duplicate")
    page = new_page(secretary, width=360)

    rows = (season, game, Match.objects.first(), Report.objects.first(), Change.objects.first())
    for address in (reverse("admin:index"), list_of(Game), list_of(Player), *map(address_of, rows)):
        check(page, address)

    check(page, address_of(game.player))
    page.locator(".select2-selection").click()
    page.keyboard.type("zed")
    expect(page.locator(".select2-results__option")).to_have_text(["Zed Duplicate"])
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Preview the merge").click()
    expect(page.get_by_text("More than one of them is in")).to_be_visible()
    check(page)
    page.get_by_role("button", name="Merge").click()
    expect(page.get_by_role("status")).to_contain_text("Merged Zed Duplicate into")
