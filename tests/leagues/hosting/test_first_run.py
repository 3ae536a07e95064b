import pytest
from django.apps import apps
from django.urls import reverse

from leagues.accounts.services import first_run_path
from leagues.core.queries.site_settings import chosen_settings
from leagues.core.services.actors import COMMAND_LINE
from leagues.demo.services import remove_demo
from leagues.errors import Refused
from leagues.models import League, Player, Season, Tournament
from tests.factories import PASSWORD, LeagueFactory, RegistrationFactory, SeasonFactory, UserFactory
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


@pytest.fixture
def admin(client):
    client.force_login(UserFactory(administrator=True))
    return client


def test_the_account_leads_to_the_time_zone_and_then_to_the_ways_to_begin(client):
    tab = Tab(client, first_run_path()).submit(username="pat", password1=PASSWORD, password2=PASSWORD)
    assert "time_zone.js" in tab.response.text
    assert "not one of the available choices" in tab.submit(time_zone="Mars/Olympus").text
    tab = tab.submit(time_zone="America/Chicago")
    assert (tab.address, chosen_settings().time_zone) == (reverse("first_steps"), "America/Chicago")
    assert "Choose your time zone" not in tab.text
    again = Tab(client, reverse("first_time_zone"))
    assert (again.value("time_zone"), "time_zone.js" in again.response.text) == ("America/Chicago", False)


def test_a_fixed_time_zone_is_not_asked_for(admin, settings):
    settings.TIME_ZONE_IS_FIXED = True
    page = admin.get(reverse("first_time_zone"), follow=True)
    assert page.redirect_chain == [(reverse("first_steps"), 302)]
    assert reverse("first_time_zone") not in page.text


def test_an_empty_site_says_how_to_begin_but_gives_no_link(client):
    first_run_path()
    pages = [reverse(name) for name in ("home", "login", "league_list", "invitation")]
    for page in map(client.get, pages):
        assert ("has no account yet" in page.text, "/link/" in page.text) == (True, False)
    UserFactory()
    assert not any("has no account yet" in client.get(page).text for page in pages)


def test_someone_who_left_halfway_is_led_back_until_there_is_a_league(admin):
    assert "Choose your time zone" in Tab(admin, reverse("first_steps")).text
    pages = [reverse("home"), reverse("account")]
    assert all("Finish setting up" in admin.get(page).text for page in pages)
    LeagueFactory()
    assert not any("Finish setting up" in admin.get(page).text for page in pages)


def rows():
    kept = ("Change", "Receipt", "SiteSettings")
    models = apps.get_app_config("leagues").get_models()
    return {model.__name__: model.objects.count() for model in models if model.__name__ not in kept}


@pytest.mark.database
@pytest.mark.slow
def test_the_demo_is_added_once_and_removed_without_a_trace(admin):
    own = RegistrationFactory()
    Tab(admin, reverse("first_time_zone")).submit(time_zone="Pacific/Auckland")
    before = rows()
    adding, stale = (Tab(admin, reverse("first_steps")).fill("add") for _ in range(2))
    shown = adding.send()
    assert (shown.address, "are generated" in shown.text) == (reverse("standings", args=["demo"]), True)
    added = rows()
    assert [adding.send().address, stale.send().address, rows()] == [shown.address, shown.address, added]
    zones = {Season.objects.get(slug="demo").league.time_zone, Tournament.objects.get().time_zone}
    assert zones == {"Pacific/Auckland"}

    borrowed = RegistrationFactory(season=own.season, player=Player.objects.get(name="Nina Sorensen"))
    removing, stale = (Tab(admin, reverse("first_steps")).fill("remove") for _ in range(2))
    preview = removing.send()
    assert ("for good" in preview.text, League.objects.count()) == (True, 2)
    assert "The demo is removed" in preview.apply().text
    assert "already been removed" in stale.send().text
    assert set(Player.objects.all()) == {own.player, borrowed.player}
    assert rows() == before | {name: before[name] + 1 for name in ("Player", "Registration")}


def test_a_real_league_at_the_demos_address_is_left_alone(admin):
    RegistrationFactory(season=SeasonFactory(slug="demo", league=LeagueFactory(slug="demo-league")))
    before = rows()
    assert "has its address" in Tab(admin, reverse("first_steps")).submit("add").text
    with pytest.raises(Refused, match="already been removed"):
        remove_demo(actor=COMMAND_LINE)
    assert rows() == before
