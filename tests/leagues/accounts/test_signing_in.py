from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.urls import reverse

from tests.factories import PASSWORD, LeagueFactory, RegistrationFactory, UserFactory
from tests.sheets import page_text

pytestmark = pytest.mark.django_db


def sign_in(client, user, password=PASSWORD, page="login", **fields):
    return client.post(reverse(page), {"username": user.username, "password": password, **fields})


def is_signed_in(client):
    return client.get(reverse("account")).status_code == 200


def test_signing_in_and_out(client):
    assert sign_in(client, UserFactory()).url == reverse("account")
    assert client.get(reverse("logout")).status_code == 405
    assert is_signed_in(client)
    client.post(reverse("logout"))
    assert not is_signed_in(client)


def test_signing_in_never_leads_to_another_site(client):
    assert sign_in(client, UserFactory(), next="https://example.com/").url == reverse("account")


@pytest.mark.parametrize("page", ["login", "admin:login"])
def test_five_failures_lock_that_name_out_for_a_while(client, secretary, page):
    statuses = [sign_in(client, secretary, "wrong", page).status_code for _ in range(5)]
    assert statuses == [200, 200, 200, 200, 429]
    assert "for 15 minutes" in page_text(sign_in(client, secretary, page=page))
    assert not is_signed_in(client)
    assert sign_in(client, UserFactory(secretary=True), page=page).status_code == 302
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in(client, secretary, page=page).status_code == 302


def test_a_good_sign_in_clears_the_count(client, secretary):
    for _ in range(2):
        for _ in range(4):
            sign_in(client, secretary, "wrong")
        assert sign_in(client, secretary).status_code == 302


@pytest.mark.parametrize("text", ["", "a\0b", "x" * 10_000], ids=["empty", "nul", "huge"])
def test_odd_sign_ins_are_just_refused(client, text):
    assert client.post(reverse("login"), {"username": text, "password": text}).status_code == 200


def test_changing_a_password_needs_the_old_one(client, secretary):
    client.force_login(secretary)
    new = {"new_password1": "a turkey in the tenth", "new_password2": "a turkey in the tenth"}
    assert "incorrectly" in client.post(reverse("change_password"), {"old_password": "x", **new}).text
    client.post(reverse("change_password"), {"old_password": PASSWORD, **new})
    secretary.refresh_from_db()
    assert secretary.check_password("a turkey in the tenth")
    assert is_signed_in(client)


def test_the_account_page_shows_each_role_its_own_things(client, secretary):
    LeagueFactory(name="Monday Mixed", secretary=secretary)
    entry = RegistrationFactory(player__account=UserFactory(), season__league__name="Friday Trios")
    client.force_login(secretary)
    page = client.get(reverse("account")).text
    assert "Monday Mixed" in page
    assert "Friday Trios" not in page
    assert reverse("admin:index") in page
    client.force_login(entry.player.account)
    page = client.get(reverse("account")).text
    assert "Friday Trios" in page
    assert reverse("admin:index") not in page
    assert client.get(reverse("people")).status_code == 403


def test_an_administrator_switches_other_accounts_off_and_on(client, secretary):
    administrator = UserFactory(administrator=True)
    client.force_login(secretary)
    assert client.post(reverse("switch_account", args=[administrator.pk])).status_code == 403
    client.force_login(administrator)
    assert "your own" in client.post(reverse("switch_account", args=[administrator.pk]), follow=True).text
    for to in ("off", "on"):
        client.post(reverse("switch_account", args=[secretary.pk]), {"to": to})
        secretary.refresh_from_db()
        assert secretary.is_active == (to == "on")
