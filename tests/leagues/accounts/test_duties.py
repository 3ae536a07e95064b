"""The treasurer's and the side-action role. tests/site tries each on every route."""

import pytest
from django.test import Client
from django.urls import reverse

from leagues.accounts.queries import resettable_accounts
from leagues.core.queries.access import keeps_books, runs_pots
from leagues.models import Invitation, Player, Season
from leagues.people.services.erasing import erase_player
from tests.books import start_books
from tests.factories import PASSWORD, LeagueFactory, UserFactory, doubles_season
from tests.leagues.nights.paper import match_of, player_named
from tests.sheets import SheetClient
from tests.site.tabs import Tab
from tests.writes import acting

each_duty = pytest.mark.parametrize("holders", ["treasurers", "sellers"])


@pytest.fixture
def season(secretary):
    return doubles_season(league__secretary=secretary, league__is_public=False)


@pytest.fixture
def settings_page(season, secretary, client):
    client.force_login(secretary)
    return lambda: Tab(client, reverse("league_settings", args=[season.league.slug]))


@pytest.fixture
def ann(season):
    account = UserFactory()
    Player.objects.filter(name="Ann").update(account=account)
    return account


@pytest.mark.parametrize(
    ("feature", "offer", "name", "card"),
    [
        ("currency", "be a treasurer of", "Treasurer", "Books you keep"),
        ("pot_currency", "run the side action of", "Side action", "Side action you run"),
    ],
)
def test_they_join_by_invitation_and_can_be_removed(season, settings_page, feature, offer, name, card):
    league, newcomer = season.league, Client()
    Season.objects.update(**{feature: "USD"})
    link = settings_page().fill(route="invite_to_duty").post().context["url"]
    assert f"Invitation: {name} of {league}" in settings_page().text
    invitation = Tab(newcomer, link)
    assert f"{offer} {league}" in invitation.text
    page = invitation.submit(username="tess", password1=PASSWORD, password2=PASSWORD)
    assert f"tess {name}" in page.text
    assert f"{card} {league} {season.name}" in page.text
    tess = page.response.wsgi_request.user
    assert not tess.is_staff
    assert (runs_pots(tess, league), keeps_books(tess, league)) == (True, name == "Treasurer")
    assert f"tess no longer has the {name} role" in settings_page().submit(route="remove_from_duty").text
    assert newcomer.get(reverse("standings", args=[season.slug])).status_code == 404


def test_a_league_with_no_side_action_sees_the_role_only_while_someone_has_it(season, settings_page):
    assert "side action" not in settings_page().text.lower()
    season.league.sellers.add(UserFactory(username="sam"))
    assert "Side action sam Remove" in settings_page().text


def test_removing_one_role_leaves_the_other(season, settings_page, ann):
    ann.treasuries.add(season.league)
    ann.sells_for.add(season.league)
    settings_page().submit(route="remove_from_duty")
    assert (ann.treasuries.count(), ann.sells_for.count()) == (0, 1)


def test_no_other_role_is_given_or_taken_at_a_dutys_address(season, settings_page, secretary, client):
    slug = season.league.slug
    assert client.post(reverse("invite_to_duty", args=[slug, "administrator"])).status_code == 404
    assert client.post(reverse("remove_from_duty", args=[slug, "secretary", secretary.pk])).status_code == 404
    assert not Invitation.objects.exists()


def test_side_action_reads_a_private_league_but_opens_no_books_and_changes_no_score(season, client):
    start_books(season)
    match, sam = match_of(season), UserFactory()
    SheetClient.captain(match)
    season.league.sellers.add(sam)
    client.force_login(sam)
    key = match.sheet.key
    assert client.get(reverse("standings", args=[season.slug])).status_code == 200
    assert client.get(reverse("sheet", args=[key])).status_code == 200
    assert client.get(reverse("books", args=[season.slug])).status_code == 403
    assert client.get(reverse("recap_grid", args=[match.pk])).status_code == 403
    assert client.post(reverse("sheet_enter", args=[key, 1])).status_code == 403
    assert client.get(reverse("admin:index")).url.startswith(reverse("admin:login"))


def test_an_administrator_sees_who_runs_which_side_action(season, ann, admin_client):
    ann.sells_for.add(season.league)
    for address in (reverse("people"), reverse("admin:auth_user_change", args=[ann.pk])):
        assert f"Runs the side action of {season.league}" in Tab(admin_client, address).text


@each_duty
def test_a_secretary_cannot_reset_a_password_that_opens_another_league(season, secretary, ann, holders):
    getattr(season.league, holders).add(ann)
    assert ann in resettable_accounts(secretary)
    getattr(LeagueFactory(), holders).add(ann)
    assert ann not in resettable_accounts(secretary)


@each_duty
def test_erasing_a_bowler_keeps_an_account_that_has_a_duty(season, secretary, ann, holders):
    getattr(season.league, holders).add(ann)
    erase_player(player=player_named("Ann"), actor=acting(secretary))
    assert not getattr(season.league, holders).get().players.exists()
