import pytest
from django.test import Client
from django.urls import reverse

from leagues.accounts.services import make_reset_link, set_active
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Player, Registration
from tests.factories import RegistrationFactory, UserFactory, doubles_season
from tests.site.tabs import Tab


@pytest.fixture
def ann(secretary):
    doubles_season(league__secretary=secretary, league__is_public=False)
    Player.objects.filter(name="Ann").update(account=UserFactory(username="ann"))
    return Registration.objects.get(player__name="Ann")


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


def reads(client, season):
    return client.get(reverse("standings", args=[season.slug])).status_code == 200


def page_of(bowler, secretary):
    return Tab(signed_in(secretary), reverse("edit_bowler", args=[bowler.season.slug, bowler.pk]))


def test_access_is_revoked_for_one_league_and_restored(ann, secretary):
    elsewhere = RegistrationFactory(player=ann.player, season__league__is_public=False).season
    phone = signed_in(ann.player.account)
    page = page_of(ann, secretary).submit("revoke")
    assert (reads(phone, ann.season), reads(phone, elsewhere)) == (False, True)
    assert str(ann.season.league) not in Tab(phone, reverse("account")).text
    page.submit("restore")
    assert reads(phone, ann.season)


def test_an_untied_account_is_no_longer_the_bowler(ann, secretary):
    phone = signed_in(ann.player.account)
    assert "Invite Ann" in page_of(ann, secretary).submit("untie").text
    assert not reads(phone, ann.season)


def test_only_an_administrator_unties_someone_who_bowls_in_another_league(ann, secretary):
    untying = page_of(ann, secretary).fill("untie")
    RegistrationFactory(player=ann.player)
    assert untying.send().refusal == "forbidden"


def test_switching_an_account_off_and_on_revives_no_sign_in_or_link(ann, secretary):
    account = ann.player.account
    phone, other = signed_in(account), signed_in(secretary)
    link = make_reset_link(account=account, actor=COMMAND_LINE)
    for active in (False, True):
        set_active(account=account, active=active, actor=COMMAND_LINE)
    assert (reads(phone, ann.season), reads(other, ann.season)) == (False, True)
    assert Client().get(link, follow=True).status_code == 404
    assert reads(signed_in(account), ann.season)
