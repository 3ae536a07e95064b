from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from leagues.accounts import services as accounts
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.models import Invitation
from tests.factories import PASSWORD, LeagueFactory, RegistrationFactory, UserFactory
from tests.writes import acting

pytestmark = pytest.mark.django_db


def join(link, username="newcomer", password=PASSWORD):
    client = Client()
    page = client.get(link).url
    return client.post(page, {"username": username, "password1": password, "password2": password})


def invitation_from(user, name, *args, **data):
    client = Client()
    client.force_login(user)
    return client.post(reverse(name, args=args), data, follow=True)


def test_the_first_run_link_makes_one_administrator():
    first, second = accounts.first_run_path(), accounts.first_run_path()
    assert join(first).url == reverse("first_time_zone")
    assert User.objects.get(is_superuser=True, is_staff=True).check_password(PASSWORD)
    assert [join(link, "later").status_code for link in (first, second)] == [404, 404]
    assert accounts.first_run_path() is None


def test_the_first_run_link_dies_with_any_account():
    link = accounts.first_run_path()
    UserFactory()
    assert join(link).status_code == 404


def test_a_weak_password_does_not_spend_the_link():
    link = accounts.first_run_path()
    assert "too common" in join(link, password="password").text
    assert join(link).status_code == 302


def test_the_secret_is_neither_stored_nor_in_the_pages_address(client):
    link = accounts.first_run_path()
    secret = link.split("/")[-2]
    page = client.get(link, follow=True)
    assert secret not in f"{page.redirect_chain} {page.text} {list(Invitation.objects.values())}"


def test_a_secretary_invites_another_once(secretary):
    league = LeagueFactory(secretary=secretary)
    link = invitation_from(secretary, "invite_secretary", league.slug).context["url"]
    join(link)
    newcomer = league.secretaries.get(username="newcomer")
    assert (newcomer.is_staff, newcomer.is_superuser) == (True, False)
    assert join(link, "later").status_code == 404


def test_an_existing_account_signs_in_and_accepts(client, secretary):
    league, bowler = LeagueFactory(secretary=secretary), UserFactory()
    page = client.get(accounts.invite(actor=acting(secretary), role="secretary", league=league)).url
    client.post(reverse("login"), {"username": bowler.username, "password": PASSWORD})
    assert f"Accept as {bowler}" in client.get(page).text
    client.post(page)
    assert league.secretaries.get(pk=bowler.pk).is_staff


@pytest.mark.parametrize("role", ["secretary", "administrator"])
def test_only_an_administrator_invites_without_a_league(secretary, role):
    assert invitation_from(secretary, "invite_staff", role=role).status_code == 403
    with pytest.raises(Refused, match="Only an administrator"):
        accounts.invite(actor=acting(secretary), role=role)
    join(invitation_from(UserFactory(administrator=True), "invite_staff", role=role).context["url"])
    assert User.objects.get(username="newcomer", is_staff=True).is_superuser == (role == "administrator")


def test_a_bowler_is_tied_to_their_player_once(secretary):
    player = RegistrationFactory(season__league__secretary=secretary).player
    first, second = (invitation_from(secretary, "invite_bowler", player.pk).context["url"] for _ in range(2))
    join(first)
    assert not User.objects.get(players=player).is_staff
    assert join(second, "later").status_code == 404
    assert "already has an account" in invitation_from(secretary, "invite_bowler", player.pk).text


def test_a_secretary_cannot_invite_into_other_leagues(secretary):
    theirs = RegistrationFactory()
    assert invitation_from(secretary, "invite_secretary", theirs.season.league.slug).status_code == 403
    assert invitation_from(secretary, "invite_bowler", theirs.player.pk).status_code == 404
    RegistrationFactory(player=theirs.player, season__league__secretary=secretary)
    assert "do not run" in invitation_from(secretary, "invite_bowler", theirs.player.pk).text
    assert not Invitation.objects.exists()


@pytest.mark.parametrize("end", ["expired", "revoked", "maker removed", "maker switched off"])
def test_an_invitation_ends(secretary, end):
    league = LeagueFactory(secretary=secretary)
    link = accounts.invite(actor=acting(secretary), role="secretary", league=league)
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    elif end == "revoked":
        pk = Invitation.objects.get().pk
        assert invitation_from(UserFactory(secretary=True), "revoke_invitation", pk).status_code == 404
        invitation_from(secretary, "revoke_invitation", pk)
    elif end == "maker removed":
        league.secretaries.clear()
    else:
        User.objects.update(is_active=False)
    assert "no longer works" in join(link).text


def test_a_username_taken_meanwhile_does_not_spend_the_link(secretary):
    link = accounts.invite(
        actor=acting(secretary), role="secretary", league=LeagueFactory(secretary=secretary)
    )
    with pytest.raises(Refused, match="taken"):
        accounts.accept_invitation(
            secret_hash=Invitation.objects.get().secret_hash,
            account=User(username=secretary.username),
            actor=COMMAND_LINE,
        )
    assert join(link).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_of_people_accepting_at_once_one_gets_in():
    for _ in range(2):
        accounts.first_run_path()
    hashes = list(Invitation.objects.values_list("secret_hash", flat=True)) * 2
    together = Barrier(len(hashes))

    def accept(number):
        together.wait()
        try:
            accounts.accept_invitation(
                secret_hash=hashes[number], account=User(username=f"racer{number}"), actor=COMMAND_LINE
            )
        except Refused:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(hashes)) as pool:
        assert sum(pool.map(accept, range(len(hashes)))) == User.objects.count() == 1
