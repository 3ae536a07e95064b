"""A secretary sees their own leagues, an administrator everything, and nobody else anything."""

import re

import pytest
from django.urls import reverse

from leagues.admin.links import address_of, list_of
from leagues.models import Change, Game, League, Match, Player, Report, Season, Team
from leagues.reports.services.publishing import publish_report
from tests.factories import PracticeGameFactory, RegistrationFactory, UserFactory, doubles_season
from tests.leagues.standings.history import bowl, player_in

MODELS = [League, Season, Team, Player, Match, Game, Report, Change]
AUTOCOMPLETE = {"app_label": "leagues", "model_name": "game", "field_name": "player"}


@pytest.fixture
def theirs(season):
    """The newest row of every kind is in someone else's league."""
    publish_report(season)
    other = doubles_season(name="Their season", league__name="Their league")
    bowl(other)
    publish_report(other)
    return other


@pytest.mark.parametrize("model", MODELS)
def test_lists_and_pages_hold_only_ones_own(client, theirs, model):
    own, other = model.objects.order_by("pk").first(), model.objects.order_by("pk").last()
    response = client.get(list_of(model))

    assert own in response.context["cl"].result_list
    assert other not in response.context["cl"].result_list
    assert "Their" not in response.text
    assert client.get(address_of(other)).status_code == 404
    assert client.post(address_of(other), {"name": "Mine"}).status_code == 404
    client.force_login(UserFactory(administrator=True))
    assert client.get(address_of(other)).status_code == 200


@pytest.mark.parametrize("model", MODELS)
def test_every_link_on_a_page_works(client, season, model):
    publish_report(season)
    text = client.get(address_of(model.objects.order_by("pk").first())).text

    assert "View on site" in text
    for address in set(re.findall(r'<a [^>]*href="(/[^"]*)"', text)):
        assert client.get(address, follow=True).status_code == 200, address


def test_filters_and_autocomplete_name_nobody_elses(client, season, theirs):
    stranger = player_in(theirs, "Ann")
    for filters in (
        {"season": theirs},
        {"league": theirs.league},
        {"player": stranger},
        {"team": theirs.teams.first()},
    ):
        response = client.get(list_of(Game, **filters))
        assert not response.context["cl"].result_list
        assert not re.search("Their|Ann|Pin Pals", response.text)

    found = client.get(reverse("admin:autocomplete"), AUTOCOMPLETE | {"term": "an\0"}).json()["results"]
    assert found == [{"id": str(player_in(season, "Ann").pk), "text": "Ann"}]
    accounts = {"app_label": "leagues", "model_name": "player", "field_name": "account"}
    assert client.get(reverse("admin:autocomplete"), accounts).status_code == 403


def test_a_shared_bowlers_other_leagues_and_practice_stay_hidden(client, season, theirs):
    ann = player_in(season, "Ann")
    RegistrationFactory(season=theirs, player=ann)
    practice = PracticeGameFactory(player=ann)

    assert "Their" not in client.get(address_of(ann)).text
    assert practice not in client.get(list_of(Game, player=ann)).context["cl"].result_list
    assert client.get(address_of(practice)).status_code == 404


def test_an_action_skips_other_peoples_rows(client, season, theirs):
    client.post(list_of(Season), {"action": "archive", "_selected_action": [season.pk, theirs.pk]})
    assert list(Season.objects.filter(is_archived=True)) == [season]


@pytest.mark.parametrize("model", MODELS)
def test_nothing_can_be_added_or_deleted(client, theirs, administrator, model):
    row = model.objects.first()
    assert client.get(list_of(model) + "add/").status_code == 403
    assert client.post(f"{list_of(model)}{row.pk}/delete/", {"post": "yes"}).status_code == 403
    client.post(list_of(model), {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"})
    assert model.objects.filter(pk=row.pk).exists()


def test_a_bowler_is_asked_to_sign_in_as_a_secretary(client, season):
    client.force_login(UserFactory())
    for address in (reverse("admin:index"), list_of(Game), reverse("admin:leagues_player_merge")):
        assert "The admin is for secretaries" in client.get(address, follow=True).text


@pytest.mark.parametrize("address", ["", "leagues/", "password_change/", "password_change/done/"])
def test_djangos_own_pages_have_the_sites_look(client, address):
    text = client.get(f"/admin/{address}").text
    assert "css/site.css" in text
    assert "Accounts" not in text
