from django.contrib.auth.models import User
from django.urls import reverse
from playwright.sync_api import expect

from leagues.accounts.services import first_run_path
from tests.browser.accessibility import assert_accessible
from tests.browser.league_setup import set_up_league
from tests.factories import PASSWORD, RegistrationFactory


def assert_fit_for_a_phone(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url


def create_account(page, link, username):
    page.goto(link)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    assert_fit_for_a_phone(page)
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_text("Your account is ready.")).to_be_visible()


def test_from_an_empty_site_to_a_league_with_an_invited_bowler(new_page):
    page = new_page(width=360, timezone_id="America/Chicago")
    create_account(page, first_run_path(), "pat")
    expect(page.get_by_label("Time zone", exact=True)).to_have_value("America/Chicago")
    assert_fit_for_a_phone(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("link", name="Start a league")).to_be_visible()
    assert_fit_for_a_phone(page)
    page.get_by_role("link", name="Account").click()
    season = set_up_league(page, on_page=assert_fit_for_a_phone)
    assert season.league.time_zone == "America/Chicago"
    assert [week.matches.count() for week in season.weeks.all()] == [2, 2, 2]

    page.get_by_role("link", name="Teams and bowlers").click()
    page.get_by_role("link", name="Ann").click()
    page.get_by_role("button", name="Invite Ann").click()
    link = page.get_by_label("Link to hand over").last.input_value()
    assert_fit_for_a_phone(page)
    bowler = new_page(width=360)
    create_account(bowler, link, "ann")
    assert User.objects.get(username="ann").players.get().name == "Ann"
    bowler.get_by_role("button", name="Sign out").click()
    bowler.wait_for_url("/")

    season.weeks.filter(number=3).update(is_position_round=True)
    substitute = RegistrationFactory(season=season, needs_confirming=True)
    for name, *arguments in [
        *[[name] for name in ("account", "people", "change_password", "login", "invitation", "league_list")],
        *[[name, season.league.slug] for name in ("league", "league_settings")],
        *[[name, season.slug] for name in ("add_bowler", "next_season", "season_settings")],
        ["edit_team", season.slug, season.teams.first().pk],
        ["edit_bowler", season.slug, substitute.pk],
        ["edit_week", season.slug, 3],
    ]:
        page.goto(reverse(name, args=arguments))
        assert_fit_for_a_phone(page)


def test_the_lock_out_page_is_fit_for_a_phone(new_page, secretary, settings):
    page = new_page(width=360)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        page.goto(reverse("login"))
        page.get_by_label("Username").fill(secretary.username)
        page.get_by_label("Password").fill("not the password")
        page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("for 15 minutes")).to_be_visible()
    assert_fit_for_a_phone(page)
