from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from leagues.accounts.services import make_reset_link
from leagues.errors import Refused
from leagues.models import ResetLink
from tests.factories import PlayerFactory, RegistrationFactory, UserFactory
from tests.writes import acting

pytestmark = pytest.mark.django_db
NEW = "a turkey in the tenth"


@pytest.fixture
def bowler(secretary):
    account = UserFactory()
    RegistrationFactory(player__account=account, season__league__secretary=secretary)
    return account


def use(link):
    client = Client()
    return client.post(client.get(link).url, {"new_password1": NEW, "new_password2": NEW})


def test_a_secretary_resets_their_bowler_once(client, secretary, bowler):
    old_device = Client()
    old_device.force_login(bowler)
    client.force_login(secretary)
    assert bowler.username in client.get(reverse("people")).text
    link = client.post(reverse("make_reset_link", args=[bowler.pk])).context["url"]
    assert use(link).url == reverse("account")
    assert User.objects.get(pk=bowler.pk).check_password(NEW)
    assert old_device.get(reverse("account")).status_code == 302
    assert use(link).status_code == 404


MORE_THAN_THEIR_BOWLER = {
    "secretary": lambda account: User.objects.filter(pk=account.pk).update(is_staff=True),
    "administrator": lambda account: User.objects.filter(pk=account.pk).update(is_superuser=True),
    "another league": lambda account: RegistrationFactory(player=account.players.get()),
    "another player": lambda account: PlayerFactory(account=account),
    "no player": lambda account: account.players.clear(),
}


@pytest.mark.parametrize("change", MORE_THAN_THEIR_BOWLER)
def test_a_secretary_gains_nothing_by_a_reset_even_with_an_earlier_link(client, secretary, bowler, change):
    earlier = make_reset_link(account=bowler, actor=acting(secretary))
    MORE_THAN_THEIR_BOWLER[change](bowler)
    assert use(earlier).status_code == 404
    client.force_login(secretary)
    assert client.post(reverse("make_reset_link", args=[bowler.pk])).status_code == 404
    with pytest.raises(Refused):
        make_reset_link(account=bowler, actor=acting(secretary))
    assert (
        use(make_reset_link(account=bowler, actor=acting(UserFactory(administrator=True)))).status_code == 302
    )


@pytest.mark.parametrize("end", ["expired", "replaced", "password changed"])
def test_a_reset_link_ends(secretary, bowler, end):
    link = make_reset_link(account=bowler, actor=acting(secretary))
    if end == "expired":
        ResetLink.objects.update(expires_at=timezone.now())
    elif end == "replaced":
        make_reset_link(account=bowler, actor=acting(secretary))
    else:
        bowler.set_password("remembered it after all")
        bowler.save()
    assert use(link).status_code == 404


def test_the_command_lets_a_locked_out_administrator_back_in(client, settings):
    settings.SITE_URL = "http://testserver"
    UserFactory(administrator=True, username="pat")
    for _ in range(5):
        client.post(reverse("login"), {"username": "pat", "password": "wrong"})
    call_command("reset_link", "pat", stdout=(out := StringIO()))
    use(out.getvalue().splitlines()[-1])
    assert client.post(reverse("login"), {"username": "pat", "password": NEW}).status_code == 302


def test_the_command_says_why_it_made_no_link():
    UserFactory(administrator=True, username="pat", is_active=False)
    with pytest.raises(CommandError, match="The administrators are: pat"):
        call_command("reset_link", "sam")
    with pytest.raises(CommandError, match="switched off"):
        call_command("reset_link", "pat")
